"""A bought sheet on the page: its layout, large and animated tiles, flips, backdrops and oblong cells."""

import numpy as np
import pytest
from playwright.sync_api import expect

from cenote.tiles.template import template
from tests.browser.test_tilesets import BLUE, GREEN, RED, VIEW, click, drop, flat, spec
from tests.edit.on_page import colour_at, edits
from tests.tiles.art import noise, png, sent

BACKGROUND = [0x11, 0x15, 0x1C, 255]
COLOURS = np.random.default_rng(0).integers(40, 256, (6, 8, 3), np.uint8)
SHEET = COLOURS.repeat(8, axis=0).repeat(8, axis=1)


def colour(column, row):
    return [*COLOURS[row, column].tolist(), 255]


def seen(tab, x, y):
    tab.page.mouse.move(640, 10)
    return colour_at(tab, x, y)


def with_sheet(open_tab, pixels=SHEET, **options):
    tab = open_tab(**{"view": VIEW, **options})
    dialog = drop(tab, {"art_8px.png": png(pixels)})
    expect(dialog).to_contain_text("plain blocks")
    click(tab, dialog, "Add")
    expect(tab.page.locator(".sheet-palette")).to_be_visible()
    tab.settle()
    return tab


def drag_on(tab, board, first, last):
    box, pitch = board.bounding_box(), int(board.evaluate("(e) => e.style.getPropertyValue('--pitch')")[:-2])
    for (column, row), act in ((first, tab.page.mouse.down), (last, tab.page.mouse.up)):
        tab.page.mouse.move(box["x"] + (column + 0.5) * pitch, box["y"] + (row + 0.5) * pitch)
        act()
    tab.settle()


def choose(tab, first, last):
    drag_on(tab, tab.page.locator(".sheet-palette .sheet-board"), first, last)


def test_tiles_dragged_over_paint_as_one_brush_which_flips_and_outlasts_a_reload(open_tab):
    tab = with_sheet(open_tab)
    choose(tab, (1, 1), (2, 2))
    tab.drag((100, 100), (102, 100))
    assert [seen(tab, x, 101) for x in range(100, 105)] == [*[colour(1, 2), colour(2, 2)] * 2, BACKGROUND]
    tab.press("x")
    tab.page.reload()
    tab.drag((100, 104))
    assert [seen(tab, x, 104) for x in (100, 101)] == [colour(2, 1), colour(1, 1)]
    assert len(edits(tab)) == 3


def test_a_patch_dragged_over_becomes_an_autotile(open_tab):
    sheet = noise(8, 6, 8)
    sheet[8:32, 16:40] = template("3x3", 8)
    tab = with_sheet(open_tab, sheet)
    choose(tab, (2, 1), (4, 3))
    click(tab, tab.page, "Make autotile")
    expect(tab.page.locator(".toast").last).to_contain_text("Made 1 autotile of the 3 × 3 layout.")
    tab.drag((100, 100))
    assert len(spec(tab).block(int(tab.stored()[100, 100])).rules) == 9


def test_the_brush_turns_a_plain_tile_and_the_picker_takes_it_so(open_tab):
    tab = with_sheet(open_tab, noise(8, 6, 8), size=(1024, 660))
    click(tab, tab.page, "Turn the brush clockwise")
    tab.drag((100, 100))
    assert spec(tab).block(int(tab.stored()[100, 100])).name == "art_8px 0 flipped dx"
    assert tab.page.locator("#options").evaluate("(bar) => bar.scrollWidth <= bar.clientWidth")
    choose(tab, (3, 1), (3, 1))
    tab.press("k")
    tab.drag((100, 100))
    tab.drag((102, 100))
    assert tab.stored()[100, 102] == tab.stored()[100, 100]


def test_a_large_tile_is_whole_in_a_chunk_that_holds_nothing(open_tab):
    tab = with_sheet(open_tab, view=(64, 64, 200))
    choose(tab, (0, 0), (2, 2))
    click(tab, tab.page, "One large tile")
    tab.drag((64, 64))
    for _ in range(2):
        assert [seen(tab, 63, 62), seen(tab, 65, 64)] == [colour(0, 0), colour(2, 2)]
        tab.page.reload()
    assert np.count_nonzero(tab.stored()) == 1
    tab.drag((64, 64), button="right")
    assert seen(tab, 63, 62) == BACKGROUND


