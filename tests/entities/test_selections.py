"""Entities, links and points in selections, clips, stamps and recipes."""

import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from cenote.edit.editor import Editor
from cenote.entities.geometry import in_world
from cenote.entities.problems import problems
from cenote.entities.records import find
from cenote.errors import CenoteError
from cenote.generate import generate_world
from cenote.world.world import World
from tests.entities.scenes import with_typed_entities
from tests.helpers import cells, do, state

ROOM = [{"box": [60, 10, 12, 8]}]
FIELDS = [{"name": "opens", "type": "list", "of": "entity"}, {"name": "spot", "type": "point"}]
DOOR, FAR_DOOR, LEVER, FAR_LEVER = 1, 2, 3, 4


def furnished(editor):
    """In a room: a door, a block, and a lever linked in and out. Outside: a door, and a lever aimed in."""
    do(editor, "set_kind", name="lever", fields=FIELDS)
    do(editor, "rectangle", layer="blocks", value=1, box=[70, 11, 1, 1])
    do(editor, "place_entity", kind="door", at=[69, 15], shape="path", points=[[-1, -2], [1, 2]], turn=30)
    do(editor, "place_entity", kind="door", at=[150, 150])
    for at, opens in (([61.5, 12.5], [DOOR, FAR_DOOR]), ([5, 5], [DOOR])):
        do(editor, "place_entity", kind="lever", at=at, properties={"opens": opens, "spot": [70, 11]})
    return editor


@pytest.fixture
def editor(make_editor):
    return furnished(make_editor())


def values(editor, entity):
    return find(editor.world, entity).properties


def test_entities_and_points_stay_on_their_cells_through_any_moves(make_editor):
    @given(
        st.lists(st.tuples(st.integers(-9, 9), st.booleans(), st.booleans(), st.integers(-3, 3)), max_size=3)
    )
    def check(moves):
        editor = furnished(make_editor())
        # The box is square, so that it stays the selection. Blocks mark the lever and the door's ends.
        do(editor, "edit_entity", entity=DOOR, at=[66, 15], turn=90, points=[[-1.5, -2.5], [0.5, 2.5]])
        for block, (x, y) in {2: (61, 12), 3: (68, 13), 4: (63, 15)}.items():
            do(editor, "rectangle", layer="blocks", value=block, box=[x, y, 1, 1])
        left = 60
        for by, flip_x, flip_y, turns in moves:
            box = [{"box": [left, 8, 12, 12]}]
            do(editor, "move", selection=box, by=[by, 0], flip_x=flip_x, flip_y=flip_y, turns=turns)
            left += by
        blocks, door, lever = cells(editor.world), find(editor.world, DOOR), find(editor.world, LEVER)
        places = [values(editor, FAR_LEVER)["spot"], lever.properties["spot"], (lever.x, lever.y)]
        places += [in_world(door, *point) for point in door.points]
        assert [blocks[int(y), int(x)] for x, y in places] == [1, 1, 2, 3, 4]
        assert lever.properties["opens"] == [DOOR, FAR_DOOR]

    check()


def test_a_body_stays_upright_and_nothing_is_pushed_out_of_the_world(editor):
    crate = do(editor, "place_entity", kind="creature", at=[62, 16])["entity"]
    do(editor, "move", selection=ROOM, flip_x=True, flip_y=True, by=[0, -14])
    found = find(editor.world, crate)
    assert (found.x, found.y, found.facing, found.flip_y, found.turn) == (70, 0.5, -1, False, 0)


def test_a_piece_that_moves_on_leaves_what_it_came_down_on(editor):
    other = do(editor, "place_entity", kind="lever", at=[85, 12], properties={"spot": [86, 12]})["entity"]
    before = find(editor.world, other)
    do(editor, "move", selection=ROOM, by=[20, 0], again=True)
    do(editor, "move", selection=[{"box": [80, 10, 12, 8]}], by=[20, 0], again=True)
    assert find(editor.world, other) == before
    assert (find(editor.world, LEVER).x, values(editor, FAR_LEVER)["spot"]) == (101.5, [110, 11])


def test_a_paste_links_the_copies_among_themselves_and_keeps_links_that_lead_out(editor):
    do(editor, "copy", selection=ROOM)
    do(editor, "set_kind", kind="lever", name="switch")
    door, lever = do(editor, "paste", at=[100, 100], flip_x=True)["entities"]
    assert find(editor.world, lever).kind == "switch"
    assert values(editor, lever) == {"opens": [door, FAR_DOOR], "spot": [101, 101]}
    assert values(editor, LEVER) == {"opens": [DOOR, FAR_DOOR], "spot": [70, 11]}


