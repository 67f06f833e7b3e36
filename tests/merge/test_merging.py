import base64
import io
import random

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

import cenote as api
from cenote.edit.editor import Editor
from cenote.world.world import World
from tests.helpers import state

CRATE = {"op": "place_entity", "kind": "crate", "at": [10, 10]}
LEVER = {"op": "set_kind", "name": "lever", "fields": [{"name": "opens", "type": "entity"}]}


def dot(x, value=1, layer="blocks", y=0):
    return {"op": "paint", "layer": layer, "value": value, "points": [[x, y]]}


def tile(name, colour):
    Image.new("RGB", (8, 8), colour).save(png := io.BytesIO(), "PNG")
    files = {f"{name}.png": base64.b64encode(png.getvalue()).decode()}
    return {"op": "add_tileset", "files": files, "cell_size": 8, "layout": "plain"}


def names(world, layer="blocks", y=0):
    """What is in the first cells of a row."""
    known = {row["id"]: row["name"] for row in world.info()["liquids" if layer == "liquids" else "blocks"]}
    return [known[id_] if id_ else None for id_ in world.cells(layer)[y, :4].tolist()]


def conflicts(world):
    return [conflict["label"] for conflict in world.info()["conflicts"]]


def entities(world):
    return {entity["name"]: entity for entity in world.do("list_entities")["entities"]}


def additions(name, colour, x):
    """A sheet, block, liquid, reaction, spring, layer, kind, two linked entities and a stamp, all in use."""
    return [
        tile(name, colour),
        {"op": "add_liquid", "name": f"{name} juice"},
        {"op": "set_reaction", "liquid": f"{name} juice", "touching": 1, "gives_block": name},
        {"op": "add_spring", "at": [x, 50], "liquid": f"{name} juice"},
        {"op": "add_layer", "name": f"{name} layer"},
        *(dot(x, name), dot(x, name, f"{name} layer"), dot(x, f"{name} juice", "liquids", 1)),
        {**LEVER, "name": f"{name} lever"},
        {**CRATE, "name": f"{name} door"},
        {**CRATE, "kind": f"{name} lever", "name": name, "properties": {"opens": 1}},
        {"op": "save_stamp", "name": "stamp", "selection": [{"box": [0, 0, 4, 2]}]},
        {"op": "take_snapshot", "name": "kept"},
    ]


def test_what_both_sides_add_under_one_id_is_renumbered_and_all_follows(branches, tmp_path):
    with branches.of(additions("red", "#f00", 0), additions("blue", "#00f", 1)) as world:
        assert (conflicts(world), world.info()["damaged_parts"]) == ([], [])
        assert names(world) == ["red", "blue", None, None]
        assert names(world, "liquids", 1) == ["red juice", "blue juice", None, None]
        assert names(world, "blue layer") == [None, "blue", None, None]
        found = entities(world)
        assert [found[n]["properties"]["opens"] for n in ("red", "blue")] == [1, found["blue door"]["id"]]
        world.export(tmp_path / "out.png", layers=["blocks"])
        assert Image.open(tmp_path / "out.png").convert("RGB").getpixel((12, 4)) == (0, 0, 255)
        world.do("paste", stamp="stamp (theirs)", at=[0, 20])
        assert (names(world, y=20)[1], names(world, "blue layer", 20)[1]) == ("blue", "blue")
        assert names(world, "liquids", 21)[1] == "blue juice"
        world.do("restore_snapshot", name="kept (theirs)")
        assert names(world) == [None, "blue", None, None]
        world.do("undo")
    with World(max(tmp_path.glob("[0-9].cenote"))) as stored:
        spec = stored.spec
        assert (spec.block(spec.reactions[-1].gives_block).name, len(spec.springs)) == ("blue", 2)
        assert spec.liquid(spec.springs[1].liquid).name == spec.liquid(spec.reactions[-1].liquid).name


@pytest.mark.parametrize("way", ["the same way", "back"])
def test_branches_that_are_merged_again_remember_the_renumbering(branches, way):
    red = branches.edited(branches.start, *additions("red", "#f00", 0))
    blue = branches.edited(branches.start, *additions("blue", "#00f", 1))
    both = branches.edited(branches.merged(branches.start, red, blue), dot(2, "red"))
    later = branches.edited(
        blue, dot(3, "blue"), dot(3, "blue", "blue layer"), {"op": "edit_entity", "entity": 1, "at": [50, 50]}
    )
    sides = (both, later) if way == "the same way" else (later, both)
    with api.open_world(branches.merged(blue, *sides)) as world:
        assert (conflicts(world), names(world)) == ([], ["red", "blue", "red", "blue"])
        assert names(world, "blue layer") == [None, "blue", None, "blue"]
        found = entities(world)
        assert (len(found), found["blue door"]["x"] > 40, found["red door"]["x"] > 40) == (4, True, False)
        assert found["red"]["properties"]["opens"] == found["red door"]["id"]


