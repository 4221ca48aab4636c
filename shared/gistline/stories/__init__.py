"""Groups news into stories as it arrives, and writes a digest of each. Start at `newsroom.py`."""
