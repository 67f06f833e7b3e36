"""A Tiled tile's class, properties and collision objects as a block's shape and properties, and back."""

import math
from itertools import pairwise
from typing import Any

from ...world.block_shapes import MAX_CORNERS, shape_of
from ...world.blocks import Block
from ...world.polygons import SQUARE, Corner, Polygon, crosses_itself, edges, tidy
from .. import behaviour
from ..reading import Report
from . import model
from .art import TilesetArt

_SNAP = 0.03
"""A corner drawn this near to a side or the middle of its cell was meant to be on it."""
_ELLIPSE = tuple(
    (0.5 + math.cos(n * math.pi / 8) / 2, 0.5 + math.sin(n * math.pi / 8) / 2) for n in range(16)
)


def collision_objects(block: Block, width: float, height: float) -> list[dict[str, Any]]:
    shape = shape_of(block)
    first: dict[str, Any] = {"id": 1, "x": 0, "y": 0}
    if shape.kind == "polygon":
        return [first | {"polygon": [{"x": x * width, "y": y * height} for x, y in shape.outline]}]
    if shape.kind in ("none", "ladder"):
        return []
    return [
        first | {"width": width, "height": height} | ({} if shape.kind == "solid" else {"type": "one_way"})
    ]


def behaving(block: Block, art: TilesetArt, tile_id: int, grid: tuple[int, int], report: Report) -> Block:
    if (tile := art.tiles.get(tile_id)) is None:
        return block
    height, width = art.picture(tile_id).shape[:2] if tile.objectgroup else (1, 1)
    # A tile stands on the bottom left corner of its cell, unless it is stretched to fill it.
    cell = (0, 0, width, height) if art.tileset.tilerendersize == "grid" else (0, height - grid[1], *grid)
    kind = tile.type or tile.class_
    return as_tile_has_it(block, tile, ({"class": kind} if kind else {}) | tile.values, cell, report)


def as_tile_has_it(
    block: Block, tile: model.Tile, values: dict[str, Any], cell: tuple[int, int, int, int], report: Report
) -> Block:
    """`cell` is x, y, width and height, in the tile's pixels."""
    objects = [each for each in (tile.objectgroup.objects if tile.objectgroup else ()) if not each.point]
    words = [str(values.get("class", ""))]
    for each in objects:
        words += [each.type, each.class_, each.name, *(key for key, on in each.values.items() if on is True)]
    left, top, width, height = cell
    figures = [
        tuple((_snapped((x - left) / width), _snapped((y - top) / height)) for x, y in _corners(each))
        for each in objects
    ]
    outline = _outline(figures)
    if abs(sum(map(_area, figures)) - _area(outline)) > 0.1 and (len(figures) > 1 or _area(figures[0])):
        report.note("The collision objects of some tiles were joined into one outline within their cell.")
    return behaviour.behaving(block, values, report, words, outline)


def _corners(drawn: model.Object) -> list[Corner]:
    if points := drawn.polygon or drawn.polyline:
        corners = [(point.x, point.y) for point in points]
    else:
        unit = _ELLIPSE if drawn.ellipse or drawn.capsule else SQUARE
        corners = [(x * (drawn.width or 0), y * (drawn.height or 0)) for x, y in unit]
    cos, sin = math.cos(angle := math.radians(drawn.rotation or 0)), math.sin(angle)
    return [(drawn.x + x * cos - y * sin, drawn.y + x * sin + y * cos) for x, y in corners]


def _snapped(share: float) -> float:
    return near if abs((near := round(share * 2) / 2) - share) <= _SNAP else share


def _area(polygon: Polygon) -> float:
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in edges(polygon))) / 2


def _outline(figures: list[Polygon]) -> Polygon:
    """The one figure if it will do as it is. Otherwise all that lies between their tops and their bottoms."""
    corners = [corner for figure in figures for corner in figure]
    fits = len(corners) <= MAX_CORNERS and all(0 <= number <= 1 for corner in corners for number in corner)
    if len(figures) == 1 and fits and (own := tidy(corners)) and not crosses_itself(own):
        return own
    sides = [(min(a, b), max(a, b)) for figure in figures for a, b in edges(figure) if a[0] != b[0]]
    stops = sorted({_clamped(x) for x, _ in corners})
    if len(stops) > (strips := MAX_CORNERS // 4):
        stops = [stops[0] + (stops[-1] - stops[0]) * n / strips for n in range(strips + 1)]
    # A mere line is the surface of what lies under it.
    floor = [] if any(map(_area, figures)) else [1.0]
    tops, bottoms = [], []
    for ends in pairwise(stops):
        across = [(a, b) for a, b in sides if a[0] <= sum(ends) / 2 <= b[0]]
        for x in ends if across else ():
            ys = [_clamped(a[1] + (b[1] - a[1]) * (x - a[0]) / (b[0] - a[0])) for a, b in across] + floor
            tops.append((x, min(ys)))
            bottoms.append((x, max(ys)))
    outline = tidy([*tops, *bottoms[::-1]])
    return () if crosses_itself(outline) else outline


def _clamped(share: float) -> float:
    return min(max(share, 0.0), 1.0)
