import io

import pytest
from PIL import Image

from cenote.entities.records import find
from cenote.errors import CenoteError
from cenote.world.world import World
from tests.helpers import cenote, do, state

FIELDS = [
    {"name": "hp", "type": "int", "default": 10, "min": 0, "max": 100},
    {"name": "speed", "type": "float", "min": 0.5},
    {"name": "awake", "type": "bool"},
    {"name": "says", "type": "text"},
    {"name": "tint", "type": "colour"},
    {"name": "script", "type": "file"},
    {"name": "drops", "type": "enum", "enum": "item"},
    {"name": "nest", "type": "point"},
    {"name": "mate", "type": "entity", "kinds": ["bat"]},
    {"name": "badge", "type": "tile"},
    {"name": "bite", "type": "record", "fields": [{"name": "harm", "type": "int", "default": 2}]},
    {"name": "route", "type": "list", "of": "point"},
]


@pytest.fixture
def editor(make_editor):
    editor = make_editor()
    do(editor, "set_enum", name="Item", values=["coin", {"name": "gem", "colour": "#ff00ff"}])
    do(editor, "set_kind", name="bat", size=[2, 1], fields=FIELDS)
    return editor


def place(editor, kind="bat", at=(10, 10), **properties):
    return do(editor, "place_entity", kind=kind, at=at, properties=properties)["entity"]


def values(editor, entity):
    return find(editor.world, entity).properties


def test_a_new_entity_has_its_kinds_size_and_defaults(editor):
    bat = find(editor.world, place(editor, " BAT", drops="GEM", speed=2, loose=[1]))
    assert (bat.kind, bat.width, bat.height) == ("bat", 2, 1)
    assert bat.properties == {
        **{
            "hp": 10,
            "speed": 2.0,
            "awake": False,
            "says": "",
            "tint": "#ffffff",
            "script": "",
            "drops": "gem",
        },
        **{"nest": None, "mate": None, "badge": None, "bite": {"harm": 2}, "route": [], "loose": [1]},
    }
    assert isinstance(bat.properties["speed"], float)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"hp": 101}, "hp: 101 is more than its greatest, 100"),
        ({"hp": 1.5}, "hp: expected a whole number"),
        ({"hp": True}, "hp: expected a whole number, got true"),
        ({"speed": "fast"}, "speed: expected a number"),
        ({"awake": 0}, "awake: expected true or false"),
        ({"tint": "red"}, "tint: expected a colour"),
        ({"drops": "gen"}, "drops: 'gen' is not a value of Item; did you mean 'gem'"),
        ({"nest": [500, 1]}, r"nest: \(500, 1\) is outside"),
        ({"mate": 99}, "mate: there is no entity 99"),
        ({"mate": 1}, "mate: it must lead to a bat, and entity 1 is a crate"),
        ({"badge": {"sheet": 1, "row": 999}}, "badge: the sheet"),
        ({"bite": {"harm": "x"}}, r"bite\.harm: expected"),
        ({"bite": {"ham": 1}}, "bite: it has no field 'ham'"),
        ({"route": [[1, 2], 3]}, r"route\[1\]: expected a cell"),
    ],
)
def test_a_wrong_value_is_refused_with_its_fields_name(editor, wrong, cause):
    place(editor, "crate")
    bat, before = place(editor), state(editor.world)
    with pytest.raises(CenoteError, match=cause):
        place(editor, **wrong)
    with pytest.raises(CenoteError, match=cause):
        do(editor, "edit_entity", entity=bat, values=wrong)
    assert state(editor.world) == before


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        ({"type": "list"}, 'needs "of"'),
        ({"type": "enum"}, 'needs an "enum"'),
        ({"type": "enum", "enum": "iten"}, "unknown enum 'iten'"),
        ({"type": "text", "min": 1}, "only a number"),
        ({"type": "int", "min": 2, "max": 1}, "least is more"),
        ({"type": "int", "max": 1, "default": 2}, r"default of door\.f"),
        ({"type": "entity", "default": 1}, "cannot have a default"),
    ],
)
def test_a_field_that_makes_no_sense_is_refused(editor, field, cause):
    with pytest.raises(CenoteError, match=cause):
        do(editor, "set_kind", name="door", fields=[{"name": "f", **field}])


