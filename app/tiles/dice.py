"""The chance and noise of rule layers. docs/game-file.md has the arithmetic."""

import numpy as np

from ..world.grid import Cells


def roll(seed: int | Cells, x: Cells, y: Cells, sides: int) -> Cells:
    """From 0 to `sides` - 1. These are LDtk's dice, down to the low bits that its doubles lose."""
    bits = (seed + x * 374761393 + y * 668265263).astype(np.int32)
    bits = ((bits ^ bits >> 13) * 1274126177.0).astype(np.int64).astype(np.int32)
    rolled: Cells = (bits ^ bits >> 16) % sides
    return rolled


def noise(seed: int, x: Cells, y: Cells, size: int) -> Cells:
    """From 0 to 765: broad patches, with finer ones to roughen them."""
    values: Cells = 2 * _blended(seed, x, y, size) + _blended(seed + 1, x, y, (size + 1) // 2)
    return values


def _blended(seed: int, x: Cells, y: Cells, size: int) -> Cells:
    (column, across), (row, down) = np.divmod(x, size), np.divmod(y, size)
    corners = roll(seed, column + np.array([[0], [1], [0], [1]]), row + np.array([[0], [0], [1], [1]]), 256)
    upper, lower = corners[::2] * (size - across) + corners[1::2] * across
    values: Cells = (upper * (size - down) + lower * down) // size**2
    return values
