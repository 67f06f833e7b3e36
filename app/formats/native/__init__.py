"""Cenote's own JSON, with one line for each chunk."""
