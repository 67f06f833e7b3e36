"""The Godot, Unity and LDtk exports."""

import base64
import json
import os
import re
import subprocess
from pathlib import Path

import jsonschema
import numpy as np
import pytest

from cenote.formats.importing import import_world
from cenote.tiles.look import Look
from cenote.world.entity import Entity
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, LIQUIDS, WALLS
from cenote.world.world import World
from tests.formats.export_scene import (
    AWKWARD,
    ENTITIES,
    FRONT,
    NOTES,
    coverage,
    difference,
    drawn,
    export,
    picture,
    pixels,
    run,
    scene,
)
from tests.helpers import SAMPLES, cells, needs_samples
from tests.pictures import draw

ENGINES = Path(__file__).parent / "engines"
GODOT = os.environ.get("CENOTE_TEST_GODOT")
BACK_TO_FRONT = [WALLS, LIQUIDS, BLOCKS, FRONT, NOTES]


def looks_right(world, plane, sheet, placed):
    return difference(drawn(sheet, placed), draw(Look(world), plane, world.spec.bounds)) == 0


@pytest.mark.skipif(not GODOT, reason="set CENOTE_TEST_GODOT to a Godot 4 program")
def test_godot_shows_the_cells_and_collides_with_the_blocks(make_world, tmp_path):
    world, project = scene(make_world), tmp_path / "game"
    (project / "levels").mkdir(parents=True)
    (project / "project.godot").write_text("config_version=5\n")
    export(world, project / "levels" / "my 洞窟.tscn")
    run(GODOT, "--headless", "--path", project, "--import")
    run(
        GODOT,
        "--headless",
        "--path",
        project,
        "-s",
        ENGINES / "godot_report.gd",
        "--",
        "res://levels/my 洞窟.tscn",
    )
    report = json.loads((project / "report.json").read_bytes())

    assert (np.reshape(report["solid"], (100, 150)) == (cells(world) != 0)).all()
    assert [(layer["visible"], layer["opacity"]) for layer in report["layers"][2:]] == [
        (1, 1),
        (1, 0.5),
        (0, 1),
    ]
    for plane, layer in zip(BACK_TO_FRONT, report["layers"], strict=True):
        placed, ids = np.array(layer["cells"]), np.zeros((100, 150))
        ids[placed[:, 1], placed[:, 0]] = placed[:, 4]
        assert (ids == world.read(plane, world.spec.bounds)).all()
        assert looks_right(world, plane, pixels(project / "texture.png"), placed[:, :4])
    assert report["entities"] == [
        [e.x * 8, pytest.approx(e.y * 8), e.kind, e.name, e.properties] for e in ENTITIES
    ]
    assert [row["name"] for row in report["liquids"]] == [row.name for row in world.spec.liquids]


def test_a_godot_scene_declares_each_tile_it_places_and_gives_blocks_a_shape(make_world, tmp_path):
    world = scene(make_world)
    text = export(world, tmp_path / "cave.tscn").read_text("utf-8")
    sheet = pixels(tmp_path / re.search(r'Texture2D" path="(.*?)"', text)[1])
    declared, shaped = (
        {(int(x), int(y)) for x, y in re.findall(rf"^(\d+):(\d+)/0{ending}", text, re.MULTILINE)}
        for ending in (" = 0", "/physics_layer_0/polygon_0/points")
    )
    for plane, encoded in zip(BACK_TO_FRONT, re.findall(r'PackedByteArray\("(.*)"\)', text), strict=True):
        version, data = np.split(np.frombuffer(base64.b64decode(encoded), "<u2").astype(int), [1])
        x, y, source, column, row, alternative = data.reshape(-1, 6).T
        assert not (version.any() or source.any() or alternative.any())
        assert looks_right(world, plane, sheet, zip(x, y, column * 8, row * 8, strict=True))
        assert set(zip(column, row, strict=True)) <= (declared - shaped if plane == LIQUIDS else shaped)
    assert re.findall("collision_enabled = (.*)", text) == ["false", "false", "true", "false", "false"]
    nodes = [line for line in text.splitlines() if line.startswith("[node")]
    assert len(set(nodes)) == len(nodes) == 1 + len(BACK_TO_FRONT) + 1 + len(ENTITIES)


@pytest.fixture
def unity(make_world, tmp_path):
    world, program = scene(make_world), tmp_path / "report.exe"
    export(world, tmp_path / "cave.bytes")
    run("mcs", "-warnaserror", f"-out:{program}", tmp_path / "CenoteWorld.cs", *ENGINES.glob("Unity*.cs"))
    return world, pixels(tmp_path / "cave.bytes.tiles.png"), ["mono", program, tmp_path / "cave.bytes"]


