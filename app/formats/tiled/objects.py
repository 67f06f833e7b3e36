"""Tiled's objects as entities. What an entity has no field for goes into its properties."""

import cmath
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ...errors import CenoteError
from ...progress import silent
from ...world.blocks import FLIP_X, FLIP_Y
from ...world.entity import Entity
from ...world.kinds import Shape
from ..missing import MissingFiles, Search
from ..reading import Report
from ..sources import Source
from . import model
from .art import TilesetArt
from .documents import load_template
from .flips import flip_bits, flip_of
from .layers import FlatLayer
from .map_blocks import Tilesets

_INHERITED = ("name", "type", "class_", "width", "height", "rotation", "visible", "opacity")
_SHAPES: dict[str, Shape | None] = {
    "point": "point",
    "ellipse": "ellipse",
    "capsule": "ellipse",
    "polygon": "polygon",
    "polyline": "path",
    "text": None,
}


class Tile(NamedTuple):
    art: TilesetArt
    id: int
    flip: int


class Placed(Struct, frozen=True):
    """An entity, and how its object lay in the map, in pixels."""

    entity: Entity
    centre: tuple[float, float]
    size: tuple[float, float]
    anchor: tuple[float, float]
    """Where its position is, from its top left (0, 0) to its bottom right (1, 1)."""
    start: tuple[float, float] = (0, 0)
    """A polygon's first corner, from its position."""
    gid: int = 0
    attributes: tuple[str, ...] = ()
    """The entity's properties that stand for something else of the object's."""


class Found(NamedTuple):
    placed: Placed
    tile: Tile | None
    values: dict[str, Any]
    """Its custom properties, with those of its template and tile."""
    types: model.Types


