"""Fits the weights that grade changes."""
