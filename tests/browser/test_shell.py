"""The frame around the canvas: status line, palette, history, minimap, search and keys."""

import pytest
from playwright.sync_api import expect

from tests.server import add_world


def test_the_status_line_says_what_is_under_the_pointer(server, open_tab):
    socket = server.socket()
    socket.do("paint", value="sand", points=[[70, 130]])
    socket.do("paint", layer="liquids", value="sap", points=[[71, 130]])
    tab = open_tab(view=(70, 130, 200))
    parts = tab.page.locator("#status .fact > :last-child")
    tab.hover(70, 130)
    expect(parts).to_have_text(["70, 130", "1, 2", "sand", "none"])
    tab.hover(71, 130)
    expect(parts).to_have_text(["71, 130", "1, 2", "none", "sap"])
    tab.press(".")
    expect(parts.last).to_have_text("none")


def test_the_palette_chooses_what_is_painted_and_the_history_goes_back(open_tab):
    tab = open_tab(view=(100, 100, 100))
    for x, name in enumerate(["oil", "dirt", "sand"], 100):
        tab.page.locator(".palette").get_by_role("button", name=name, exact=True).click()
        tab.drag((x, 100))
    assert (tab.stored("liquids")[100, 100], *tab.stored()[100, 100:103]) == (3, 0, 2, 4)
    tab.page.get_by_role("tab", name="History").click()
    entries = tab.page.locator(".history .item")
    for entry, blocks in ((2, [2, 0]), (0, [0, 0]), (3, [2, 4])):
        entries.nth(entry).click()
        tab.settle()
        assert tab.stored()[100, 101:103].tolist() == blocks
        expect(entries.nth(entry)).to_have_attribute("aria-current", "true")


def test_walls_go_on_their_layer_unless_the_user_has_chosen_another(open_tab):
    tab = open_tab()

    def layer_after_choosing(name):
        tab.page.locator(".palette").get_by_role("button", name=name, exact=True).click()
        return tab.page.get_by_label("Layer to paint on").input_value()

    assert [layer_after_choosing(name) for name in ("dirt wall", "torch", "dirt")] == [
        "walls",
        "walls",
        "blocks",
    ]
    tab.page.get_by_label("Layer to paint on").select_option("walls")
    assert layer_after_choosing("sand") == "walls"


def test_the_minimap_and_go_to_move_the_view(open_tab):
    tab = open_tab()
    minimap = tab.page.get_by_role("img", name="Minimap")
    side = minimap.bounding_box()["width"]
    minimap.click(position={"x": side / 4, "y": side * 3 / 4})
    assert tab.app("[app.view.x, app.view.y]") == pytest.approx([50, 150], abs=3)
    tab.press("Control+g")
    tab.page.keyboard.type("500, 3\n")
    expect(tab.page.get_by_role("dialog")).to_contain_text("outside the world")
    tab.page.get_by_role("dialog").get_by_role("textbox").fill("(12; 34)")
    tab.press("Enter")
    assert tab.app("[app.view.x, app.view.y]") == [12.5, 34.5]


def test_the_search_runs_actions_and_finds_blocks(open_tab):
    tab = open_tab()
    for words, result, expected in (
        ("eras", "app.tools.current.value", "eraser"),
        ("ore gold", "app.block.value", 17),
    ):
        tab.press("Control+k")
        tab.page.keyboard.type(f"{words}\n")
        assert tab.app(result) == expected
    tab.press("Control+s")
    expect(tab.page.locator(".toast")).to_contain_text("All is saved")
    tab.press("?")
    expect(tab.page.get_by_role("dialog").locator(".row", has_text="Undo")).to_contain_text("Ctrl+Z")


def test_no_two_actions_that_are_enabled_share_a_key(open_tab):
    keys = open_tab().app(
        "[...app.actions.all.values()].flatMap((one) => (one.enabled?.() ?? true ? one.keys ?? [] : []))"
    )
    assert len(keys) > 40
    assert sorted(keys) == sorted(set(keys))


def test_every_control_has_a_name_and_a_tooltip_and_fits_1024_by_660(open_tab):
    tab = open_tab(size=(1024, 660))
    tab.app("app.do('step', { count: 1200 })")
    stage = tab.page.locator("#stage").bounding_box()
    faults = """() => [...document.querySelectorAll("a, button, input, select")].flatMap((control) => {
        if (!control.checkVisibility()) return [];
        const name = control.ariaLabel || control.labels?.[0]?.textContent || control.textContent;
        const box = control.getBoundingClientRect();
        const bar = control.closest("#top, #rail, #options, #transport, #status")?.getBoundingClientRect();
        const fits = !bar || (box.right <= bar.right + 1 && box.bottom <= bar.bottom + 1);
        return name && control.closest("[data-tip]") && fits ? [] : [control.outerHTML.slice(0, 200)];
    })"""
    for tool in tab.page.locator("#rail button").all():
        tool.click()
        assert tab.page.evaluate(faults) == []
        assert tab.page.locator("#stage").bounding_box() == stage
    for name in ("Inspect", "Lab", "History"):
        tab.page.get_by_role("tab", name=name).click()
        tab.settle()
        assert tab.page.evaluate(faults) == []
    tab.page.get_by_role("button", name="Eraser").hover()
    expect(tab.page.get_by_role("tooltip")).to_have_text("EraserE")


def test_a_worlds_name_stays_text(server, open_tab):
    name = "洞窟 &amp; 100% #1 '{{7}}'"
    add_world(server.folder, name)
    tab = open_tab(name, view=(100, 100, 100))
    tab.drag((100, 100))
    assert tab.stored().sum() == 1
    expect(tab.page.get_by_role("heading", level=1)).to_have_text(name)
