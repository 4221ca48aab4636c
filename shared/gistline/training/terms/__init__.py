"""Fits the weights for terms of service."""
