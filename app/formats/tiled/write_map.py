"""The parts of a Tiled map, named as in its JSON. Both writers serialise these."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec
import numpy as np

from ...entities.colliders import rectangles_of_chunks
from ...tiles.colours import block_colours
from ...world.blocks import Block
from ...world.grid import CHUNK, Cells, Rect
from ...world.liquid_table import Liquid
from ...world.solidity import solidity
from ...world.spec import BLOCKS, Layer
from ..behaviour import facts_of, platforms, polygons
from ..sheet import BITS, EDGES, Tile, sides_that_matter
from ..writing import Export
from .layer_looks import look_fields
from .origin import OUR_COLLIDERS, PROPERTY, embed, wang_digest
from .plain_objects import as_object, tiled_properties
from .tile_behaviour import collision_objects
from .write_art import TiledArt

Json = dict[str, Any]
Objects = Iterator[Json | Cells]
"""Plain boxes are many, so they come as arrays, with a row of id, x, y, width and height for each."""

MAX_CELLS = 2**26
MAX_COLLIDERS = 1_000_000
_CHUNKS_AT_ONCE = 512
_CLOCKWISE_FROM_TOP = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_INSIDE, _OUTSIDE = 1, 2


class TiledMap:
    def __init__(self, job: Export) -> None:
        self._job, (self._across, self._down) = job, job.spec.cell_pixels
        if job.options.chunked:
            chunks = len(job.keys(*job.spec.planes.values()))
            job.refuse_over(chunks * CHUNK**2, 4 * MAX_CELLS, "cells in its chunks")
        else:
            job.refuse_over(job.bounds.size, MAX_CELLS, "cells", ", or a chunked map")
        self._colliders = _find_colliders(job) if job.options.colliders else []
        self._shaped = _find_shaped(job) if job.options.colliders else []
        self._first_collider = max((entity.id for entity in job.entities), default=0) + 1
        self._wang_sets = list(self._list_wang_sets())
        self._has_shapes = bool(solidity(job.spec).shaped)
        self.art = TiledArt(job, self._describe)

    def head(self) -> Json:
        job, origin = self._job, self._job.spec.parallax_origin
        terrain = (
            (s["name"], tile["tileid"], tile["wangid"]) for s in self._wang_sets for tile in s["wangtiles"]
        )
        return {
            "version": "1.8",
            "orientation": "orthogonal",
            "renderorder": "right-down",
            "width": job.bounds.width,
            "height": job.bounds.height,
            "tilewidth": self._across,
            "tileheight": self._down,
            **(dict(zip(("parallaxoriginx", "parallaxoriginy"), origin, strict=True)) if any(origin) else {}),
            "infinite": job.options.chunked,
            "backgroundcolor": job.spec.background,
            "nextlayerid": len(job.layers) + 3,
            "nextobjectid": self._first_collider + sum(map(len, self._colliders)) + len(self._shaped),
            "properties": tiled_properties({PROPERTY: embed(job, wang_digest(terrain))}),
        }

    def tilesets(self) -> list[Json]:
        sets = [each | {"properties": tiled_properties(each["properties"])} for each in self.art.tilesets]
        sets[0]["wangsets"] = self._wang_sets
        return sets

    def _describe(self, place: int, tile_id: int, cell: Rect) -> Json:
        tile = self._job.sheet.tiles[place]
        return tile_fields(tile_id, tile.of, cell if self._has_shapes else None, tile.weight)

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

    def drawn_layers(self) -> Iterator[tuple[Layer, Json]]:
        """Tile layers and image layers."""
        job = self._job
        for number, layer in enumerate(job.layers, 1):
            extent: Json = {"width": job.bounds.width, "height": job.bounds.height}
            if image := layer.image:
                with job.open(name := f"{job.out.name}.layer{layer.id}.png") as file:
                    file.write(job.world.asset(image.asset))
                extent = {"image": name, "imagewidth": image.width, "imageheight": image.height}
                extent |= {"repeatx": image.repeat_x, "repeaty": image.repeat_y}
            looks = {"opacity": layer.opacity, "visible": layer.visible, "locked": layer.locked}
            head = {"id": number, "name": layer.name} | extent | looks | look_fields(layer)
            yield layer, head | {"properties": tiled_properties({PROPERTY: layer.id})}

    def object_layers(self) -> Iterator[tuple[Json, Objects]]:
        """They are hidden, so that the map draws as the world's picture does."""
        hidden, last = {"opacity": 1, "visible": False}, len(self._job.layers)
        objects = (as_object(entity, self._job.spec) for entity in self._job.entities)
        yield {"id": last + 1, "name": "entities", **hidden}, objects
        if self._job.options.colliders:
            mark = tiled_properties({PROPERTY: OUR_COLLIDERS})
            yield (
                {"id": last + 2, "name": "colliders", **hidden, "properties": mark},
                self._collider_objects(),
            )

    def _collider_objects(self) -> Objects:
        number, scale = self._first_collider, np.tile(self._job.spec.cell_pixels, 2)
        for boxes in filter(len, self._colliders):
            yield np.column_stack([np.arange(number, number + len(boxes)), boxes * scale])
            number += len(boxes)
        for id_, fields in enumerate(self._shaped, number):
            yield {"id": id_, **fields}


