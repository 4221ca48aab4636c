"""Fits the editor to model-labelled articles."""