def test_the_unity_loader_builds_a_tilemap_for_each_chunk_with_y_up(unity):
    world, sheet, command = unity
    liquids, entities, layers = json.loads(run(*command, sheet.shape[1], sheet.shape[0]))
    assert [name for name, _ in layers] == ["walls", "liquids", "blocks", 'fore/ground <"前">', "notes"]
    for order, (plane, (_, chunks)) in enumerate(zip(BACK_TO_FRONT, layers, strict=True)):
        one_call = [1, order, plane != NOTES, 0.5 if plane == FRONT else 1]
        assert [facts for facts, _, _ in chunks] == [one_call] * len(world.keys(plane))
        placed = [
            (x, 99 - y, left, len(sheet) - up - 8) for _, tiles, _ in chunks for x, y, left, up in tiles
        ]
        assert looks_right(world, plane, sheet, placed)
        boxes = [
            (int(x - w / 2), int(100 - y - h / 2), w, h) for *_, solids in chunks for x, y, w, h in solids
        ]
        assert (coverage(boxes) == ((cells(world) != 0) & (plane == BLOCKS))).all()
    assert [[*row[:4], json.loads(row[4])] for row in entities] == [
        [e.kind, e.name, e.x, pytest.approx(100 - e.y), e.properties] for e in ENTITIES
    ]
    assert (liquids[0][1], liquids[5]) == (AWKWARD, [6, "magma", 1, 0.92, 3, 0.7, True])


def test_the_unity_loader_says_when_unity_has_shrunk_the_sheet(unity):
    result = subprocess.run([*unity[2], "64", "64"], capture_output=True, encoding="utf-8")
    assert result.returncode and "Max Size" in result.stderr


def ldtk_project(world, tmp_path):
    return json.loads(export(world, tmp_path / "cave.ldtk").read_bytes())


@needs_samples
def test_an_ldtk_project_is_valid_under_the_schema(make_world, tmp_path):
    project = json.loads(export(scene(make_world), tmp_path / "a.ldtk", region=(60, 60, 42, 12)).read_bytes())
    schema = jsonschema.Draft7Validator(json.loads((SAMPLES / "ldtk" / "JSON_SCHEMA.json").read_bytes()))
    schema.validate(project)
    del project["levels"][0]["layerInstances"][0]["iid"]
    assert not schema.is_valid(project)


def test_ldtk_layers_hold_the_cells_and_refer_only_to_what_is_defined(make_world, tmp_path):
    world = scene(make_world)
    project = ldtk_project(world, tmp_path)
    defs, (level,) = project["defs"], project["levels"]
    (tileset,) = defs["tilesets"]
    things, *grids = level["layerInstances"][:3]
    assert [layer["layerDefUid"] for layer in level["layerInstances"]] == [
        each["uid"] for each in defs["layers"]
    ]
    for layer, definition in zip(grids, defs["layers"][1:3], strict=True):
        assert layer["intGridCsv"] == cells(world, layer["__identifier"]).ravel().tolist()
        assert set(layer["intGridCsv"]) <= {0, *(each["value"] for each in definition["intGridValues"])}
    for plane, layer in zip(BACK_TO_FRONT[::-1], level["layerInstances"][3:], strict=True):
        placed = [(*divmod(t["d"][0], 150)[::-1], *t["src"]) for t in layer["gridTiles"]]
        assert looks_right(world, plane, pixels(tmp_path / tileset["relPath"]), placed)
        for tile, (x, y, left, top) in zip(layer["gridTiles"], placed, strict=True):
            assert (tile["px"], tile["t"]) == ([x * 8, y * 8], top // 8 * tileset["__cWid"] + left // 8)

    kinds = {kind["uid"]: kind for kind in defs["entities"]}
    for instance, entity in zip(things["entityInstances"], ENTITIES, strict=True):
        fields = instance["fieldInstances"]
        assert [field["defUid"] for field in fields] == [
            each["uid"] for each in kinds[instance["defUid"]]["fieldDefs"]
        ]
        assert (instance["px"], fields[0]["__value"] or "") == (
            [int(entity.x * 8), int(entity.y * 8)],
            entity.name,
        )
    defined = [
        *defs["layers"],
        *kinds.values(),
        *(f for k in kinds.values() for f in k["fieldDefs"]),
        tileset,
        level,
    ]
    assert len({each["uid"] for each in defined}) == len(defined) < project["nextUid"]
    assert all(re.fullmatch(r"[A-Za-z_]\w*", each["identifier"], re.ASCII) for each in defined)


def test_ldtk_levels_lie_side_by_side(make_world, tmp_path):
    world = make_world(300, 270)
    world.write(BLOCKS, Rect(250, 250, 12, 12), 1)
    world.write(LIQUIDS, Rect(250, 248, 12, 2), 3)
    world.add_entities([Entity(0, "crate", 280.5, 260.5)])
    assert [len(level["__neighbours"]) for level in ldtk_project(world, tmp_path)["levels"]] == [2] * 4
    import_world(tmp_path / "cave.ldtk", tmp_path / "back.cenote")
    with World(tmp_path / "back.cenote") as back:
        assert ((cells(back) != 0) == (cells(world) != 0)).all()
        assert difference(picture(back), picture(world)) == 0
        assert [(e.kind, e.x, e.y) for e in back.all_entities()] == [("crate", 280.5, 260.5)]
