"""The web export, played in a real browser: its own game, and the manual's game in Phaser."""

import json
import re
import subprocess
from contextlib import ExitStack, closing
from urllib.parse import quote

import numpy as np
import pytest
from msgspec.structs import replace

from cenote.entities.kinds import new_entity
from cenote.formats.importing import import_world
from cenote.world.blocks import Block
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, LIQUIDS, WALLS
from cenote.world.world import World
from tests.browser.driver import not_in_firefox
from tests.browser.web_game import Game, export_game
from tests.formats.export_scene import pixels
from tests.helpers import ROOT, do
from tests.tiles import test_art as art
from tests.tiles.art import add, noise

STONE, DIRT, STONE_WALL, WATER = 1, 2, 31, 1
FLOOR = 60
CORE, _CANVAS, PHASER, _LINK = re.findall(
    r"```js\n(.*?)```", (ROOT / "docs" / "game-web.md").read_text("utf-8"), re.DOTALL
)


@pytest.fixture
def cave(make_world):
    """A floor across many chunks, with a pool in it to the right of the spawn point."""
    world = make_world(700, 100, drain_depth=0, home=(60, FLOOR - 2))
    world.write(BLOCKS, Rect(0, FLOOR, 700, 40), STONE)
    world.write(BLOCKS, Rect(50, FLOOR, 15, 3), DIRT)
    world.write(WALLS, Rect(40, FLOOR - 9, 30, 9), STONE_WALL)
    world.write(BLOCKS, Rect(72, FLOOR, 12, 10), 0)
    world.write(LIQUIDS, Rect(72, FLOOR, 12, 10), WATER)
    world.add_entities([new_entity("spawn", 60, FLOOR - 2), new_entity("crate", 500, FLOOR - 9)])
    return world


@pytest.fixture
def play(browser, tmp_path):
    with ExitStack() as stack:
        yield lambda world: stack.enter_context(Game(browser, export_game(world, tmp_path / "game")))


def test_the_player_runs_jumps_and_swims(play, cave):
    game = play(cave)
    game.until("game.player.isGrounded")
    assert game.feet() == pytest.approx(FLOOR)
    game.hold("Space", until=f"game.player.y < {FLOOR - 6}")
    game.until("game.player.isGrounded")
    game.hold("KeyD", until="game.player.x > 75")
    game.until(f"game.player.y > {FLOOR + 5}")
    game.hold("Space KeyD", until="game.player.x > 86")


def test_the_player_walks_slopes_climbs_a_ladder_and_drops_through_a_platform(play, cave):
    shapes = ("gentle_bottom_left_thin", "gentle_bottom_left_thick", "ladder", "one_way")
    thin, thick, ladder, platform = ids = range(400, 404)
    blocks = [Block(id_, shape, shape=shape) for id_, shape in zip(ids, shapes, strict=True)]
    cave.set_spec(replace(cave.spec, blocks=(*cave.spec.blocks, *blocks)))
    for rise in range(1, 5):
        cave.write(BLOCKS, Rect(0, FLOOR - rise, 58 - 2 * rise, 1), STONE)
        cave.write(BLOCKS, Rect(56 - 2 * rise, FLOOR - rise, 2, 1), np.array([[thick, thin]]))
    cave.write(BLOCKS, Rect(20, FLOOR - 16, 20, 1), platform)
    cave.write(BLOCKS, Rect(30, FLOOR - 16, 2, 12), ladder)
    game = play(cave)
    game.until("game.player.isGrounded")
    game.value("""window.feet = [], game.player.move = function (...options) {
      Object.getPrototypeOf(this).move.apply(this, options);
      feet.push([this.x - 0.75, this.y + 1.375, this.isGrounded]);
    }, 0""")
    game.hold("KeyA", until="game.player.x < 46")
    game.hold("KeyD", until="game.player.x > 57")
    on_slope = [(x, y, stands) for x, y, stands in game.value("feet") if 48 < x < 56]
    assert len(on_slope) > 30
    assert all(stands and y == pytest.approx(FLOOR - (56 - x) / 2, abs=1e-4) for x, y, stands in on_slope)
    game.value(f"game.moveTo({{ x: 31, y: {FLOOR - 6} }})")
    game.hold("Space", until=f"game.player.y < {FLOOR - 11}")
    hanging = game.value("new Promise((done) => setTimeout(() => done(game.player.y), 200))")
    game.steps(10)
    assert game.value("game.player.y") == hanging
    game.hold("Space", until=f"game.player.y + 1.375 < {FLOOR - 16}")
    game.until(f"game.player.isGrounded && game.player.y < {FLOOR - 16}")
    game.value(f"game.moveTo({{ x: 24, y: {FLOOR - 19} }})")
    game.steps(30)
    assert game.feet() == pytest.approx(FLOOR - 16)
    game.hold("KeyS", until=f"game.player.y > {FLOOR - 8}")


