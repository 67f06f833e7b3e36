"""Shapes and properties of blocks through other formats, and tile numbers that stay."""

import csv
import json

import numpy as np
import pytest
from msgspec.structs import replace

from cenote.edit.editor import Editor
from cenote.formats.sheet import TileSheet
from cenote.tiles.tileset import Tileset, add_tileset
from cenote.world.block_shapes import shape_of
from cenote.world.blocks import Block, Sprite
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS
from tests.entities.test_shapes import SPIKES
from tests.formats.export_scene import AWKWARD, export, pixels, resaved, run
from tests.formats.maps import FLIP_X, TILESET, layer, ldtk_project, tmx, write
from tests.formats.test_export_engines import ENGINES, GODOT
from tests.helpers import cells, do

PROPERTIES = {"damage": 3, "slip": 0.5, "hot": True, AWKWARD: AWKWARD, "loot": [1, {"a": None}]}
BEHAVIOURS = {
    1: {"shape": "slope_bottom_right"},
    2: {"shape": "one_way", "properties": {"damage": 0.5}},
    3: {"shape": "ladder", "stops_liquid": True},
    4: {"shape": "none"},
    5: {"shape": SPIKES, "properties": PROPERTIES},
    6: {"properties": {"damage": 1}},
}


@pytest.fixture
def world(make_world):
    """Its second row holds blocks 1 to 7."""
    editor = Editor(make_world(7, 2))
    for block, fields in BEHAVIOURS.items():
        do(editor, "set_block", block=block, **fields)
    editor.world.write(BLOCKS, Rect(0, 1, 7, 1), np.arange(1, 8)[None])
    editor.world.commit()
    return editor.world


def behaviour(world, row=1):
    blocks = (world.spec.block(int(id_)) for id_ in cells(world)[row])
    return [(block.shape, block.stops_liquid, block.properties) for block in blocks]


@pytest.mark.parametrize("ending", ["tmx", "tmj"])
def test_the_real_tiled_reads_collision_objects_and_properties_and_they_come_back(
    world, imported, tmp_path, ending
):
    saved = resaved(export(world, tmp_path / f"map.{ending}"))
    tiled = json.loads(saved.read_bytes())
    layers = {each["name"]: each for each in tiled["layers"]}
    tiles = [tiled["tilesets"][0]["tiles"][gid - 1] for gid in gids_of(world)]
    drawn = [tile.get("objectgroup", {}).get("objects", []) for tile in tiles]
    assert [(at["x"], at["y"]) for at in drawn[0][0]["polygon"]] == [(8, 0), (8, 8), (0, 8)]
    assert [[(each["width"], each["height"]) for each in drawn[place]] for place in (1, 2, 3, 6)] == [
        [(8, 8)],
        [],
        [],
        [(8, 8)],
    ]
    facts = {each["name"]: (each["type"], each["value"]) for each in tiles[4]["properties"]}
    assert [facts[name] for name in ("damage", "slip", "hot")] == [("int", 3), ("float", 0.5), ("bool", True)]
    colliders = [(each["x"], each["width"], "polygon" in each) for each in layers["colliders"]["objects"]]
    assert colliders[:3] == [(40, 16, False), (8, 16, False), (8, 0, True)]
    back, report = imported(saved)
    assert back.spec.blocks == world.spec.blocks and "left out" not in report


def gids_of(world):
    return TileSheet(world).resolve(BLOCKS, world.spec.bounds)[1].tolist()


def test_a_map_without_our_mark_gives_the_same_shapes(world, imported, tmp_path):
    tiled = json.loads(export(world, tmp_path / "map.tmj").read_bytes())
    del tiled["properties"]
    back = behaviour(imported(write(tmp_path / "map.tmj", tiled), solid="blocks")[0])
    assert [row[:2] for row in back] == [row[:2] for row in behaviour(world)]
    assert back[4][2]["damage"] == 3


