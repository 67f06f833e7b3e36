import hashlib
from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from cenote.errors import Cancelled, CenoteError
from cenote.generate import generate_world, load_recipe
from cenote.generate.noise import Noise, level_for
from cenote.generate.preview import preview
from cenote.generate.reading import BUILT_IN, parse_recipe
from cenote.generate.terrain import terrain_of
from cenote.world.flood import flood
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, LIQUIDS, WALLS
from cenote.world.world import World
from tests.helpers import ROOT, cells, cenote, do, state


@pytest.fixture
def made(tmp_path):
    worlds = []

    def make(recipe="caves", size=(256, 256), seed=1, **knobs):
        text = "\n" in str(recipe)
        recipe = parse_recipe(recipe.encode()) if text else load_recipe(recipe, knobs)
        path = tmp_path / f"made-{len(worlds)}.cenote"
        generate_world(path, size=size, seed=seed, recipe=recipe)
        worlds.append(World(path, writable=False))
        return worlds[-1]

    yield make
    for world in worlds:
        world.close()


@pytest.fixture(scope="module", params=[1, 2])
def default(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("default") / "world.cenote"
    generate_world(path, seed=request.param)
    with World(path, writable=False) as world:
        yield world


def names(world, layer="blocks"):
    return {world.spec.block(int(block)).name for block in np.unique(cells(world, layer)) if block}


def assert_at_rest(world):
    liquids, solid = cells(world, "liquids"), cells(world) != 0
    free = np.pad((liquids == 0) & ~solid, 1)
    assert not liquids[solid].any()
    assert not liquids[free[2:, 1:-1] | free[1:-1, 2:] | free[1:-1, :-2]].any()
    assert not liquids[-world.spec.drain_depth :].any()
    assert not ((liquids[1:] != liquids[:-1]) & (liquids[1:] != 0) & (liquids[:-1] != 0)).any()


def test_the_default_world_has_its_rock_ores_structures_and_plants(default):
    assert list(default.spec.planes) == ["walls", "blocks", "liquids"]
    rock = {"grass", "dirt", "stone", "sandstone", "granite", "slate", "basalt", "brick", "wood planks"}
    assert rock | {"coal ore", "copper ore", "iron ore", "gold ore", "crystal"} <= names(default)
    assert {"stone wall", "log", "leaves", "tall grass", "stalactite"} <= names(default, "walls")
    blocks, sky = cells(default), default.spec.sky_rows
    bedrock = blocks == default.spec.block("bedrock").id
    assert bedrock[-3:].all() and bedrock[sky + 4 :, [0, -1]].all()
    assert not blocks[:40].any()
    assert 0.2 < (blocks[sky:] == 0).mean() < 0.55


def test_the_default_world_has_resting_pools_of_all_six_liquids(default):
    assert (np.bincount(cells(default, "liquids").ravel(), minlength=7)[1:] >= 40).all()
    assert_at_rest(default)


def test_entities_stand_in_the_open_and_the_first_view_has_a_pool(default):
    entities = list(default.all_entities())
    kinds = Counter(entity.kind for entity in entities)
    assert kinds["spawn"] == 1 and kinds["crate"] > 10 and kinds["creature"] > 10
    assert 60 < len(entities) < 150
    blocks = cells(default)
    for entity in entities:
        left, right = int(entity.x - entity.width / 2), int(np.ceil(entity.x + entity.width / 2))
        feet = round(entity.y + entity.height / 2)
        assert not blocks[int(entity.y - entity.height / 2) : feet, left:right].any()
        assert blocks[feet, left:right].any()
    spawn = next(entity for entity in entities if entity.kind == "spawn")
    x, y = default.spec.home
    view = Rect(x - 60, y - 35, 120, 70)
    assert spawn.y < default.spec.sky_rows and view.contains(spawn.x, spawn.y)
    assert default.read(LIQUIDS, view).any()


def test_a_seed_fixes_the_world(made):
    assert state(made(seed=5)) == state(made(seed=5))
    assert (cells(made(seed=5)) != cells(made(seed=6))).mean() > 0.2


@pytest.mark.parametrize(
    ("recipe", "size", "digest"),
    [
        ("caves", (700, 600), "a0693ecb8ea89c16"),
        ("islands", (600, 560), "e43f1bfe9da5416e"),
        ("abyss", (530, 700), "b56627b11c5a84d7"),
        (ROOT / "worlds" / "desert.toml", (600, 300), "42bcf3f753ebe5cb"),
    ],
)
def test_a_recipe_and_seed_give_the_world_that_the_first_release_gave(made, recipe, size, digest):
    world = made(recipe, size, seed=4)
    planes = b"".join(world.read(plane, world.spec.bounds).tobytes() for plane in (LIQUIDS, BLOCKS, WALLS))
    things = [(entity.id, entity.kind, entity.x, entity.y) for entity in world.all_entities()]
    assert hashlib.sha256(planes + repr((things, world.spec.home)).encode()).hexdigest()[:16] == digest


def test_noise_is_the_same_on_every_platform():
    field = Noise(7, np.arange(30_000, 30_064), np.arange(-8, 56)).field("pin", 21.5, stretch=1.3, octaves=3)
    assert hashlib.sha256(field.astype("<f4").tobytes()).hexdigest()[:16] == "86692c9f08cd1764"


@pytest.mark.parametrize("share", [0.05, 0.3, 0.5])
def test_a_share_is_about_that_part_of_the_cells(share):
    field = Noise(1, np.arange(700), np.arange(700)).field("any", 12, octaves=2)
    assert (field > level_for(share)).mean() == pytest.approx(share, abs=0.03)


@pytest.mark.parametrize("name", ["caves", "islands", "abyss"])
def test_patches_leave_no_seams(made, name):
    recipe, spec = load_recipe(name), made(name, size=(300, 400)).spec
    whole = terrain_of(recipe, spec, spec.bounds)
    for part in (Rect(0, 0, 300, 57), Rect(71, 50, 100, 31), Rect(130, 77, 170, 323)):
        for plane, piece in zip(whole, terrain_of(recipe, spec, part), strict=True):
            assert np.array_equal(plane[part.within(spec.bounds)], piece)


@pytest.mark.parametrize("name", [*BUILT_IN, ROOT / "worlds" / "desert.toml"])
@pytest.mark.parametrize("size", [(1, 1), (2, 700), (700, 3), (65, 63), (520, 200)])
def test_every_recipe_works_at_every_size(made, name, size):
    world = made(name, size)
    assert (world.spec.width, world.spec.height) == size
    assert cells(world).any() == (name != "blank") or min(size) < 4
    assert_at_rest(world)


def test_the_largest_blank_world_is_a_small_file(made):
    world = made("blank", (32_768, 32_768))
    assert world.store.path.stat().st_size < 400_000
    assert world.spec.block(1).name == "stone" and not world.keys(BLOCKS)


def test_knobs_change_what_they_name(made):
    assert (cells(made(caverns=2)) == 0).sum() > (cells(made(caverns=0)) == 0).sum() + 5000
    assert "coal ore" in names(made(structures=0)) - names(made(structures=0, ores=0))
    assert cells(made("abyss"), "liquids").any()
    assert not cells(made("abyss", pools=0, structures=0), "liquids").any()


def test_the_first_view_has_back_walls_and_the_player_starts_on_grass(default):
    x, y = default.spec.home
    view = Rect.between(x - 40, default.spec.sky_rows, x + 40, y + 30)
    open_cells = default.read(BLOCKS, view) == 0
    assert (default.read(WALLS, view)[open_cells] != 0).mean() > 0.6
    spawn = next(entity for entity in default.all_entities() if entity.kind == "spawn")
    left, feet = int(spawn.x - spawn.width / 2), round(spawn.y + spawn.height / 2)
    assert cells(default)[feet, left] == default.spec.block("grass").id


@pytest.mark.parametrize("seed", range(4))
def test_the_player_does_not_start_in_a_sealed_pocket(made, seed):
    world = made("abyss", (400, 400), seed)
    start = next((int(it.x), int(it.y)) for it in world.all_entities() if it.kind == "spawn")
    assert len(flood(start, lambda key: world.cells(BLOCKS, key) == 0, world.spec.bounds)) > 4000


@pytest.mark.parametrize("height", [150, 300, 1024])
def test_islands_float_clear_of_the_top_of_a_low_world(made, height):
    solid = cells(made("islands", (700, height), structures=0)) != 0
    assert not solid[:10].any() and solid[: height * 2 // 3].mean() > 0.03


def test_a_world_smaller_than_the_view_opens_on_its_middle(made):
    assert made(size=(64, 60)).spec.home == (32, 30)


def test_cancelling_leaves_nothing_and_progress_only_grows(tmp_path):
    shares = []

    def progress(label, share):
        shares.append(share)
        if label == "Adding life":
            raise Cancelled

    with pytest.raises(Cancelled):
        generate_world(tmp_path / "a.cenote", size=(600, 200), progress=progress)
    assert shares == sorted(shares) and shares[-1] > 0.9
    assert not list(tmp_path.iterdir())


FLAT = """
surface = { level = 0.5, hills = 0, overhangs = 0 }
bands = [{ top = 0, block = "stone" }]
[[structures]]
name = "hut"
place = "surface"
spacing = 512
chance = 1
mirror = false
"""


def test_a_drawing_stands_on_the_ground_as_drawn(made):
    legend = 'legend = { B = { block = "brick" }, w = { liquid = "oil", wall = "log" } }'
    world = made(f"{FLAT}sink = 1\ndrawings = ['''\n  B\n  BwB\n  BBB\n''']\n{legend}", (64, 64))
    ((y, x),) = np.argwhere(cells(world, "liquids") == world.spec.liquid("oil").id)
    brick = world.spec.block("brick").id
    assert y == 31 and cells(world, "walls")[y, x] == world.spec.block("log").id
    assert cells(world)[30:33, x - 1 : x + 2].tolist() == [[brick, 0, 0], [brick, 0, brick], [brick] * 3]


def test_structures_never_overlap_even_across_patches(made):
    rule = 'name = "box"\nplace = "air"\nspacing = 32\nchance = 1\nroom = 0\nlegend.B = { block = "brick" }'
    drawing = "\\n".join(["B" * 70] * 90)
    world = made(f'[[structures]]\n{rule}\ndrawings = ["{drawing}"]', (600, 1200))
    boxes, cut_off = divmod(np.count_nonzero(cells(world)), 70 * 90)
    assert boxes > 40 and cut_off == 0


def test_a_stamp_brings_its_own_blocks_and_layers(made, make_editor, tmp_path):
    editor = make_editor()
    spec = editor.world.spec
    marble = replace(spec.block("brick"), id=900, name="marble")
    editor.world.set_spec(replace(spec, blocks=(*spec.blocks, marble)))
    do(editor, "add_layer", name="front")
    do(editor, "paint", layer="blocks", value="marble", points=[[5, 7], [8, 7]])
    do(editor, "paint", layer="front", value="vine", points=[[5, 6]])
    do(editor, "save_stamp", name="Plinth", selection=[{"box": [5, 6, 4, 2]}])
    recipe = tmp_path / "recipe.toml"
    recipe.write_text(
        f'{FLAT}stamp = {{ world = "{editor.world.store.path.name}", name = "plinth" }}', "utf-8"
    )

    world = made(recipe, (64, 64))
    rows, columns = np.nonzero(cells(world) == world.spec.block("marble").id)
    assert rows.tolist() == [31] * 4
    assert cells(world, "front")[30, columns[0]] == world.spec.block("vine").id
    assert world.spec.block("marble").rules == marble.rules

    recipe.write_text(recipe.read_text("utf-8").replace("plinth", "tower"), "utf-8")
    with pytest.raises(CenoteError, match=r"structures\[0\].stamp: .* no stamp 'tower'; it has Plinth"):
        made(recipe)


def test_a_large_preview_samples_the_terrain():
    picture = np.asarray(preview(load_recipe("caves"), (8400, 2400), 1)).astype(int)
    assert picture.shape == (172, 600, 3)
    assert (picture[:10, :, 2] > picture[:10, :, 0] + 60).all()
    assert len(np.unique(picture[60:].reshape(-1, 3), axis=0)) > 10


def test_the_command_line_makes_a_world_once(tmp_path):
    path = tmp_path / "洞窟.cenote"
    result = cenote("new", path, "--size", "96x80", "--seed", "9", "--knob", "hills=0.5")
    assert "96 x 80, seed 9" in result.stdout
    before = path.read_bytes()
    again = cenote("new", path, "--size", "8x8")
    assert again.returncode == 1 and "already exists" in again.stderr and path.read_bytes() == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": (0, 5)}, "1 to 32,768"),
        ({"seed": -1}, "a seed is"),
        ({"recipe": "cave"}, "no recipe 'cave'"),
    ],
)
def test_bad_arguments_leave_no_file(tmp_path, options, cause):
    with pytest.raises(CenoteError, match=cause):
        generate_world(tmp_path / "a.cenote", **options)
    assert not list(tmp_path.iterdir())