def test_a_stroke_in_the_editor_shows_through_the_live_link(browser, server, tmp_path):
    with server.read() as world:
        folder = export_game(world, tmp_path / "game")
    key = json.loads(server.request("/api/worlds/test/live-link", {"on": True}, "PUT")[2])["key"]
    address = f"ws://127.0.0.1:{server.port}/worlds/test/link?key={key}"
    with Game(browser, folder, f"?link={quote(address)}") as game, closing(server.socket()) as editor:
        game.page.get_by_text("● Live").wait_for()
        game.value(f"game.world.setBlock(11, 21, {DIRT})")
        editor.do("paint", layer="blocks", value=STONE, points=[[10, 20], [90, 20]])
        game.until(f"game.world.blockAt(90, 20) === {STONE}")
        assert game.value("game.world.blockAt(11, 21)") == DIRT
        editor.do("undo")
        game.until("game.world.blockAt(90, 20) === 0")
        editor.do("set_block", block=STONE, name="flint")
        game.page.get_by_title("flint").wait_for()
        server.kill()
        game.page.get_by_text("Waiting for the editor").wait_for()
        server.start()
        game.page.get_by_text("● Live").wait_for()


@not_in_firefox("misses the download of a blob")
def test_digging_lets_the_pool_out_and_a_save_keeps_it(play, cave, tmp_path):
    game = play(cave)
    game.hold("KeyS KeyX", until=f"game.player.y > {FLOOR + 3}")
    game.hold("KeyD KeyX", until="game.player.forces().liquid")
    game.page.keyboard.press("KeyK")
    game.until("document.querySelector('#notice').textContent === 'Saved'")
    game.page.reload()
    game.start()
    assert game.value(f"game.world.blockAt(60, {FLOOR})") == DIRT
    game.page.keyboard.press("KeyL")
    game.until(f"game.world.blockAt(60, {FLOOR}) === 0 && game.player.y > {FLOOR}")
    with game.page.expect_download() as download:
        game.page.get_by_text("Download save").click()
    download.value.save_as(save := game.folder / download.value.suggested_filename)
    import_world(save, tmp_path / "played.cenote")
    with World(tmp_path / "played.cenote", writable=False) as played:
        assert not played.read(BLOCKS, Rect(60, FLOOR, 1, 3)).any()
        assert (played.read(LIQUIDS, played.spec.bounds) == WATER).sum() == 120


def test_the_pointer_digs_pours_and_builds_where_it_points(play, cave):
    game = play(cave)
    game.until("game.player.isGrounded")
    game.click(55.5, FLOOR + 1.5)
    game.until(f"game.world.blockAt(55, {FLOOR + 1}) === 0")
    game.page.get_by_title("oil", exact=True).click()
    game.click(55.5, FLOOR + 1.5, button="right")
    game.until(f"game.world.materialAt(55, {FLOOR + 2})?.name === 'oil'")
    game.page.get_by_title("stone", exact=True).click()
    game.click(65.5, FLOOR - 5.5, button="right")
    game.until(f"game.world.blockAt(65, {FLOOR - 6}) === {STONE}")


def test_entities_come_and_go_with_the_window(play, cave):
    game = play(cave)
    kinds = "[...game.entities.values()].map(({ kind }) => kind)"
    assert game.value(kinds) == ["spawn"]
    game.value(f"game.moveTo({{ x: 490, y: {FLOOR - 2} }})")
    assert game.value(kinds) == ["crate"]
    game.until("[...game.entities.values()][0].isGrounded")


def test_the_canvas_shows_the_editors_picture_also_after_a_dig(play, cave):
    game, view = play(cave), Rect(44, 48, 26, 20)
    assert game.difference_from(cave, view) <= 2
    cave.write(BLOCKS, Rect(63, FLOOR, 2, 5), 0)
    game.value(f"game.world.fillBlocks({{ x: 63, y: {FLOOR}, width: 2, height: 5 }}, 0)")
    assert game.difference_from(cave, view) <= 2


