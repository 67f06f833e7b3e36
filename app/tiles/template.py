"""Sheets to draw over: each shape of a layout, with a rim where it meets empty space."""

import numpy as np

from .layouts import ARRANGEMENTS, CLOCKWISE, UNUSED, Terrain, corners_between
from .sheets import Pixels, join

_RIM = (44, 62, 92, 255)
# Two shades, as on a chessboard, show where the cells are.
_INSIDES = ((150, 188, 226, 255), (138, 176, 216, 255))


def template(layout: Terrain, cell_size: int) -> Pixels:
    arrangement = ARRANGEMENTS[layout][0]
    depth = max(1, cell_size // 6)
    spans = {-1: slice(depth), 0: slice(None), 1: slice(-depth, None)}
    sprites = np.zeros((len(arrangement.shapes), cell_size, cell_size, 4), np.uint8)
    for place, shape in enumerate(arrangement.shapes):
        if shape != UNUSED:
            sprites[place] = _INSIDES[sum(divmod(place, arrangement.columns)) % 2]
            joined = shape if layout == "blob" else shape | corners_between(shape)
            for bit, (dx, dy) in enumerate(CLOCKWISE):
                if not joined >> bit & 1:
                    sprites[place, spans[dy], spans[dx]] = _RIM
    return join(sprites, arrangement.columns)
