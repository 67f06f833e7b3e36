"""Writes a scene for Godot 4.3 or later, with its tile set inside it."""

import base64
import json
from collections.abc import Iterator
from typing import BinaryIO

import msgspec
import numpy as np

from ...world.entity import Entity
from ...world.grid import CHUNK
from ...world.liquid_table import Liquid
from ...world.spec import BLOCKS, Layer
from ..writing import Export, distinct, safe_name

MAX_TILES = 2**24
_CUSTOM_DATA = {"name": 4, "block": 2, "liquid": 2}
"""Each with its Variant type: 2 is int, and 4 is String."""
_DATA_VERSION = b"\0\0"


def write_godot(job: Export) -> None:
    room = sum(len(job.keys(layer.id)) for layer in job.layers) * CHUNK**2
    job.refuse_over(room, MAX_TILES, "cells in its layers' chunks")
    with job.open(job.out.name) as file:
        _write(file, "[gd_scene load_steps=4 format=4]")
        _write(file, f'[ext_resource type="Texture2D" path={_value(job.save_sheet())} id="1"]')
        _write(file, *_atlas(job))
        _write(file, *_tile_set(job))
        _write(file, *_root(job))
        for layer, name in zip(job.layers, distinct(layer.name for layer in job.layers), strict=True):
            _write(file, *_layer(job, layer, name))
        _write(file, '[node name="entities" type="Node2D" parent="."]')
        names = distinct(entity.name or f"{entity.kind}{entity.id}" for entity in job.entities)
        for entity, name in zip(job.entities, names, strict=True):
            _write(file, *_marker(entity, name, job.spec.cell_size))


def _write(file: BinaryIO, *lines: str) -> None:
    file.writelines(f"{line}\n".encode() for line in (*lines, ""))


def _value(value: object) -> str:
    """Godot reads JSON's strings, numbers, arrays and objects as its own."""
    return json.dumps(msgspec.to_builtins(value), ensure_ascii=False)


def _atlas(job: Export) -> Iterator[str]:
    size = job.spec.cell_size
    half = size / 2
    square = ", ".join(f"{half * sign:g}" for sign in (-1, -1, 1, -1, 1, 1, -1, 1))
    yield '[sub_resource type="TileSetAtlasSource" id="atlas"]'
    yield 'texture = ExtResource("1")'
    yield f"texture_region_size = Vector2i({size}, {size})"
    for place, tile in enumerate(job.sheet.tiles):
        at = f"{place % job.sheet.columns}:{place // job.sheet.columns}/0"
        yield f"{at} = 0"
        yield f"{at}/custom_data_0 = {_value(tile.of.name)}"
        if isinstance(tile.of, Liquid):
            yield f"{at}/custom_data_2 = {tile.of.id}"
        else:
            yield f"{at}/custom_data_1 = {tile.of.id}"
            yield f"{at}/physics_layer_0/polygon_0/points = PackedVector2Array({square})"


def _tile_set(job: Export) -> Iterator[str]:
    yield '[sub_resource type="TileSet" id="tiles"]'
    yield f"tile_size = Vector2i({job.spec.cell_size}, {job.spec.cell_size})"
    yield "physics_layer_0/collision_layer = 1"
    for place, (name, kind) in enumerate(_CUSTOM_DATA.items()):
        yield f'custom_data_layer_{place}/name = "{name}"'
        yield f"custom_data_layer_{place}/type = {kind}"
    yield 'sources/0 = SubResource("atlas")'


def _root(job: Export) -> Iterator[str]:
    yield f'[node name={_value(safe_name(job.out.stem))} type="Node2D"]'
    yield "texture_filter = 1"
    yield f"metadata/size = Vector2i({job.bounds.width}, {job.bounds.height})"
    yield f"metadata/liquids = {_value([msgspec.structs.asdict(row) for row in job.spec.liquids])}"
    yield f"metadata/reactions = {_value([msgspec.structs.asdict(row) for row in job.spec.reactions])}"
    yield f"metadata/springs = {_value([msgspec.structs.asdict(row) for row in job.spec.springs])}"


def _layer(job: Export, layer: Layer, name: str) -> Iterator[str]:
    yield f'[node name={_value(name)} type="TileMapLayer" parent="."]'
    yield f"visible = {_value(layer.visible)}"
    yield f"modulate = Color(1, 1, 1, {layer.opacity})"
    yield f'tile_map_data = PackedByteArray("{base64.b64encode(_tile_map_data(job, layer)).decode()}")'
    yield 'tile_set = SubResource("tiles")'
    yield f"collision_enabled = {_value(layer.id == BLOCKS)}"


def _tile_map_data(job: Export, layer: Layer) -> bytearray:
    """For each cell: x, y, source, column and row on the sheet, alternative."""
    data = bytearray(_DATA_VERSION)
    for rect in job.chunks(f"Writing {layer.name}", layer.id):
        tiles = job.tiles(layer.id, rect)
        ys, xs = np.nonzero(tiles)
        rows, columns = np.divmod(tiles[ys, xs] - 1, job.sheet.columns)
        zeros = np.zeros_like(xs)
        data += (
            np.column_stack([xs + rect.x, ys + rect.y, zeros, columns, rows, zeros]).astype("<u2").tobytes()
        )
    return data


def _marker(entity: Entity, name: str, cell_size: int) -> Iterator[str]:
    yield f'[node name={_value(name)} type="Marker2D" parent="entities"]'
    yield f"position = Vector2({entity.x * cell_size}, {entity.y * cell_size})"
    yield f"metadata/size = Vector2({entity.width * cell_size}, {entity.height * cell_size})"
    for field in ("id", "kind", "name", "properties"):
        yield f"metadata/{field} = {_value(getattr(entity, field))}"