@pytest.mark.parametrize("op", ["cut", "delete"])
def test_removing_a_selection_clears_the_links_into_it(editor, op):
    before = state(editor.world)
    do(editor, op, selection=ROOM)
    assert [(e.id, e.properties.get("opens")) for e in state(editor.world)[3]] == [
        (FAR_DOOR, None),
        (FAR_LEVER, []),
    ]
    do(editor, "undo")
    assert state(editor.world) == before


def test_layers_choose_which_entities_go_and_a_locked_one_is_reported(editor):
    do(editor, "add_entity_layer", name="doors")
    do(editor, "edit_entity", entity=DOOR, layer="doors")
    do(editor, "delete", selection=ROOM, layers=["walls"])
    do(editor, "move", selection=ROOM, layers=["doors"], by=[0, 1])
    assert [find(editor.world, each).y for each in (DOOR, LEVER)] == [16, 12.5]
    assert values(editor, LEVER)["spot"] == [70, 11], "its cell has not moved"
    do(editor, "set_entity_layer", layer="doors", locked=True)
    assert do(editor, "delete", selection=ROOM) == {"skipped": {"doors": "locked"}}
    assert [entity.id for entity in state(editor.world)[3]] == [DOOR, FAR_DOOR, FAR_LEVER]


def test_a_paste_over_a_kinds_greatest_count_is_refused(editor):
    do(editor, "set_kind", name="lever", max_count=2)
    do(editor, "copy", selection=ROOM)
    before = state(editor.world)
    with pytest.raises(CenoteError, match="at most 2"):
        do(editor, "paste", at=[0, 100])
    assert state(editor.world) == before


def test_a_resize_shifts_points_and_clears_links_to_what_it_cuts_off(editor):
    do(editor, "resize", width=200, height=100)
    do(editor, "resize", width=210, height=100, anchor="right")
    assert values(editor, LEVER) == {"opens": [DOOR], "spot": [80, 11]}


def test_a_stamps_entities_follow_a_renamed_field_and_show_in_its_preview(editor):
    do(editor, "save_stamp", name="room", selection=ROOM)
    do(editor, "delete", selection=[{"box": [0, 0, 200, 200]}])
    with pytest.raises(CenoteError, match="of the stamp 'room'"):
        do(editor, "set_kind", name="lever", fields=FIELDS[1:])
    do(editor, "set_kind", name="lever", fields=[FIELDS[0] | {"name": "doors", "was": "opens"}, FIELDS[1]])
    door, lever = do(editor, "paste", stamp="room", at=[0, 0])["entities"]
    assert values(editor, lever) == {"doors": [door], "spot": [10, 1]}
    preview = np.asarray(Image.open(io.BytesIO(do(editor, "preview_clip", stamp="room")["png"])))
    assert preview[16:24, 8:16, 3].any()


def test_another_world_gains_the_kinds_enums_layers_and_pictures(make_world, editor):
    source = Editor(with_typed_entities(make_world(100, 40)))
    clip = do(source, "copy", selection=[{"box": [0, 0, 100, 40]}])["clip"]
    for _ in range(2):
        zone, bat, _ = do(editor, "paste", clip=clip, at=[100, 100])["entities"]
    spec = editor.world.spec
    assert [kind.name for kind in spec.kinds] == ["lever", "bat", "zone"]
    assert sorted((image.width, image.height) for image in spec.images) == [(5, 7), (8, 8), (16, 8)]
    assert (values(editor, bat)["orders"][0]["target"], values(editor, bat)["nest"]) == (zone, [170, 109])
    assert find(editor.world, zone).layer == spec.entity_layers[1].id
    assert list(problems(editor.world)) == []


def test_a_recipe_places_a_stamps_entities_with_their_links(editor, tmp_path):
    do(editor, "save_stamp", name="room", selection=ROOM)
    (recipe := tmp_path / "rooms.toml").write_text(
        'bands = [{ top = 0, block = "dirt" }]\n'
        '[[structures]]\nname = "room"\nplace = "buried"\nspacing = 32\n'
        f'stamp = {{ world = "{editor.world.store.path.name}", name = "room" }}'
    )
    generate_world(tmp_path / "made.cenote", size=(128, 128), seed=1, recipe=recipe)
    with World(tmp_path / "made.cenote") as world:
        levers, blocks = [e for e in world.all_entities() if e.kind == "lever"], cells(world)
        assert {lever.facing for lever in levers} == {-1, 1}
        for lever in levers:
            [door], (x, y) = lever.properties["opens"], lever.properties["spot"]
            assert (find(world, door).x - lever.x, blocks[y, x]) == (7.5 * lever.facing, 1)