def test_what_is_changed_on_a_tile_in_tiled_changes_its_block(world, imported, tmp_path):
    tiled = json.loads(export(world, tmp_path / "map.tmj").read_bytes())
    tiles = [tiled["tilesets"][0]["tiles"][gid - 1] for gid in gids_of(world)]
    tiles[0]["objectgroup"]["objects"] = [{"x": 0, "y": 4, "width": 8, "height": 4}]
    tiles[4]["properties"] = [each for each in tiles[4]["properties"] if each["name"] != "hot"]
    tiles[6]["properties"].append({"name": "shape", "type": "string", "value": "Ladder"})
    back = behaviour(imported(write(tmp_path / "map.tmj", tiled))[0])
    assert (back[0][0], back[6][0]) == ("half_bottom", "ladder")
    assert back[4][2] == {name: value for name, value in PROPERTIES.items() if name != "hot"}


def objects(*drawn):
    return f"><objectgroup>{''.join(f'<object {each}</object>' for each in drawn)}</objectgroup>"


def flag(name, value):
    return f'><properties><property name="{name}" type="bool" value="{value}"/></properties>'


@pytest.mark.parametrize(
    ("tile", "shape", "mirrored"),
    [
        (objects('x="-0.1" y="0.09" width="8.2" height="7.9">'), "solid", "solid"),
        (objects('x="0" y="8"><polygon points="0,0 8,-8 8,0"/>'), "slope_bottom_right", "slope_bottom_left"),
        (
            objects('x="0" y="8"><polyline points="0,0 8,-4"/>'),
            "gentle_bottom_right_thin",
            "gentle_bottom_left_thin",
        ),
        (objects('x="4" y="0" width="8" height="4" rotation="90">'), "half_left", "half_right"),
        (objects('x="-3" y="4" width="20" height="9">'), "half_bottom", "half_bottom"),
        (
            objects('x="0" y="0" width="4" height="8">', 'x="4" y="4" width="4" height="4">'),
            ((0, 0), (0.5, 0), (0.5, 0.5), (1, 0.5), (1, 1), (0, 1)),
            ((0.5, 0), (1, 0), (1, 1), (0, 1), (0, 0.5), (0.5, 0.5)),
        ),
        (objects('x="2" y="2"><point/>'), "solid", "solid"),
        (objects('type="OneWay" x="0" y="0" width="8" height="2">'), "one_way", "one_way"),
        (flag("isLadder", "true"), "ladder", "ladder"),
        (flag("ladder", "false"), "solid", "solid"),
        (flag("collides", "false"), "none", "none"),
        ('class="Ladder">', "ladder", "ladder"),
    ],
)
def test_tiles_drawn_in_tiled_become_shapes_and_flip(imported, tmp_path, tile, shape, mirrored):
    tileset = TILESET.replace("</tileset>", f'<tile id="0" {tile}</tile></tileset>')
    world, report = imported(tmx(tmp_path, layer("ground", [[1, 1 | FLIP_X, 2]] * 2), tilesets=tileset))
    assert [row[0] for row in behaviour(world)] == [shape, mirrored, "solid"]
    assert ("left out" in report) == (shape == "half_bottom")


def test_ldtk_values_tags_and_custom_data_become_shapes_and_properties(imported, tmp_path):
    project = ldtk_project(tmp_path)
    project["defs"]["layers"][1]["intGridValues"][1]["identifier"] = "Ladders"
    project["defs"]["tilesets"][0] |= {
        "customData": [
            {"tileId": 1, "data": '{"damage": 3, "shape": "half_left"}'},
            {"tileId": 2, "data": "icy"},
        ],
        "enumTags": [{"enumValueId": "One_way", "tileIds": [2]}],
    }
    world, report = imported(write(tmp_path / "game.ldtk", project))
    found = [world.spec.block(name) for name in (4, "Rock 1", "Rock 1 flipped x", "Rock 2")]
    assert [(block.shape, block.properties) for block in found] == [
        ("ladder", {}),
        ("half_left", {"damage": 3}),
        ("half_right", {"damage": 3}),
        ("one_way", {"tags": ["One_way"], "data": "icy"}),
    ]
    assert "'Ladders' has the shape ladder" in report


@pytest.mark.parametrize("ending", ["ldtk", "json", "npz"])
def test_they_come_back_from_our_own_export(world, imported, tmp_path, ending):
    assert behaviour(imported(export(world, tmp_path / f"w.{ending}"))[0]) == behaviour(world)


