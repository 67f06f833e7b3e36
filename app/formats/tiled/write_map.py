"""The parts of a Tiled map, named as in its JSON. Both writers serialise these."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

import msgspec
import numpy as np

from ...tiles.colours import block_colours
from ...world.blocks import Block
from ...world.entity import Entity
from ...world.grid import CHUNK, Cells
from ...world.liquid_table import Liquid
from ...world.solidity import solidity
from ...world.spec import BLOCKS, Layer
from ..behaviour import facts_of, platforms, polygons
from ..sheet import BITS, EDGES, Tile, sides_that_matter
from ..writing import Export
from .origin import OUR_COLLIDERS, OUR_TILESET, PROPERTY, as_tiled_value, embed, wang_digest
from .tile_behaviour import collision_objects

Json = dict[str, Any]

MAX_CELLS = 2**26
MAX_COLLIDERS = 1_000_000
_CLOCKWISE_FROM_TOP = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}
_INSIDE, _OUTSIDE = 1, 2


class TiledMap:
    def __init__(self, job: Export) -> None:
        self._job, self._size = job, job.spec.cell_size
        if job.options.chunked:
            chunks = len(job.keys(*job.spec.planes.values()))
            job.refuse_over(chunks * CHUNK**2, 4 * MAX_CELLS, "cells in its chunks")
        else:
            job.refuse_over(job.bounds.size, MAX_CELLS, "cells", ", or a chunked map")
        self._colliders = _find_colliders(job) if job.options.colliders else []
        self._shaped = _find_shaped(job) if job.options.colliders else []
        self._first_collider = max((entity.id for entity in job.entities), default=0) + 1
        self._wang_sets = list(self._list_wang_sets())

    def head(self) -> Json:
        job = self._job
        terrain = (
            (s["name"], tile["tileid"], tile["wangid"]) for s in self._wang_sets for tile in s["wangtiles"]
        )
        return {
            "version": "1.8",
            "orientation": "orthogonal",
            "renderorder": "right-down",
            "width": job.bounds.width,
            "height": job.bounds.height,
            "tilewidth": self._size,
            "tileheight": self._size,
            "infinite": job.options.chunked,
            "backgroundcolor": job.spec.background,
            "nextlayerid": len(job.layers) + 3,
            "nextobjectid": self._first_collider + sum(map(len, self._colliders)) + len(self._shaped),
            "properties": _properties({PROPERTY: embed(job, wang_digest(terrain))}),
        }

    def tileset(self) -> Json:
        sheet, has_shapes = self._job.sheet, bool(solidity(self._job.spec).shaped)
        return {
            "firstgid": 1,
            "name": "tiles",
            "tilewidth": self._size,
            "tileheight": self._size,
            "tilecount": sheet.columns * sheet.rows,
            "columns": sheet.columns,
            "margin": 0,
            "spacing": 0,
            "properties": _properties({PROPERTY: OUR_TILESET}),
            "image": self._job.save_sheet(),
            "imagewidth": sheet.width,
            "imageheight": sheet.height,
            "tiles": [
                tile_fields(place, tile.of, self._size * has_shapes, tile.weight)
                for place, tile in enumerate(sheet.tiles)
            ],
            "wangsets": self._wang_sets,
        }

    def _list_wang_sets(self) -> Iterator[Json]:
        """One for each block that has rules. Tiled drops a tile with no colour, so "outside" is one too."""
        colours = block_colours(self._job.sheet.look)
        members: dict[int, list[tuple[int, Tile]]] = {}
        for place, tile in enumerate(self._job.sheet.tiles):
            if isinstance(tile.of, Block):
                members.setdefault(tile.of.id, []).append((place, tile))
        for block in self._job.spec.blocks:
            if block.id in members and (sides := sides_that_matter(block)):
                icon, _ = max(members[block.id], key=lambda member: member[1].shape)
                colour = "#" + colours[block.id, :3].tobytes().hex()
                yield {
                    "name": block.name,
                    "type": "edge" if sides == EDGES else "mixed",
                    "tile": icon,
                    "colors": [
                        {"name": block.name, "color": colour, "tile": icon, "probability": 1},
                        {"name": "outside", "color": "#808080", "tile": -1, "probability": 1},
                    ],
                    "wangtiles": [
                        {"tileid": place, "wangid": _wang_id(tile.shape, sides)}
                        for place, tile in members[block.id]
                    ],
                }

    def tile_layers(self) -> Iterator[tuple[Layer, Json]]:
        width, height = self._job.bounds[2:]
        for number, layer in enumerate(self._job.layers, 1):
            head = {"id": number, "name": layer.name, "width": width, "height": height}
            looks = {"opacity": layer.opacity, "visible": layer.visible, "locked": layer.locked}
            yield layer, head | looks | {"properties": _properties({PROPERTY: layer.id})}

    def object_layers(self) -> Iterator[tuple[Json, Iterator[Json]]]:
        """They are hidden, so that the map draws as the world's picture does."""
        hidden, last = {"opacity": 1, "visible": False}, len(self._job.layers)
        yield {"id": last + 1, "name": "entities", **hidden}, map(self._entity, self._job.entities)
        if self._job.options.colliders:
            mark = _properties({PROPERTY: OUR_COLLIDERS})
            yield (
                {"id": last + 2, "name": "colliders", **hidden, "properties": mark},
                self._collider_objects(),
            )

    def _entity(self, entity: Entity) -> Json:
        return {
            "id": entity.id,
            "name": entity.name,
            "type": entity.kind,
            "x": (entity.x - entity.width / 2) * self._size,
            "y": (entity.y - entity.height / 2) * self._size,
            "width": entity.width * self._size,
            "height": entity.height * self._size,
            "properties": _properties(entity.properties),
        }

    def _collider_objects(self) -> Iterator[Json]:
        boxes = (box for chunk in self._colliders for box in (chunk * self._size).tolist())
        solids = ({"x": x, "y": y, "width": width, "height": height} for x, y, width, height in boxes)
        for number, fields in enumerate(chain(solids, self._shaped), self._first_collider):
            yield {"id": number, **fields}


