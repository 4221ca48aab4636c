"""Groups news into stories, and writes a digest of each."""
