"""The painting tools, used with a real pointer."""

import numpy as np
import pytest
from playwright.sync_api import expect

from cenote.edit import shapes
from cenote.world.grid import Rect
from cenote.world.region import Region, edges_of
from tests.edit.on_page import colour_at, edits, holding_key, holds
from tests.server import add_world

WORLD = Rect(0, 0, 200, 200)


@pytest.fixture
def tab(open_tab):
    """It looks at a corner of four chunks."""
    return open_tab(view=(64, 64, 100))


def test_brush_eraser_and_their_habits(tab):
    tab.drag((60, 62), (66, 62))
    holding_key(tab, "Shift", (66, 65))
    tab.drag((61, 62), button="right")
    tab.press("e")
    tab.drag((63, 62), (64, 62))
    tab.press("b", "]", "]", "]", "[")
    tab.page.get_by_label("dirt", exact=True).click()
    dirt = tab.app("app.block.value")
    tab.drag((61, 64))
    holds(tab, 60, 62, "1.1..11 .d....1 ddd...1 .d....1".replace("d", str(dirt)))
    holding_key(tab, "Alt", (66, 65))
    tab.page.get_by_label("Square brush").click()
    tab.drag((61, 64))
    holds(tab, 60, 62, "1.1..11 111...1 111...1 111...1")


def test_a_fast_drag_leaves_no_gaps_and_is_one_undo_step(tab):
    corners = [(20, 40), (110, 45), (25, 90), (100, 88)]
    tab.drag(*corners)
    assert np.array_equal(tab.stored(), shapes.stroke(corners, 1, "round", WORLD).read(WORLD))
    assert edits(tab) == ["Paint on blocks"]
    tab.press("Control+z")
    assert not tab.stored().any()


def test_a_stroke_off_the_world_is_clipped_and_escape_takes_one_back(open_tab):
    tab = open_tab(view=(0, 0, 100))
    tab.drag((-20, 1), (2, 1), (2, -20))
    holds(tab, 0, 0, "..1 111")
    tab.hover(5, 5)
    tab.page.mouse.down()
    tab.hover(20, 5)
    tab.settle()
    assert tab.stored()[5].sum() == 16
    tab.press("Escape")
    tab.page.mouse.up()
    tab.settle()
    holds(tab, 0, 0, "..1 111")


def test_line_rectangle_and_ellipse_are_previewed_and_paint_when_let_go(tab):
    tab.press("u")
    empty = colour_at(tab, 61, 61)
    tab.hover(60, 60)
    tab.page.mouse.down()
    tab.hover(63, 62)
    assert colour_at(tab, 61, 61) != empty and not tab.stored().any()
    expect(tab.page.locator(".tool-caption")).to_have_text("4 × 3")
    tab.page.mouse.up()
    tab.press("o")
    tab.page.get_by_role("button", name="Outlined").click()
    tab.drag((71, 64), (65, 60))
    tab.press("l")
    holding_key(tab, "Shift", (60, 65), (71, 66))
    holds(tab, 60, 60, "1111...111.. 1111..1...1. 1111.1.....1 ......1...1. .......111.. 111111111111")
    assert edits(tab) == ["Rectangle on blocks", "Ellipse on blocks", "Paint on blocks"]


def test_fill_replace_mask_and_picker_on_another_layer(tab):
    tab.page.get_by_label("Layer to paint on").select_option("walls")
    tab.drag((60, 60), (64, 60), (64, 63), (60, 63), (60, 60))
    tab.drag((66, 60))
    tab.app("app.block.set(2)")
    tab.press("f")
    tab.hover(62, 61)
    expect(tab.page.locator(".tool-caption")).to_have_text("6 cells")
    tab.drag((62, 61))
    tab.app("app.block.set(3)")
    tab.press("g")
    tab.drag((60, 60))
    holds(tab, 60, 60, "33333.3 32223.. 32223.. 33333..", "walls")
    tab.app("app.block.set(4)")
    tab.press("b")
    tab.page.get_by_label("Mask").select_option("0")
    tab.drag((60, 60), (66, 60))
    tab.page.get_by_label("Mask").select_option("2")
    tab.drag((60, 61), (66, 61))
    holds(tab, 60, 60, "3333343 34443.. 32223.. 33333..", "walls")
    tab.app("app.layer.set('blocks')")
    tab.press("k")
    tab.drag((62, 62))
    assert tab.app("[app.block.value, app.layer.value, app.tools.current.value]") == [2, "walls", "brush"]


