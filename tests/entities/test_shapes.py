"""What blocks of each shape do to liquids and bodies."""

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, ImageDraw

from cenote.entities.character import RUN_SPEED
from cenote.entities.motion import Motion
from cenote.errors import CenoteError
from cenote.world.block_shapes import SHAPES, plain_form, shape_of, turned
from cenote.world.blocks import Block
from cenote.world.entity import Entity
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, LIQUIDS
from tests.entities.test_character import FLOOR, Player
from tests.helpers import cells, do, state

IDS = {name: 500 + place for place, name in enumerate(SHAPES)}
SPIKES = ((0, 0), (0.25, 0.75), (0.5, 0), (1, 0.5), (0.5, 0.75), (1, 1), (0, 1))


def with_shapes(world):
    blocks = [Block(id_, f"a {name}", shape=name) for name, id_ in IDS.items()]
    world.set_spec(
        replace(world.spec, blocks=(*world.spec.blocks, *blocks, Block(600, "spikes", shape=SPIKES)))
    )
    return world


def put(world, name, x, y, width=1, height=1):
    world.write(BLOCKS, Rect(x, y, width, height), IDS[name])


def hill(world, cells_up, left=56, steps=6):
    """Up by these slopes, side by side, along a flat top, and down their mirror images. Gives its height."""
    width = len(cells_up) * steps
    for step in range(steps):
        for place, name in enumerate(cells_up):
            x = step * len(cells_up) + place
            put(world, name, left + x, FLOOR - 1 - step)
            put(world, turned(name, 1), left + 2 * width + 3 - x, FLOOR - 1 - step)
        inner = (step + 1) * len(cells_up)
        put(world, "solid", left + inner, FLOOR - 1 - step, 2 * (width - inner) + 4)
    return steps


def raster(*polygons):
    picture = Image.new("1", (400, 400))
    for polygon in polygons:
        ImageDraw.Draw(picture).polygon([(x * 399, y * 399) for x, y in polygon], fill=1)
    return np.array(picture)


@pytest.fixture
def player(make_world):
    return Player(with_shapes(make_world()))


@pytest.mark.parametrize("shape", [SPIKES, "gentle_bottom_left_thick", "steep_top_right_thin", "half_top"])
def test_a_shape_turns_as_its_picture_does_and_its_pieces_cover_it(shape):
    picture = raster(shape_of(Block(1, "a", shape=shape)).outline)
    for flip in range(8):
        wanted = (picture.T if flip & 4 else picture)[:: -1 if flip & 2 else 1, :: -1 if flip & 1 else 1]
        got = shape_of(Block(1, "a", shape=turned(shape, flip)))
        assert (raster(*got.pieces) != wanted).mean() < 0.01
        assert (got.name == "polygon") == (shape is SPIKES)


def test_a_slope_fills_the_corner_that_names_it():
    for name, shape in SHAPES.items():
        if shape.pieces and not name.startswith("half"):
            picture, row, column = (
                raster(shape.outline),
                -3 if "bottom" in name else 2,
                -3 if "right" in name else 2,
            )
            assert picture[row, column] and not picture[-1 - row, -1 - column], name
    assert plain_form([[1, 1], [1, 0], [0.5, 0.5], [0, 1], [1, 1]]) == "slope_bottom_right"
    assert plain_form(" One-Way") == "one_way"


@pytest.mark.parametrize(
    ("shape", "why"),
    [
        ("round", "unknown shape 'round'"),
        ([[0, 0], [1, 1]], "three corners"),
        ([], "three corners"),
        ([[0, 0], [16, 0], [16, 16]], "within the cell"),
        ([[0, 0], [1, 1], [1, 0], [0, 1]], "must not cross"),
        ([[0, 0]] * 65, "at most 64"),
    ],
)
def test_what_is_no_shape_is_refused(make_editor, shape, why):
    editor = make_editor(8, 8)
    before = state(editor.world)
    with pytest.raises(CenoteError, match=why):
        do(editor, "set_block", block="stone", shape=shape)
    assert state(editor.world) == before


@pytest.mark.parametrize("model", ["classic", "level"])
@pytest.mark.parametrize(
    ("fields", "stops"),
    [
        *(({"shape": name}, False) for name in ("none", "one_way", "ladder")),
        *(({"shape": name}, True) for name in ("solid", "half_bottom", "slope_top_left", SPIKES)),
        ({"stops_liquid": False}, False),
        ({"shape": "one_way", "stops_liquid": True}, True),
    ],
)
def test_liquid_falls_and_pours_through_what_does_not_stop_it(make_editor, model, fields, stops):
    editor = make_editor(3, 6, drain_depth=0, model=model)
    world = editor.world
    world.write(BLOCKS, Rect(0, 2, 3, 1), 1)
    world.write(LIQUIDS, Rect(0, 1, 3, 1), 1)
    do(editor, "step", count=3)
    do(editor, "set_block", block=1, **fields)
    do(editor, "step", count=9)
    assert cells(world, "liquids").all(axis=1).tolist().index(True) == (1 if stops else 5)
    do(editor, "pour", at=[0, 0], value=3, max_fill=99)
    assert (cells(world, "liquids") == 3).sum() == (3 if stops else 15)
    assert cells(world)[2].all()


def test_a_block_made_solid_pushes_out_its_liquid_and_undo_brings_both_back(make_editor):
    editor = make_editor(8, 8)
    do(editor, "set_block", block="stone", shape="ladder", properties={"damage": 3})
    do(editor, "paint", layer="liquids", value=1, points=[[1, 1], [5, 1]])
    do(editor, "paint", layer="blocks", value=1, points=[[2, 1]])
    before = state(editor.world)
    assert cells(editor.world, "liquids").sum() == 5
    do(editor, "set_block", block="stone", shape="solid")
    assert cells(editor.world, "liquids")[1].tolist() == [0, 1, 0, 1, 1, 1, 0, 0]
    assert editor.world.spec.block(1).properties == {"damage": 3}
    do(editor, "undo")
    assert state(editor.world) == before


