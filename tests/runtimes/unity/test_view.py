"""The Unity components, played in the stand-in for Unity's API."""

import base64
import json

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from cenote.liquids.flow import Flow
from cenote.tiles.look import Look
from cenote.world.entity import Entity
from cenote.world.grid import Rect
from cenote.world.material_library import with_materials
from cenote.world.spec import BLOCKS, LIQUIDS, WALLS
from tests.entities.scenes import with_typed_entities
from tests.entities.test_shapes import put, with_shapes
from tests.formats.export_scene import AWKWARD, FRONT, coverage, difference, drawn, pixels, run, scene
from tests.helpers import cells, do
from tests.pictures import draw
from tests.runtimes.script import game_file
from tests.runtimes.unity.driver import HERE, compiled
from tests.runtimes.unity.test_names import RUNTIME, STAND_IN
from tests.tiles import test_art as art
from tests.tiles.art import add, noise


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return compiled(tmp_path_factory.mktemp("play") / "play.exe", HERE / "Play.cs", STAND_IN, *RUNTIME)


@pytest.fixture
def play(program, tmp_path):
    """Wakes a WorldView with a world, follows requests, and returns what each `look` saw."""

    def play(world, requests, *others):
        files = [tmp_path / f"{number}.cenote.bytes" for number in range(1 + len(others))]
        for file, each in zip(files, (world, *others), strict=True):
            file.write_bytes(each if isinstance(each, bytes) else game_file(each))
        lines = [
            "|".join(request.split()).format(*files) for request in f"awake {{0}}; {requests}".split(";")
        ]
        return [json.loads(line) for line in run(*program, *lines).splitlines()]

    return play


def covered(look, world, holder):
    width, height = world.spec.bounds[2:]
    boxes = [
        (int(x - w / 2), int(height - y - h / 2), w, h)
        for name, x, y, w, h in look["boxes"]
        if name.startswith(holder)
    ]
    return coverage(boxes, (height, width))


def liquid_picture(look, world):
    """The one sprite's pixels, where they lie in the world."""
    ((left, bottom, side, _, _, data),) = look["liquids"]
    width, height = world.spec.bounds[2:]
    picture, top = np.zeros((height + side, width + side, 4), np.uint8), height - bottom - side
    rows = np.frombuffer(base64.b64decode(data), np.uint8).reshape(side, side, 4)
    picture[top : top + side, left : left + side] = rows[::-1]
    return picture[:height, :width]


def assert_shows(look, world):
    (atlas,) = (pixels(base64.b64decode(png)) for png in look["atlas"])
    for plane in (WALLS, BLOCKS, FRONT):
        placed = [
            (x, 99 - y, left, len(atlas) - up - 8)
            for tilemap in look["tilemaps"]
            if world.spec.plane(tilemap["layer"]) == plane
            for x, y, left, up in tilemap["tiles"]
        ]
        assert difference(drawn(atlas, placed), draw(Look(world), plane, world.spec.bounds)) == 0
    assert (covered(look, world, "chunk") == (cells(world) != 0)).all()
    assert ((liquid_picture(look, world)[..., 3] > 0) == (cells(world, "liquids") != 0)).all()


def calls(look):
    return {(tilemap["chunk"], tilemap["layer"]): tilemap["calls"] for tilemap in look["tilemaps"]}


def test_it_shows_the_editors_picture_with_y_up_as_it_runs_is_dug_and_is_restored(play, make_world):
    world = scene(make_world)
    first, dug, restored = play(
        world,
        "frames 1; look; save; fill 60 20 4 44 stone; dig 10 10; dig 11 10; frames 9; look;"
        "restore; speed 0; frames 1; look",
    )
    flow = Flow(world)
    flow.step()
    assert_shows(first, world)
    assert_shows(restored, world)
    assert set(calls(first).values()) == {1}
    assert {(each["layer"], each["order"], each["alpha"]) for each in first["tilemaps"]} == {
        ("walls", -3, 1),
        ("blocks", -1, 1),
        ('fore/ground <"前">', 1, 0.5),
    }
    assert [order for _, _, _, order, _, _ in first["liquids"]] == [-2]

    world.write(BLOCKS, Rect(60, 20, 4, 44), 1)
    world.write(BLOCKS, Rect(10, 10, 2, 1), 0)
    flow.run(9)
    assert_shows(dug, world)
    assert {chunk for chunk, count in calls(dug).items() if count > 1} == {
        (f"chunk {x}, {y}", "blocks") for x in (0, 1) for y in (0, 1)
    }
    assert max(calls(dug).values()) == 2