def test_what_both_sides_add_alike_is_there_once(branches):
    same = [tile("red", "#f00"), {"op": "add_materials", "names": ["sand"]}, {"op": "add_layer", "name": "a"}]
    with branches.of([*same, CRATE, dot(0, "red", "a")], [*same, CRATE, dot(1, "red", "a")]) as world:
        facts = world.info()
        assert (conflicts(world), names(world, "a")[:2], facts["entities"]) == ([], ["red", "red"], 1)
        assert [block["name"] for block in facts["blocks"]].count("red") == 1


def test_entities_and_rows_merge_by_field(branches):
    edit = {"op": "edit_entity", "entity": 1}
    ours = [{**edit, "at": [80, 80]}, {"op": "set_liquid", "liquid": 3, "colour": "#000000"}]
    theirs = [{**edit, "name": "loot"}, {"op": "set_liquid", "liquid": 3, "name": "tar"}]
    with branches.of(ours, [*theirs, {"op": "set_world", "drain_depth": 9}], [CRATE]) as world:
        facts = world.info()
        assert (conflicts(world), entities(world)["loot"]["x"], facts["drain_depth"]) == ([], 80, 9)
        assert (facts["liquids"][2]["name"], facts["liquids"][2]["colour"]) == ("tar", "#000000")


def rename(name):
    return {"op": "edit_entity", "entity": 1, "name": name}


CLASHES = {
    "1 cell at (0, 0)": ([], [dot(0, 1)], [dot(0, 2)]),
    "1 cell at (1, 0)": ([], [dot(1, 1, "liquids")], [dot(1, 2)]),
    "2 cells from (63, 0) to (64, 0)": ([], [dot(63), dot(64)], [dot(63, 2), dot(64, 2)]),
    "crate 'a': both changed name": ([CRATE], [rename("a")], [rename("b")]),
    "crate 'b': removed in ours": ([CRATE], [{"op": "delete_entity", "entity": 1}], [rename("b")]),
    "the setting drain_depth": ([], *([{"op": "set_world", "drain_depth": depth}] for depth in (1, 2))),
    "'oil': both changed density": ([], *([{"op": "set_liquid", "liquid": 3, "density": d}] for d in (4, 5))),
    "the liquid 'oil': removed in theirs": (
        [],
        [dot(0, 3, "liquids")],
        [{"op": "remove_liquid", "liquid": 3}],
    ),
    "the layer 'walls': removed in ours": (
        [],
        [{"op": "remove_layer", "layer": "walls"}],
        [dot(0, 1, "walls")],
    ),
    "the sheet 'art': both changed": (
        [tile("art", "#fff")],
        *(
            [{"op": "replace_sheet", "sheet": "art", "files": tile("art", c)["files"]}]
            for c in ("#f00", "#00f")
        ),
    ),
}


@pytest.mark.parametrize("label", CLASHES)
def test_a_conflict_holds_both_versions_even_through_compacting(branches, label):
    base, *edits = CLASHES[label]
    start = branches.edited(branches.start, *base)
    ours, theirs = (branches.edited(start, *commands) for commands in edits)
    with World(merged := branches.merged(start, ours, theirs)) as world:
        Editor(world).history.compact()
    for side, path in (("ours", ours), ("theirs", theirs)):
        with api.open_world(merged) as world:
            (found,) = conflicts(world)
            assert label in found
            world.do("resolve", conflict=1, side=side)
            assert world.info()["damaged_parts"] == []
            with World(merged, writable=False) as resolved, World(path, writable=False) as wanted:
                assert replace(resolved.spec, lineage=wanted.spec.lineage) == wanted.spec
                assert state(resolved)[1:] == state(wanted)[1:]
            world.do("undo")


def test_rows_that_are_sound_apart_and_not_together_conflict(branches):
    ours, theirs = (
        [{"op": "set_reaction", "liquid": a, "touching": 6, "gives_liquid": b}] for a, b in ((3, 4), (4, 3))
    )
    with branches.of(ours, [*theirs, {"op": "add_liquid", "name": "tea"}]) as world:
        (label,) = conflicts(world)
        assert label.startswith("the reaction of sap with magma: theirs does not fit")
        assert world.info()["liquids"][-1]["name"] == "tea"


