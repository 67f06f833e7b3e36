import json

import pytest

from cenote.entities.records import find
from cenote.errors import CenoteError
from tests.helpers import ROOT, do, state


def test_place_edit_move_and_delete_with_undo(make_editor):
    editor = make_editor()
    world, states = editor.world, [state(editor.world)]
    door = do(editor, "place_entity", kind="door", at=[10, 20], name="洞窟", properties={"hp": 3})["entity"]
    states.append(state(world))
    do(editor, "edit_entity", entity=door, at=[130.5, 70])
    states.append(state(world))
    do(editor, "edit_entity", entity=door, size=[2, 4], properties={"to": ["a", None]})
    states.append(state(world))
    [moved] = world.entities((2, 1))
    assert (moved.name, moved.x, moved.height, moved.properties) == ("洞窟", 130.5, 4, {"to": ["a", None]})
    assert world.entities((0, 0)) == ()
    do(editor, "delete_entity", entity=door)
    assert list(world.all_entities()) == []
    for earlier in reversed(states):
        do(editor, "undo")
        assert state(world) == earlier


def test_entities_are_found_and_listed_in_unloaded_chunks(make_editor):
    editor = make_editor()
    ids = [do(editor, "place_entity", kind="crate", at=[x, 5])["entity"] for x in (5, 20, 150)]
    editor.world.rollback()
    assert find(editor.world, ids[2]).x == 150
    assert [row["id"] for row in do(editor, "list_entities")["entities"]] == ids
    assert [row["id"] for row in do(editor, "list_entities", region=[10, 0, 100, 9])["entities"]] == ids[1:2]


def test_undo_takes_back_what_the_run_did_to_entities(make_editor):
    editor = make_editor()
    do(editor, "place_entity", kind="creature", at=[60, 190])
    do(editor, "place_entity", kind="crate", at=[60, 5], velocity=[30, 0])
    before = state(editor.world)
    do(editor, "place_entity", kind="marker", at=[1, 1])
    editor.run.advance(120, None)
    first = state(editor.world)[3][:2]
    do(editor, "undo")
    assert state(editor.world) == before != first
    editor.run.advance(120, None)
    assert state(editor.world)[3] == first != before[3]


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


@pytest.mark.parametrize(
    ("op", "fields", "cause"),
    [
        ("place_entity", {"kind": "crate", "at": [200, 5]}, "outside the world"),
        ("place_entity", {"kind": "", "at": [5, 5]}, "kind"),
        ("edit_entity", {"entity": 1, "at": [-0.5, 5]}, "outside the world"),
        ("edit_entity", {"entity": 1, "at": [float("nan"), 5]}, "at"),
        ("edit_entity", {"entity": 1, "velocity": [1e9, 0]}, "velocity"),
        ("edit_entity", {"entity": 1, "properties": {"a": "x" * 70_000}}, "64 KB"),
        ("edit_entity", {"entity": 1, "properties": nested(33)}, "32 deep"),
        ("delete_entity", {"entity": 7}, "no entity 7"),
    ],
)
def test_bad_input_is_refused(make_editor, op, fields, cause):
    editor = make_editor()
    do(editor, "place_entity", kind="crate", at=[5, 5], properties=nested(32))
    before = state(editor.world)
    with pytest.raises(CenoteError, match=cause):
        do(editor, op, **fields)
    assert state(editor.world) == before


def test_the_forces_on_a_body_balance_at_terminal_speed(make_editor):
    editor = make_editor()
    do(editor, "rectangle", layer="liquids", value="oil", box=[0, 0, 200, 200])
    crate = do(editor, "place_entity", kind="crate", at=[60, 20])["entity"]
    marker = do(editor, "place_entity", kind="marker", at=[60, 20])["entity"]
    editor.run.motion.run(100, None)
    forces = do(editor, "inspect_entity", entity=crate)["forces"]
    assert forces == pytest.approx({"liquid": 3, "gravity": 60, "lift": 30, "drag": 30, "kept": 0.75})
    assert do(editor, "inspect_entity", entity=marker)["forces"] is None


def test_a_built_in_kind_may_be_typed_in_any_case(make_editor):
    editor = make_editor()
    for kind in ("Crate", "Door", "SPAWN"):
        do(editor, "place_entity", kind=kind, at=[10, 10])
    do(editor, "edit_entity", entity=3, kind="CRATE")
    assert [entity.kind for entity in editor.world.all_entities()] == ["crate", "Door", "crate"]
    assert [entity["id"] for entity in do(editor, "list_entities", kind="Crate")["entities"]] == [1, 3]


def test_the_examples_in_the_manual_run(make_editor):
    editor, page = make_editor(), (ROOT / "docs" / "entities.md").read_text("utf-8")
    examples = [json.loads(line) for line in page.splitlines() if line.startswith('{"op"')]
    answers = [do(editor, example.pop("op"), **example) for example in examples]
    assert [entity["name"] for entity in answers[-2]["entities"]] == ["vault"]
