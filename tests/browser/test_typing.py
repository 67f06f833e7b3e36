"""Fields refuse what they cannot take, and typing ends as the user meant."""

from playwright.sync_api import expect

from tests.browser.test_export import open_dialog
from tests.edit.on_page import edits, holds

VIEW = (100, 100, 100)


def retype(field, text):
    field.select_text()
    field.page.keyboard.type(text)


def test_a_dialog_refuses_a_number_with_its_range(open_tab):
    tab = open_tab()
    tab.app("void app.actions.run('world.settings')")
    dialog = tab.page.get_by_role("dialog")
    width = dialog.get_by_label("Width")
    for text in ("0", "-50", "99999", "abc", "2.5", " "):
        retype(width, f"{text}\n")
        expect(dialog.get_by_role("alert")).to_have_text("Width must be a whole number from 1 to 32,768.")
        expect(width).to_have_value(text)
    assert edits(tab) == []
    retype(width, "1,024")
    dialog.get_by_label("Height").fill("\uff13\uff10\uff10")
    tab.press("ArrowUp", "Enter")
    expect(dialog).to_be_hidden()
    tab.settle()
    assert tab.app("app.bounds") == [0, 0, 1024, 301]


def test_the_first_click_uses_a_typed_size_and_paints_nothing_with_a_refused_one(open_tab):
    tab = open_tab(view=VIEW)
    tab.page.get_by_label("Square brush").click()
    size = tab.page.get_by_label("Brush size", exact=True)
    retype(size, "3")
    tab.drag((100, 100))
    retype(size, "999")
    tab.drag((110, 110))
    expect(tab.page.get_by_role("alert")).to_have_text("Brush size must be a whole number from 1 to 256.")
    expect(size).to_have_value("3")
    holds(tab, 99, 99, "111\n111\n111")


def test_escape_takes_back_what_is_half_typed(open_tab):
    tab = open_tab(view=VIEW)
    size = tab.page.get_by_label("Brush size", exact=True)
    retype(size, "20")
    tab.press("Escape")
    expect(size).to_have_value("1")
    tab.app("void app.actions.run('tilesets.rules')")
    name = tab.page.get_by_label("The block's name")
    expect(name).to_have_value("stone")
    retype(name, "gran")
    tab.press("Escape")
    expect(name).to_have_value("stone")
    tab.press("Escape")
    expect(name).to_be_hidden()
    tab.press("n")
    tab.drag((100, 100))
    name = tab.page.get_by_label("Entity name")
    retype(name, "ches")
    tab.press("Escape")
    expect(name).to_have_value("")
    assert len(edits(tab)) == 1


def test_a_seed_that_is_no_number_and_a_region_past_the_edge_are_refused(server, open_tab):
    tab = open_tab()
    dialog = open_dialog(tab, ".png")
    for label, text in (("Left", "150"), ("Width", "51\n")):
        retype(dialog.get_by_label(label, exact=True), text)
        tab.press("Tab")
    expect(dialog.locator(".error")).to_have_text("Width must be a whole number from 1 to 50.")
    tab.page.goto(server.url)
    tab.page.get_by_role("button", name="New world").first.click()
    retype(tab.page.get_by_label("Seed", exact=True), "abc\n")
    expect(tab.page.locator("dialog .error").last).to_contain_text("Seed must be a whole number from 0 to")
    assert len(list(server.folder.glob("*.cenote"))) == 1
