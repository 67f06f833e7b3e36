import csv

import numpy as np
import pytest
from PIL import Image

import cenote
from cenote.errors import CenoteError
from cenote.generate import generate_world
from cenote.generate.reading import parse_recipe
from cenote.world.grid import Rect
from cenote.world.material_library import LIBRARY
from cenote.world.world import World
from tests.helpers import cells, do, state


@pytest.fixture
def editor(make_editor):
    return make_editor(70, 70)


def reactions(spec):
    def name(matter):
        return (
            spec.liquid(matter.liquid).name
            if matter.liquid
            else matter.block and spec.block(matter.block).name
        )

    return {(name(each.subject), name(each.cause), name(each.result)) for each in spec.reactions}


def test_a_material_takes_the_new_figures_and_forgets_what_is_removed(editor):
    do(editor, "add_liquid", name="mist", moves="gas", viscosity=0.5, fades=0.1, fades_to="oil")
    do(editor, "set_liquid", liquid="mist", colour="#ffffff")
    mist = editor.world.spec.liquid("mist")
    assert (mist.moves, mist.viscosity, mist.fades, mist.fades_to) == ("gas", 0.5, 0.1, 3)
    do(editor, "add_spring", at=[1, 1], liquid="oil")
    do(editor, "add_spring", at=[2, 1], takes=True)
    do(editor, "remove_liquid", liquid="oil")
    assert editor.world.spec.liquid("mist").fades_to is None
    assert [spring["id"] for spring in do(editor, "list_springs")["springs"]] == [2]


def test_a_reaction_keeps_its_sides_and_chance_when_its_result_changes(editor):
    pair = {"block": "dirt", "touching": "magma"}
    do(editor, "set_reaction", **pair, gives_nothing=True, sides="any", chance=0.25, enabled=False)
    do(editor, "set_reaction", **pair, gives_block="brick")
    reaction = editor.world.spec.reactions[-1]
    assert (reaction.sides, reaction.chance, reaction.enabled) == ("any", 0.25, True)
    assert ("dirt", "magma", "brick") in reactions(editor.world.spec)
    do(editor, "remove_reaction", **pair)
    assert len(editor.world.spec.reactions) == 1


