"""Tiled's objects as entities. What an entity has no field for goes into its properties."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from ...errors import CenoteError
from ...progress import silent
from ...world.entity import Entity
from ..missing import MissingFiles, Search
from ..reading import Report
from ..sources import Source
from . import model
from .art import TilesetArt
from .documents import load_template
from .flips import flip_of
from .layers import FlatLayer
from .map_blocks import Tilesets

_INHERITED = ("name", "type", "class_", "width", "height", "rotation", "visible", "opacity")
_SHAPES = ("point", "ellipse", "capsule", "polygon", "polyline", "text")


class _Tile(NamedTuple):
    art: TilesetArt
    id: int
    flip: int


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
        self._templates: dict[str, tuple[model.Object, _Tile | None]] = {}

    def entities(self, layers: Sequence[FlatLayer]) -> Iterator[Entity]:
        filled = [flat for flat in layers if flat.layer.objects]
        for flat in filled:
            for tiled_object in flat.layer.objects:
                entity = self.entity(tiled_object, flat.layer)
                where = {"layer": flat.path} if len(filled) > 1 else {}
                yield replace(entity, properties=where | entity.properties)

    def entity(self, tiled_object: model.Object, layer: model.Layer) -> Entity:
        try:
            shape, tile = self._resolved(tiled_object)
        except MissingFiles:
            raise
        except CenoteError as error:
            raise CenoteError(f"object {tiled_object.name or tiled_object.id!r}: {error}") from error
        cell_width, cell_height = self._map.tilewidth, self._map.tileheight
        outline = _outline(shape, tile)
        (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*outline, strict=True))
        middle = complex(left + right, top + bottom) / 2
        # Tiled turns an object clockwise about its position, not about its centre.
        turn = math.radians(shape.rotation or 0)
        centre = complex(shape.x + layer.offsetx, shape.y + layer.offsety) + middle * complex(
            math.cos(turn), math.sin(turn)
        )
        extras = self._extras(shape, tile)
        if shape.polygon or shape.polyline:
            extras["points"] = [
                [(x - middle.real) / cell_width, (y - middle.imag) / cell_height] for x, y in outline
            ]
        described = tile.art.tiles.get(tile.id, model.Tile()) if tile else model.Tile()
        return Entity(
            id=shape.id,
            kind=shape.type or shape.class_ or described.type or described.class_ or "marker",
            x=centre.real / cell_width - self._origin[0],
            y=centre.imag / cell_height - self._origin[1],
            width=(right - left) / cell_width or 1.0,
            height=(bottom - top) / cell_height or 1.0,
            name=shape.name,
            properties=extras | described.values | shape.values,
        )

    def _extras(self, shape: model.Object, tile: _Tile | None) -> dict[str, Any]:
        extras: dict[str, Any] = {}
        if kind := next((name for name in _SHAPES if getattr(shape, name)), None):
            extras["shape"] = kind
        if kind not in (None, "point"):
            self._report.note(f"An object's shape ({kind}) is drawn as a box, and kept in its properties.")
        if shape.text:
            extras["text"] = shape.text.text
            self._report.note("The font and colour of a text object are not kept.")
        if tile:
            extras |= {"tile": f"{tile.art.name} {tile.id}"} | ({"flip": tile.flip} if tile.flip else {})
            self._report.note("A tile object is drawn as a box; its tile is named in its properties.")
        if shape.rotation:
            extras["rotation"] = shape.rotation
            self._report.note("An object's rotation is not drawn, but is kept in its properties.")
        if shape.visible is False:
            extras["visible"] = False
        if shape.opacity not in (None, 1):
            extras["opacity"] = shape.opacity
        return extras

    def _resolved(self, own: model.Object) -> tuple[model.Object, _Tile | None]:
        """The object with its template worked in, and its tile."""
        tile = _Tile(*self._tilesets.find(own.gid), flip_of(own.gid)) if own.gid & model.GID_MASK else None
        if not own.template:
            return own, tile
        base, base_tile = self._template(own.template)
        fields = {name: getattr(base, name) for name in _INHERITED if getattr(own, name) in (None, "")}
        if not any(getattr(own, name) for name in _SHAPES):
            fields |= {name: getattr(base, name) for name in _SHAPES}
        return replace(own, **fields, properties=base.values | own.values), tile or base_tile

    def _template(self, reference: str) -> tuple[model.Object, _Tile | None]:
        if reference not in self._templates:
            source = self._source.beside(reference, "template")
            template, tile = load_template(source, self._report), None
            if (gid := template.object.gid) and template.tileset:
                tile = _Tile(*Tilesets([template.tileset], source, silent).find(gid), flip_of(gid))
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


def _outline(shape: model.Object, tile: _Tile | None) -> list[tuple[float, float]]:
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
