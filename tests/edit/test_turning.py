"""Plain tiles flip and turn with their cells."""

import numpy as np
import pytest

from cenote.errors import CenoteError
from cenote.world.grid import Rect
from tests.helpers import cells, do, state
from tests.tiles.art import add, drawn, noise, png, sent

SHEET, HOUSE = noise(3, 3, 8), Rect(4, 4, 3, 3)
SELECTION = [{"box": list(HOUSE)}]


@pytest.fixture
def editor(make_editor):
    editor = make_editor(20, 20)
    rows = np.reshape(add(editor, SHEET, cell_size=8), (3, 3)).tolist()
    do(editor, "rectangle", box=list(HOUSE), value=rows, origin=[4, 4])
    return editor


def test_any_series_of_flips_and_turns_does_the_same_to_the_picture(editor):
    random, expected, before = np.random.default_rng(0), SHEET, state(editor.world)
    for _ in range(25):
        flip_x, flip_y, turns = bool(random.integers(2)), bool(random.integers(2)), int(random.integers(1, 4))
        do(editor, "move", selection=SELECTION, flip_x=flip_x, flip_y=flip_y, turns=turns)
        expected = np.rot90(expected[:: -1 if flip_y else 1, :: -1 if flip_x else 1], -turns)
        assert np.array_equal(drawn(editor.world, HOUSE), expected)
    assert len(editor.world.spec.blocks) <= len(before[0].blocks) + 9 * 7
    while state(editor.world) != before:
        do(editor, "undo")


def test_a_stamp_its_preview_and_the_brush_turn_their_tiles(editor):
    do(editor, "save_stamp", name="house", selection=SELECTION)
    before = editor.world.spec
    preview = do(editor, "preview_clip", stamp="house", turns=1)["png"]
    assert (preview, editor.world.spec) == (png(np.rot90(SHEET, -1).copy(), compress_level=3), before)
    do(editor, "paste", stamp="house", at=[10, 10], turns=1)
    assert np.array_equal(drawn(editor.world, Rect(10, 10, 3, 3)), np.rot90(SHEET, -1))
    do(editor, "rectangle", box=[0, 0, 1, 2], value=[["art 0", "art 1"]], flip=6)
    assert np.array_equal(drawn(editor.world, Rect(0, 0, 1, 2)), np.rot90(SHEET[:8, :16]))


def test_rule_tiles_and_tiles_that_would_look_the_same_keep_their_block(editor):
    [flat] = add(editor, np.full((8, 8, 4), 200, np.uint8), "flat.png")
    do(editor, "rectangle", box=[0, 0, 2, 1], value=[["stone", flat]])
    do(editor, "flip", selection=[{"box": [0, 0, 2, 1]}])
    assert cells(editor.world)[0, :2].tolist() == [flat, 1]


def test_a_flipped_tile_follows_its_base(editor):
    do(editor, "flip", selection=SELECTION)
    do(editor, "set_block", block="art 0", name="roof", shape="slope_bottom_right", properties={"slip": 2})
    do(editor, "set_block", block="stone", connects=["roof"])
    spec = editor.world.spec
    copy = spec.block(int(cells(editor.world)[4, 6]))
    assert (copy.name, copy.shape, copy.properties) == ("roof flipped x", "slope_bottom_left", {"slip": 2})
    assert copy.id in spec.block("stone").connects
    with pytest.raises(CenoteError, match="follows roof"):
        do(editor, "set_block", block=copy.id, name="other")
    with pytest.raises(CenoteError, match="roof flipped x is still painted"):
        do(editor, "remove_block", block="roof")
    new = noise(3, 3, 8, seed=1)
    do(editor, "replace_sheet", sheet="art", files=sent({"new.png": png(new)}))
    assert np.array_equal(drawn(editor.world, HOUSE), new[:, ::-1])


def test_another_world_with_the_same_art_takes_flipped_tiles(editor, make_editor):
    do(editor, "rotate", selection=SELECTION, turns=-1)
    clip, other = do(editor, "copy", selection=SELECTION)["clip"], make_editor()
    add(other, SHEET, cell_size=8)
    assert do(other, "paste", clip=clip, at=[4, 4]) == {}
    assert np.array_equal(drawn(other.world, HOUSE), np.rot90(SHEET))


def test_a_flipped_tile_reacts_as_its_base_does(editor):
    do(editor, "set_reaction", block="art 0", touching="magma", gives_block="obsidian")
    do(editor, "flip", selection=SELECTION)
    do(editor, "rectangle", box=[0, 0, 20, 4], value="stone")
    do(editor, "paint", value=0, points=[[6, 3]])
    do(editor, "paint", layer="liquids", value="magma", points=[[6, 3]])
    do(editor, "step", count=1)
    assert editor.world.spec.block(int(cells(editor.world)[4, 6])).name == "obsidian"
