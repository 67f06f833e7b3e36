"""The CenoteWorld node and the example game, in the real Godot."""

import json
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from cenote.entities.kinds import new_entity
from cenote.formats.exporting import export_world
from cenote.formats.writing import ExportOptions
from cenote.liquids.flow import Flow
from cenote.world.blocks import Block
from cenote.world.entity import Entity
from cenote.world.grid import Rect
from cenote.world.liquid_table import DEFAULT_LIQUIDS
from cenote.world.spec import BLOCKS, LIQUIDS
from tests.entities.scenes import with_typed_entities
from tests.helpers import do
from tests.runtimes import scenes
from tests.runtimes.godot.driver import command, godot
from tests.runtimes.script import game_file
from tests.runtimes.test_links import turn_on
from tests.tiles.art import add, noise
from tests.tiles.rule_reference import random_rules, with_rules
from tests.tiles.test_art import OVERHANG, SHEET, TREE, encoded

ALGAE = 2
AT_ONCE = ("--fixed-fps", "60")


def export(world, folder, name="world"):
    folder.mkdir(exist_ok=True)
    export_world(world, folder / f"{name}.cenote.bytes", "game", ExportOptions(engine="godot"))
    return folder


def findings(line):
    """Godot exits with 0 after an error in a script, so its words are read too."""
    result = subprocess.run(list(map(str, line)), capture_output=True, encoding="utf-8", timeout=300)
    assert result.returncode == 0 and "ERROR" not in result.stderr, result.stdout[-500:] + result.stderr
    return [json.loads(said[1:]) for said in result.stdout.splitlines() if said.startswith("=")]


def play(project, *arguments, on_screen=False):
    return findings([*command(project, "scenarios.gd", *AT_ONCE, on_screen=on_screen), *arguments])


def opaque(path, background):
    picture = Image.open(path).convert("RGBA")
    return np.asarray(Image.alpha_composite(Image.new("RGBA", picture.size, background), picture), int)


def test_the_running_chunks_collide_as_their_blocks_do(make_world, tmp_path):
    world = make_world(300, 20)
    blocks = np.random.default_rng(0).choice([0, 1, 2], (20, 300))
    blocks[3, 100] = 0
    world.write(BLOCKS, world.spec.bounds, blocks)
    first, dug, moved, events = play(export(world, tmp_path / "game"), "collision")

    def solid(columns):
        running = np.zeros_like(blocks)
        running[:, columns] = blocks[:, columns] != 0
        return np.pad(running, 1, constant_values=1).tolist()

    assert first == solid(slice(0, 192))
    blocks[5:14, 60:68], blocks[3, 100] = 0, 1
    assert dug == solid(slice(0, 192))
    assert moved == solid(slice(128, 300))
    assert events == {
        "chunk_entered": [[x, 0] for x in range(5)],
        "chunk_left": [[0, 0], [1, 0]],
        "chunk_updated": [[0, 0], [1, 0], [1, 0]],
    }


def test_an_entity_gets_its_scene_once_and_freezes_outside_the_window(make_world, tmp_path):
    world = make_world(600, 20)
    near = Entity(0, "slime", 12, 5, name="near", properties={"health": 7, "position": 3, "script": "x"})
    others = [Entity(0, "slime", x, 5, name=name) for x, name in ((20, "killed"), (510, "far"))]
    world.add_entities([near, *others, new_entity("crate", 30, 5)])
    assert play(export(world, tmp_path / "game"), "entities") == [
        [["near", 12, 7, True], ["killed", 20, 1, True]],
        [["near", 12, 7, False], ["far", 510, 1, True]],
        [["near", 12, 7, True], ["far", 510, 1, False]],
    ]


def test_fields_reach_a_scenes_variables_in_godots_types(make_world, tmp_path):
    project = export(with_typed_entities(make_world(100, 40)), tmp_path / "game")
    assert play(project, "fields") == [[90, "ff800040", ["(12, 8)", "(90, 30)"], 16, "zone1"]]