@pytest.mark.parametrize(
    ("old", "value", "new", "carried"),
    [
        ({"type": "int"}, 3, {"type": "float"}, 3.0),
        ({"type": "int", "default": 3}, 3, {"type": "text"}, "3"),
        ({"type": "int", "default": 3}, 3, {"type": "int", "default": 4}, 4),
        ({"type": "int", "default": 3}, 7, {"type": "int", "default": 4}, 7),
        ({"type": "int"}, 0, {"type": "int", "min": 5}, 5),
        ({"type": "text"}, " 12 ", {"type": "int"}, 12),
        ({"type": "text"}, "", {"type": "int"}, 0),
        ({"type": "text"}, "True", {"type": "bool"}, True),
        ({"type": "text"}, "Gem", {"type": "enum", "enum": "Item"}, "gem"),
        ({"type": "point"}, [3, 4], {"type": "list", "of": "point"}, [[3, 4]]),
        ({"type": "list", "of": "int"}, [5], {"type": "text"}, "5"),
        (
            {"type": "record", "fields": [{"name": "a", "type": "int"}]},
            {"a": 1},
            {"type": "list", "of": "record", "fields": [{"name": "b", "was": "a", "type": "bool"}]},
            [{"b": True}],
        ),
    ],
)
def test_a_changed_field_carries_its_values_over(editor, old, value, new, carried):
    do(editor, "set_kind", name="door", fields=[{"name": "f", **old}])
    door = place(editor, "door", f=value)
    do(editor, "set_kind", name="door", fields=[{"name": "g", "was": "f", **new}])
    assert repr(values(editor, door)) == repr({"g": carried})


@pytest.mark.parametrize(
    ("fields", "left"),
    [
        ([], {}),
        ([{"name": "f", "type": "int"}], {"f": 8}),
        ([{"name": "f", "type": "float", "max": 5}], {"f": 5}),
    ],
)
def test_a_change_that_loses_values_says_which_and_needs_consent(editor, fields, left):
    do(editor, "set_kind", name="door", fields=[{"name": "f", "type": "float"}])
    door, _, before = place(editor, "door", f=7.75), place(editor, "door"), state(editor.world)
    with pytest.raises(CenoteError, match=r"would lose f = 7\.75 in door #1"):
        do(editor, "set_kind", name="door", fields=fields)
    assert state(editor.world) == before
    assert "7.75" in do(editor, "set_kind", name="door", fields=fields, discard=True)["lost"]
    assert values(editor, door) == left
    do(editor, "undo")
    assert state(editor.world) == before


def test_two_fields_can_swap_names(editor):
    do(editor, "set_kind", name="door", fields=[{"name": name, "type": "int"} for name in "ab"])
    door = place(editor, "door", a=1, b=2)
    swapped = [{"name": "a", "was": "b", "type": "int"}, {"name": "b", "was": "a", "type": "int"}]
    do(editor, "set_kind", name="door", fields=swapped)
    assert values(editor, door) == {"a": 2, "b": 1}


def test_a_new_kind_takes_over_the_markers_of_its_name_and_a_rename_keeps_them(editor):
    lever = place(editor, "Lever", opens=40, note="x")
    made = do(editor, "set_kind", name="lever", fields=[{"name": "opens", "type": "entity"}])
    assert do(editor, "set_kind", kind="lever", name="switch") == made
    assert (find(editor.world, lever).kind, values(editor, lever)) == ("switch", {"opens": 40, "note": "x"})
    do(editor, "edit_entity", entity=lever, values={"note": "a broken link bars no other edit"})


def test_an_enums_values_follow_a_rename_and_are_not_dropped_unasked(editor):
    bat = place(editor, drops="gem")
    do(editor, "set_enum", name="Loot", enum="Item", values=["coin", {"name": "ruby", "was": "gem"}])
    assert values(editor, bat)["drops"] == "ruby"
    with pytest.raises(CenoteError, match='would lose drops = "ruby"'):
        do(editor, "set_enum", name="Loot", values=["coin"])
    with pytest.raises(CenoteError, match=r"bat\.drops uses"):
        do(editor, "remove_enum", enum="Loot")


def test_ids_are_not_reused_after_a_removal_an_undo_or_reopening(editor):
    seen = {do(editor, "set_kind", name="a")["kind"], -place(editor, "a")}
    do(editor, "remove_kind", kind="a", entities="delete")
    seen |= {do(editor, "set_kind", name="a")["kind"], -place(editor, "a")}
    do(editor, "undo")
    do(editor, "undo")
    editor.world.rollback()
    seen |= {do(editor, "set_kind", name="a")["kind"], -place(editor, "a")}
    assert len(seen) == 6


def test_a_kind_keeps_to_its_greatest_count(editor):
    do(editor, "set_kind", name="spawn", max_count=1)
    _, crate = place(editor, "spawn"), place(editor, "crate")
    with pytest.raises(CenoteError, match="at most 1 of the kind 'spawn'"):
        place(editor, "spawn")
    with pytest.raises(CenoteError, match="at most 1"):
        do(editor, "edit_entity", entity=crate, kind="spawn")


def test_a_kind_moves_as_its_behaviour_says(editor):
    do(editor, "set_kind", name="barrel", behaviour="body")
    do(editor, "set_kind", name="crate", behaviour="still")
    ids = [place(editor, kind) for kind in ("barrel", "crate", "bat")]
    do(editor, "step", count=20)
    assert [find(editor.world, each).y > 10 for each in ids] == [True, False, False]


