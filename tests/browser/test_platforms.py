"""Other browsers, keyboards and input methods, imitated by the events that they send."""

import re

from playwright.sync_api import expect

from tests.helpers import ROOT


def key_down(tab, **fields):
    """Gives whether the browser would still act on the key."""
    return tab.page.evaluate(
        """(fields) => document.activeElement.dispatchEvent(
            new KeyboardEvent("keydown", { bubbles: true, cancelable: true, ...fields }))""",
        fields,
    )


def test_a_wheel_in_safari_zooms_and_its_trackpad_pans(open_tab):
    tab = open_tab(view=(100, 100, 100))
    for delta, zooms in ((-4.000244140625, True), (12.000732421875, True), (4, False)):
        tab.app("app.view.lookAt(100, 100, 8)")
        x, y = tab.app("app.view.cellToClient(100, 100)")
        fields = {"deltaY": delta, "wheelDeltaY": int(-3 * delta), "clientX": x, "clientY": y}
        tab.page.locator("#canvas").dispatch_event("wheel", fields)
        tab.settle()
        assert tab.app("[app.view.scale !== 8, Math.abs(app.view.y - 100) < 0.3]") == [zooms, zooms]


def test_every_rule_on_selecting_text_has_safaris_spelling():
    css = "".join(path.read_text("utf-8") for path in (ROOT / "static").rglob("*.css"))
    plain = re.findall(r"\suser-select: (\w+)", css)
    assert plain
    assert re.findall(r"-webkit-user-select: (\w+)", css) == plain


def test_the_keys_that_end_a_composition_leave_the_dialog_open(open_tab):
    tab = open_tab()
    for action, label in (
        ("edit.addLayer", "Name"),
        ("help.search", "Search"),
        ("tilesets.rules", "The block's name"),
    ):
        tab.app(f"void app.actions.run('{action}')")
        field = tab.page.get_by_role("dialog").get_by_label(label, exact=True)
        field.focus()
        for marks in ({"isComposing": True}, {"keyCode": 229}):
            key_down(tab, key="Enter", **marks)
            assert not key_down(tab, key="Escape", **marks)
        tab.settle()
        expect(field).to_be_focused()
        tab.press("Escape")
        expect(field).to_be_hidden()


def test_shortcuts_go_by_place_where_the_layout_has_no_latin_letters(open_tab):
    tab = open_tab()
    for expected, key, code, more in (
        ("E", "\u0443", "KeyE", {}),  # Russian
        ("Mod+Shift+Z", "Я", "KeyZ", {"ctrlKey": True, "shiftKey": True}),
        ("]", "ъ", "BracketRight", {}),
        (">", "Ю", "Period", {"shiftKey": True}),
        ("#", "№", "Digit3", {"shiftKey": True}),
        ("B", "لا", "KeyB", {}),  # Arabic
        ("B", "\u0e34", "KeyB", {}),  # A Thai vowel mark
        ("Q", ";", "KeyQ", {"keyCode": 81}),  # Greek
        ("F", "Process", "KeyF", {"keyCode": 229}),  # An input method
        (",", ",", "KeyW", {"keyCode": 188}),  # Dvorak
        ("Z", "z", "KeyY", {"keyCode": 90}),  # German
        ("[", "[", "KeyF", {"keyCode": 70, "ctrlKey": True, "altKey": True}),  # Czech, with AltGr
    ):
        found = tab.page.evaluate(
            "async (fields) => (await import('/static/js/ui/keys.js'))"
            ".keyOf(new KeyboardEvent('keydown', fields))",
            {"key": key, "code": code, **more},
        )
        assert found == expected
    key_down(tab, key="ъ", code="BracketRight")
    size = tab.page.get_by_label("Brush size", exact=True)
    expect(size).to_have_value("2")
    size.focus()
    key_down(tab, key="л", code="KeyK", ctrlKey=True)
    expect(tab.page.get_by_role("dialog", name="Search")).to_be_visible()


def test_the_editor_comes_as_one_script_or_on_request_as_its_files(open_tab):
    def loaded():
        urls = tab.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        return {url.rpartition("/")[2] for url in urls}

    tab = open_tab(view=(50, 60, 100))
    assert not loaded() & {"app.js", "editor.css"}
    stage = tab.page.locator("#stage").bounding_box()
    joined = tab.app("""import("/static/js/main.js").then(({ modules }) =>
        Object.entries(modules).map(([name, exports]) => [name, Object.keys(exports).sort()]))""")

    tab.page.goto(f"{tab.server.url}/worlds/test/?files")
    tab.page.evaluate("import('/static/js/main.js?files').then((main) => main.ready).then(() => {})")
    assert loaded() >= {"app.js", "editor.css"}
    assert tab.page.locator("#stage").bounding_box() == stage
    exported = "(names) => Promise.all(names.map((name) => import(`/static/js/${name}`).then(Object.keys)))"
    names, exports = zip(*joined[:-1], strict=True)
    assert len(names) > 100 and tab.page.evaluate(exported, list(names)) == list(exports)
