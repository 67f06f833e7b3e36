"""The export dialog."""

import io
import json
import re
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
from playwright.sync_api import expect

from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS
from tests.browser.driver import bytes_of
from tests.formats.export_scene import difference, picture, pixels
from tests.formats.test_as_imported import rich_map
from tests.formats.test_game import painted
from tests.helpers import ROOT, cenote
from tests.runtimes.test_links import until
from tests.server import add_world

VIEW = (100, 100, 100)


def open_dialog(tab, ending):
    tab.page.keyboard.press("Control+e")
    dialog = tab.page.get_by_role("dialog", name="Export", exact=True)
    dialog.get_by_role("radio", name=ending).check()
    return dialog


def downloaded(tab, dialog):
    with tab.page.expect_download() as waiting:
        dialog.get_by_role("button", name="Export", exact=True).click()
    expect(dialog).to_be_hidden()
    return waiting.value.suggested_filename, bytes_of(waiting.value)


def test_a_map_comes_as_a_zip_with_its_sheet_and_the_chosen_options(open_tab, server):
    add_world(server.folder, "my 洞窟")
    tab = open_tab("my 洞窟", view=VIEW)
    tab.app("app.do('paint', {layer: 'blocks', value: 1, points: [[70, 70]]})")
    dialog = open_dialog(tab, ".tmj")
    dialog.get_by_label("Layer encoding").select_option("gzip")
    dialog.get_by_label("An infinite map").check()
    name, data = downloaded(tab, dialog)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert (name, archive.namelist()) == ("my 洞窟.tmj.zip", ["my 洞窟.tmj", "my 洞窟.tmj.tiles.png"])
        blocks = json.loads(archive.read("my 洞窟.tmj"))["layers"][2]
    assert (blocks["compression"], [(chunk["x"], chunk["y"]) for chunk in blocks["chunks"]]) == (
        "gzip",
        [(64, 64)],
    )


def test_a_picture_of_a_typed_region_has_the_chosen_layers_and_scale(open_tab, server):
    tab = open_tab(view=VIEW)
    for layer, size in (("walls", 9), ("blocks", 3)):
        tab.app(f"app.do('paint', {{layer: '{layer}', value: 1, points: [[95, 98]], size: {size}}})")
    dialog = open_dialog(tab, ".png")
    for label, number in {"Left": 90, "Top": 95, "Width": 12, "Height": 7}.items():
        dialog.get_by_label(label, exact=True).fill(str(number))
    dialog.get_by_label("walls").uncheck()
    dialog.get_by_label("Scale").select_option("2")
    expect(dialog).to_contain_text("192 × 112 px")
    with server.read() as world:
        wanted = picture(world, Rect(90, 95, 12, 7), [BLOCKS]).repeat(2, 0).repeat(2, 1)
    assert wanted.any() and difference(pixels(downloaded(tab, dialog)[1]), wanted) == 0


def test_a_selection_is_the_region_to_begin_with(open_tab):
    tab = open_tab(view=VIEW)
    tab.press("b")
    tab.drag((92, 96), (104, 99))
    tab.press("r")
    tab.drag((90, 95), (99, 101))
    with np.load(io.BytesIO(downloaded(tab, open_dialog(tab, ".npz"))[1])) as arrays:
        assert arrays["blocks"].any() and np.array_equal(arrays["blocks"], tab.stored()[95:102, 90:100])


def test_a_selection_of_two_parts_leaves_out_what_lies_between(open_tab):
    tab = open_tab(view=VIEW)
    tab.app("app.do('rectangle', {value: 1, box: [80, 90, 40, 20]})")
    tab.press("r")
    tab.drag((90, 95), (91, 96))
    tab.page.keyboard.down("Shift")
    tab.drag((95, 95), (96, 96))
    tab.page.keyboard.up("Shift")
    with np.load(io.BytesIO(downloaded(tab, open_dialog(tab, ".npz"))[1])) as arrays:
        assert arrays["blocks"].tolist() == [[1, 1, 0, 0, 0, 1, 1]] * 2


def test_after_a_run_the_dialog_says_which_level_it_writes_and_offers_the_other(open_tab):
    tab = open_tab(view=VIEW)
    tab.app("app.do('paint', {layer: 'liquids', value: 1, points: [[5, 2]]})")
    tab.app("app.do('step', {count: 5})")
    for choice, words, row in ((None, "what you see", 7), ("As designed", "last edited it", 2)):
        dialog = open_dialog(tab, ".npz")
        if choice:
            dialog.get_by_role("button", name=choice).click()
        expect(dialog).to_contain_text(words)
        with np.load(io.BytesIO(downloaded(tab, dialog)[1])) as arrays:
            assert arrays["liquids"].nonzero()[0].tolist() == [row]


