import pytest
from msgspec.structs import replace

from cenote.edit.editor import Editor
from cenote.errors import CenoteError
from cenote.generate import generate_world
from cenote.world.grid import Rect
from cenote.world.liquid_table import Liquid, Reaction
from cenote.world.spec import BLOCKS, LIQUIDS
from cenote.world.world import World
from tests.helpers import cells, do, state


def test_the_default_table_has_the_six_liquids(make_world):
    assert [
        (each.id, each.name, each.buoyancy, each.velocity_kept) for each in make_world().spec.liquids
    ] == [
        (1, "groundwater", 0.6, 0.915),
        (2, "glowing algae", 2.0, 0.8),
        (3, "oil", 0.5, 0.75),
        (4, "sap", 1.0, 0.8),
        (5, "dirty water", 0.6, 0.915),
        (6, "magma", 3.0, 0.7),
    ]


def test_a_liquid_is_added_changed_and_saved(make_editor):
    editor = make_editor()
    assert do(editor, "add_liquid", name=" 酸 ", colour="#aaff00", glow=True) == {"liquid": 7}
    do(editor, "set_liquid", liquid="酸", name="acid", density=1.8, opacity=0, glow=False)
    with World(editor.world.store.path, writable=False) as saved:
        assert saved.spec.liquid(7) == Liquid(7, "acid", "#aaff00", 0.6, 0.915, 1.8, opacity=0)


def test_255_liquids_fit_and_sort_themselves_by_density(make_editor):
    editor = make_editor(1, 249, model="level", drain_depth=0)
    more = [Liquid(id_, f"liquid {id_}", "#102030", 1, 1, density=300 - id_) for id_ in range(7, 255)]
    editor.world.set_spec(replace(editor.world.spec, liquids=(*editor.world.spec.liquids, *more)))
    do(editor, "add_liquid", name="the last", density=45)
    with pytest.raises(CenoteError, match="at most 255"):
        do(editor, "add_liquid", name="one too many")
    for y in range(20):
        editor.world.write(LIQUIDS, Rect(0, 229 + y, 1, 1), 236 + y)
    assert do(editor, "settle")["at_rest"]
    assert cells(editor.world, "liquids")[229:, 0].tolist() == list(range(255, 235, -1))


def test_removing_a_liquid_erases_it_and_its_reactions_until_undone(make_editor):
    editor = make_editor()
    editor.world.write(LIQUIDS, Rect(60, 60, 10, 10), 2)
    editor.world.write(LIQUIDS, Rect(60, 60, 10, 1), 3)
    before = state(editor.world)
    assert do(editor, "remove_liquid", liquid="Glowing Algae") == {"erased": 90}
    assert cells(editor.world, "liquids").sum() == 30
    assert editor.world.spec.reactions == ()
    do(editor, "undo")
    assert state(editor.world) == before


def test_the_last_liquid_stays(make_editor):
    editor = make_editor()
    for liquid in range(1, 6):
        do(editor, "remove_liquid", liquid=liquid)
    with pytest.raises(CenoteError, match="magma is the last liquid"):
        do(editor, "remove_liquid", liquid=6)


def test_a_reaction_is_added_changed_switched_and_removed(make_editor):
    editor = make_editor()
    pair = {"liquid": "oil", "touching": "magma"}
    do(editor, "set_reaction", **pair, gives_liquid="sap")
    assert editor.world.spec.reactions[1:] == (Reaction(3, 6, gives_liquid=4),)
    do(editor, "set_reaction", **pair, gives_block="stone")
    do(editor, "set_reaction", **pair, enabled=False)
    assert editor.world.spec.reactions[1:] == (Reaction(3, 6, gives_block=1, enabled=False),)
    do(editor, "remove_reaction", **pair)
    assert len(editor.world.spec.reactions) == 1


@pytest.mark.parametrize("model", ["classic", "level"])
def test_the_obsidian_example_is_off_until_switched_on_and_wakes_sleepers(tmp_path, model):
    generate_world(tmp_path / "w.cenote", size=(1, 5), recipe="blank")
    with World(tmp_path / "w.cenote") as world:
        editor = Editor(world)
        do(editor, "set_world", model=model, drain_depth=0)
        world.write(BLOCKS, world.spec.bounds, 0)
        world.write(LIQUIDS, Rect(0, 1, 1, 2), 1)
        world.write(LIQUIDS, Rect(0, 3, 1, 2), 6)
        do(editor, "step", count=10)
        assert not cells(world).any()
        do(editor, "set_reaction", liquid="magma", touching="groundwater", enabled=True)
        do(editor, "step", count=10)
        assert cells(world).ravel().tolist() == [0, 0, 0, world.spec.block("obsidian").id, 0]
        assert cells(world, "liquids").ravel().tolist() == [0, 1, 1, 0, 6]


@pytest.mark.parametrize(
    ("op", "fields", "reason"),
    [
        ("add_liquid", {"name": "OIL"}, "two liquids are called 'oil'"),
        ("add_liquid", {"name": "  "}, "needs a name"),
        ("add_liquid", {"name": "tar", "value": 3}, "two liquids have the id 3"),
        ("add_liquid", {"name": "tar", "colour": "black"}, "colour"),
        ("set_liquid", {"liquid": 1, "density": 0}, "density"),
        ("set_liquid", {"liquid": 1, "velocity_kept": 1.1}, "velocity_kept"),
        ("set_liquid", {"liquid": "tea"}, "unknown liquid 'tea'"),
        ("set_reaction", {"liquid": 3, "touching": 3, "gives_liquid": 1}, "two different liquids"),
        ("set_reaction", {"liquid": 3, "touching": 1, "gives_liquid": 3}, "turns oil into itself"),
        ("set_reaction", {"liquid": 3, "touching": 1}, "oil touching groundwater must give either"),
        ("set_reaction", {"liquid": 3, "touching": 1, "gives_liquid": 4, "gives_block": 1}, "either"),
        ("set_reaction", {"liquid": 3, "touching": 1, "gives_block": 999}, "unknown block 999"),
        ("set_reaction", {"liquid": 2, "touching": 3, "gives_liquid": 1}, "go in a circle"),
        ("remove_reaction", {"liquid": 3, "touching": 1}, "no reaction of oil touching groundwater"),
    ],
)
def test_a_senseless_table_is_refused_with_the_reason(make_editor, op, fields, reason):
    editor = make_editor(8, 8)
    before = state(editor.world)
    with pytest.raises(CenoteError, match=reason):
        do(editor, op, **fields)
    assert state(editor.world) == before
