"""The layers panel and the world's settings."""

from playwright.sync_api import expect

from tests.edit.on_page import colour_at, edits, holds


def spec(tab):
    tab.settle()
    with tab.server.read() as world:
        return world.spec


def names(tab):
    return [layer.name for layer in spec(tab).layers]


def test_layers_are_added_renamed_reordered_and_removed(open_tab):
    tab = open_tab(view=(64, 64, 100))
    page, panel = tab.page, tab.page.get_by_role("region", name="Layers")
    panel.get_by_label("Add a layer").click()
    page.keyboard.type("Walls")
    tab.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("already a layer")
    page.get_by_label("Name", exact=True).fill("vines")
    tab.press("Enter")
    panel.get_by_text("vines").dblclick()
    if tab.context.browser.browser_type.name == "firefox":  # Its driver makes two single clicks of that.
        panel.get_by_text("vines").dispatch_event("dblclick")
    page.keyboard.type("ツタ")
    tab.press("Enter")
    tab.drag((60, 60))
    holds(tab, 60, 60, "1", "ツタ")
    assert names(tab) == ["walls", "blocks", "ツタ"]
    panel.get_by_text("ツタ").drag_to(panel.get_by_text("walls"))
    assert names(tab) == ["ツタ", "walls", "blocks"]
    panel.get_by_label("More for ツタ").click()
    page.get_by_role("menuitem", name="Move forward").click()
    assert names(tab) == ["walls", "ツタ", "blocks"]
    expect(panel.locator(".layer-name")).to_have_text(["blocks", "liquids", "ツタ", "walls"])
    panel.get_by_label("More for ツタ").click()
    page.get_by_role("menuitem", name="Remove").click()
    assert names(tab) == ["walls", "blocks"]
    panel.get_by_text("liquids").click()
    tab.drag((61, 61))
    holds(tab, 61, 61, "1", "liquids")


def test_layers_are_hidden_locked_and_faded(open_tab):
    tab = open_tab(view=(64, 64, 100))
    page, empty = tab.page, colour_at(tab, 60, 60)
    tab.drag((60, 60))
    page.get_by_label("Hide blocks").click()
    assert colour_at(tab, 60, 60) == empty
    page.get_by_label("Show blocks").click()
    solid = colour_at(tab, 60, 60)
    page.get_by_label("Lock blocks").click()
    tab.settle()
    tab.drag((62, 62))
    expect(page.locator(".toast")).to_contain_text("is locked")
    holds(tab, 60, 60, "1")
    box = page.get_by_label("Opacity of blocks").bounding_box()
    page.mouse.move(box["x"] + box["width"] - 4, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"], steps=6)
    page.mouse.up()
    assert 0.45 < spec(tab).layers[1].opacity < 0.55
    assert empty != colour_at(tab, 60, 60) != solid
    assert edits(tab)[1:] == ["Hide blocks", "Show blocks", "Lock blocks", "Fade blocks"]


def test_world_settings_are_one_undo_step(open_tab):
    tab = open_tab(view=(64, 64, 100))
    tab.drag((60, 60))
    first = spec(tab)
    tab.page.get_by_role("button", name="World", exact=True).click()
    tab.page.get_by_role("menuitem", name="World settings").click()
    dialog = tab.page.get_by_role("dialog")
    for label, text in {"Width": "150", "Height": "210", "Drain depth": "0", "Cell size": "16"}.items():
        dialog.get_by_label(label).fill(text)
    dialog.get_by_label("Background").fill("#203040")
    dialog.get_by_label("Keep the bottom right").click()
    expect(dialog).to_contain_text("Crops 50 columns at the left. Adds 10 rows at the top.")
    dialog.get_by_role("button", name="Level").click()
    dialog.get_by_role("button", name="Apply").click()
    expect(dialog).to_be_hidden()
    now = spec(tab)
    assert (now.width, now.height, now.drain_depth, now.cell_size) == (150, 210, 0, 16)
    assert (now.model, now.background, tab.stored()[70, 10]) == ("level", "#203040", 1)
    tab.press("Control+z")
    assert spec(tab) == first
    tab.app("app.actions.run('world.settings')")
    dialog.get_by_role("button", name="Colours, figures").click()
    expect(tab.page.get_by_role("dialog", name="Liquids")).to_be_visible()