def test_spray_hits_some_cells_of_its_path(tab):
    tab.press("s")
    tab.drag((30, 64), (100, 64), steps=5)
    covered, hit = shapes.stroke([(30, 64), (100, 64)], 9, "round", WORLD).read(WORLD), tab.stored() == 1
    assert not hit[~covered].any() and 0.05 < hit[covered].mean() < 0.3
    assert edits(tab) == ["Spray on blocks"]


def test_liquid_brush_and_pour_with_its_count_and_limit(tab):
    caption = tab.page.locator(".tool-caption")
    tab.drag((61, 61), (61, 65), (66, 65), (66, 61))
    tab.press("d")
    empty = colour_at(tab, 63, 64)
    tab.hover(63, 63)
    expect(caption).to_have_text("8 cells")
    assert colour_at(tab, 63, 64) != empty
    tab.hover(63, 50)
    expect(caption).to_have_text("Over the limit of 5,000 cells")
    tab.drag((63, 50))
    expect(tab.page.locator(".toast-error")).to_contain_text("5,000")
    tab.drag((63, 63))
    tab.press("q", "[", "[", "[", "[")
    tab.page.get_by_label("oil", exact=True).click()
    tab.drag((60, 62), (63, 62))
    holds(tab, 60, 62, "3.33.. ..1111 ..1111", "liquids")


def test_previews_find_the_same_cells_as_the_server(tab):
    random = np.random.default_rng(1)
    for _ in range(15):
        points, size = random.integers(-20, 220, (3, 2)).tolist(), int(random.integers(1, 40))
        box, outline = random.integers(1, 90, 4).tolist(), int(random.integers(0, 5))
        shape = str(random.choice(["round", "square"]))
        stroke = shapes.stroke(points, size, shape, WORLD)
        spray = Region()
        for key in stroke.parts:
            spray.add_mask(key, stroke.mask(key) & shapes.scatter(key, 4_000_000_000, 0.3))
        previews = tab.page.evaluate(f"""import("/static/js/tools/shapes.js").then((shapes) => {{
            const stroke = shapes.stroke({points}, {size}, "{shape}").clipped([0, 0, 200, 200]);
            const figure = shapes.figure({box}, "{shape}", {outline});
            return [stroke, shapes.scatter(stroke, 4e9, 0.3), figure].map((area) => area.boxes());
        }})""")
        figure = Region.covering(shapes.figure(Rect(*box), shape, outline), WORLD)
        for boxes, region in zip(previews, (stroke, spray, figure), strict=True):
            assert Region.covering(edges_of(boxes), WORLD).parts == region.parts


def test_a_huge_fill_shows_progress_and_can_be_cancelled(open_tab, server):
    add_world(server.folder, "huge", 32768, 32768)
    tab = open_tab("huge", view=(64, 64, 100))
    tab.press("f")
    tab.page.mouse.click(*tab.point(64, 64))
    busy = tab.page.locator("#busy")
    expect(busy.get_by_role("progressbar")).to_be_visible(timeout=30_000)
    busy.get_by_role("button", name="Cancel").click()
    expect(busy).to_be_hidden(timeout=30_000)
    tab.settle()
    with server.read("huge") as world:
        assert edits(tab) == [] and not world.keys(world.spec.plane("blocks"))
