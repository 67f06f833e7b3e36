"""A textured cell cut to a shape: rounded, outlined, and lit from the top left."""

import random

import numpy as np

from cenote.tiles.layouts import CLOCKWISE

from .textures import ACCENT, CLEAR, SIZE

_MARGIN = 5
_CELL = np.s_[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
_CORNER_CUTS = ((), ((0, 0),), ((0, 0), (0, 1), (1, 0)))


def open_air(shape: int, roundness: int, rough: bool, rng: random.Random) -> np.ndarray:
    """Where there is no block, in a cell and a margin around it."""
    air = np.zeros((3, 3), bool)
    for bit, (dx, dy) in enumerate(CLOCKWISE):
        air[1 + dy, 1 + dx] = not shape >> bit & 1
    air = air.repeat((_MARGIN, SIZE, _MARGIN), 0).repeat((_MARGIN, SIZE, _MARGIN), 1)
    for turn in range(4):
        cell = np.rot90(air[_CELL], turn)
        top, left, right = (not shape >> (2 * turn + step) % 8 & 1 for step in (0, 6, 2))
        for y, x in _CORNER_CUTS[roundness] if top and left else ():
            cell[y, x] = True
        if top and rough and not (left or right) and rng.random() < 0.7:
            start = rng.randint(1, 4)
            cell[0, start : start + rng.randint(2, 3)] = True
    return air


def near(air: np.ndarray, *offsets: tuple[int, int]) -> np.ndarray:
    """The cell's pixels that have air at any of these offsets."""
    return np.any([np.roll(air, (-dy, -dx), (0, 1))[_CELL] for dx, dy in offsets], axis=0)


def outline_of(air: np.ndarray) -> np.ndarray:
    beyond = air.copy()
    beyond[_CELL] = False
    corners = np.zeros((SIZE, SIZE), bool)
    corners[:: SIZE - 1, :: SIZE - 1] = True
    return near(air, *CLOCKWISE[::2]) | near(beyond, *CLOCKWISE[1::2]) & corners


def lit(texture: np.ndarray, air: np.ndarray, rng: random.Random) -> np.ndarray:
    ragged = np.array([[rng.random() < 0.55 for _ in range(SIZE)] for _ in range(SIZE)])
    cell, plain = texture.copy(), texture < ACCENT
    for where, tone in (
        (near(air, (0, 3)) & ragged | near(air, (2, 0), (1, 1)), np.minimum(texture, 2)),
        (near(air, (0, 2)), np.where(ragged, 1, 2)),
        (near(air, (0, -3)) & ragged | near(air, (-2, 0), (-1, -1)), np.minimum(texture + 1, 4)),
        (near(air, (0, -2)), np.where(texture > 2, 5, 4)),
    ):
        cell = np.where(where & plain, tone, cell)
    return _outlined(cell, air)


def shaded(texture: np.ndarray, air: np.ndarray) -> np.ndarray:
    """A back wall has no rim of light, so that it stays behind."""
    return _outlined(texture, air)


def turfed(cell: np.ndarray, air: np.ndarray, rng: random.Random) -> np.ndarray:
    """Grass in the second ramp: deep on top, and thin down the sides."""
    blades = np.array([(column + rng.randint(0, 1)) % 3 for column in range(SIZE)])
    above = [near(air, *((0, -step) for step in range(1, depth + 1))) for depth in range(1, 6)]
    beside = near(air, (-2, 0), (2, 0), (-1, -1), (1, -1), (-2, -1), (2, -1), (-1, -2), (1, -2))
    for where, tone in (
        (above[4] & (blades > 0) | above[3], 1),
        (above[4] & (blades == 2), ACCENT + 1),
        (above[3] & (blades > 0) | near(air, (-3, 0), (3, 0)) & (blades == 2)[:, None], ACCENT + 2),
        (above[2] | beside, ACCENT + 3),
        (above[2] & (blades == 1), ACCENT + 4),
        (above[1], np.where(blades == 0, ACCENT + 4, ACCENT + 5)),
        (outline_of(air), np.where(near(air, (0, 1)), 0, ACCENT)),
    ):
        cell = np.where(where, tone, cell)
    return np.where(air[_CELL], CLEAR, cell)


def _outlined(cell: np.ndarray, air: np.ndarray) -> np.ndarray:
    return np.where(air[_CELL], CLEAR, np.where(outline_of(air), 0, cell))