class Objects:
    def __init__(
        self,
        tiled_map: model.Map,
        source: Source,
        tilesets: Tilesets,
        origin: tuple[int, int],
        report: Report,
    ) -> None:
        """`origin` is the map's cell that is (0, 0) in the world."""
        self._map, self._source, self._tilesets = tiled_map, source, tilesets
        self._origin, self._report = origin, report
        self._templates: dict[str, tuple[model.Object, Tile | None]] = {}

    def read(self, tiled_object: model.Object, layer: model.Layer, layer_path: str = "") -> Found:
        """`layer_path` is given where the map has objects on several layers."""
        try:
            shape, tile = self._resolved(tiled_object)
        except MissingFiles:
            raise
        except CenoteError as error:
            raise CenoteError(f"object {tiled_object.name or tiled_object.id!r}: {error}") from error
        cell_width, cell_height = self._map.tilewidth, self._map.tileheight
        outline = _outline(shape, tile)
        (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*outline, strict=True))
        middle, width, height = complex(left + right, top + bottom) / 2, right - left, bottom - top
        # Tiled turns an object clockwise about its position, not about its centre.
        turned = middle * cmath.rect(1, math.radians(shape.rotation or 0))
        centre = complex(shape.x + layer.offsetx, shape.y + layer.offsety) + turned
        described = tile.art.tiles.get(tile.id, model.Tile()) if tile else model.Tile()
        values, flip = described.values | shape.values, tile.flip if tile else 0
        corners = outline if shape.polygon or shape.polyline else ()
        points = tuple(((x - middle.real) / cell_width, (y - middle.imag) / cell_height) for x, y in corners)
        extras = ({"layer": layer_path} if layer_path else {}) | self._extras(shape, tile, points)
        extras = {name: value for name, value in extras.items() if name not in values}
        entity = Entity(
            id=shape.id,
            kind=shape.type or shape.class_ or described.type or described.class_ or "marker",
            x=centre.real / cell_width - self._origin[0],
            y=centre.imag / cell_height - self._origin[1],
            width=width / cell_width or 1.0,
            height=height / cell_height or 1.0,
            name=shape.name,
            properties=extras | values,
            facing=-1 if flip & FLIP_X else 1,
            flip_y=bool(flip & FLIP_Y),
            turn=float(shape.rotation or 0),
            points=points,
            shape=next((own for name, own in _SHAPES.items() if getattr(shape, name)), None),
        )
        anchor = (-left / width if width else 0, -top / height if height else 0)
        gid = tiled_object.gid or (self._gid_of(tile) if tile else 0)
        placed = Placed(
            entity, (centre.real, centre.imag), (width, height), anchor, outline[0], gid, tuple(extras)
        )
        return Found(placed, tile, values, described.types | shape.types)

    def _extras(
        self, shape: model.Object, tile: Tile | None, points: Sequence[Sequence[float]]
    ) -> dict[str, Any]:
        """Scripts read those up to the rotation, although an entity has fields for them."""
        extras: dict[str, Any] = {}
        if kind := next((name for name in _SHAPES if getattr(shape, name)), None):
            extras["shape"] = kind
        if tile:
            extras["tile"] = f"{tile.art.name} {tile.id}"
        if tile and tile.flip:
            extras["flip"] = tile.flip
        if points:
            extras["points"] = list(map(list, points))
        if shape.rotation:
            extras["rotation"] = shape.rotation
        if shape.text:
            extras["text"] = shape.text.text
            self._report.note("A text object is drawn as a box, and has its words in the property `text`.")
        if shape.visible is False:
            extras["visible"] = False
        if shape.opacity not in (None, 1):
            extras["opacity"] = shape.opacity
        return extras

    def _gid_of(self, tile: Tile) -> int:
        """In the map, of a template's tile; 0 if the map lacks its tileset."""
        same = (art for art in self._tilesets.arts if art.source.path == tile.art.source.path)
        return next((art.first_gid + tile.id | flip_bits(tile.flip) for art in same), 0)

    def _resolved(self, own: model.Object) -> tuple[model.Object, Tile | None]:
        """The object with its template worked in, and its tile."""
        tile = Tile(*self._tilesets.find(own.gid), flip_of(own.gid)) if own.gid & model.GID_MASK else None
        if not own.template:
            return own, tile
        base, base_tile = self._template(own.template)
        fields = {name: getattr(base, name) for name in _INHERITED if getattr(own, name) in (None, "")}
        if not any(getattr(own, name) for name in _SHAPES):
            fields |= {name: getattr(base, name) for name in _SHAPES}
        fields |= {"properties": base.values | own.values, "propertytypes": base.types | own.types}
        return replace(own, **fields), tile or base_tile

    def _template(self, reference: str) -> tuple[model.Object, Tile | None]:
        if reference not in self._templates:
            source = self._source.beside(reference, "template")
            template, tile = load_template(source, self._report), None
            if (gid := template.object.gid) and template.tileset:
                tile = Tile(*Tilesets([template.tileset], source, silent).find(gid), flip_of(gid))
            self._templates[reference] = (template.object, tile)
        return self._templates[reference]


def check_templates(layers: Sequence[FlatLayer], source: Source, tilesets: Tilesets) -> None:
    """Refuse missing templates, naming the tilesets' missing files with them."""
    search = Search()
    for reference in dict.fromkeys(each.template for flat in layers for each in flat.layer.objects):
        with search.going_on():
            if reference:
                source.beside(reference, "template")
    if search.failures:
        search.failures += tilesets.search.failures
    search.refuse_if_failed()


def _outline(shape: model.Object, tile: Tile | None) -> list[tuple[float, float]]:
    """Points that span the object, in pixels from its position, before any rotation."""
    if points := shape.polygon or shape.polyline:
        return [(point.x, point.y) for point in points]
    width, height = shape.width or 0.0, shape.height or 0.0
    if not tile:
        return [(0, 0), (width, height)]
    if not (width and height):
        height, width = tile.art.picture(tile.id).shape[:2]
    anchor = tile.art.tileset.objectalignment.replace("unspecified", "bottomleft")
    left = 0 if "left" in anchor else -width if "right" in anchor else -width / 2
    top = 0 if "top" in anchor else -height if "bottom" in anchor else -height / 2
    return [(left, top), (left + width, top + height)]