def test_the_example_runs_jumps_digs_and_floats(make_world, tmp_path):
    world = make_world(120, 60)
    world.write(BLOCKS, Rect(0, 30, 120, 30), 1)
    world.write(BLOCKS, Rect(20, 29, 20, 1), 1)
    world.write(BLOCKS, Rect(40, 10, 3, 20), 1)
    world.write(BLOCKS, Rect(80, 30, 20, 20), 0)
    world.write(LIQUIDS, Rect(80, 35, 20, 15), ALGAE)
    world.add_entities([new_entity("spawn", 10, 20), Entity(0, "crate", 90, 47, 2, 2, "box")])
    moves = [[[], 60], [["right"], 180], [["jump"], 20], [[], 60], [["down", "dig_ahead"], 90], [[], 120]]
    landed, stopped, jumped, _, _, last = play(
        export(world, tmp_path / "game", "my 洞窟 #1"), "example", json.dumps(moves)
    )
    assert landed["Player"] == pytest.approx([10, 30 - 2.75 / 2], abs=0.1)
    assert stopped["Player"] == pytest.approx([40 - 1.5 / 2, 29 - 2.75 / 2], abs=0.1)
    assert jumped["Player"][1] < stopped["Player"][1] - 4
    assert last["Player"][1] > 35
    assert last["box"] == pytest.approx([90, 35], abs=1)


def test_the_player_collects_a_gem_opens_a_gate_and_is_sent_back_by_spikes(make_editor, tmp_path):
    editor = make_editor(60, 20)
    do(editor, "set_block", block=2, properties={"damage": 1})
    for value, box in ((1, [0, 15, 60, 5]), (1, [30, 5, 2, 10]), (2, [45, 15, 3, 1])):
        do(editor, "rectangle", value=value, box=box)
    do(editor, "set_kind", name="lever", fields=[{"name": "opens", "type": "entity"}])
    do(editor, "place_entity", kind="spawn", at=[5, 13])
    do(editor, "place_entity", kind="marker", at=[12, 14], name="gem", properties={"worth": 2})
    gate = do(editor, "place_entity", kind="marker", at=[31, 10], size=[2, 10])["entity"]
    do(editor, "place_entity", kind="lever", at=[20, 14], properties={"opens": gate})
    moves = json.dumps([[[], 10], [["right"], 400]])
    before, after = play(export(editor.world, tmp_path / "game"), "example", moves)
    assert "gem" in before and "gem" not in after
    assert 33 < after["Player"][0] < 45


def test_the_player_stands_on_a_heap_and_sinks_with_it(make_world, tmp_path):
    world = make_world(8, 40, liquids=DEFAULT_LIQUIDS + scenes.MATERIALS, drain_depth=0)
    world.write(BLOCKS, Rect(0, 24, 8, 1), 1)
    world.write(LIQUIDS, Rect(0, 20, 8, 4), scenes.SAND)
    world.add_entities([new_entity("spawn", 4, 15)])
    moves = [[[], 60], [["down", "dig_ahead"], 2], [[], 120]]
    landed, _, dug = play(export(world, tmp_path / "game"), "example", json.dumps(moves))
    assert landed["Player"][1] + 2.75 / 2 == pytest.approx(20, abs=0.1)
    assert dug["Player"][1] + 2.75 / 2 == pytest.approx(21, abs=0.1)


def test_the_example_walks_a_slope_climbs_a_ladder_and_drops_through_a_platform(make_world, tmp_path):
    world = make_world(60, 40)
    shapes = {301: "slope_bottom_right", 302: "ladder", 303: "one_way"}
    added = tuple(Block(id_, shape, shape=shape) for id_, shape in shapes.items())
    world.set_spec(replace(world.spec, blocks=world.spec.blocks + added))
    world.write(BLOCKS, Rect(0, 30, 60, 10), 1)
    for rise in range(6):
        world.write(BLOCKS, Rect(20 + rise, 29 - rise, 40, 1), 1)
        world.write(BLOCKS, Rect(20 + rise, 29 - rise, 1, 1), 301)
    world.write(BLOCKS, Rect(59, 12, 1, 12), 302)
    world.write(BLOCKS, Rect(30, 12, 29, 1), 303)
    world.add_entities([new_entity("spawn", 15, 28)])
    moves = [[["right"], 240], [["up"], 20], [[], 30], [["up"], 90], [["left"], 30], [["down"], 10], [[], 60]]
    heights = [
        places["Player"][1] + 2.75 / 2
        for places in play(export(world, tmp_path / "game"), "example", json.dumps(moves))
    ]
    assert [heights[place] for place in (0, 3, 4, 6)] == pytest.approx([24, 12, 12, 24], abs=0.2)
    assert 12 < heights[1] < 22 and heights[2] == pytest.approx(heights[1], abs=0.3)


