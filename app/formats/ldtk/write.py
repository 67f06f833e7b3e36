"""Writes an LDtk project. LDtk is made for small levels, so the world is cut into a grid of them."""

import itertools
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec import Raw
from msgspec.json import encode

from ...progress import tracked
from ...tiles.colours import block_colours
from ...world.blocks import Block
from ...world.entity import Entity
from ...world.grid import Key, Rect
from ...world.liquid_table import Liquid
from ...world.spec import BLOCKS, ENTITIES, LIQUIDS, Layer
from ..digits import comma_separated
from ..writing import Export, distinct
from . import write_defaults as defaults
from .tile_behaviour import custom_data
from .write_defaults import Json
from .write_entities import Kind, identifier, iid

MAX_CELLS = 2**21
LEVEL_SIDE = 256
_TILESET_UID = 1
_DIRECTIONS = {"n": (0, -1), "s": (0, 1), "w": (-1, 0), "e": (1, 0)}


class _Layer(NamedTuple):
    source: Layer
    definition: Json


def write_ldtk(job: Export) -> None:
    job.refuse_over(job.bounds.size, MAX_CELLS, "cells")
    project = _Project(job)
    with job.open(job.out.name) as file:
        file.write(encode(project.head()).removesuffix(b"}") + b',"levels":[')
        for number, key in enumerate(tracked(project.levels, "Writing levels", job.progress)):
            file.write((b",\n" if number else b"\n") + encode(project.level(key)))
        file.write(b"\n]}\n")


