"""Grids of ids as text."""
