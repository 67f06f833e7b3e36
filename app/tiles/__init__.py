"""From cells to pixels: tilesets, rules, the proxy border, rendering and the tile cache."""