def test_a_huge_world_is_refused_or_cancelled_and_the_view_of_it_is_exported(open_tab, server):
    add_world(server.folder, "huge", 32_768, 32_768)
    tab, downloads = open_tab("huge", view=VIEW), []
    tab.page.on("download", lambda download: downloads.append(download))
    dialog = open_dialog(tab, ".ldtk")
    dialog.get_by_role("button", name="Export", exact=True).click()
    expect(dialog.get_by_role("alert")).to_contain_text("export a region", timeout=30_000)

    dialog.get_by_role("radio", name=".npz").check()
    dialog.get_by_role("button", name="Export", exact=True).click()
    progress = tab.page.get_by_role("dialog", name="Exporting huge")
    expect(progress).to_contain_text("Writing walls", timeout=30_000)
    progress.get_by_role("button", name="Cancel").click()
    expect(dialog).not_to_have_attribute("aria-busy", "true", timeout=30_000)

    dialog.get_by_role("button", name="View").click()
    with np.load(io.BytesIO(downloaded(tab, dialog)[1])) as arrays:
        assert max(arrays["blocks"].shape) <= 1280 / 8
    assert len(downloads) == 1


def test_the_game_comes_first_and_a_linked_folder_follows_the_brush_until_unlinked(open_tab, tmp_path):
    tab, data = open_tab(view=VIEW), tmp_path / "my game" / "test.cenote.bytes"
    tab.page.keyboard.press("Control+e")
    dialog = tab.page.get_by_role("dialog", name="Export", exact=True)
    expect(dialog.get_by_role("radio").first).to_be_checked()
    expect(dialog.get_by_role("heading", name="Game")).to_be_visible()
    dialog.get_by_role("button", name="Linked folder").click()
    dialog.get_by_label("Folder", exact=True).fill("my game")
    dialog.get_by_role("button", name="Export", exact=True).click()
    expect(dialog.get_by_role("alert")).to_contain_text("full path")
    dialog.get_by_label("Folder", exact=True).fill(f'"{data.parent}"')
    dialog.get_by_role("button", name="Export", exact=True).click()
    expect(dialog).to_be_hidden()
    assert (data.parent / "index.html").exists()
    tab.app("app.do('paint', {layer: 'blocks', value: 1, points: [[7, 1]]})")
    until(lambda: painted(data) == [7])

    tab.page.keyboard.press("Control+e")
    expect(dialog.get_by_role("listitem")).to_contain_text(str(data))
    dialog.get_by_role("button", name="Unlink").click()
    expect(dialog.get_by_role("listitem")).to_have_count(0)


def test_the_manual_s_page_digs_and_the_live_link_shows_a_stroke(open_tab, server, tmp_path):
    tab = open_tab(view=VIEW)
    tab.app("app.do('paint', {layer: 'blocks', value: 1, points: [[128, 128]], size: 250})")
    cenote("export", server.folder / "test.cenote", tmp_path / "cave.cenote.bytes", "--engine", "web")
    example = re.search(r"```html\n(.*?)```", (ROOT / "docs" / "game.md").read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "own.html").write_text(example.replace("</script>", "window.world = world</script>"))
    dialog = open_dialog(tab, "Game")
    expect(dialog.get_by_label("Live link address")).to_have_value("")
    dialog.get_by_label("Show each stroke").check()
    expect(dialog.get_by_label("Live link address")).to_have_value(re.compile("key"))
    query = dialog.get_by_label("Live link address").input_value()

    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        game, site = tab.context.browser.new_page(), f"http://127.0.0.1:{host.server_port}"
        game.goto(f"{site}/own.html")
        game.wait_for_function("window.world?.blockAt(...world.file.tables.home) === 1")
        game.wait_for_function("world.stepNumber > 0")
        game.locator("canvas").click(position={"x": 484, "y": 274})
        assert game.evaluate("world.blockAt(...world.file.tables.home)") == 0

        game.goto(f"{site}/{query}")
        game.evaluate("import('./game/main.js').then(async (main) => void (window.game = await main.ready))")
        expect(dialog).to_contain_text("1 game connected")
        tab.app("app.do('paint', {layer: 'blocks', value: 2, points: [[9, 9]]})")
        game.wait_for_function("game.world.blockAt(9, 9) === 2")
        game.close()
        host.shutdown()


def test_a_world_from_tiled_goes_back_as_imported_unless_asked_otherwise(open_tab, server, tmp_path):
    source = rich_map(tmp_path / "game")
    assert cenote("import", source, server.folder / "map.cenote").returncode == 0
    tab = open_tab("map", view=(1, 1, 100))
    tab.app("app.do('paint', {layer: 'blocks', value: 'rock 4', points: [[0, 0]]})")
    tab.page.keyboard.press("Control+e")
    dialog = tab.page.get_by_role("dialog", name="Export", exact=True)
    expect(dialog.get_by_role("radio", name=".tmx")).to_be_checked()
    expect(dialog.get_by_label("Layer encoding")).to_be_hidden()
    name, data = downloaded(tab, dialog)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert (name, archive.namelist()) == ("map.tmx.zip", ["chest.tx", "map.tmx", "rock.png", "sky.png"])
        assert all(part in archive.read("map.tmx") for part in (b'name="Ground"', b"\n15,0,"))
    dialog = open_dialog(tab, ".tmx")
    dialog.get_by_text("A new map").click()
    with zipfile.ZipFile(io.BytesIO(downloaded(tab, dialog)[1])) as archive:
        assert b'name="blocks"' in archive.read("map.tmx")
