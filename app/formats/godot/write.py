"""Writes a scene for Godot 4.3 or later, with its tile set inside it."""

import base64
from collections.abc import Iterator
from typing import BinaryIO

import msgspec
import numpy as np

from ...world.block_shapes import shape_of
from ...world.blocks import Block
from ...world.grid import CHUNK, Cells
from ...world.liquid_table import Liquid
from ...world.polygons import SQUARE
from ...world.spec import BLOCKS, Layer
from ..behaviour import renamed
from ..writing import Export, distinct, safe_name
from .art import Atlas, addresses, atlases, layer_node, squeeze
from .entities import EntityNodes
from .values import value_of

MAX_TILES = 2**24
_CUSTOM_DATA = {"name": 4, "block": 2, "liquid": 2, "shape": 4, "stops_liquid": 1}
"""Each with its Variant type. The blocks' properties follow them."""
_VARIANT_TYPES = {bool: 1, int: 2, float: 3, str: 4, dict: 27, list: 28}
_ANY_TYPE = 0
_DATA_VERSION = b"\0\0"


def write_godot(job: Export) -> None:
    room = sum(len(job.keys(layer.id)) for layer in job.layers) * CHUNK**2
    job.refuse_over(room, MAX_TILES, "cells in its layers' chunks")
    with job.open(job.out.name) as file:
        _write(file, "[gd_scene load_steps=4 format=4]")
        sources = atlases(job)
        for name, image in _images(job, sources):
            _write(file, f'[ext_resource type="Texture2D" path={value_of(image)} id="{name}"]')
        entities = EntityNodes(job)
        for section in entities.resources():
            _write(file, *section)
        data_layers = _data_layers(job)
        for number, atlas in enumerate(sources):
            _write(file, *_atlas(job, number, atlas, {name: place for place, name in enumerate(data_layers)}))
        _write(file, *_tile_set(job, data_layers, len(sources)))
        _write(file, *_root(job))
        for layer, name in zip(job.layers, distinct(layer.name for layer in job.layers), strict=True):
            _write(file, *_layer(job, layer, name, addresses(sources)))
        nodes = entities.nodes()
        _write(file, *next(nodes), *squeeze(job.spec))
        for section in nodes:
            _write(file, *section)


def _write(file: BinaryIO, *lines: str) -> None:
    file.writelines(f"{line}\n".encode() for line in (*lines, ""))


def _images(job: Export, sources: list[Atlas]) -> Iterator[tuple[str, str]]:
    """The id and the file of each texture. It writes those of the image layers."""
    yield from ((f"tiles{number}", atlas.image) for number, atlas in enumerate(sources))
    for layer in job.layers:
        if layer.image:
            with job.open(name := f"{job.out.name}.layer{layer.id}.png") as file:
                file.write(job.world.asset(layer.image.asset))
            yield f"layer{layer.id}", name


def _data_layers(job: Export) -> dict[str, int]:
    """The name and type of each layer of custom data."""
    types: dict[str, set[type]] = {}
    for block in job.spec.blocks:
        for name, value in _properties(block).items():
            types.setdefault(name, set()).add(type(value))
    return _CUSTOM_DATA | {name: _variant_type(found) for name, found in types.items()}


def _properties(block: Block) -> dict[str, object]:
    return renamed(block.properties, (*_CUSTOM_DATA, ""))


def _variant_type(found: set[type]) -> int:
    first, *others = found - {int} if float in found else found
    return _ANY_TYPE if others else _VARIANT_TYPES.get(first, _ANY_TYPE)


def _behaviour(block: Block, size: int, places: dict[str, int]) -> Iterator[str]:
    shape = shape_of(block)
    data = {"block": block.id, "shape": shape.name, "stops_liquid": shape.stops_liquid} | _properties(block)
    for name, value in data.items():
        yield f"custom_data_{places[name]} = {value_of(value)}"
    if outline := SQUARE if shape.kind == "one_way" else shape.outline:
        points = ", ".join(f"{(share - 0.5) * size:g}" for corner in outline for share in corner)
        yield f"physics_layer_0/polygon_0/points = PackedVector2Array({points})"
    if shape.kind == "one_way":
        yield "physics_layer_0/polygon_0/one_way = true"


def _atlas(job: Export, number: int, atlas: Atlas, data_places: dict[str, int]) -> Iterator[str]:
    size = job.spec.cell_size
    yield f'[sub_resource type="TileSetAtlasSource" id="atlas{number}"]'
    yield f'texture = ExtResource("tiles{number}")'
    yield "texture_region_size = Vector2i({}, {})".format(*atlas.size)
    for place, column, row, settings in atlas.tiles:
        tile, at = job.sheet.tiles[place], f"{column}:{row}/0"
        yield from (f"{column}:{row}/{line}" for line in settings or ["0 = 0"])
        yield f"{at}/custom_data_0 = {value_of(tile.of.name)}"
        if isinstance(tile.of, Liquid):
            yield f"{at}/custom_data_2 = {tile.of.id}"
        else:
            yield from (f"{at}/{line}" for line in _behaviour(tile.of, size, data_places))


def _tile_set(job: Export, data_layers: dict[str, int], sources: int) -> Iterator[str]:
    yield '[sub_resource type="TileSet" id="tiles"]'
    yield f"tile_size = Vector2i({job.spec.cell_size}, {job.spec.cell_size})"
    yield "physics_layer_0/collision_layer = 1"
    for place, (name, kind) in enumerate(data_layers.items()):
        yield f"custom_data_layer_{place}/name = {value_of(name)}"
        yield f"custom_data_layer_{place}/type = {kind}"
    yield from (f'sources/{number} = SubResource("atlas{number}")' for number in range(sources))


def _root(job: Export) -> Iterator[str]:
    yield f'[node name={value_of(safe_name(job.out.stem))} type="Node2D"]'
    yield "texture_filter = 1"
    yield f"metadata/size = Vector2i({job.bounds.width}, {job.bounds.height})"
    yield f"metadata/liquids = {value_of([msgspec.structs.asdict(row) for row in job.spec.liquids])}"
    yield f"metadata/reactions = {value_of([msgspec.structs.asdict(row) for row in job.spec.reactions])}"
    yield f"metadata/springs = {value_of([msgspec.structs.asdict(row) for row in job.spec.springs])}"


def _layer(job: Export, layer: Layer, name: str, table: Cells) -> Iterator[str]:
    yield from layer_node(job.spec, layer, name, "Sprite2D" if layer.image else "TileMapLayer")
    if layer.image:
        yield f'texture = ExtResource("layer{layer.id}")'
        return
    yield from squeeze(job.spec)
    if job.sheet.look.oversized:  # Otherwise Godot draws column by column.
        yield "y_sort_enabled = true"
    data = base64.b64encode(_tile_map_data(job, layer, table)).decode()
    yield f'tile_map_data = PackedByteArray("{data}")'
    yield 'tile_set = SubResource("tiles")'
    yield f"collision_enabled = {value_of(layer.id == BLOCKS)}"


def _tile_map_data(job: Export, layer: Layer, table: Cells) -> bytearray:
    """For each cell: x, y, source, column and row on the sheet, alternative."""
    data = bytearray(_DATA_VERSION)
    for rect in job.chunks(f"Writing {layer.name}", layer.id):
        tiles = job.tiles(layer.id, rect)
        ys, xs = np.nonzero(tiles)
        data += (
            np.column_stack([xs + rect.x, ys + rect.y, table[tiles[ys, xs] - 1], np.zeros_like(xs)])
            .astype("<u2")
            .tobytes()
        )
    return data
