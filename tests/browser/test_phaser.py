"""Our .tmj in the real Phaser, loaded by the manual's own lines."""

import base64
import re

import numpy as np
import pytest

from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS
from tests.formats.export_scene import ENTITIES, difference, export, picture, pixels, scene
from tests.helpers import ROOT, cells
from tests.static_host import static_host

GAME = """() => new Promise((resolve) => {
  RECIPE
  class Report extends Cave {
    create() {
      super.create();
      const blocks = this.blocks;
      const solid = blocks.layer.data.map((row) => row.map((tile) => Boolean(tile?.collides)));
      const objects = this.map.getObjectLayer("entities").objects.map(({ name, type }) => [name, type]);
      const ball = this.physics.add.existing(this.add.zone(20.5 * 8, 36.5, 6, 6));
      this.physics.add.collider(ball, blocks, () => this.game.events.once("postrender", () =>
        resolve({ solid, objects, floor: ball.body.bottom, picture: this.game.canvas.toDataURL() })));
    }
  }
  new Phaser.Game({
    type: Phaser.CANVAS, width: 1200, height: 800, transparent: true, pixelArt: true, banner: false,
    audio: { noAudio: true }, physics: { default: "arcade", arcade: { gravity: { y: 2000 } } }, scene: Report,
  });
  setTimeout(() => resolve(null), 60000);
})"""


@pytest.fixture
def site(tmp_path):
    (tmp_path / "index.html").write_text("<!doctype html><link rel=icon href=data:,><body></body>")
    with static_host(tmp_path) as address:
        yield address


@pytest.mark.parametrize(
    ("package", "options"),
    [("phaser", {}), ("phaser4", {}), ("phaser", {"chunked": True, "encoding": "base64"})],
)
def test_phaser_draws_the_same_picture_and_a_body_lands_on_the_blocks(
    browser, make_world, tmp_path, site, package, options
):
    world = scene(make_world)
    world.write(BLOCKS, Rect(20, 0, 1, 6), np.array([[0, 0, 0, 0, 0, 1]]).T)
    export(world, tmp_path / "cave.tmj", **options)
    recipe = re.search(r"```js\n(.*?)```", (ROOT / "docs" / "export.md").read_text("utf-8"), re.DOTALL)[1]
    complaints = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda line: line.type in ("warning", "error") and complaints.append(line.text))
        page.goto(site)
        page.add_script_tag(path=ROOT / ".tools" / "node_modules" / package / "dist" / "phaser.min.js")
        report = page.evaluate(GAME.replace("RECIPE", recipe))
    assert complaints == []
    assert np.array_equal(np.array(report["solid"])[:100, :150], cells(world) != 0)
    assert report["floor"] == pytest.approx(5 * 8)
    assert report["objects"] == [[entity.name, entity.kind] for entity in ENTITIES]
    assert difference(pixels(base64.b64decode(report["picture"].partition(",")[2])), picture(world)) <= 2
