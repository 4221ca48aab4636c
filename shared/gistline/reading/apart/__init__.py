"""Reads a file in a process of its own, which has limits of memory and time.

A few bytes of PDF, Word or XML can make their libraries take gigabytes or hours, with no way to
interrupt them. What runs there must not import numba, which is slow to load.
"""
