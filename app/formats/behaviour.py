"""Blocks' shapes and properties in other programs' terms, on the way out and on the way in."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from ..entities.colliders import runs
from ..errors import CenoteError
from ..world.block_shapes import SHAPES, plain_form, shape_of
from ..world.blocks import Block
from ..world.grid import Rect
from ..world.polygons import Polygon
from ..world.properties import check_properties
from ..world.solidity import solidity
from ..world.spec import BLOCKS
from .reading import Report
from .writing import Export, distinct

OWN_KEYS = ("block", "shape", "stops_liquid")

_SHAPE_WORDS = {
    **{name.replace("_", ""): name for name, shape in SHAPES.items() if shape.kind not in ("solid", "none")},
    **dict.fromkeys(("ladders", "climbable"), "ladder"),
    **dict.fromkeys(("oneways", "onewayplatform", "onewayplatforms", "jumpthrough", "semisolid"), "one_way"),
}
_COLLIDES = ("solid", "collides", "collision", "collidable")


def facts_of(block: Block) -> dict[str, Any]:
    """Its properties, and what is unusual about its shape. A property gives way to a key of ours."""
    facts: dict[str, Any] = {} if block.shape == "solid" else {"shape": shape_of(block).name}
    if block.stops_liquid is not None:
        facts["stops_liquid"] = block.stops_liquid
    return facts | renamed(block.properties, OWN_KEYS)


def renamed(properties: Mapping[str, Any], taken: tuple[str, ...]) -> dict[str, Any]:
    """With a number on each name that is taken."""
    if properties.keys().isdisjoint(taken):
        return dict(properties)
    names = distinct([*taken, *properties], str)[len(taken) :]
    return dict(zip(names, properties.values(), strict=True))


def platforms(job: Export, rect: Rect) -> list[Rect]:
    if not (shapes := solidity(job.spec)).shaped:
        return []
    cells = job.cells(BLOCKS, rect._replace(y=rect.y - 1, height=rect.height + 1))
    if not rect.y:
        cells[0] = 0
    return [run._replace(x=rect.x + run.x, y=rect.y + run.y) for run in runs(shapes.platforms(cells))]


def polygons(job: Export, rect: Rect) -> list[Polygon]:
    """The convex pieces of slopes and the like, in the export's cells."""
    if not (shapes := solidity(job.spec)).shaped:
        return []
    cells = job.cells(BLOCKS, rect)
    return [
        tuple((rect.x + column + x, rect.y + row + y) for x, y in piece)
        for row, column in np.argwhere(shapes.of_kind("polygon", cells)).tolist()
        for piece in shapes.shape(cells.item(row, column)).pieces
    ]


def behaving(
    block: Block,
    values: Mapping[str, Any],
    report: Report,
    words: Iterable[str] = (),
    drawn: Polygon | None = None,
) -> Block:
    """A block as a tile's properties, the `words` that class or tag it, and its `drawn` outline have it."""
    properties = dict(values)
    if stated := _stated_shape(properties.get("shape")):
        del properties["shape"]
    stops = properties.pop("stops_liquid") if isinstance(properties.get("stops_liquid"), bool) else None
    flags = {key: value in (True, "true") for key, value in values.items() if isinstance(value, bool | str)}
    hints = (_SHAPE_WORDS.get(_bare(word)) for word in (*words, *filter(flags.get, flags)))
    passable = any(_bare(key) in _COLLIDES and value in (False, "false") for key, value in values.items())
    shape = stated or next(filter(None, hints), "none" if passable else "solid")
    if drawn and shape not in ("none", "one_way", "ladder") and (outline := plain_form(drawn)) != "solid":
        shape = outline
    if drawn and shape == "one_way" and max(y for _, y in drawn[:2]) > 0.1:
        report.note("One-way tiles are stood on at the top of their cell, whatever their collision objects.")
    if values.get("shape") == "polygon" and drawn:
        del properties["shape"]
    try:
        check_properties(properties, "a block")
    except CenoteError as error:
        report.note(f"The properties of {block.name!r} were left out: {error}.")
        properties = {}
    return replace(block, shape=shape, stops_liquid=stops, properties=properties)


def _stated_shape(value: Any) -> str | Polygon | None:
    with suppress(CenoteError, msgspec.ValidationError):
        return plain_form(value if isinstance(value, str) else msgspec.convert(value, Polygon))
    return None


def _bare(word: str) -> str:
    """`One Way`, `is_one_way` and `oneWay` are one word."""
    return re.sub(r"^is|[\W_]", "", word.casefold())
