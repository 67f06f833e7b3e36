"""Tiled exports, as the real Tiled reads them."""

import base64
import json
import zlib

import numpy as np
import pytest

from cenote.formats.importing import import_world
from cenote.world.entity import Entity
from cenote.world.spec import BLOCKS
from cenote.world.world import World
from tests.formats.export_scene import (
    AWKWARD,
    ENTITIES,
    REGION,
    coverage,
    difference,
    export,
    picture,
    rasterized,
    resaved,
    scene,
)
from tests.helpers import cells, state

ENCODINGS = ["csv", "base64", "zlib", "gzip", "zstd"]
CLOCKWISE_FROM_TOP = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
both_endings = pytest.mark.parametrize("ending", ["tmx", "tmj"])


def as_tiled_reads(path):
    tiled = json.loads(resaved(path).read_bytes())
    return tiled, {layer["name"]: layer for layer in tiled["layers"]}


def values(item):
    return {each["name"]: each["value"] for each in item.get("properties", [])}


def gids(layer):
    data = layer["data"]
    data = data if isinstance(data, list) else np.frombuffer(zlib.decompress(base64.b64decode(data)), "<u4")
    return np.reshape(data, (layer["height"], layer["width"]))


@both_endings
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_tiled_draws_the_same_picture(make_world, tmp_path, ending, encoding):
    world = scene(make_world)
    path = export(world, tmp_path / f"my 洞窟 #1 100%.{ending}", encoding=encoding)
    assert difference(rasterized(path), picture(world)) <= 2


@pytest.mark.parametrize(
    ("ending", "encoding"), [("tmx", "zlib"), ("tmx", "csv"), ("tmj", "csv"), ("tmj", "gzip")]
)
def test_a_chunked_map_draws_the_same_and_leaves_out_empty_chunks(make_world, tmp_path, ending, encoding):
    world = scene(make_world)
    path = export(world, tmp_path / f"cave.{ending}", chunked=True, encoding=encoding)
    assert difference(rasterized(path)[:800, :1200], picture(world)) <= 2
    assert path.read_text("utf-8").count("<chunk " if ending == "tmx" else '"width":64,"height":64,') == 5 * 5


def test_a_region_looks_as_it_did_in_the_world(make_world, tmp_path):
    world = scene(make_world)
    path = export(world, tmp_path / "part.tmx", region=REGION)
    assert difference(rasterized(path), picture(world, REGION)) <= 2
    _, layers = as_tiled_reads(path)
    assert [(each["id"], each["x"]) for each in layers["entities"]["objects"]] == [
        (2, 212),
        (5, 505),
        (9, 228),
    ]
    boxes = [
        [each[side] // 8 for side in ("x", "y", "width", "height")] for each in layers["colliders"]["objects"]
    ]
    assert (coverage(boxes, (60, 70)) == (world.read(BLOCKS, REGION) != 0)).all()


@both_endings
def test_tiled_finds_layers_blocks_liquids_and_objects(make_world, tmp_path, ending):
    world = scene(make_world)
    tiled, layers = as_tiled_reads(export(world, tmp_path / f"cave.{ending}"))
    assert list(layers) == [
        "walls",
        "liquids",
        "blocks",
        'fore/ground <"前">',
        "notes",
        "entities",
        "colliders",
    ]
    tiles = [{}, *map(values, tiled["tilesets"][0]["tiles"])]
    for name in world.spec.planes:
        ids = np.array([tile.get("liquid" if name == "liquids" else "block", 0) for tile in tiles])
        assert (ids[gids(layers[name])] == cells(world, name)).all()
    assert next(tile for tile in tiles if tile.get("liquid") == 6)["buoyancy"] == 3

    spawn, crate, odd, *_ = objects = layers["entities"]["objects"]
    assert [each["name"] for each in objects] == [entity.name for entity in ENTITIES]
    assert [spawn[field] for field in ("type", "x", "y", "width", "height")] == ["spawn", 80, 154, 8, 16]
    assert values(crate) == ENTITIES[1].properties
    assert json.loads(values(odd)[AWKWARD]) == [1, {"deep": None}]
    ids = [each["id"] for each in objects + layers["colliders"]["objects"]]
    assert len(set(ids)) == len(ids) and max(ids) < tiled["nextobjectid"]


@both_endings
def test_the_terrain_brush_has_every_shape_and_agrees_with_the_cells(make_world, tmp_path, ending):
    world = scene(make_world)
    tiled, layers = as_tiled_reads(export(world, tmp_path / f"cave.{ending}"))
    sets = {each["name"]: each for each in tiled["tilesets"][0]["wangsets"]}
    for name, kind, shapes in (("brick", "mixed", 47), ("stone wall", "edge", 16)):
        assert sets[name]["type"] == kind
        assert len({tuple(tile["wangid"]) for tile in sets[name]["wangtiles"]}) == shapes
    wang_ids = {tile["tileid"] + 1: tile["wangid"] for tile in sets["brick"]["wangtiles"]}
    brick = np.pad(cells(world) == world.spec.block("brick").id, 1, "edge")
    tiles = gids(layers["blocks"])
    for y, x in np.argwhere(brick[1:-1, 1:-1]):
        inside = [
            brick[y + 1 + dy, x + 1 + dx] and brick[y + 1, x + 1 + dx] and brick[y + 1 + dy, x + 1]
            for dx, dy in CLOCKWISE_FROM_TOP
        ]
        assert wang_ids[tiles[y, x]] == [1 if same else 2 for same in inside]


@both_endings
@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("through_tiled", [False, True])
def test_importing_it_gives_the_world_back(make_world, tmp_path, ending, chunked, through_tiled):
    world = scene(make_world)
    path = export(world, tmp_path / f"cave.{ending}", chunked=chunked)
    path = resaved(path, {"tmx": "json", "tmj": "tmx"}[ending]) if through_tiled else path
    report = import_world(path, tmp_path / "back.cenote")
    with World(tmp_path / "back.cenote") as back:
        assert state(back) == state(world)
    assert report.notes == []


def test_characters_that_xml_cannot_hold_do_not_break_the_map(make_world, tmp_path):
    world = make_world(4, 4)
    world.add_entities([Entity(1, "marker", 1, 1, name="bell\x07", properties={"a": "\x00"})])
    path = export(world, tmp_path / "cave.tmx")
    assert as_tiled_reads(path)[1]["entities"]["objects"][0]["name"] == "bell\ufffd"