@pytest.mark.parametrize(
    "slopes", [["slope_bottom_right"], ["gentle_bottom_right_thin", "gentle_bottom_right_thick"]]
)
@pytest.mark.parametrize("way", [1, -1])
def test_it_runs_over_a_hill_at_full_speed_with_its_feet_on_the_ground(make_world, slopes, way):
    player = Player(with_shapes(make_world()), 72 - 28 * way)
    height, heights = hill(player.world, slopes), [0]
    player.hold(10, run=way)
    for _ in range(170):
        player.hold(1, run=way)
        heights.append(player.feet)
        assert player.body.grounded and player.body.vx == way * RUN_SPEED
    assert (max(heights), heights[-1]) == (pytest.approx(height), 0)
    assert np.abs(np.diff(heights)).max() == pytest.approx(RUN_SPEED / 50 / len(slopes), abs=1e-4)


def test_it_stands_still_on_a_slope_and_jumps_from_it(player):
    hill(player.world, ["slope_bottom_right"])
    player.hold(25, run=1)
    player.hold(10)
    place = player.body.x, player.body.y
    assert player.feet == pytest.approx(player.body.x + player.body.half_width - 56, abs=1e-4)
    assert player.hold(60, jump=True) > player.feet + 6
    assert (player.body.x, player.body.y) == pytest.approx(place, abs=1e-4)


def test_it_steps_onto_a_half_block_and_walks_through_decoration(player):
    put(player.world, "none", 53, FLOOR - 9, 2, 9)
    put(player.world, "half_bottom", 57, FLOOR - 1, 30)
    assert player.hold(50, run=1) == pytest.approx(0.5)
    assert player.body.x > 60 and player.feet == pytest.approx(0.5)


def test_it_jumps_up_through_a_platform_and_drops_down_through_it(player):
    put(player.world, "one_way", 45, FLOOR - 4, 10)
    player.hold(80, jump=True)
    assert player.feet == pytest.approx(4)
    player.hold(1, dive=True)
    player.hold(40)
    assert player.feet == 0


def test_it_climbs_a_ladder_over_a_chunk_border_hangs_stands_on_its_top_and_climbs_down(player):
    put(player.world, "ladder", 50, FLOOR - 40, 1, 40)
    player.hold(100, jump=True)
    assert player.feet == pytest.approx(20)
    player.hold(30)
    assert player.feet == pytest.approx(20)
    player.hold(150, jump=True)
    assert player.feet == pytest.approx(40) and player.body.grounded
    player.hold(100, dive=True)
    assert player.feet == pytest.approx(20, abs=0.3)
    assert player.hold(20, run=1, jump=True) > 24
    player.hold(100)
    assert player.feet == 0


def test_no_play_among_random_shapes_ends_inside_one(make_world):
    rng, world = np.random.default_rng(3), with_shapes(make_world(80, 30))
    world.write(
        BLOCKS, world.spec.bounds, rng.choice([*IDS.values(), 600], (30, 80)) * (rng.random((30, 80)) < 0.07)
    )
    player, visited = Player(world, 60), set()
    player.body.y = 15
    player.hold(1)
    for _ in range(150):
        keys = {"run": int(rng.integers(-1, 2)), "jump": rng.random() < 0.5, "dive": rng.random() < 0.2}
        for _ in range(15):
            player.hold(1, **keys)
            assert player.body.fits(player.solids, player.body.x, player.body.y)
        visited.add((int(player.body.x), int(player.body.y)))
    assert len(visited) > 40


def test_crates_rest_on_shapes_and_creatures_walk_slopes_alike_in_one_run_or_many(make_world):
    worlds = [with_shapes(make_world()) for _ in range(2)]
    for world in worlds:
        world.write(BLOCKS, Rect(0, FLOOR, 200, 2), 1)
        hill(world, ["slope_bottom_right"], steps=3)
        put(world, "one_way", 5, 80)
        put(world, "half_bottom", 7, 80)
        put(world, "ladder", 9, 80, 1, 5)
        crates = [Entity(0, "crate", x + 0.5, 10) for x in (5, 7, 9)]
        world.add_entities(crates + [Entity(0, "creature", 50 + x, 90) for x in range(16)])
    Motion(worlds[0]).run(300, None)
    for step in range(300):
        Motion(worlds[1]).run(1, None, step)
    once, often = (sorted(world.all_entities(), key=lambda entity: entity.id) for world in worlds)
    assert once == often
    assert [crate.y for crate in once[:3]] == pytest.approx([79.5, 80, 79.5])
    assert any(0.01 < (creature.y + 0.5) % 1 < 0.99 for creature in once[3:])


def test_a_resting_crate_falls_when_its_floor_becomes_decoration(make_editor):
    editor = make_editor(8, 20)
    editor.world.write(BLOCKS, Rect(0, 5, 8, 1), 1)
    editor.world.add_entities([Entity(0, "crate", 4, 2)])
    do(editor, "step", count=40)
    do(editor, "set_block", block=1, shape="none")
    do(editor, "step", count=60)
    assert [entity.y for entity in editor.world.all_entities()] == [19.5]


def test_a_block_in_a_reaction_must_stop_liquid(make_editor):
    editor = make_editor(8, 8)
    do(editor, "set_reaction", liquid="magma", touching="groundwater", gives_block="stone")
    with pytest.raises(CenoteError, match="'stone' cannot both let liquid through and take part"):
        do(editor, "set_block", block="stone", shape="ladder")