@pytest.mark.parametrize(
    ("op", "fields", "cause"),
    [
        ("set_reaction", {"touching": 1, "gives_nothing": True}, "either `liquid` or `block`"),
        ("set_reaction", {"liquid": 1, "touching": "dirt", "gives_nothing": True}, "use `touching_block`"),
        ("set_reaction", {"liquid": 1, "touching": 3, "gives_liquid": 2, "gives_nothing": True}, "either"),
        ("remove_reaction", {"block": "dirt", "touching": 1}, "no reaction of dirt touching groundwater"),
        ("add_materials", {"names": ["sand", "lava"]}, "the library has no 'lava'; it has sand, gravel"),
        ("add_spring", {"at": [1, 1]}, "needs a liquid to give"),
        ("add_spring", {"at": [70, 1], "liquid": 1}, "outside the world"),
        ("set_spring", {"spring": 4, "rate": 0.5}, "no spring or sink 4"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(editor, op, fields, cause):
    before = state(editor.world)
    with pytest.raises(CenoteError, match=cause):
        do(editor, op, **fields)
    assert state(editor.world) == before


def test_the_library_gives_the_same_reactions_in_any_order(make_editor):
    at_once, one_by_one = make_editor(8, 8), make_editor(8, 8)
    assert set(do(at_once, "add_materials", names=list(LIBRARY))["added"]) == set(LIBRARY)
    for name in reversed(LIBRARY):
        do(one_by_one, "add_materials", names=[name.upper()])
    assert reactions(at_once.world.spec) == reactions(one_by_one.world.spec)
    assert {("wood planks", "fire", "embers"), ("dirt", "acid", 0)} < reactions(at_once.world.spec)


def test_steam_finds_a_renamed_water_and_brings_back_a_removed_one(editor):
    do(editor, "set_liquid", liquid="groundwater", name="eau")
    do(editor, "add_materials", names=["steam"])
    assert ("eau", "magma", "steam") in reactions(editor.world.spec)
    for name in ("steam", "eau"):
        do(editor, "remove_liquid", liquid=name)
    added = do(editor, "add_materials", names=["steam"])["added"]
    assert editor.world.spec.liquid("steam").fades_to == added["groundwater"]


def test_springs_move_with_a_resize_and_are_cut_to_fit(editor):
    do(editor, "add_spring", at=[8, 30], size=[6, 1], liquid=1)
    do(editor, "add_spring", at=[2, 30], takes=True)
    do(editor, "resize", width=60, height=80, anchor="bottom_right")
    assert [spring.rect for spring in editor.world.spec.springs] == [Rect(0, 40, 4, 1)]


@pytest.fixture
def rich(editor):
    """Every material, two springs, and the file closed."""
    do(editor, "add_materials", names=list(LIBRARY))
    for row, name in enumerate(LIBRARY):
        do(editor, "rectangle", layer="liquids", value=name, box=[0, 4 * row, 70, 4])
    do(editor, "add_spring", at=[20, 50], liquid="sand", rate=0.25)
    do(editor, "add_spring", at=[2, 60], takes=True, size=[3, 2], enabled=False)
    editor.world.close()
    return editor.world.store.path


@pytest.mark.parametrize("ending", ["npz", "tmx", "tmj", "json"])
def test_an_export_imports_back_with_its_materials_and_springs(rich, tmp_path, ending):
    with cenote.open_world(rich) as world:
        world.export(tmp_path / f"out.{ending}")
    cenote.import_world(tmp_path / f"out.{ending}", tmp_path / "back.cenote")
    with World(rich) as one, World(tmp_path / "back.cenote") as other:
        for table in ("liquids", "reactions", "springs"):
            assert getattr(one.spec, table) == getattr(other.spec, table)
        assert (cells(one, "liquids") == cells(other, "liquids")).all()


def test_tables_and_pictures_of_a_region_show_the_materials(rich, tmp_path):
    with cenote.open_world(rich) as world:
        world.export(tmp_path / "part.csv", region=(10, 0, 60, 70))
        world.export(tmp_path / "all.png")
    [spring] = csv.DictReader((tmp_path / "part.springs.csv").read_text().splitlines())
    assert (spring["x"], spring["y"], spring["rate"]) == ("10", "50", "0.25")
    picture = np.asarray(Image.open(tmp_path / "all.png").convert("RGBA"))
    sand, steam = picture[:32].reshape(-1, 4), picture[96:128].reshape(-1, 4)
    assert (len(np.unique(sand, axis=0)), sand[:, 3].min()) == (4, 255)
    assert sorted(set(steam[:, 3])) == [105, 134, 162, 191]


RECIPE = """
bands = [{ top = 0, block = "stone" }]
caverns = [{ share = 0.4, size = 20 }]
materials = ["smoke"]
pools = [{ liquid = "Sand", spacing = 16, min_fill = 5 }]
springs = [{ liquid = "snow", place = "ceiling", spacing = 32, rate = 0.1 }, { takes = true, spacing = 32 }]
"""


def test_a_recipe_places_the_librarys_materials_and_springs(tmp_path):
    generate_world(tmp_path / "w.cenote", size=(128, 128), seed=3, recipe=parse_recipe(RECIPE.encode()))
    with World(tmp_path / "w.cenote") as world:
        spec, blocks = world.spec, cells(world)
        assert [liquid.name for liquid in spec.liquids[6:]] == ["smoke", "sand", "snow"]
        assert set(np.unique(cells(world, "liquids"))) == {0, spec.liquid("sand").id}
    assert {(each.liquid, each.rate, each.takes) for each in spec.springs} == {
        (9, 0.1, False),
        (None, 0.2, True),
    }
    for each in spec.springs:
        assert not blocks[each.y, each.x]
        assert blocks[each.y + (1 if each.takes else -1), each.x]


@pytest.mark.parametrize(
    ("text", "cause"),
    [('materials = ["lava"]', r"materials\[0\]: choose from sand"), ("springs = [{}]", "needs a liquid")],
)
def test_a_recipes_mistake_is_refused_with_its_key(text, cause):
    with pytest.raises(CenoteError, match=cause):
        parse_recipe(text.encode())
