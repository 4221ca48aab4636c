"""Tells people of changes to terms, and of sources that are down."""
