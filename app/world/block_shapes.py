"""The shapes that a block can have, and what each one stops."""

import functools
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ..errors import CenoteError
from .blocks import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Block
from .liquid_table import Reaction
from .polygons import SQUARE, Corner, Polygon, convex_pieces, crosses_itself, tidy

MAX_CORNERS = 64

Kind = Literal["none", "solid", "one_way", "ladder", "polygon"]


class Shape(NamedTuple):
    name: str
    kind: Kind
    """What it is to a body. `one_way` stops only what lands on its top, as does the top of a ladder."""
    stops_liquid: bool
    outline: Polygon = ()
    pieces: tuple[Polygon, ...] = ()
    """The outline of the kind `polygon`, in convex parts."""


def _flipped(outline: Iterable[Corner], flip: int) -> Polygon:
    corners = ((y, x) if flip & FLIP_DIAGONAL else (x, y) for x, y in outline)
    return tidy((1 - x if flip & FLIP_X else x, 1 - y if flip & FLIP_Y else y) for x, y in corners)


def _named_outlines() -> dict[str, Polygon]:
    half = ((0, 0.5), (1, 0.5), (1, 1), (0, 1))
    sides = {"bottom": 0, "top": FLIP_Y, "left": FLIP_DIAGONAL | FLIP_X, "right": FLIP_DIAGONAL}
    named = {f"half_{side}": _flipped(half, flip) for side, flip in sides.items()}
    # A slope is named for the corner that it fills. A gentle or steep one takes two cells, thin and thick.
    corners = {"bottom_right": 0, "bottom_left": FLIP_X, "top_right": FLIP_Y, "top_left": FLIP_X | FLIP_Y}
    named |= {f"slope_{corner}": _flipped(((0, 1), (1, 0), (1, 1)), flip) for corner, flip in corners.items()}
    parts = {"thin": ((0, 1), (1, 0.5), (1, 1)), "thick": ((0, 0.5), (1, 0), (1, 1), (0, 1))}
    for grade, turn in (("gentle", 0), ("steep", FLIP_DIAGONAL)):
        for corner, flip in corners.items():
            named |= {f"{grade}_{corner}_{part}": _flipped(each, turn | flip) for part, each in parts.items()}
    return named


SHAPES = {
    shape.name: shape
    for shape in (
        Shape("solid", "solid", True, SQUARE),
        Shape("none", "none", False),
        Shape("one_way", "one_way", False),
        Shape("ladder", "ladder", False),
        *(Shape(name, "polygon", True, outline, (outline,)) for name, outline in _named_outlines().items()),
    )
}
_NAME_OF_OUTLINE = {shape.outline: shape.name for shape in SHAPES.values() if shape.outline}


def shape_of(block: Block) -> Shape:
    shape = _shape(block.shape)
    return shape if block.stops_liquid is None else shape._replace(stops_liquid=block.stops_liquid)


def plain_form(shape: str | Iterable[Corner]) -> str | Polygon:
    """A shape as a block stores it: by its name if it has one. Refuses what is no shape."""
    if isinstance(shape, str):
        return _shape(re.sub(r"[ -]", "_", shape.strip().lower())).name
    outline = _shape(tuple((x, y) for x, y in shape)).outline
    return _NAME_OF_OUTLINE.get(outline, outline)


def turned(shape: str | Polygon, flip: int) -> str | Polygon:
    """Flipped as a sprite is. A platform or a ladder stays what it is."""
    outline = _shape(shape).outline
    return plain_form(_flipped(outline, flip)) if outline else shape


def check_shapes(blocks: Iterable[Block], reactions: Iterable[Reaction]) -> None:
    reacting = {id_ for each in reactions for id_ in (each.block, each.touching_block, each.gives_block)}
    for block in blocks:
        if not shape_of(block).stops_liquid and block.id in reacting:
            raise CenoteError(
                f"block {block.name!r} cannot both let liquid through and take part in a reaction; "
                "make it stop liquid, or leave it out of the reaction"
            )


@functools.lru_cache(maxsize=4096)
def _shape(stored: str | Polygon) -> Shape:
    if isinstance(stored, str):
        if stored not in SHAPES:
            raise CenoteError(
                f"unknown shape {stored[:80]!r}; give a list of corners, or one of {', '.join(SHAPES)}"
            )
        return SHAPES[stored]
    if len(stored) > MAX_CORNERS:
        raise CenoteError(f"a polygon has at most {MAX_CORNERS} corners")
    if not all(0 <= number <= 1 for corner in stored for number in corner):
        raise CenoteError("a polygon's corners lie within the cell, from [0, 0] to [1, 1]")
    if not (outline := tidy(stored)):
        raise CenoteError("a polygon needs three corners that are not in one line")
    if crosses_itself(outline):
        raise CenoteError("a polygon's sides must not cross")
    return Shape("polygon", "polygon", True, outline, convex_pieces(outline))
