"""The main job in one sitting: generate a world, dig, watch the liquid fall, export it, draw it in Tiled."""

import zipfile

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from cenote.world.grid import CHUNK, Rect
from tests.browser.test_export import downloaded, open_dialog
from tests.formats.export_scene import difference, picture, run
from tests.helpers import cells

DEPTH = 24


def shaft_under_a_pool(world):
    """The top of a column of rock that lies under deep liquid, and reaches well into the chunk below."""
    wet, solid = cells(world, "liquids") != 0, cells(world) != 0
    above, below = (
        sliding_window_view(plane, shape).all(axis=(2, 3))
        for plane, shape in ((wet, (3, 1)), (solid, (DEPTH + 2, 3)))
    )
    return next(
        (int(x), int(y))
        for y, x in np.add(np.argwhere(above), (3, 0))
        if 2 <= -y % CHUNK <= DEPTH // 2 and y < len(below) and below[y + 1, x - 1] and solid[y, x]
    )


def test_a_generated_world_is_dug_run_and_exported_and_tiled_draws_it_the_same(
    browser, open_tab, server, tmp_path
):
    with browser.new_context() as context:
        home = context.new_page()
        home.goto(server.url)
        home.get_by_role("button", name="New world").first.click()
        home.get_by_label("Name", exact=True).fill("cave")
        home.get_by_label("Seed", exact=True).fill("1")
        home.get_by_role("button", name="Create").click()
        home.wait_for_url("**/worlds/cave/**", timeout=120_000)
    with server.read("cave") as world:
        assert world.spec.bounds == (0, 0, 1024, 1024)
        x, top = shaft_under_a_pool(world)
    shaft, border = np.s_[top : top + DEPTH, x], -top % CHUNK

    tab = open_tab("cave", view=(x, top + DEPTH // 2, 200))
    tab.press("e")
    tab.drag((x, top), (x, top + DEPTH - 1))
    assert not tab.stored()[shaft].any() and not tab.stored("liquids")[shaft].any()
    tab.press(".")
    assert np.flatnonzero(tab.stored("liquids")[shaft]).tolist() == [0]
    tab.press("Enter")
    tab.app(f"new Promise((done) => app.state.watch((state) => state.step > {2 * DEPTH} && done()))")
    tab.press("Enter")
    assert tab.stored("liquids")[shaft][border:].any()

    (tmp_path / "cave.zip").write_bytes(downloaded(tab, open_dialog(tab, ".tmx"))[1])
    with zipfile.ZipFile(tmp_path / "cave.zip") as archive:
        archive.extractall(tmp_path)
    run("tmxrasterizer", tmp_path / "cave.tmx", tmp_path / "tiled.png")
    with server.read("cave") as world, Image.open(tmp_path / "tiled.png") as tiled:
        assert tiled.size == (8192, 8192)
        for y in range(0, 1024, CHUNK):
            theirs = np.asarray(tiled.crop((0, y * 8, 8192, (y + CHUNK) * 8)).convert("RGBA"))
            assert difference(picture(world, Rect(0, y, 1024, CHUNK)), theirs) <= 2