def test_json_and_csv_list_them(world, tmp_path):
    (chunk,) = json.loads(export(world, tmp_path / "w.json", region=(0, 0, 4, 2)).read_bytes())["chunks"]
    assert (chunk["colliders"], chunk["platforms"]) == ([], [[1, 1, 2, 1]])
    assert chunk["polygons"] == [[[1, 1], [1, 2], [0, 2]]]
    export(world, tmp_path / "w.csv")
    rows = list(csv.DictReader((tmp_path / "w.blocks.table.csv").read_text("utf-8").splitlines()))
    assert [row["shape"] for row in rows[:7]] == [shape_of(world.spec.block(n)).name for n in range(1, 8)]
    assert json.loads(rows[4]["properties"]) == PROPERTIES


@pytest.mark.skipif(not GODOT, reason="set CENOTE_TEST_GODOT to a Godot 4 program")
def test_godot_reads_polygons_one_way_and_custom_data(world, tmp_path):
    (tmp_path / "project.godot").write_text("config_version=5\n")
    export(world, tmp_path / "w.tscn")
    run(GODOT, "--headless", "--path", tmp_path, "--import")
    run(GODOT, "--headless", "--path", tmp_path, "-s", ENGINES / "godot_report.gd", "--", "res://w.tscn")
    report = json.loads((tmp_path / "report.json").read_bytes())
    tiles = report["last_row"]
    assert [tile["one_way"] for tile in tiles] == [[False], [True], [], [], [False], [False], [False]]
    assert report["solid"][7:] == [True, True, False, False, True, True, True]
    assert [tile["data"]["shape"] for tile in tiles[:4]] == [
        "slope_bottom_right",
        "one_way",
        "ladder",
        "none",
    ]
    assert {name: tiles[4]["data"][name] for name in PROPERTIES} == PROPERTIES
    assert [tile["data"]["damage"] for tile in tiles] == [0, 0.5, 0, 0, 3, 1, 0]


def test_the_unity_loader_makes_platforms_and_polygons(world, tmp_path):
    data = export(world, tmp_path / "w.bytes")
    sources = (tmp_path / "CenoteWorld.cs", ENGINES / "UnityStandIn.cs", ENGINES / "UnityReport.cs")
    run("mcs", f"-out:{tmp_path / 'report.exe'}", *sources)
    sheet = pixels(tmp_path / "w.bytes.tiles.png").shape[1::-1]
    blocks, platforms, polygons = json.loads(run("mono", tmp_path / "report.exe", data, *sheet, "shapes"))
    assert blocks[4][0] == "polygon" and json.loads(blocks[4][1]) == PROPERTIES
    assert (platforms, polygons[0]) == ([[2, 0.5, 2, True]], [[1, 1], [1, 0], [0, 0]])


def places(world):
    sheet = TileSheet(world)
    return [
        (tile.of.name, tile.sprite, divmod(place, sheet.columns)) for place, tile in enumerate(sheet.tiles)
    ]


def test_tiles_keep_their_numbers_and_places_as_the_world_grows(make_editor):
    editor = make_editor(8, 8)
    before = places(editor.world)
    for grow in (
        *[lambda: do(editor, "copy_block", block="stone")] * 20,
        lambda: do(editor, "add_materials", names=["sand"]),
        lambda: do(editor, "copy_block", block="dirt"),
    ):
        grow()
        after = places(editor.world)
        assert len(after) > len(before) and after[: len(before)] == before
        before = after


def test_painting_moves_no_tile_of_large_art(make_world):
    world = make_world(8, 8)
    world.set_spec(replace(world.spec, blocks=(), sheets=(), cell_size=256))
    blocks = tuple(Block(n, f"tile {n}", (Sprite(0, 0),)) for n in range(1, 301))
    add_tileset(world, Tileset("large", np.zeros((1, 256, 256, 4), np.uint8), 1, blocks))
    world.write(BLOCKS, Rect(0, 0, 1, 1), 200)
    before = places(world)
    world.write(BLOCKS, Rect(1, 0, 1, 1), 7)
    assert places(world) == before
