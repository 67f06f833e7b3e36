"""Giving blocks shapes and properties on the page."""

from playwright.sync_api import expect

from tests.browser.test_tilesets import click, shown, spec


def open_editor(open_tab):
    tab = open_tab(view=(100, 100, 200))
    click(tab, tab.page, "Edit the block's shape and properties")
    return tab, tab.page.get_by_role("dialog", name="Shape and properties")


def drag(tab, dialog, handle, x, y):
    box = dialog.locator(".outline-editor").bounding_box()
    handle.hover()
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=3)
    tab.page.mouse.up()
    tab.settle()


def test_a_shape_and_properties_are_set_for_the_chosen_block_and_undone(open_tab):
    tab, dialog = open_editor(open_tab)
    stops = dialog.get_by_label("Stops liquid")
    click(tab, dialog, "Ladder")
    expect(stops).not_to_be_checked()
    expect(tab.page.locator("[data-choice='block 1'] .shape-picture")).to_be_visible()
    stops.check()
    click(tab, dialog, "Add a property")
    tab.page.keyboard.type("damage")
    tab.press("Tab", "3", "Tab")
    tab.settle()
    stone = spec(tab).block(1)
    assert (stone.shape, stone.stops_liquid, stone.properties) == ("ladder", True, {"damage": 3})

    click(tab, tab.page, "dirt")
    expect(dialog.get_by_label("Property name")).to_have_count(0)
    click(tab, dialog, "Gentle slope, bottom left, thick")
    assert spec(tab).block("dirt").shape == "gentle_bottom_left_thick"
    tab.press("Control+z")
    expect(dialog.get_by_role("button", name="Solid")).to_have_attribute("aria-pressed", "true")


def test_corners_are_dragged_added_and_removed(open_tab):
    tab, dialog = open_editor(open_tab)
    dialog.get_by_role("button", name="Corner 1").click(button="right")
    tab.settle()
    assert spec(tab).block(1).shape == "slope_bottom_right"
    drag(tab, dialog, dialog.get_by_role("button", name="Corner 1"), 1.3, 0.51)
    assert spec(tab).block(1).shape == "gentle_bottom_right_thin"
    drag(tab, dialog, dialog.locator(".outline-handles span").last, 0.25, 0.25)
    drawn = spec(tab).block(1).shape
    assert drawn == ((0.25, 0.25), (1, 0.5), (1, 1), (0, 1))
    drag(tab, dialog, dialog.get_by_role("button", name="Corner 3"), 0.5, 0)
    expect(tab.page.get_by_text("sides must not cross")).to_be_visible()
    assert spec(tab).block(1).shape == drawn


def test_the_collider_overlay_follows_a_change_of_shape(open_tab):
    tab = open_tab(view=(100, 100, 800))
    socket = tab.server.socket()
    socket.do("set_block", block=1, rules=[], sprites=[])
    socket.do("paint", value=1, points=[[100, 100]])
    tab.press("v")
    corners = (99.7, 99.7), (100.3, 100.3), (102, 100)
    upper, lower, background = shown(tab, *corners)
    assert upper == lower != background
    socket.do("set_block", block=1, shape="slope_bottom_right")
    assert shown(tab, *corners) == [background, lower, background]
