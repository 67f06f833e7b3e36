"""Selecting, moving, the clipboard and stamps, with a real pointer."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.edit.on_page import colour_at, edits, holding_key, holds
from tests.helpers import grid
from tests.server import add_world

PIECE = {"blocks": "12. 3..", "walls": "4.. 455", "liquids": "... .12"}


@pytest.fixture
def tab(open_tab, server):
    """A piece lies at (62, 63), across a corner of four chunks, and is selected."""
    socket = server.socket()
    for layer, text in PIECE.items():
        for (y, x), value in np.ndenumerate(grid(text)):
            socket.do("paint", layer=layer, value=int(value), points=[[62 + x, 63 + y]], stroke="piece")
    socket.close()
    tab = open_tab(view=(64, 64, 200))
    tab.press("r")
    tab.drag((64, 64), (62, 63))
    return tab


def holds_piece(tab, x, y, change=np.asarray):
    for layer, text in PIECE.items():
        holds(tab, x, y, " ".join("".join(map(str, row)) for row in change(grid(text))), layer)


def bounds(tab):
    return tab.app("app.selection.value")


def clockwise(cells):
    return np.rot90(cells, -1)


def test_boxes_and_the_wand_add_and_subtract_and_limit_painting(tab):
    assert bounds(tab) == [62, 63, 3, 2]
    holding_key(tab, "Shift", (66, 63), (67, 64))
    holding_key(tab, "Control", (64, 64), (66, 64))
    tab.press("w")
    holding_key(tab, "Alt", (63, 63))
    tab.app("app.block.set(7)")
    tab.press("u")
    tab.drag((55, 55), (70, 70))
    holds(tab, 62, 63, "727.77 77...7")
    tab.press("Escape", "w")
    assert bounds(tab) is None
    tab.drag((66, 63))
    holding_key(tab, "Shift", (63, 63))
    assert bounds(tab) == [63, 63, 5, 2]
    tab.press("Delete")
    holds(tab, 62, 63, "7.7 77.")
    tab.press("Control+i", "Delete")
    holds(tab, 0, 0, ".", "walls")
    tab.press("Control+a")
    assert bounds(tab) == [0, 0, 200, 200]


def test_dragging_moves_everything_and_undo_takes_the_selection_back(tab):
    empty = colour_at(tab, 70, 60)
    tab.hover(62, 63)
    tab.page.mouse.down()
    tab.hover(70, 60)
    assert colour_at(tab, 70, 60) != empty
    holds_piece(tab, 62, 63)
    tab.press("z")
    tab.page.mouse.up()
    tab.settle()
    holds_piece(tab, 70, 60, clockwise)
    assert bounds(tab) == [70, 60, 2, 3]
    tab.press("Control+z")
    holds_piece(tab, 62, 63)
    assert bounds(tab) == [62, 63, 3, 2]
    tab.press("Control+y")
    assert bounds(tab) == [70, 60, 2, 3]


def test_keys_flip_turn_and_nudge_without_harming_what_is_passed_over(tab):
    tab.press("x")
    holds_piece(tab, 62, 63, np.fliplr)
    tab.press("x", "y")
    holds_piece(tab, 62, 63, np.flipud)
    tab.press("y", "z")
    holds_piece(tab, 62, 63, clockwise)
    tab.press("Shift+Z", "Shift+ArrowDown", "ArrowUp")
    holds_piece(tab, 62, 70)
    tab.app("app.do('paint', {value: 7, points: [[65, 70], [65, 71]]})")
    for key in ["ArrowRight", "ArrowRight", "Control+z", "ArrowRight", "ArrowRight", "ArrowRight"]:
        tab.press(key)
    holds(tab, 65, 70, "712 73.")


def test_an_uneven_selection_turns_with_its_cells(tab):
    holding_key(tab, "Shift", (62, 65), (62, 68))
    holding_key(tab, "Control", (64, 63))
    tab.press("u")
    tab.drag((55, 55), (70, 70))
    shape = tab.stored().sum()
    for key in ["z", "x", "z", "y", "Shift+Z"]:
        tab.press(key)
    assert tab.stored().sum() == shape == 9
    tab.press("Delete")
    assert not tab.stored().any()


def test_one_layer_alone_is_moved_and_pasted_on_another(tab):
    tab.page.get_by_label("All layers").uncheck()
    tab.drag((62, 63), (52, 63))
    holds(tab, 52, 63, PIECE["blocks"])
    holds(tab, 62, 63, PIECE["walls"], "walls")
    tab.press("Control+c", "Control+v")
    tab.page.get_by_label("Layer to paint on").select_option("walls")
    tab.drag((63, 63))
    holds(tab, 62, 63, PIECE["blocks"], "walls")


def test_cut_and_a_floating_paste(tab):
    tab.press("Control+v")
    expect(tab.page.locator(".toast")).to_have_text("Nothing has been copied")
    tab.press("Control+x")
    holds_piece(tab, 0, 0, np.zeros_like)
    empty = colour_at(tab, 49, 60)
    tab.hover(50, 60)
    tab.press("Control+v")
    assert colour_at(tab, 49, 60) != empty
    tab.press("Escape")
    assert colour_at(tab, 49, 60) == empty and edits(tab)[-1] == "Cut"
    tab.press("Control+v", "z", "x", "y", "x")
    tab.drag((50, 60))
    holds_piece(tab, 50, 59, lambda cells: np.flipud(clockwise(cells)))
    assert bounds(tab) == [50, 59, 2, 3]


def test_a_copy_reaches_another_world_in_another_tab(tab, open_tab, server):
    tab.press("Control+c")
    add_world(server.folder, "other")
    other = open_tab("other", view=(64, 64, 200), context=tab.context)
    other.hover(70, 70)
    other.press("Control+v", "Enter")
    holds_piece(other, 69, 70)


def test_stamps_are_saved_painted_with_renamed_and_deleted(tab):
    page = tab.page
    page.get_by_label("Save the selection as a stamp").click()
    page.keyboard.type("<b>洞窟")
    tab.press("Enter")
    expect(page.locator(".stamp canvas")).to_have_attribute("width", "24")
    tab.press("Delete")
    page.get_by_role("button", name="<b>洞窟", exact=True).click()
    tab.settle()
    tab.drag((51, 60), (60, 60))
    holds(tab, 50, 60, f"{'12.' * 4} {'3..' * 4}")
    holds(tab, 50, 61, ".12" * 4, "liquids")
    assert edits(tab)[-2:] == ["Delete", "Stamp <b>洞窟"]
    page.get_by_label("More for <b>洞窟").click()
    page.get_by_role("menuitem", name="Rename").click()
    page.keyboard.type("hut")
    tab.press("Enter")
    page.get_by_label("More for hut").click()
    page.get_by_role("menuitem", name="Delete").click()
    tab.settle()
    with tab.server.read() as world:
        assert world.spec.stamps == ()