@pytest.mark.parametrize(
    ("change", "chunks"),
    [
        ("dig 70 70", [(1, 1)]),
        ("dig 64 70", [(0, 1), (1, 1)]),
        ("dig 127 127", [(1, 1), (1, 2), (2, 1), (2, 2)]),
        ("dig 0 0; dig 0 0; dig -1 5; dig 5 999", [(0, 0)]),
        ("fill 2 2 70 9 dirt", [(0, 0), (1, 0)]),
    ],
)
def test_a_change_raises_one_event_for_each_chunk_that_it_touches(play, make_world, change, chunks):
    world = make_world(130, 130)
    world.write(BLOCKS, world.spec.bounds, 1)
    (look,) = play(world, f"{change}; frames 1; look")
    assert sorted(look["events"]) == [["updated", *chunk, BLOCKS] for chunk in chunks]


def test_chunks_and_entities_come_and_go_with_the_camera(play, make_world):
    world, properties = make_world(1000, 60), {AWKWARD: [1.5, -2e-9, None, {"on": True}, []], "é\t/": "\\u"}
    world.write(BLOCKS, Rect(0, 50, 1000, 10), 1)
    world.write(LIQUIDS, Rect(0, 49, 1000, 1), 3)
    world.add_entities(
        [
            Entity(0, "crate", 10.5, 40, name="near", properties=properties),
            Entity(0, "crate", 20, 40, name="broken"),
            Entity(0, "crate", 700, 40, name="far"),
            Entity(0, "marker", 30, 40, name="no prefab"),
        ]
    )
    start, wobbled, away, back = play(
        world,
        "move camera 60 30; frames 1; look; move camera 79 30; frames 3; look; destroy broken;"
        "move near 99 21; move camera 690 30; frames 1; look; move camera 60 30; frames 1; look",
    )
    for look, columns in ((start, range(3)), (wobbled, range(3)), (away, range(8, 13)), (back, range(3))):
        assert calls(look) == {(f"chunk {x}, 0", "blocks"): 1 for x in columns}
        shown = list(range(64 * columns.start, 64 * columns.stop))
        assert np.flatnonzero(covered(look, world, "chunk")[55]).tolist() == shown
        assert np.flatnonzero(liquid_picture(look, world)[49, :, 3]).tolist() == shown
    assert [uploads for *_, uploads, _ in wobbled["liquids"]] == [1]
    assert start["events"] == [["spawned", "near", properties], ["spawned", "broken", {}]]
    assert (away["events"], back["events"]) == ([["spawned", "far", {}]], [])
    assert [look["things"]["near"] for look in (start, away, back)] == [
        [10.5, 20, True],
        [99, 21, False],
        [99, 21, True],
    ]
    assert "broken" not in back["things"] and back["things"]["far"] == [700, 20, False]


@pytest.mark.parametrize(("speed", "steps"), [(50, 200), (12.5, 50), (120, 480)])
def test_it_steps_at_its_speed(play, make_world, speed, steps):
    assert play(make_world(8, 8), f"speed {speed}; frames 200; look")[0]["step"] == steps


def test_bodies_stand_on_powder_and_the_example_digs_and_pours_in_a_moved_world(play, make_world):
    world = make_world(100, 80, home=(50, 40), drain_depth=0)
    world.set_spec(with_materials(world.spec, ["sand"]))
    world.write(BLOCKS, Rect(0, 45, 100, 35), 1)
    world.write(LIQUIDS, Rect(0, 43, 100, 2), world.spec.liquid("sand").id)
    world.write(LIQUIDS, Rect(0, 42, 100, 1), 3)
    before, after = play(
        world,
        "move world 1000 -500; speed 0; digger; frames 1; look; mouse 0 0 -5; frames 1;"
        "mouse 1 -20 10; frames 1; mouse -1 0 0; steer 1 0; frames 10; look",
    )
    assert before["things"]["camera"][:2] == [1050.5, -460.5]
    assert after["things"]["camera"][:2] == pytest.approx([1066.5, -460.5], abs=0.01)
    y, x = np.indices((80, 100))
    kept, sand = (x - 50) ** 2 + (y - 45) ** 2 > 9, (y == 43) | (y == 44)
    assert (covered(before, world, "ground") == sand).all()
    assert (covered(after, world, "ground") == sand & kept).all()
    assert (covered(after, world, "chunk") == (y >= 45) & kept).all()
    after["liquids"][0][0] -= 1000
    after["liquids"][0][1] += 500
    picture = liquid_picture(after, world)
    assert ((picture[..., 3] > 0) == (sand & kept) | (y == 42) | ((x - 30) ** 2 + (y - 30) ** 2 <= 9)).all()
    assert picture[30, 30].tolist() == [0x2F, 0x8F, 0xE0, round(0.62 * 255)]
    assert len(np.unique(picture[44, :40], axis=0)) == 4