def test_it_draws_what_the_png_export_does(make_world, tmp_path):
    world = scenes.random_world(make_world, np.random.default_rng(3), (100, 70), "classic")
    project = export(world, tmp_path / "game")
    play(project, "picture", 800, 560, on_screen=True)
    for name in ("before", "after"):
        export_world(world, tmp_path / f"{name}.png", "png", ExportOptions())
        wanted, shown = (
            opaque(folder / f"{name}.png", world.spec.background) for folder in (tmp_path, project)
        )
        wrong = np.abs(wanted - shown).max(2).reshape(70, 8, 100, 8)
        is_wet = world.read(LIQUIDS, world.spec.bounds) != 0
        assert wrong.max((1, 3))[~is_wet].max() <= 2
        # A liquid has its own grain, and a bright line along its top.
        assert wrong[:, 1:].max((1, 3))[is_wet].max() <= 30
        world.write(BLOCKS, Rect(60, 20, 8, 9), 0)
        Flow(world).run(3)


@pytest.mark.parametrize("cell_shape", [(1, 1), (2, 1)])
def test_it_draws_large_and_animated_tiles_and_each_layers_look(make_editor, tmp_path, cell_shape):
    editor, rng = make_editor(100, 70, cell_size=4, cell_shape=cell_shape), np.random.default_rng(0)
    world, height = editor.world, 280 // cell_shape[0]
    add(editor, SHEET, cell_size=4)
    frames = [{"index": 4, "ms": 500}, {"index": 5, "ms": 9000}]
    do(editor, "set_tile", sheet="art", index=TREE, overhang=OVERHANG)
    do(editor, "set_tile", sheet="art", index=3, frames=frames)
    for layer in ("walls", "blocks"):
        for x, y in rng.integers((55, 55), (72, 70), (40, 2)).tolist():
            tile, flip = f"art {rng.choice([TREE, TREE, 3, 9])}", int(rng.integers(8))
            do(editor, "paint", layer=layer, value=tile, points=[[x, y]], flip=flip)
    do(editor, "add_layer", name="hills", image=encoded(noise(7, 5, 1)), position=0)
    do(editor, "set_layer", layer="hills", offset=[-2, 7], repeat_x=True, parallax=[0.5, 1], opacity=0.5)
    do(editor, "set_layer", layer="walls", offset=[8, -4], tint="#ff8040")
    project = export(world, tmp_path / "game")
    play(project, "picture", 400, height, on_screen=True)

    # The picture export has no camera, whose middle moves the hills by half of 200 pixels.
    do(editor, "set_layer", layer="hills", offset=[98, 7])
    for name in ("before", "after"):
        export_world(world, tmp_path / f"{name}.png")
        wanted, shown = (opaque(at / f"{name}.png", world.spec.background) for at in (tmp_path, project))
        assert np.abs(wanted - shown).max() <= 3
        do(editor, "set_tile", sheet="art", index=3, frames=frames[::-1])


def test_it_draws_a_rule_layer_and_mends_it_after_a_dig(make_world, tmp_path):
    rng, size = np.random.default_rng(2), (100, 70)
    world = with_rules(
        scenes.random_world(make_world, rng, size, "classic", wet=0), random_rules(rng, 15, size)
    )
    project = export(world, tmp_path / "game")
    play(project, "picture", 800, 560, on_screen=True)
    for name in ("before", "after"):
        export_world(world, tmp_path / f"{name}.png")
        wanted, shown = (opaque(at / f"{name}.png", world.spec.background) for at in (tmp_path, project))
        assert np.abs(wanted - shown).max() <= 4
        world.write(BLOCKS, Rect(60, 20, 8, 9), 0)