def test_an_id_that_was_given_again_is_not_taken_for_the_old_row(branches):
    ours = [
        {"op": "remove_liquid", "liquid": 6},
        {"op": "add_liquid", "name": "tea"},
        dot(0, "tea", "liquids"),
    ]
    with branches.of(ours, [dot(1, "magma", "liquids")], prefer="theirs") as world:
        assert names(world, "liquids")[:2] == ["tea", "magma"]


@pytest.mark.parametrize("swapped", [False, True])
def test_a_resize_moves_the_other_side_s_edits_and_crops_none(branches, swapped):
    grow = [{"op": "resize", "width": 130, "height": 110, "anchor": "bottom_right"}, dot(0, 3)]
    with branches.of(
        *[grow, [dot(1, 2), {**CRATE, "name": "a"}]][:: -1 if swapped else 1], [dot(0)]
    ) as world:
        assert (conflicts(world), world.cells()[10, 30:32].tolist(), world.cells()[0, 0]) == ([], [1, 2], 3)
        assert (entities(world)["a"]["x"], world.cells().shape) == (40, (110, 130))
    crop = [{"op": "resize", "width": 20, "height": 20}]
    with branches.of(*[crop, [dot(40, 2)]][:: -1 if swapped else 1]) as world:
        assert (world.cells().shape, world.cells()[0, 40]) == ((20, 41), 2)


def random_edits(dice, side):
    for number in range(dice.randint(1, 8)):
        box = [dice.randrange(50, 75), dice.randrange(50, 75), dice.randint(1, 9), dice.randint(1, 9)]
        own = f"{side} {number}"
        match dice.choice(["paint", "paint", "liquid", "block", "place", "rename"]):
            case "paint":
                layer = dice.choice(["blocks", "walls", "liquids"])
                yield {"op": "rectangle", "layer": layer, "value": dice.randrange(3), "box": box}
            case "liquid":
                yield {"op": "add_liquid", "name": own}
                yield {"op": "rectangle", "layer": "liquids", "value": own, "box": box}
            case "block":
                yield tile(own, (number, len(side), 0))
                yield {"op": "rectangle", "layer": dice.choice(["blocks", "walls"]), "value": own, "box": box}
            case "place":
                yield {**CRATE, "at": box[:2], "name": own}
            case "rename":
                yield {"op": "edit_entity", "entity": 1, "properties": {dice.choice("ab"): own}}


def by_name(path):
    """A world with no ids in it: each cell's names, and each entity's place and properties."""
    with api.open_world(path, read_only=True) as world:
        facts, found = world.info(), {}
        for layer in ("blocks", "walls", "liquids"):
            known = {row["id"]: row["name"] for row in facts["liquids" if layer == "liquids" else "blocks"]}
            for (y, x), id_ in np.ndenumerate(world.cells(layer, (50, 50, 35, 35))):
                found[layer, x, y] = known[id_] if id_ else None
        for name, entity in entities(world).items():
            found |= {
                (name, key): value for key, value in (entity["properties"] | {"x": entity["x"]}).items()
            }
        return found, bool(facts["conflicts"])


def expected_merge(base, preferred, other):
    keys = {*base, *preferred, *other}
    merged = {
        key: other.get(key) if preferred.get(key) == base.get(key) else preferred.get(key) for key in keys
    }
    clashes = {key for key in keys if other.get(key) not in (base.get(key), merged[key])}
    for x, y in np.ndindex(35, 35):
        pair = ("blocks", x, y), ("liquids", x, y)
        if all(map(merged.get, pair)) or clashes.intersection(pair):
            merged |= {key: preferred[key] for key in pair}
            clashes.update(pair)
    return {key: value for key, value in merged.items() if value is not None}, bool(clashes)


@pytest.mark.parametrize("seed", range(12))
def test_random_pairs_of_edit_lists(branches, seed):
    dice = random.Random(seed)
    base = branches.edited(branches.start, {**CRATE, "name": "first"}, *random_edits(dice, "base 1"))
    sides = {side: branches.edited(base, *random_edits(dice, side)) for side in ("ours", "theirs")}
    was, ours, theirs = (by_name(path)[0] for path in (base, *sides.values()))
    for prefer, pair in ((None, (ours, theirs)), ("ours", (ours, theirs)), ("theirs", (theirs, ours))):
        found, has_conflicts = by_name(merged := branches.merged(base, *sides.values(), prefer))
        wanted, clashes = expected_merge(was, *pair)
        assert {key: value for key, value in found.items() if value is not None} == wanted
        assert has_conflicts == (clashes and not prefer)
    with api.open_world(merged) as world:
        world.do("undo")
    assert by_name(merged)[0] == ours
