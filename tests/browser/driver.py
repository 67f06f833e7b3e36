"""Drives the editor in a real browser, with a real pointer."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import quote

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Firefox reports these as script errors. The style is one that Playwright adds for a screenshot.
FIREFOX_NOTICES = ["establish a connection to the server", "blocked an inline style (style-src-elem)"]


def browser_path():
    """Chromium from the PATH, or the browser that CENOTE_TEST_BROWSER names."""
    names = [os.environ.get("CENOTE_TEST_BROWSER"), "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    assert path, "no Chromium on the PATH; scripts/test installs it"
    return path


def not_in_firefox(lack):
    """For a test of something that Playwright cannot do there."""
    is_firefox = "firefox" in os.environ.get("CENOTE_TEST_BROWSER", "")
    return pytest.mark.skipif(is_firefox, reason=f"in Firefox, Playwright {lack}")


@contextmanager
def launch():
    path = browser_path()
    with sync_playwright() as playwright:
        if "firefox" in path:
            prefs = {"browser.download.alwaysOpenPanel": False}  # The panel would take the focus.
            browser = playwright.firefox.launch(
                channel="moz-firefox", executable_path=path, firefox_user_prefs=prefs
            )
        else:
            browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", *QUIET])
        yield browser
        browser.close()


def bytes_of(download):
    path = download.path()
    if not path.exists():  # Firefox saves it under its own name.
        path = next(path.parent.iterdir())
    data = path.read_bytes()
    path.unlink()
    return data


class Tab:
    """An editor page. `errors` collects what its scripts throw."""

    def __init__(self, browser, server, name="test", view=None, size=(1280, 720), ratio=1, context=None):
        """`view` is the cell in the middle, and the zoom in percent."""
        self.server, self.name, self.errors = server, name, []
        viewport = {"width": size[0], "height": size[1]}
        self.context = context or browser.new_context(viewport=viewport, device_scale_factor=ratio)
        self.page = self.context.new_page()
        self.page.on("pageerror", self._note_error)
        self.page.goto(f"{server.url}/worlds/{quote(name)}/" + ("#{},{},{}".format(*view) if view else ""))
        self.settle()

    def _note_error(self, error):
        if not any(notice in str(error) for notice in FIREFOX_NOTICES):
            self.errors.append(f"{error}\n{error.stack}")

    def settle(self):
        """Wait until every command is acknowledged, and every tile in view is up to date and drawn."""
        self.app(
            "Promise.race([app.settled(),"
            "new Promise((_, fail) => setTimeout(() => fail(new Error('never settled')), 120_000))])"
        )

    def app(self, expression):
        """The value of a JavaScript expression in which `app` is the editor."""
        return self.page.evaluate(
            f"import('/static/js/main.js').then((m) => m.ready).then((app) => {expression})"
        )

    def point(self, x, y):
        """Where the middle of a cell is on the page."""
        return self.app(f"app.view.cellToClient({x + 0.5}, {y + 0.5})")

    def hover(self, x, y):
        self.page.mouse.move(*self.point(x, y))

    def drag(self, *cells, button="left", steps=1):
        """Press on the first cell, move through the others, and let go. One cell is a click."""
        self.hover(*cells[0])
        self.page.mouse.down(button=button)
        for point in [self.point(*cell) for cell in cells[1:]]:
            self.page.mouse.move(*point, steps=steps)
        self.page.mouse.up(button=button)
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def stored(self, layer="blocks"):
        """A layer as the world's file has it."""
        with self.server.read(self.name) as world:
            return world.read(world.spec.plane(layer), world.spec.bounds)
