"""Comparisons of methods, and the protocols of the two papers."""
