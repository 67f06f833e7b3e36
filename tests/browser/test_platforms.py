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


def test_the_modules_come_with_the_page_or_as_files_if_the_browser_refuses_that(open_tab):
    def scripts():
        loaded = tab.app("performance.getEntriesByType('resource').map(({ name }) => name)")
        return {url.rpartition("/")[2] for url in loaded if url.endswith(".js")}

    tab = open_tab(view=(50, 60, 100))
    assert scripts() <= {"main.js", "tile-worker.js"}
    assert tab.app("import('/static/js/view/view.js').then(({ View }) => app.view instanceof View)")

    def without_nonce(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=re.sub(r'"module" nonce="[^"]*"', '"module"', answer.text()))

    tab.page.route(re.compile(r"/worlds/test/(#.*)?$"), without_nonce)
    tab.page.reload(wait_until="commit")
    tab.page.wait_for_url(re.compile(r"files#50,60,100"), timeout=120_000)
    tab.drag((50, 60))
    # Firefox reports the refusal as a script error.
    tab.errors[:] = [error for error in tab.errors if "blocked a script" not in str(error)]
    assert "app.js" in scripts() and tab.stored()[60, 50] == 1