def test_slopes_are_polygons_and_platforms_stop_one_way(play, make_world):
    world = with_shapes(make_world(70, 70))
    put(world, "slope_bottom_right", 65, 9)
    put(world, "one_way", 3, 20, 4)
    put(world, "ladder", 10, 63, 1, 4)
    put(world, "none", 30, 30)
    before, after = play(world, "frames 1; look; dig 65 9; dig 10 63; frames 1; look")
    assert (before["polygons"], after["polygons"]) == ([[[66, 61], [66, 60], [65, 60]]], [])
    for look, top in ((before, 63), (after, 64)):
        platforms = np.argwhere(covered(look, world, "platforms")).tolist()
        assert platforms == [[20, 3], [20, 4], [20, 5], [20, 6], [top, 10]]
        assert look["one_way"] == 2 and not covered(look, world, "chunk").any()


def layer_picture(look, name, world):
    """Its Tilemaps, from the furthest to the nearest, as if none were moved."""
    (atlas,), size = (pixels(base64.b64decode(png)) for png in look["atlas"]), world.spec.cell_size
    picture = Image.new("RGBA", (world.spec.width * size, world.spec.height * size))
    for tilemap in sorted(look["tilemaps"], key=lambda tilemap: -tilemap["place"][2]):
        for x, y, left, up in tilemap["tiles"] if tilemap["layer"] == name else ():
            sprite = Image.fromarray(atlas[len(atlas) - up - size :, left:][:size, :size])
            picture.alpha_composite(sprite, (x * size, (world.spec.height - 1 - y) * size))
    return art.visible(np.asarray(picture))


def test_oversized_tiles_overlap_across_chunks_and_animated_ones_play(play, make_editor):
    editor = make_editor(130, 70, cell_size=art.SIZE)
    add(editor, art.SHEET, cell_size=art.SIZE)
    do(editor, "set_tile", sheet="art", index=art.TREE, overhang=art.OVERHANG)
    do(editor, "set_tile", sheet="art", index=3, frames=art.FRAMES)
    tiles = {
        (63, 65): (art.TREE, 0),
        (64, 64): (art.TREE, 1),
        (62, 63): (3, 0),
        (65, 66): (3, 0),
        (0, 0): (art.TREE, 0),
    }
    for cell, (index, flip) in tiles.items():
        do(editor, "paint", value=f"art {index}", points=[cell], flip=flip)
    looks = play(
        editor.world, "frames 1; look; time 0.2; frames 1; look; time 0.4; dig 63 65; frames 1; look"
    )
    for look, frame, dug in zip(looks, (4, 5, 4), (None, None, (63, 65)), strict=True):
        shown = {cell: (frame, 0) if tile[0] == 3 else tile for cell, tile in tiles.items() if cell != dug}
        assert np.array_equal(layer_picture(look, "blocks", editor.world), art.visible(art.pasted(shown)))
    assert set(calls(looks[1]).values()) == {1}