def test_the_live_link_brings_strokes_entities_and_tables(server, tmp_path):
    with server.read() as world:
        project = export(world, tmp_path / "game")
    address = f"ws://127.0.0.1:{server.port}/worlds/test/link?key={turn_on(server)}"
    line = [*command(project, "scenarios.gd", "--max-fps", "60", "--quit-after", "6000"), "link", address]
    with (
        subprocess.Popen(list(map(str, line)), stdout=subprocess.PIPE, encoding="utf-8") as game,
        closing(server.socket()) as editor,
    ):
        seen = (json.loads(said[1:]) for said in game.stdout if said.startswith("="))
        try:
            assert next(seen) == [0, 1, 0]
            editor.do("paint", layer="blocks", value=2, points=[[5, 1]])
            assert next(seen) == [2, 1, 0]
            editor.do("place_entity", kind="crate", at=[30, 5])
            assert next(seen) == [2, 1, 1]
            editor.do("undo")
            assert next(seen) == [2, 1, 0]
            editor.do("set_liquid", liquid=4, colour="#ff0000")
            assert next(seen) == [1, 0]
        finally:
            game.kill()


def test_godots_editor_shows_the_world_and_follows_the_next_export(make_world, tmp_path):
    first, second = make_world(70, 20), make_world(90, 20)
    first.add_entities([new_entity("crate", 5, 5)])
    second.add_entities([new_entity("creature", 9, 5)])
    project = export(first, tmp_path / "game")
    (project / "next").mkdir()
    (project / "next" / "world.cenote.bytes").write_bytes(game_file(second))
    plugin = project / "addons" / "report"
    plugin.mkdir()
    shutil.copy(Path(__file__).with_name("in_editor.gd"), plugin)
    fields = {"name": "report", "description": "", "author": "", "version": "1", "script": "in_editor.gd"}
    (plugin / "plugin.cfg").write_text("[plugin]\n" + "".join(f'{k}="{v}"\n' for k, v in fields.items()))
    with (project / "project.godot").open("a") as settings:
        settings.write('[editor_plugins]\nenabled=PackedStringArray("res://addons/report/plugin.cfg")\n')
    assert findings(godot(project, "--editor", "game/game.tscn")) == [70, 90]
    saved = (project / "game" / "game.tscn").read_text("utf-8")
    assert "uid://" in saved and saved.count("[node ") == 9


def test_a_project_of_the_users_gets_only_the_runtime_and_ships_the_world(make_world, tmp_path):
    project = tmp_path / "game"
    project.mkdir()
    own = {
        "project.godot": 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n',
        "export_presets.cfg": '[preset.0]\nname="Linux"\nplatform="Linux"\nexport_filter="all_resources"\n'
        'runnable=true\ninclude_filter=""\nexclude_filter=""\n[preset.0.options]\nx=0\n',
        "main.tscn": '[gd_scene format=3]\n[ext_resource type="Script" path="res://main.gd" id="1"]\n'
        '[node name="Main" type="Node2D"]\nscript = ExtResource("1")\n',
        "main.gd": "class_name World\nextends CenoteWorld\nfunc _ready():\n"
        '\tfile = "res://world.cenote.bytes"\n\tprint("=", world.width)\n',
    }
    for name, text in own.items():
        (project / name).write_text(text)
    export(make_world(77, 20), project)
    assert {path.name for path in project.iterdir()} == {*own, "addons", "world.cenote.bytes"}
    assert {name: (project / name).read_text() for name in own} == own

    shipped = tmp_path / "shipped"
    shipped.mkdir()
    findings(godot(project, "--import"))
    findings(godot(project, "--export-pack", "Linux", shipped / "game.pck"))
    assert findings(godot(shipped, "--main-pack", shipped / "game.pck", "--quit-after", "5")) == [77]