def _find_shaped(job: Export) -> list[Json]:
    """The objects of platforms and polygons."""
    across, down = job.spec.cell_pixels
    found: list[Json] = []
    for rect in job.chunks("Finding shapes", BLOCKS) if solidity(job.spec).shaped else ():
        for run in platforms(job, rect):
            found.append(
                {"type": "one_way"}
                | Rect(run.x * across, run.y * down, run.width * across, run.height * down)._asdict()
            )
        for (left, top), *others in polygons(job, rect):
            corners = [{"x": (x - left) * across, "y": (y - top) * down} for x, y in ((left, top), *others)]
            found.append({"x": left * across, "y": top * down, "polygon": corners})
        job.refuse_over(len(found), MAX_COLLIDERS, "colliders or more", ", or leave the colliders out")
    return found


def _find_colliders(job: Export) -> list[Cells]:
    """The map's head needs their number, so they are found first, and kept small."""
    found, count = [], 0
    chunks = job.chunks("Finding colliders", BLOCKS)
    while rects := list(islice(chunks, _CHUNKS_AT_ONCE)):
        solid = np.zeros((len(rects), CHUNK, CHUNK), bool)
        for cells, rect in zip(solid, rects, strict=True):
            cells[: rect.height, : rect.width] = solidity(job.spec).of_kind("solid", job.cells(BLOCKS, rect))
        boxes = rectangles_of_chunks(solid)
        boxes[:, 1:3] += np.array(rects, np.int32)[boxes[:, 0], :2]
        found.append(boxes[:, 1:])
        count += len(found[-1])
        job.refuse_over(count, MAX_COLLIDERS, "colliders or more", ", or leave the colliders out")
    return found


def tile_fields(
    place: int, of: Block | Liquid, cell: tuple[int, int, int, int] | None, weight: float = 1
) -> Json:
    """`cell` is where its collision objects go. A world of solid squares needs none."""
    fields: Json = {"id": place, "type": of.name} | ({} if weight == 1 else {"probability": weight})
    if isinstance(of, Liquid):
        facts = msgspec.structs.asdict(of)
        facts["liquid"] = facts.pop("id")
        return fields | {"properties": tiled_properties(facts)}
    fields["properties"] = tiled_properties({"block": of.id} | facts_of(of))
    if cell and (objects := collision_objects(of, *cell[2:])):
        group = {"type": "objectgroup", "name": "", "x": 0, "y": 0, "opacity": 1, "visible": True}
        fields["objectgroup"] = group | {
            "draworder": "index",
            "objects": [{"visible": True} | each | {"x": cell[0], "y": cell[1]} for each in objects],
        }
    return fields


def _wang_id(shape: int, sides: int) -> list[int]:
    bits = (BITS[offset] for offset in _CLOCKWISE_FROM_TOP)
    return [(_INSIDE if shape & bit else _OUTSIDE) if sides & bit else 0 for bit in bits]