@pytest.mark.parametrize("cell_shape", [[1, 1], [2, 1]])
def test_the_canvas_shows_oversized_and_animated_tiles_rule_layers_and_backdrops(
    play, make_editor, cell_shape
):
    editor, view = make_editor(130, 90, cell_size=art.SIZE, home=(100, 5)), Rect(50, 52, 28, 24)
    add(editor, art.SHEET, cell_size=art.SIZE)
    do(editor, "set_tile", sheet="art", index=art.TREE, overhang=art.OVERHANG)
    do(editor, "set_tile", sheet="art", index=4, frames=art.FRAMES)
    for place, flip in (([63, 64], 0), ([64, 65], 1), ([49, 60], 0), ([70, 77], 0)):
        do(editor, "paint", value=f"art {art.TREE}", points=[place], flip=flip)
    do(editor, "paint", layer="walls", value="art 4", points=[[52, 54], [75, 70]])
    do(editor, "set_layer", layer="walls", tint="#80c0ff", offset=[4, -2])
    under = {"pattern": [{"x": 0, "y": 0, "block": 0}, {"x": 0, "y": -2, "block": 0, "negated": True}]}
    rule = {
        **under,
        "variants": [{"tiles": [{"sheet": editor.world.spec.sheets[-1].id, "index": 7, "x": 9}]}],
    }
    do(editor, "add_rule_layer", name="roots", source="blocks", groups=[{"name": "all", "rules": [rule]}])
    do(editor, "add_layer", name="hills", image=art.encoded(noise(6, 2, 2)))
    looks = {"offset": [8, 120 * 2 // cell_shape[0]], "parallax": [0.5, 1], "opacity": 0.5, "repeat_x": True}
    do(editor, "set_layer", layer="hills", **looks)
    do(editor, "set_world", cell_shape=cell_shape, parallax_origin=[256, 0])
    game = play(editor.world)
    # Squeezing a sprite may keep either of two rows, so only square cells are compared pixel for pixel.
    if cell_shape == [1, 1]:
        assert game.difference_from(editor.world, view) <= 3
        do(editor, "paint", value=0, points=[[64, 65]])
        game.value("game.world.setBlock(64, 65, 0)")
        assert game.difference_from(editor.world, view) <= 3
    first = game.picture(view)
    assert first.shape[:2] == (24 * 4 // cell_shape[0], 28 * 4)
    assert [np.array_equal(game.picture(view, ms), first) for ms in (99, 100, 349, 350)] == [1, 0, 0, 1]
    hills = 32 // cell_shape[0]
    assert np.array_equal(game.picture(view._replace(x=52))[hills, 72:-4], first[hills, 76:])


def test_a_damaged_file_is_named_on_the_screen(play, cave):
    game = play(cave)
    data = game.folder / "cave.cenote.bytes"
    game.page.route(f"**/{data.name}", lambda route: route.fulfill(body=data.read_bytes()[:-40]))
    game.page.reload()
    game.page.get_by_text("The game cannot start. This game file is damaged.").wait_for()
    game.complaints.clear()


def test_the_manuals_script_runs_in_node(cave, tmp_path):
    folder = export_game(cave, tmp_path / "game")
    (folder / "script.mjs").write_text(CORE)
    subprocess.run(["node", "script.mjs"], cwd=folder, check=True)
    import_world(folder / "later.cenotesave", tmp_path / "later.cenote")
    with World(tmp_path / "later.cenote", writable=False) as later:
        assert later.step == 50
        assert later.read(LIQUIDS, Rect(0, FLOOR - 1, 70, 1)).sum() == WATER


@pytest.mark.parametrize("package", ["phaser", "phaser4"])
def test_the_manuals_game_runs_in_phaser(browser, cave, tmp_path, package):
    folder = export_game(cave, tmp_path / "game")
    library = ROOT / ".tools" / "node_modules" / package / "dist" / "phaser.min.js"
    (folder / "phaser.js").write_bytes(library.read_bytes())
    (folder / "index.html").write_text(
        "<!doctype html><link rel=icon href=data:,><body style=margin:0><script src=phaser.js></script>"
    )
    ready = """export const ready = new Promise((done) => game.events.once("postrender", () =>
      done(Object.assign(game.scene.scenes[0], { world }))));"""
    (folder / "game" / "main.js").write_text('export { ready } from "../cave.js";')
    (folder / "cave.js").write_text(
        PHASER.replace("pixelArt:", "width: 320, height: 240, audio: { noAudio: true }, pixelArt:") + ready
    )
    with Game(browser, folder) as game:
        feet = "game.player.body.bottom / 8"
        game.until(f"game.player.body.blocked.down && {feet} === {FLOOR}")

        def colour_at(x, y):
            left, top = game.value("[game.cameras.main.scrollX, game.cameras.main.scrollY]")
            return pixels(game.page.screenshot())[int(8 * y - top), int(8 * x - left), :3].astype(int)

        red, _, blue = colour_at(76.5, FLOOR + 4.5)
        assert blue > red + 60
        assert colour_at(52.5, FLOOR + 1.5).sum() > 100
        left, top = game.value("[game.cameras.main.scrollX, game.cameras.main.scrollY]")
        game.page.mouse.click(8 * 52.5 - left, 8 * (FLOOR + 1.5) - top, delay=100)
        game.until(f"game.world.blockAt(52, {FLOOR + 1}) === 0")
        game.steps(3)
        assert np.array_equal(colour_at(52.5, FLOOR + 1.5), [0, 0, 0])
        game.value(f"game.world.fillBlocks({{ x: 58, y: {FLOOR}, width: 4, height: 4 }}, 0)")
        game.until(f"game.player.body.blocked.down && {feet} === {FLOOR + 4}")
        game.value(f"game.player.body.reset(8 * 600, 8 * {FLOOR - 4})")
        game.until(f"game.player.body.blocked.down && {feet} === {FLOOR}")
        assert game.value("game.view.solids.getChildren().every(({ x }) => x > 8 * 400)")
