"""The usual layouts of a terrain's sprites, and the rules that they stand for.

A *shape* says where a sprite joins its neighbours, in the numbering that blob tilesets are known by:
1 is up, 2 up and right, 4 right, and so on clockwise. A corner counts only when both its edges do.
"""

import functools
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from ..world.blocks import Rule, Sprite

Terrain = Literal["blob", "edge", "3x3"]
Layout = Literal["plain", Terrain]

CLOCKWISE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
EDGES = 0b01010101
UNUSED = -1


def corners_between(shape: int) -> int:
    """The corners that have a joined edge on both sides."""
    edges = shape & EDGES
    return edges << 1 & (edges >> 1 | edges << 7)


_BLOB = tuple(shape for shape in range(256) if not shape & ~EDGES & ~corners_between(shape))
_EDGE = tuple(shape for shape in range(256) if not shape & ~EDGES)
# Corners first: a strip one cell wide has no sprite of its own, and takes the first that nearly fits.
_NINE = (20, 80, 5, 65, 84, 69, 21, 81, 85)
SHAPES: dict[Terrain, tuple[int, ...]] = {"blob": _BLOB, "edge": _EDGE, "3x3": _NINE}


class Arrangement(NamedTuple):
    """Where each shape lies on a sheet, row by row."""

    columns: int
    shapes: tuple[int, ...]

    @property
    def rows(self) -> int:
        return len(self.shapes) // self.columns


def _arranged(text: str) -> Arrangement:
    rows = [row.split() for row in text.strip().splitlines()]
    return Arrangement(
        len(rows[0]), tuple(UNUSED if word == "-" else int(word) for row in rows for word in row)
    )


ARRANGEMENTS: dict[Terrain, tuple[Arrangement, ...]] = {
    "blob": (
        _arranged("""
            16 20 84 80 213  92 116  87  28 125 124 112
            17 21 85 81  29 127 253 113  31 119   - 245
             1  5 69 65  23 223 247 209  95 255 221 241
             0  4 68 64 117  71 197  93   7 199 215 193
        """),
        _arranged("""
             0   4  92 124 116  80   -
            16  20  87 223 241  21  64
            29 117  85  71 221 125 112
            31 253 113  28 127 247 209
            23 199 213  95 255 245  81
             5  84  93 119 215 193  17
             -   1   7 197  69  68  65
        """),
        Arrangement(8, (*_BLOB, UNUSED)),
        Arrangement(len(_BLOB), _BLOB),
    ),
    "edge": (
        _arranged("20 84 80 16 \n 21 85 81 17 \n 5 69 65 1 \n 4 68 64 0"),
        Arrangement(len(_EDGE), _EDGE),
    ),
    "3x3": (_arranged("20 84 80 \n 21 85 81 \n 5 69 65"),),
}
"""The first of each is the template's."""


def terrain_rules(layout: Terrain, sprites: Mapping[int, Sequence[Sprite]]) -> tuple[Rule, ...]:
    """Rules that cover every neighbourhood, given each shape's variants."""
    return tuple(Rule(_pattern(layout, shape), tuple(sprites[shape])) for shape in SHAPES[layout])


@functools.cache
def _pattern(layout: Terrain, shape: int) -> str:
    cared_for = {"blob": EDGES | corners_between(shape), "edge": EDGES, "3x3": EDGES & ~shape}[layout]
    signs = list("????#????")
    for bit, (dx, dy) in enumerate(CLOCKWISE):
        if cared_for >> bit & 1:
            signs[4 + 3 * dy + dx] = "#" if shape >> bit & 1 else "."
    return "".join(signs)
