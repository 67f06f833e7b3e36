"""Typed entities in the exports."""

import io
import json

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from cenote.entities.records import find, rewrite
from cenote.formats.game.envelope import GAME, sections, unseal
from cenote.formats.importing import import_world
from cenote.world.world import World
from tests.entities.scenes import VALUES, with_typed_entities
from tests.formats.export_scene import export, run
from tests.formats.test_export_engines import ENGINES, GODOT
from tests.helpers import state
from tests.runtimes.script import game_file


@pytest.fixture
def world(make_world):
    return with_typed_entities(make_world(100, 40))


@pytest.mark.parametrize("ending", ["json", "npz", "tmx", "cenote.bytes"])
def test_kinds_enums_images_and_values_import_back(world, tmp_path, ending):
    out = tmp_path / f"out.{ending}"
    out.write_bytes(game_file(world)) if "bytes" in ending else export(world, out)
    import_world(out, tmp_path / "back.cenote")
    with World(tmp_path / "back.cenote") as back:
        assert repr(state(back)[3]) == repr(state(world)[3])
        for table in ("kinds", "enums", "images", "entity_layers"):
            assert getattr(back.spec, table) == getattr(world.spec, table)
        assert back.asset(back.spec.images[0].asset)


def test_a_region_moves_its_points_and_drops_the_links_that_leave_it(world, tmp_path):
    document = json.loads(export(world, tmp_path / "part.json", region=(5, 4, 50, 30)).read_bytes())
    values = document["chunks"][0]["entities"][0]["properties"]
    moved = {"nest": [65, 5], "route": [[7, 4], [85, 26]], "guards": None}
    assert values == VALUES | moved | {"orders": [{"target": None, "wait": 0.25}]}


def test_the_games_file_has_every_picture_and_only_values_of_the_right_type(world):
    bat = find(world, 2)
    rewrite(world, [(bat, replace(bat, properties=bat.properties | {"hp": "many"}))])
    parts = list(sections(unseal(GAME, game_file(world))))
    head, figures = json.loads(parts[0][1]), np.asarray(Image.open(io.BytesIO(dict(parts)[b"FIGS"])))
    [[x, y, width, height]] = head["figures"]["bat"]
    assert (width, height) == (5, 7)
    assert (figures[y : y + 7, x : x + 5] == (255, 0, 0, 255)).all()
    assert sorted(each["rect"][2:] for each in head["pictures"]) == [[5, 7], [8, 8], [16, 8]]
    assert any(b'"hp":null' in content for _, content in parts)


@pytest.mark.skipif(not GODOT, reason="set CENOTE_TEST_GODOT to a Godot 4 program")
def test_godot_reads_each_field_in_its_own_type(world, tmp_path):
    (project := tmp_path / "game").mkdir()
    (project / "project.godot").write_text("config_version=5\n")
    export(world, project / "level.tscn")
    run(GODOT, "--headless", "--path", project, "--import")
    run(GODOT, "--headless", "--path", project, "-s", ENGINES / "godot_entities.gd")
    assert json.loads((project / "report.json").read_bytes()) == {
        "zone": ["entities/triggers/zone1", "PackedVector2Array(0, -16, 32, 16, -32, 16)"],
        "badge": "Vector2(16, 8)",
        "right": "Vector2(82, 65)",
        "sprite": "ff0000ff",
        "hp": "3",
        "speed": "2.0",
        "awake": "true",
        "drops": '"gem"',
        "nest": "Vector2i(70, 9)",
        "route": "[Vector2i(12, 8), Vector2i(90, 30)]",
        "tint": "ff800040",
        "order": True,
    }
