"""Comparing versions of a world, and merging two of them."""
