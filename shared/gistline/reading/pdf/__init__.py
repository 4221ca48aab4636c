"""PDFs, whose text must be put in order from where it is drawn."""
