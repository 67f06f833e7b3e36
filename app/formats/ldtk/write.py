"""Writes an LDtk project. LDtk is made for small levels, so the world is cut into them."""

import itertools
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec import Raw
from msgspec.json import encode

from ...entities.typed import layer_of
from ...progress import tracked
from ...tiles.colours import block_colours
from ...world.blocks import Block
from ...world.entity import Entity
from ...world.grid import Rect
from ...world.liquid_table import Liquid
from ...world.spec import BLOCKS, LIQUIDS, Layer
from ..digits import comma_separated
from ..entity_art import fitting_values
from ..writing import Export, distinct
from . import write_defaults as defaults
from .levels import COLOUR, DEPTH
from .tile_behaviour import custom_data
from .write_defaults import Json, identifier, iid
from .write_entities import Entities
from .write_levels import Level, Levels

MAX_CELLS = 2**21
_TILESET_UID = 1


class _Layer(NamedTuple):
    source: Layer
    definition: Json


def write_ldtk(job: Export) -> None:
    job.refuse_over(job.bounds.size, MAX_CELLS, "cells")
    project = _Project(job)
    with job.open(job.out.name) as file:
        file.write(encode(project.head()).removesuffix(b"}") + b',"levels":[')
        for number, level in enumerate(tracked(project.levels.all, "Writing levels", job.progress)):
            file.write((b",\n" if number else b"\n") + encode(project.level(level)))
        file.write(b"\n]}\n")


class _Project:
    def __init__(self, job: Export) -> None:
        self._job, self._size, self._image = job, job.spec.cell_size, job.save_sheet()
        self._uids = itertools.count(_TILESET_UID + 1)
        self.levels = Levels(job)
        self._level_uids = {level.iid: next(self._uids) for level in self.levels.all}
        self._placed: dict[tuple[str, int], list[Entity]] = {}
        """By level and entity layer."""
        for entity in self.levels.entities:
            place = self.levels.holding(entity).iid, layer_of(job.spec, entity.layer).id
            self._placed.setdefault(place, []).append(entity)
        self._layers = self._define_layers()
        names = {layer.id: own["identifier"] for layer, own in self._layers if own["type"] == "Entities"}
        self._entities = Entities(
            job, self.levels, self._uids, lambda e: names[layer_of(job.spec, e.layer).id]
        )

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
        only_areas = {area.layer for area in self.levels.areas} - {layer for _, layer in self._placed} - {0}
        wanted = [
            *(
                ("Entities", each.name, Layer(each.id, each.name, each.visible))
                for each in job.spec.entity_layers[::-1]
                if each.id not in only_areas
            ),
            ("IntGrid", "blocks", Layer(BLOCKS, "blocks", visible=False)),
            ("IntGrid", "liquids", Layer(LIQUIDS, "liquids", visible=False)),
            *(
                ("Tiles", layer.name + "_tiles" * (layer.id in values), layer)
                for layer in job.layers[::-1]
                if not layer.image
            ),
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
        background, enums = self._job.spec.background, self._entities.fields.enums.values()
        return {"__header__": defaults.HEADER, **defaults.PROJECT} | {
            "iid": iid("project"),
            "dummyWorldIid": iid("world"),
            "nextUid": next(self._uids),
            **dict.fromkeys(("defaultGridSize", "defaultEntityWidth", "defaultEntityHeight"), self._size),
            **dict.fromkeys(("bgColor", "defaultLevelBgColor"), background),
            "defs": {
                "layers": [layer.definition for layer in self._layers],
                "entities": list(self._entities.definitions.values()),
                "tilesets": [self._tileset(), *self._entities.fields.icons.tilesets],
                "enums": [enum for enum in enums if "externalRelPath" not in enum],
                "externalEnums": [enum for enum in enums if "externalRelPath" in enum],
                "levelFields": self._entities.level_form.definitions,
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

    def level(self, level: Level) -> Json:
        rect, background = level.rect, self._job.spec.background
        own = fitting_values(level.area, self._job.spec) if level.area else {}
        colour = str(own.get(COLOUR) or background)[:7]
        return (
            defaults.LEVEL
            | self.levels.background(level)
            | {
                "identifier": level.name,
                "iid": level.iid,
                "uid": self._level_uids[level.iid],
                **dict(
                    zip(("worldX", "worldY", "pxWid", "pxHei"), (n * self._size for n in rect), strict=True)
                ),
                "worldDepth": own.get(DEPTH) or 0,
                "bgColor": None if colour.lower() == background.lower() else colour.upper(),
                "__bgColor": colour,
                "__neighbours": self.levels.neighbours(rect),
                "fieldInstances": self._entities.level_form.filled_in(level.area, rect),
                "layerInstances": [self._instance(layer, level) for layer in self._layers],
            }
        )

    def _instance(self, layer: _Layer, level: Level) -> Json:
        source, definition = layer
        return defaults.LAYER_INSTANCE | {
            "__identifier": definition["identifier"],
            "__type": definition["type"],
            "__cWid": level.rect.width,
            "__cHei": level.rect.height,
            "__gridSize": self._size,
            "__opacity": source.opacity,
            "__tilesetDefUid": definition["tilesetDefUid"],
            "__tilesetRelPath": definition["tilesetDefUid"] and self._image,
            "iid": iid("layer", level.iid, definition["identifier"]),
            "levelId": self._level_uids[level.iid],
            "layerDefUid": definition["uid"],
            "visible": source.visible,
            **self._content(definition["type"], source.id, level),
        }

    def _content(self, kind: str, layer: int, level: Level) -> Json:
        if kind == "IntGrid":
            return {"intGridCsv": Raw(b"[%s]" % comma_separated(self._job.cells(layer, level.rect)))}
        if kind == "Tiles":
            return {"gridTiles": self._grid_tiles(layer, level.rect)}
        inside = self._placed.get((level.iid, layer), ())
        return {"entityInstances": [self._entities.instance(entity, level) for entity in inside]}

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