def test_layers_are_tinted_and_move_with_the_camera_among_wide_cells(play, make_editor):
    editor = make_editor(1000, 60, cell_shape=(2, 1))
    do(editor, "rectangle", layer="walls", value=1, box=[0, 0, 1000, 2])
    do(editor, "rectangle", layer="blocks", value=1, box=[0, 59, 1000, 1])
    do(editor, "set_layer", layer="walls", offset=[16, 4], parallax=[0.25, 1], tint="#ff0033")
    do(editor, "add_layer", name="sky", image=art.encoded(sky := noise(2, 3, 8)))
    do(editor, "set_layer", layer="sky", parallax=[0.5, 1], repeat_x=True, tint="#000066")
    editor.world.add_entities([Entity(0, "crate", 810, 20, name="crate")])
    (look,) = play(editor.world, "zoom 10; move camera 800 15; frames 1; look")
    for layer, columns, place in (("blocks", range(10, 15), [0, 0]), ("walls", range(1, 6), [602, -0.5])):
        tilemaps = [tilemap for tilemap in look["tilemaps"] if tilemap["layer"] == layer]
        assert {tilemap["chunk"] for tilemap in tilemaps} == {f"chunk {x}, 0" for x in columns}
        assert all(tilemap["place"] == [*place, 0, 1, 0.5] for tilemap in tilemaps)
    assert tilemaps[0]["tint"] == pytest.approx([1, 0, 0.2])
    (((left, top, _, across, down), width, height, blue, _, png),) = look["images"]
    assert np.array_equal(pixels(base64.b64decode(png)), sky) and blue == pytest.approx(0.4)
    assert (across, down, top, height) == (1 / 8, 1 / 8, 30, sky.shape[0])
    assert left <= 780 and left + width * across >= 820 and (left - 400) % (sky.shape[1] / 8) == 0
    assert look["things"]["crate"][:2] == [810, 20]


def test_entities_show_their_sprites_and_give_their_fields_in_csharps_types(play, make_world):
    (look,) = play(with_typed_entities(make_world(100, 40)), "frames 1; bat 2; bat 3; look")
    assert sorted(look["pictures"]) == [
        [[10, 32, 0, pytest.approx(2 / 5, abs=1e-5), pytest.approx(-1 / 7, abs=1e-5)], -90, 5, 7],
        [[20, 32, 0, pytest.approx(2 / 5, abs=1e-5), pytest.approx(1 / 7, abs=1e-5)], 0, 5, 7],
    ]
    _, _, full, mistake, empty, _ = look["events"]
    assert (full, empty) == ([3, 2, 1, 70, ["zone"], 64, "Bruce"], [10, 0, 0, -1, [], 255, "bat"])
    assert mistake[1].startswith('There is no field "mana", only: hp, speed')


def test_a_floater_sinks_hangs_and_rises_by_the_table(play, make_world):
    world = make_world(40, 60, drain_depth=0)
    for column, liquid in enumerate((1, 4, 6)):
        world.write(LIQUIDS, Rect(10 * column, 0, 10, 60), liquid)
    bodies = "".join(f"body b{x} {x} 30; " for x in (5, 15, 25, 35))
    (look,) = play(world, f"speed 0; {bodies} frames 20; look")
    expected = []
    for buoyancy, kept in ((0.6, 0.915), (1, 0.8), (3, 0.7), (0, 1)):
        speed = 0
        for _ in range(20):
            speed = (speed - 9.81 / 50 * (1 - buoyancy)) * kept
        expected.append(speed)
    assert sorted(look["speeds"]) == pytest.approx(sorted(expected), abs=1e-4)


def test_mistakes_are_named_and_leave_the_world_as_it_was(play, make_world):
    world = make_world(20, 20)
    (look,) = play(
        world, "fill 0 0 5 5 cheese; liquid 1 1 77; liquid 1 1 999; open {1}; frames 1; look", b"PK"
    )
    assert [message for _, message in look["events"]] == [
        'This world has no block "cheese".',
        "This world has no liquid 77.",
        "This world has no liquid 999.",
        "This is not a Cenote game file.",
    ]
    assert (look["step"], look["tilemaps"]) == (1, [])


def test_a_save_outlives_an_update_of_the_game_and_closing_frees_the_art(play, make_world):
    old, new = make_world(130, 20, seed=3), make_world(130, 20, seed=3)
    new.set_spec(replace(new.spec, liquids=new.spec.liquids[:2], reactions=()))
    new.write(BLOCKS, Rect(0, 10, 130, 1), 1)
    updated, closed = play(
        old,
        "speed 0; liquid 5 5 1; liquid 6 5 6; frames 1; save; open {1}; restore; frames 1; look;"
        "destroy world; look",
        new,
    )
    assert np.argwhere(liquid_picture(updated, new)[..., 3]).tolist() == [[5, 5]]
    assert np.flatnonzero(covered(updated, new, "chunk")[10]).tolist() == list(range(64, 130))
    assert updated["assets"] and not (closed["assets"] or closed["boxes"] or closed["tilemaps"])
