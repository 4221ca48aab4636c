"""How large an input may be."""

LONGEST_TEXT = 5_000_000  # Characters, markup included.
LONGEST_REFERENCE = 50_000
LARGEST_FILE = 32 << 20  # Bytes, unpacked.

# Each part costs far more than its few characters.
MOST_SENTENCES = 200_000
MOST_NUMBERS = 200_000  # That are shaped like a section's or an item's.
MOST_CHANGED_SENTENCES = 100_000  # Of both versions together.
MOST_ELEMENTS = 250_000  # Of HTML.
MOST_MARKDOWN_STEPS = 1_000_000
MOST_FEED_ITEMS = 100_000
MOST_FEED_TAGS = 500_000  # Those of the items' own markup included.
MOST_VALUES = 2_000_000  # The lists and objects of JSON, or the cells of a row.
