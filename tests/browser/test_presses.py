"""A press does what was meant, once."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import not_in_firefox
from tests.edit.on_page import edits

VIEW = (100, 100, 100)


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def double_click(tab, control):
    """With time between its halves for the page to answer the first, as a hand leaves."""
    box = control.bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    for count in (1, 2):
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        tab.settle()


@not_in_firefox("sends every click as a first one")
def test_a_double_click_acts_once_unless_the_button_is_one_to_repeat(server, open_tab):
    server.socket().do("take_snapshot", name="empty")
    tab = open_tab(view=VIEW)
    tab.drag((100, 100))
    tab.page.get_by_role("tab", name="History").click()
    double_click(tab, button(tab, "Restore empty"))
    assert len(edits(tab)) == 2
    tab.app("void app.actions.run('tilesets.rules')")
    tab.settle()
    blocks = tab.app("app.spec.value.blocks.length")
    double_click(tab, button(tab, "Remove the block"))
    assert tab.app("app.spec.value.blocks.length") == blocks - 1
    double_click(tab, button(tab, "Undo"))
    assert len(edits(tab)) == 1


@not_in_firefox("sends every click as a first one")
def test_a_bin_leaves_the_row_that_takes_its_place(open_tab):
    tab = open_tab()
    button(tab, "Liquids and reactions").click()
    liquids = tab.app("app.spec.value.liquids.length")
    double_click(tab, tab.page.get_by_role("row", name="oil", exact=True).get_by_label("Remove"))
    assert tab.app("app.spec.value.liquids.length") == liquids - 1


def test_a_double_click_adds_one_reaction(open_tab):
    tab = open_tab()
    button(tab, "Liquids and reactions").click()
    menus = tab.page.get_by_role("row", name="New reaction", exact=True).locator("select").all()
    for menu, label in zip(menus, ("magma", "groundwater", "obsidian (block)"), strict=True):
        menu.select_option(label=label)
    double_click(tab, tab.page.get_by_label("Add the reaction"))
    assert len(edits(tab)) == 1
    expect(tab.page.locator(".toast, .error:visible")).to_have_count(0)


def test_the_second_half_of_a_double_click_does_not_paint_through_what_has_closed(open_tab):
    tab = open_tab(view=VIEW)
    tab.app("void app.actions.run('world.settings')")
    tab.page.get_by_label("Sky rows").fill("7")
    button(tab, "Apply").dblclick()
    button(tab, "View").first.click()
    tab.page.get_by_role("menuitem", name="Zoom to 100%").dblclick()
    tab.settle()
    assert edits(tab) == ["World settings"]


def test_export_opens_one_dialog_however_it_is_asked_twice(open_tab):
    tab = open_tab()
    button(tab, "Export").dblclick()
    expect(tab.page.get_by_role("dialog")).to_be_visible()
    tab.press("Escape")
    tab.app("Promise.all([1, 2].map(() => app.actions.run('world.export')))")
    assert tab.page.locator("dialog").count() == 1


@pytest.mark.parametrize("tool", ["b", "f"])
def test_the_click_that_closes_a_menu_or_a_list_does_nothing_else(open_tab, tool):
    tab = open_tab(view=VIEW)
    tab.press(tool)
    button(tab, "Edit").click()
    tab.drag((130, 120))
    expect(tab.page.get_by_role("menu")).to_be_hidden()
    tab.page.locator(".layer-name", has_text="walls").click(button="right")
    expect(tab.page.get_by_role("menu")).to_be_visible()
    tab.drag((100, 100))
    assert edits(tab) == []
    tab.drag((100, 100))
    assert len(edits(tab)) == 1


@pytest.mark.parametrize("by_keys", [False, True])
def test_space_and_drag_pans_after_a_dialog_has_closed(open_tab, by_keys):
    tab = open_tab(view=VIEW)
    opener = button(tab, "Add a layer")
    opener.press("Enter") if by_keys else opener.click()
    tab.press("Escape")
    tab.page.keyboard.down("Space")
    tab.drag((100, 100), (90, 100))
    tab.press("Space")
    assert (edits(tab), tab.app("app.view.x")) == ([], 110)
    assert tab.page.locator("dialog").count() == 0
