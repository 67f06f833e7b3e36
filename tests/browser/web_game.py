"""Plays a web export from a static host, with a real keyboard and pointer."""

import base64
from contextlib import ExitStack

import numpy as np
from PIL import Image

from cenote.formats.exporting import export_world
from cenote.formats.writing import ExportOptions
from tests.browser.driver import FIREFOX_NOTICES
from tests.formats.export_scene import pixels
from tests.static_host import static_host

_PICTURE = """async ([x, y, width, height, ms]) => {
  const { Renderer } = await import("./cenote/view/renderer.js");
  const [scale, down] = game.world.file.tables.cell_pixels;
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width * scale, height * down];
  (await Renderer.create(game.world, canvas)).draw({ x: x + width / 2, y: y + height / 2, scale }, [], ms);
  return canvas.toDataURL();
}"""


def export_game(world, folder):
    folder.mkdir(exist_ok=True)
    export_world(world, folder / "cave.cenote.bytes", "game", ExportOptions(engine="web"))
    return folder


class Game:
    """In expressions, `game` is what the page's main module made. A complaint of the page fails the test."""

    def __init__(self, browser, folder, query=""):
        self.folder, self.complaints, self._stack = folder, [], ExitStack()
        address = self._stack.enter_context(static_host(folder))
        context = self._stack.enter_context(browser.new_context(viewport={"width": 800, "height": 450}))
        self.page = context.new_page()
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda event: self.complaints.append(event))
        self.page.goto(address + query)
        self.start()

    def start(self):
        self.page.evaluate("async () => { window.game = await (await import('./game/main.js')).ready }")

    def value(self, expression):
        return self.page.evaluate(expression)

    def until(self, expression):
        self.page.wait_for_function(f"() => Boolean({expression})")

    def steps(self, count):
        self.until(f"game.world.stepNumber >= {self.value('game.world.stepNumber') + count}")

    def feet(self):
        return self.value("game.player.y + game.player.height / 2")

    def hold(self, keys, until):
        """The page lets go in the frame in which it is so, however slow the test is."""
        self.value(f"""void requestAnimationFrame(function watch() {{
          window.isReached = Boolean({until});
          if (!isReached) return requestAnimationFrame(watch);
          for (const code of {keys.split()}) dispatchEvent(new KeyboardEvent("keyup", {{ code }}));
        }}, window.isReached = false)""")
        for key in keys.split():
            self.page.keyboard.down(key)
        self.until("isReached")
        for key in keys.split():
            self.page.keyboard.up(key)

    def click(self, x, y, **options):
        first, last = self.value(
            "[0, 100].map((at) => game.renderer.placeUnder({ clientX: at, clientY: at }))"
        )
        place = [100 * (at - first[axis]) / (last[axis] - first[axis]) for axis, at in (("x", x), ("y", y))]
        self.page.mouse.click(*place, **options)

    def picture(self, rect, ms=0):
        """Of some cells, as the runtime's renderer draws them at a time."""
        return pixels(base64.b64decode(self.page.evaluate(_PICTURE, [*rect, ms]).partition(",")[2]))

    def difference_from(self, world, rect):
        """The most by which a pixel of the runtime's picture of some cells differs from the PNG export's."""
        ours, path = self.picture(rect), self.folder / "editor.png"
        export_world(world, path, "png", ExportOptions(region=rect))
        with Image.open(path) as picture:
            ground = Image.new("RGBA", picture.size, self.value("game.world.file.tables.background"))
            return np.abs(ours.astype(int) - Image.alpha_composite(ground, picture.convert("RGBA"))).max()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._stack.close()
        assert [
            each for each in self.complaints if not any(part in str(each) for part in FIREFOX_NOTICES)
        ] == []