def test_an_animated_tile_plays_without_requests_and_stops_when_erased(open_tab):
    tab = with_sheet(open_tab)
    choose(tab, (0, 0), (1, 0))
    click(tab, tab.page, "Animate")
    dialog = tab.page.get_by_role("dialog")
    drag_on(tab, dialog.locator(".sheet-board"), (5, 3), (5, 3))
    dialog.get_by_label("Milliseconds of every frame").fill("90")
    click(tab, dialog, "Animate")
    assert [(f.index, f.ms) for f in spec(tab).sheets[1].tiles[0].frames] == [(0, 90), (1, 90), (29, 90)]
    tab.drag((100, 100), (102, 100))
    tab.drag((102, 100), button="right")
    requests = []
    tab.context.on("request", lambda request: "/tiles/" in request.url and requests.append(request.url))
    waiting = [colour(0, 0), colour(1, 0), colour(5, 3)] * 2
    for _ in range(2000):
        assert seen(tab, 102, 100) == BACKGROUND
        if seen(tab, 101, 100) == waiting[0]:
            waiting.pop(0)
        if not waiting:
            break
    assert (waiting, requests) == ([], [])
    tab.app("app.actions.run('tilesets.animate')")
    assert [seen(tab, 101, 100) for _ in range(8)] == [colour(0, 0)] * 8


def type_into(tab, label, text):
    tab.page.get_by_label(label, exact=True).fill(text)
    tab.press("Enter")


def test_an_image_layer_repeats_is_tinted_and_passes_slowly(open_tab):
    tab = open_tab(view=VIEW)
    with tab.page.expect_file_chooser() as chooser:
        click(tab, tab.page, "Add an image layer")
    chooser.value.set_files(
        {"name": "hills.png", "mimeType": "image/png", "buffer": flat(RED, GREEN, size=32)}
    )
    dialog = tab.page.get_by_role("dialog", name="The look of “hills”")
    expect(dialog).to_be_visible()
    assert [seen(tab, x, 100) for x in (97, 101, 105)] == [[*RED, 255], [*GREEN, 255], BACKGROUND]
    dialog.get_by_label("Across").check()
    type_into(tab, "Parallax x", "0.5")
    assert [seen(tab, x, 100) for x in (101, 105)] == [[*GREEN, 255], [*RED, 255]]
    tab.app("app.view.lookAt(108, 100)")
    dialog.get_by_label("Tint", exact=True).fill("#00ffff")
    assert [seen(tab, 105, 100), seen(tab, 105, 103)] == [[0, *GREEN[1:], 255], BACKGROUND]
    assert len(edits(tab)) == 4


def test_a_layer_with_parallax_is_painted_where_it_is_seen(server, open_tab):
    socket = server.socket()
    socket.do("resize", width=2000, height=200)
    [block] = socket.do("add_tileset", files=sent({"blue.png": flat(BLUE)}))["blocks"]
    socket.do("set_layer", layer="walls", offset=[16, -8], parallax=[0.25, 1])
    tab = open_tab(view=(1600, 100, 200))
    tab.app(f"[app.layer.set('walls'), app.block.set({block})]")
    tab.drag((1600, 100))
    assert np.argwhere(tab.stored("walls")).tolist() == [[101, 398]]
    assert seen(tab, 1600, 100) == [*BLUE, 255]
    tab.page.reload()
    assert seen(tab, 1600, 100) == [*BLUE, 255]


@pytest.mark.parametrize("shape", [(2, 1), (1, 2)])
def test_cells_that_are_not_square_are_shown_and_painted_so(open_tab, shape):
    tab = with_sheet(open_tab)
    tab.app("void app.actions.run('world.settings')")
    tab.page.get_by_label("Cell shape, across").fill(str(shape[0]))
    type_into(tab, "Cell shape, down", str(shape[1]))
    expect(tab.page.get_by_role("dialog")).to_be_hidden()
    tab.drag((104, 107))
    assert np.subtract(tab.point(1, 1), tab.point(0, 0)).tolist() == [8 * side for side in shape]
    assert np.argwhere(tab.stored()).tolist() == [[107, 104]]
    assert [seen(tab, 104, 107), seen(tab, 105, 107), seen(tab, 104, 108)] == [
        colour(0, 0),
        BACKGROUND,
        BACKGROUND,
    ]


def test_a_sheet_is_linked_from_the_page_and_restyles_the_world(open_tab, tmp_path):
    tab, file = with_sheet(open_tab), tmp_path / "art.png"
    file.write_bytes(png(SHEET))
    tab.drag((100, 100))
    tab.app("void app.actions.run('tilesets.sheets')")
    row = tab.page.get_by_role("group", name="art_8px")
    click(tab, row, "Link to a file")
    tab.page.keyboard.insert_text(str(file))
    tab.press("Enter")
    expect(row).to_contain_text("follows ../art.png")
    look = tab.app("app.spec.value.look")
    file.write_bytes(png(SHEET[::-1].copy()))
    tab.app(f"new Promise((done) => app.spec.watch((now) => now.look !== '{look}' && done()))")
    assert seen(tab, 100, 100) == colour(0, 5)
    file.unlink()
    expect(tab.page.locator(".toast", has_text="cannot follow its file")).to_be_visible()