class _Project:
    def __init__(self, job: Export) -> None:
        self._job, self._size, self._image = job, job.spec.cell_size, job.save_sheet()
        self._uids = itertools.count(_TILESET_UID + 1)
        grid = Rect(0, 0, -(-job.bounds.width // LEVEL_SIDE), -(-job.bounds.height // LEVEL_SIDE))
        self.levels = {key: next(self._uids) for key in grid.positions()}
        self._layers = self._define_layers()
        members: dict[str, list[Entity]] = {}
        for entity in job.entities:
            members.setdefault(entity.kind, []).append(entity)
        self._kinds = {
            kind: Kind(name, members[kind], self._size, self._uids)
            for kind, name in zip(members, distinct(members, identifier), strict=True)
        }

    def _define_layers(self) -> list[_Layer]:
        """Top first. The IntGrids are hidden, so that their flat colours do not cover the art."""
        job = self._job
        colours = block_colours(job.sheet.look)
        blocks = [
            (block.id, block.name, "#" + colours[block.id, :3].tobytes().hex()) for block in job.spec.blocks
        ]
        liquids = [(liquid.id, liquid.name, liquid.colour) for liquid in job.spec.liquids]
        values = {BLOCKS: _int_grid_values(blocks), LIQUIDS: _int_grid_values(liquids)}
        # A value has no data of its own, so it takes a tile that has as its icon.
        icons = {
            tile.of.id: place
            for place, tile in enumerate(job.sheet.tiles)
            if isinstance(tile.of, Block) and custom_data(tile.of)
        }
        for value in values[BLOCKS]:
            if value["value"] in icons:
                row, column = divmod(icons[value["value"]], job.sheet.columns)
                place = {"x": column * self._size, "y": row * self._size, "w": self._size, "h": self._size}
                value["tile"] = {"tilesetUid": _TILESET_UID, **place}
        wanted = [
            ("Entities", "entities", Layer(ENTITIES, "entities")),
            ("IntGrid", "blocks", Layer(BLOCKS, "blocks", visible=False)),
            ("IntGrid", "liquids", Layer(LIQUIDS, "liquids", visible=False)),
            *(("Tiles", layer.name + "_tiles" * (layer.id in values), layer) for layer in job.layers[::-1]),
        ]
        layers = []
        for (kind, _, layer), name in zip(
            wanted, distinct((row[1] for row in wanted), identifier), strict=True
        ):
            definition = defaults.LAYER | {
                "identifier": name,
                "uid": next(self._uids),
                "__type": kind,
                "type": kind,
                "gridSize": self._size,
                "displayOpacity": layer.opacity,
                "tilesetDefUid": _TILESET_UID if kind == "Tiles" else None,
                "intGridValues": values[layer.id] if kind == "IntGrid" else [],
            }
            layers.append(_Layer(layer, definition))
        return layers

    def head(self) -> Json:
        background = self._job.spec.background
        return {"__header__": defaults.HEADER, **defaults.PROJECT} | {
            "iid": iid("project"),
            "dummyWorldIid": iid("world"),
            "nextUid": next(self._uids),
            **dict.fromkeys(("defaultGridSize", "defaultEntityWidth", "defaultEntityHeight"), self._size),
            **dict.fromkeys(("bgColor", "defaultLevelBgColor"), background),
            "defs": {
                "layers": [layer.definition for layer in self._layers],
                "entities": [kind.definition for kind in self._kinds.values()],
                "tilesets": [self._tileset()],
                "enums": [],
                "externalEnums": [],
                "levelFields": [],
            },
        }

    def _tileset(self) -> Json:
        sheet = self._job.sheet
        return defaults.TILESET | {
            "uid": _TILESET_UID,
            "relPath": self._image,
            "pxWid": sheet.width,
            "pxHei": sheet.height,
            "__cWid": sheet.columns,
            "__cHei": sheet.rows,
            "tileGridSize": self._size,
            "customData": [
                {"tileId": place, "data": encode(data).decode()}
                for place, tile in enumerate(sheet.tiles)
                if (
                    data := msgspec.structs.asdict(tile.of)
                    if isinstance(tile.of, Liquid)
                    else custom_data(tile.of)
                )
            ],
        }

    def level(self, key: Key) -> Json:
        x, y = key
        rect = Rect(x * LEVEL_SIDE, y * LEVEL_SIDE, LEVEL_SIDE, LEVEL_SIDE).clip(self._job.bounds)
        beside = {name: (x + dx, y + dy) for name, (dx, dy) in _DIRECTIONS.items()}
        return defaults.LEVEL | {
            "identifier": f"Level_{x}_{y}",
            "iid": iid("level", key),
            "uid": self.levels[key],
            **dict(zip(("worldX", "worldY", "pxWid", "pxHei"), (n * self._size for n in rect), strict=True)),
            "__bgColor": self._job.spec.background,
            "__neighbours": [
                {"dir": name, "levelIid": iid("level", other)}
                for name, other in beside.items()
                if other in self.levels
            ],
            "layerInstances": [self._instance(layer, key, rect) for layer in self._layers],
        }

    def _instance(self, layer: _Layer, key: Key, rect: Rect) -> Json:
        source, definition = layer
        return defaults.LAYER_INSTANCE | {
            "__identifier": definition["identifier"],
            "__type": definition["type"],
            "__cWid": rect.width,
            "__cHei": rect.height,
            "__gridSize": self._size,
            "__opacity": source.opacity,
            "__tilesetDefUid": definition["tilesetDefUid"],
            "__tilesetRelPath": definition["tilesetDefUid"] and self._image,
            "iid": iid("layer", key, definition["identifier"]),
            "levelId": self.levels[key],
            "layerDefUid": definition["uid"],
            "visible": source.visible,
            **self._content(definition["type"], source.id, rect),
        }

    def _content(self, kind: str, plane: int, rect: Rect) -> Json:
        if kind == "IntGrid":
            return {"intGridCsv": Raw(b"[%s]" % comma_separated(self._job.cells(plane, rect)))}
        if kind == "Tiles":
            return {"gridTiles": self._grid_tiles(plane, rect)}
        inside = (entity for entity in self._job.entities if rect.contains(entity.x, entity.y))
        return {"entityInstances": [self._kinds[entity.kind].instance(entity, rect) for entity in inside]}

    def _grid_tiles(self, plane: int, rect: Rect) -> Raw:
        tiles = self._job.tiles(plane, rect)
        ys, xs = np.nonzero(tiles)
        places = tiles[ys, xs] - 1
        rows, columns = np.divmod(places, self._job.sheet.columns)
        pixels = np.column_stack([xs, ys, columns, rows]) * self._size
        numbers = np.column_stack([pixels, places, ys * rect.width + xs]).ravel().tolist()
        template = b",".join([b'{"px":[%d,%d],"src":[%d,%d],"f":0,"t":%d,"d":[%d],"a":1}'] * len(places))
        return Raw(b"[%s]" % (template % tuple(numbers)))


def _int_grid_values(rows: list[tuple[int, str, str]]) -> list[Json]:
    names = distinct((name for _, name, _ in rows), identifier)
    return [
        {"value": value, "identifier": name, "color": colour, "tile": None, "groupUid": 0}
        for (value, _, colour), name in zip(rows, names, strict=True)
    ]
