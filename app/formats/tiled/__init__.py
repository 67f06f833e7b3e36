"""Tiled maps and tilesets."""
