"""How large an input may be."""

LONGEST_TEXT = 5_000_000  # Characters, markup included.
LONGEST_REFERENCE = 50_000
LARGEST_FILE = 32 << 20  # Bytes, unpacked.