def _find_shaped(job: Export) -> list[Json]:
    """The objects of platforms and polygons."""
    size = job.spec.cell_size
    found: list[Json] = []
    for rect in job.chunks("Finding shapes", BLOCKS) if solidity(job.spec).shaped else ():
        for run in platforms(job, rect):
            found.append({"type": "one_way"} | {name: n * size for name, n in run._asdict().items()})
        for (left, top), *others in polygons(job, rect):
            corners = [{"x": (x - left) * size, "y": (y - top) * size} for x, y in ((left, top), *others)]
            found.append({"x": left * size, "y": top * size, "polygon": corners})
        job.refuse_over(len(found), MAX_COLLIDERS, "colliders or more", ", or leave the colliders out")
    return found


def _find_colliders(job: Export) -> list[Cells]:
    """The map's head needs their number, so they are found first, and kept small."""
    found, count = [], 0
    for rect in job.chunks("Finding colliders", BLOCKS):
        found.append(np.array(job.colliders(rect), np.int32))
        count += len(found[-1])
        job.refuse_over(count, MAX_COLLIDERS, "colliders or more", ", or leave the colliders out")
    return found


def _properties(values: Mapping[str, Any]) -> list[Json]:
    plain = {name: as_tiled_value(value) for name, value in values.items()}
    return [{"name": name, "type": _TYPES[type(value)], "value": value} for name, value in plain.items()]


def tile_fields(place: int, of: Block | Liquid, side: int, weight: float = 1) -> Json:
    """With a `side` of 0 it has no collision objects, as a world of solid squares needs none."""
    fields: Json = {"id": place, "type": of.name} | ({} if weight == 1 else {"probability": weight})
    if isinstance(of, Liquid):
        facts = msgspec.structs.asdict(of)
        facts["liquid"] = facts.pop("id")
        return fields | {"properties": _properties(facts)}
    fields["properties"] = _properties({"block": of.id} | facts_of(of))
    if side and (objects := collision_objects(of, side, side)):
        group = {"type": "objectgroup", "name": "", "x": 0, "y": 0, "opacity": 1, "visible": True}
        fields["objectgroup"] = group | {
            "draworder": "index",
            "objects": [{"visible": True} | each for each in objects],
        }
    return fields


def _wang_id(shape: int, sides: int) -> list[int]:
    bits = (BITS[offset] for offset in _CLOCKWISE_FROM_TOP)
    return [(_INSIDE if shape & bit else _OUTSIDE) if sides & bit else 0 for bit in bits]
