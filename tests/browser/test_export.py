"""The export dialog."""

import io
import json
import zipfile

import numpy as np
from playwright.sync_api import expect

from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS
from tests.browser.driver import bytes_of
from tests.formats.export_scene import difference, picture, pixels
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