def test_a_kinds_new_size_reaches_those_that_had_the_old_one_about_its_pivot(editor):
    usual, own = place(editor), do(editor, "place_entity", kind="bat", at=[10, 10], size=[5, 5])["entity"]
    do(editor, "set_kind", name="bat", size=[2, 3], pivot=[0.5, 1])
    assert [(e.y, e.height) for e in (find(editor.world, usual), find(editor.world, own))] == [
        (9, 3),
        (10, 5),
    ]


def test_a_paths_points_set_its_box_and_stretch_with_it(editor):
    do(editor, "set_kind", name="rail", shape="path")
    rail = do(editor, "place_entity", kind="rail", at=[10, 10], points=[[0, 0], [4, 0], [4, 2]], turn=90)[
        "entity"
    ]
    do(editor, "edit_entity", entity=rail, size=[8, 2])
    found = find(editor.world, rail)
    assert (found.x, found.y, found.points) == (9, 12, ((-4, -1), (4, -1), (4, 1)))


def test_a_locked_layer_keeps_its_entities_as_they_are(editor):
    do(editor, "add_entity_layer", name="Triggers")
    bat = do(editor, "place_entity", kind="bat", at=[5, 5], layer="triggers")["entity"]
    do(editor, "set_entity_layer", layer="Triggers", locked=True)
    for op, fields in [
        ("edit_entity", {"entity": bat, "layer": "entities"}),
        ("delete_entity", {"entity": bat}),
        ("place_entity", {"kind": "bat", "at": [1, 1], "layer": "Triggers"}),
    ]:
        with pytest.raises(CenoteError, match="'Triggers' is locked"):
            do(editor, op, **fields)
    do(editor, "set_entity_layer", layer="Triggers", locked=False)
    do(editor, "remove_entity_layer", layer="Triggers")
    assert find(editor.world, bat).layer == 0


def test_a_sprite_is_a_stored_image_or_cells_of_a_sheet(editor):
    Image.new("RGB", (5, 7), "red").save(png := io.BytesIO(), "PNG")
    added = do(editor, "add_image", name="bat.png", data=png.getvalue())
    assert (added["width"], added["height"]) == (5, 7)
    do(editor, "set_kind", name="bat", sprite={"image": added["image"]})
    do(editor, "set_kind", name="door", sprite={"sheet": 1, "column": 1, "rows": 2})
    with pytest.raises(CenoteError, match="there is no sheet 9"):
        do(editor, "set_kind", name="door", sprite={"sheet": 9})
    editor.world.close()
    with World(editor.world.store.path) as world:
        assert world.spec == editor.world.spec


def test_deleting_an_entity_clears_the_links_to_it(editor):
    target = place(editor, at=(150, 150))
    bat = place(editor, mate=target)
    assert do(editor, "find_entities", linking_to=target)["total"] == 1
    assert do(editor, "delete_entity", entity=target) == {"unlinked": [bat]}
    assert values(editor, bat)["mate"] is None
    do(editor, "undo")
    assert values(editor, bat)["mate"] == target


def test_a_search_reads_kinds_names_values_and_ids(editor):
    ids = [place(editor, says="Hello 洞窟"), place(editor, "crate", at=(150, 3)), place(editor)]
    for text, expected in [("洞窟 BAT", ids[:1]), ("#2", ids[1:2]), ("", ids), ("bat crate", [])]:
        assert [row["id"] for row in do(editor, "find_entities", text=text)["entities"]] == expected
    page = do(editor, "find_entities", offset=1, limit=1)
    assert (page["total"], page["entities"][0]["x"], page["counts"]) == (3, 150, {"bat": 2, "crate": 1})


def test_check_lists_the_same_problems_on_the_command_line(editor):
    place(editor, "spawn", at=(21, 21.5))
    path = editor.world.store.path
    do(editor, "rectangle", layer="blocks", value=1, box=[0, 23, 50, 1])
    assert cenote("check", path).returncode == 0
    do(editor, "rectangle", layer="blocks", value=1, box=[21, 22, 1, 1])
    place(editor, "lever", opens=77)
    fields = [{"name": "opens", "type": "entity"}, {"name": "sound", "type": "file", "required": True}]
    do(editor, "set_kind", name="lever", fields=fields)
    found = do(editor, "check")["problems"]
    assert [each["fault"] for each in found] == ["buried", "broken link", "missing value"]
    result = cenote("check", path)
    assert result.returncode == 1
    assert all(each["text"] in result.stdout for each in found)


def test_searches_and_checks_follow_edits_undo_steps_and_changes_of_kind(editor):
    def seen():
        return do(editor, "find_entities", text="bat")["entities"], do(editor, "check")["total"]

    place(editor)
    first = seen()
    do(editor, "edit_entity", entity=1, at=[150, 20])
    assert seen()[0][0]["x"] == 150
    do(editor, "undo")
    assert seen() == first
    fields = [field | {"required": field["name"] == "nest"} for field in FIELDS]
    do(editor, "set_kind", name="bat", behaviour="body", fields=fields)
    assert seen()[1] == 1
    do(editor, "step", count=20)
    assert seen()[0][0]["y"] > 10
    do(editor, "rewind")
    assert seen()[0] == first[0]
