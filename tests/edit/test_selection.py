import base64
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from cenote.errors import CenoteError
from cenote.world.grid import Rect
from tests.helpers import cells, do, grid, state

PIECE = Rect(62, 63, 3, 2)  # Across a corner of four chunks.
AROUND = [{"box": list(PIECE)}]
LAYERS = {"blocks": grid("12. 3.."), "walls": grid("4.. 455"), "liquids": grid("... .12")}


@pytest.fixture
def editor(make_editor):
    editor = make_editor()
    for layer, values in LAYERS.items():
        editor.world.write(editor.world.spec.plane(layer), PIECE, values)
    return editor


def holds_only(editor, x, y, change=lambda values: values):
    for layer, values in LAYERS.items():
        expected, values = np.zeros((200, 200)), change(values)
        expected[y : y + values.shape[0], x : x + values.shape[1]] = values
        assert np.array_equal(cells(editor.world, layer), expected), layer


boxes = st.tuples(st.integers(-20, 150), st.integers(-20, 150), st.integers(1, 140), st.integers(1, 140))


@given(parts=st.lists(st.tuples(boxes, st.booleans()), max_size=8))
def test_boxes_add_and_subtract_in_order(editor, parts):
    expected, answered = np.zeros((2, 200, 200), int)
    for (x, y, width, height), subtract in parts:
        expected[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = not subtract
    answer = do(editor, "select", selection=[{"box": box, "subtract": subtract} for box, subtract in parts])
    for x, y, width, height in answer["boxes"]:
        answered[y : y + height, x : x + width] += 1
    assert np.array_equal(answered, expected)
    assert answer["count"] == expected.sum()


def test_wand_and_holding(editor):
    assert do(editor, "select", selection=[{"wand": [62, 63], "layer": "walls"}])["boxes"] == [
        [62, 63, 1, 1],
        [62, 64, 1, 1],
    ]
    assert do(editor, "select", selection=[*AROUND, {"wand": [0, 0], "subtract": True}])["count"] == 3
    assert do(editor, "select", selection=[{"holding": 0, "layer": "liquids"}], within=AROUND)["count"] == 1


@pytest.mark.parametrize(
    ("op", "fields", "at", "change"),
    [
        ("move", {"by": [1, 0]}, (63, 63), np.asarray),
        (
            "move",
            {"by": [100, -60], "flip_x": True, "turns": 1},
            (162, 3),
            lambda a: np.rot90(a[:, ::-1], -1),
        ),
        ("flip", {"axis": "x"}, (62, 63), np.fliplr),
        ("flip", {"axis": "y"}, (62, 63), np.flipud),
        ("rotate", {}, (62, 63), lambda a: np.rot90(a, -1)),
        ("rotate", {"turns": -1}, (62, 63), np.rot90),
        ("delete", {}, (0, 0), np.zeros_like),
    ],
)
def test_all_layers_and_liquids_go_together_in_one_undo_step(editor, op, fields, at, change):
    do(editor, op, selection=AROUND, **fields)
    holds_only(editor, *at, change)
    do(editor, "undo")
    holds_only(editor, 62, 63)


@pytest.mark.parametrize("transparent", [False, True])
def test_moving_again_gives_back_what_was_covered_and_what_left_the_world(editor, transparent):
    do(editor, "rectangle", value=7, layer="walls", box=[0, 0, 9, 9])
    do(editor, "rectangle", value=3, layer="liquids", box=[0, 0, 9, 9])
    first, x, y = state(editor.world), 62, 63
    for by in [(-60, -60), (1, 0), (-4, 0), (63, 60)]:
        selection = [{"box": [x, y, 3, 2]}]
        do(editor, "move", selection=selection, by=by, again=True, transparent=transparent)
        x, y = x + by[0], y + by[1]
    assert state(editor.world) == first


def test_moving_again_takes_along_what_was_painted_since(editor):
    do(editor, "move", selection=AROUND, by=[10, 0])
    do(editor, "paint", value=9, points=[[74, 63]])
    do(editor, "move", selection=[{"box": [72, 63, 3, 2]}], by=[-10, 0], again=True)
    assert cells(editor.world)[PIECE.within(editor.world.spec.bounds)].tolist() == grid("129 3..").tolist()


@pytest.mark.parametrize("between", ["paint", "rename"])
def test_a_piece_that_was_painted_in_or_whose_layer_was_renamed_leaves_no_hole(editor, between):
    do(editor, "rectangle", value=7, box=[0, 0, 9, 9])
    ground = cells(editor.world)[:9, :9]
    do(editor, "move", selection=AROUND, by=[-60, -60])
    if between == "paint":
        do(editor, "paint", value=9, points=[[4, 3]])
    else:
        do(editor, "set_layer", layer="walls", name="back")
    do(editor, "move", selection=[{"box": [2, 3, 3, 2]}], by=[20, 0], again=True)
    assert np.array_equal(cells(editor.world)[:9, :9], ground)
    assert cells(editor.world)[3:5, 22:25].tolist() == [[1, 2, 9 * (between == "paint")], [3, 0, 0]]


def test_moving_again_leaves_the_layers_that_the_piece_did_not_bring(editor):
    do(editor, "rectangle", value=7, layer="walls", box=[0, 0, 3, 2])
    walls = cells(editor.world, "walls")
    do(editor, "copy", selection=AROUND, layers=["blocks", "liquids"])
    do(editor, "paste", at=[0, 0])
    do(editor, "move", selection=[{"box": [0, 0, 3, 2]}], by=[20, 0], again=True)
    assert np.array_equal(cells(editor.world, "walls"), walls)


def test_what_lay_under_an_undone_piece_moves_like_any_cells(editor):
    do(editor, "rectangle", value=7, box=[0, 0, 3, 2])
    do(editor, "move", selection=AROUND, by=[-62, -63])
    do(editor, "undo")
    do(editor, "move", selection=[{"box": [0, 0, 3, 2]}], by=[3, 0], again=True)
    assert cells(editor.world)[0, :6].tolist() == [0, 0, 0, 7, 7, 7]


ON_LAYERS = [
    ("paste", {"at": [0, 0]}),
    ("move", {"selection": AROUND, "by": [9, 9]}),
    *((op, {"selection": AROUND}) for op in ("flip", "rotate", "cut", "delete", "preview_clip")),
    ("preview_clip", {}),
]


@pytest.mark.parametrize(("op", "fields"), ON_LAYERS)
@pytest.mark.parametrize(("switch", "cause"), [({"locked": True}, "locked"), ({"visible": False}, "hidden")])
def test_a_layer_that_is_left_out_is_named(editor, op, fields, switch, cause):
    do(editor, "add_layer", name="empty")
    do(editor, "copy", selection=AROUND)
    for layer in ("walls", "empty"):
        do(editor, "set_layer", layer=layer, **switch)
    walls = cells(editor.world, "walls")
    assert do(editor, op, skip_hidden=cause == "hidden", **fields)["skipped"] == {"walls": cause}
    assert np.array_equal(cells(editor.world, "walls"), walls)


def test_a_script_changes_hidden_layers_unless_it_asks_not_to(editor):
    do(editor, "set_layer", layer="walls", visible=False)
    assert do(editor, "move", selection=AROUND, by=[1, 1]) == {}
    holds_only(editor, 63, 64)


def test_a_piece_that_lies_wholly_on_layers_that_are_left_out_is_refused(editor):
    corner = [{"box": [62, 63, 1, 1]}]
    do(editor, "copy", selection=corner)
    do(editor, "set_layer", layer="walls", visible=False)
    do(editor, "set_layer", layer="blocks", locked=True)
    for op, fields in (("paste", {"at": [63, 64]}), ("move", {"selection": corner, "by": [1, 1]})):
        with pytest.raises(CenoteError, match="'walls' is hidden, and the layer 'blocks' is locked"):
            do(editor, op, skip_hidden=True, **fields)
    holds_only(editor, 62, 63)


def test_cut_and_paste(editor):
    do(editor, "cut", selection=AROUND)
    assert do(editor, "paste", at=[127, 0]) == {}
    holds_only(editor, 127, 0)


def test_paste_carries_empty_cells_unless_transparent_and_never_unselected_ones(editor):
    do(editor, "copy", selection=[*AROUND, {"box": [63, 63, 1, 1], "subtract": True}])
    do(editor, "rectangle", value=7, box=[0, 0, 6, 2])
    do(editor, "paste", at=[0, 0])
    do(editor, "paste", at=[3, 0], transparent=True)
    assert cells(editor.world)[:2, :6].tolist() == grid("17.177 3..377").tolist()
    assert cells(editor.world, "liquids")[:2, :6].tolist() == grid("...... .12...").tolist()


def test_locked_layers_are_left_alone_and_refuse_when_named(editor):
    do(editor, "set_layer", layer="walls", locked=True)
    do(editor, "delete", selection=AROUND)
    assert cells(editor.world, "walls").any() and not cells(editor.world).any()
    with pytest.raises(CenoteError, match="locked"):
        do(editor, "delete", selection=AROUND, layers=["walls"])


def test_another_world_matches_by_name_and_reports_what_it_lacks(editor, make_editor):
    clip = base64.b64encode(do(editor, "copy", selection=AROUND)["clip"]).decode()
    other = make_editor(3, 2)
    first, second, third = (editor.world.spec.block(number).name for number in (1, 2, 3))
    names = {1: second.upper(), 2: first, 3: "cheese"}
    blocks = tuple(replace(block, name=names.get(block.id, block.name)) for block in other.world.spec.blocks)
    other.world.set_spec(replace(other.world.spec, blocks=blocks))
    do(other, "remove_layer", layer="walls")
    assert do(other, "paste", at=[0, 0], clip=clip) == {"missing": [f"block {third}", "layer walls"]}
    assert cells(other.world).tolist() == grid("21. ...").tolist()
    assert cells(other.world, "liquids").tolist() == LAYERS["liquids"].tolist()


def test_stamps(editor):
    do(editor, "save_stamp", name="洞窟", selection=AROUND)
    with pytest.raises(CenoteError, match="already a stamp"):
        do(editor, "save_stamp", name=" 洞窟", selection=AROUND)
    do(editor, "rename_stamp", stamp="洞窟", name="Hut")
    do(editor, "delete", selection=AROUND)
    do(editor, "paste", stamp="hut", at=[5, 6], flip_y=True)
    holds_only(editor, 5, 6, np.flipud)
    preview = do(editor, "preview_clip", stamp="hut", turns=1)
    assert (preview["boxes"], Image.open(io.BytesIO(preview["png"])).size) == ([[0, 0, 2, 3]], (16, 24))
    do(editor, "remove_stamp", stamp="hut")
    assert editor.world.spec.stamps == ()


@pytest.mark.parametrize(
    ("op", "fields", "cause"),
    [
        ("paste", {"at": [0, 0]}, "nothing has been copied"),
        ("paste", {"at": [0, 0], "clip": "AAAA"}, "not a Cenote clip"),
        ("paste", {"at": [0, 0], "stamp": "hut"}, "unknown stamp"),
        ("move", {"selection": [{"box": [-9, -9, 2, 2]}]}, "selection is empty"),
    ],
)
def test_refusals(editor, op, fields, cause):
    before = state(editor.world)
    with pytest.raises(CenoteError, match=cause):
        do(editor, op, **fields)
    assert state(editor.world) == before


def test_a_selection_too_wide_to_copy_is_refused(make_editor):
    corners = [{"box": [0, 0, 1, 1]}, {"box": [30000, 30000, 1, 1]}]
    with pytest.raises(CenoteError, match="at most 16,777,216"):
        do(make_editor(32768, 32768), "copy", selection=corners)


@pytest.mark.parametrize("layer", ["blocks", "liquids"])
def test_the_wand_crosses_empty_chunks_and_stops_at_a_wall_and_the_edge(make_editor, layer):
    editor = make_editor(1000, 700)
    do(editor, "rectangle", box=[0, 300, 1000, 1], value=1)
    found = do(editor, "select", selection=[{"wand": [500, 500], "layer": layer}])
    assert found["count"] == 399_000
    assert found["boxes"][:2] == [[0, 301, 1000, 19], [0, 320, 1000, 64]]
