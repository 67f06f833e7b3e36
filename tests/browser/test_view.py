"""The canvas: seams, aim, moving about, and what it asks the server for."""

import numpy as np
import pytest

from cenote.tiles.look import Look
from cenote.world.grid import Rect
from tests.browser.pixels import canvas_pixels, screen_pixels
from tests.pictures import render
from tests.server import add_world


def tile_requests(tab):
    asked = []
    tab.page.on(
        "request", lambda request: "/tiles/" in request.url and asked.append(request.url.split("/tiles/")[1])
    )
    return asked


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
def test_no_line_shows_between_tiles_and_clicks_hit_their_cell(server, open_tab, ratio):
    add_world(server.folder, "rock", 640, 512, background="#ff00ff")
    server.socket("rock").do("rectangle", value="stone", box=[0, 0, 640, 512])
    tab = open_tab("rock", ratio=ratio)
    tab.press("e")
    for place, zoom in enumerate((33, 110, 137)):
        tab.page.mouse.move(0, 0)
        tab.app(f"app.view.lookAt(320.3, 256.7, {8 * zoom / 100})")
        tab.settle()
        pixels = screen_pixels(tab)[2:-2, 2:-2]
        assert (pixels[..., 0] - pixels[..., 1]).max() < 20, "the magenta background shows through"
        holes = [(319 - place, 255), (320, 256 + place), (280 + place, 234), (360, 279 - place)]
        for hole in holes:
            tab.drag(hole)
        assert sorted(map(tuple, np.argwhere(tab.stored() == 0)[:, ::-1])) == sorted(holes)
        tab.press(*["Control+z"] * len(holes))


def test_at_100_percent_the_canvas_is_the_servers_picture(server, open_tab):
    socket = server.socket()
    socket.do("rectangle", layer="walls", value="dirt wall", box=[0, 0, 200, 200])
    socket.do("paint", value="grass", points=[[30, 50], [64, 64], [100, 55]], size=9)
    tab = open_tab(view=(64, 64, 100))
    left, top = (round(8 * (40 - start)) for start in tab.app("app.view.visible")[:2])
    with server.read() as world:
        expected = render(Look(world), Rect(40, 40, 50, 40))[..., :3]
    assert np.array_equal(canvas_pixels(tab)[top : top + 320, left : left + 400], expected)


def test_the_wheel_zooms_around_the_pointer_and_fingers_pan_and_pinch(open_tab):
    tab = open_tab(view=(100, 100, 100))
    tab.hover(80, 90)
    point = tab.point(80, 90)
    tab.page.mouse.wheel(0, -120)
    tab.page.locator("#zoom", has_text="150%").wait_for()
    tab.settle()
    assert tab.point(80, 90) == pytest.approx(point, abs=1.5)

    tab.page.mouse.wheel(24, 12)
    tab.settle()
    assert tab.point(80, 90) == pytest.approx([point[0] - 24, point[1] - 12], abs=1.5)
    assert tab.app("app.view.scale") == 12

    under = tab.app(f"app.view.clientToCell(...{point})")
    tab.page.keyboard.down("Control")
    tab.page.mouse.wheel(0, 10)
    tab.page.locator("#zoom", has_text="136%").wait_for()
    assert tab.app(f"app.view.clientToCell(...{point})") == pytest.approx(under, abs=0.2)


def test_space_and_the_middle_button_pan_without_painting_and_the_address_keeps_the_view(open_tab):
    tab = open_tab(view=(100, 100, 100))
    tab.drag((100, 100), (90, 95), button="middle")
    tab.page.keyboard.down("Space")
    tab.drag((110, 105), (112, 105))
    tab.page.keyboard.up("Space")
    assert not tab.stored().any()
    tab.page.wait_for_url("**#108,105,100")
    tab.page.reload()
    assert tab.app("[app.view.x, app.view.y, app.view.scale]") == [108, 105, 8]


def test_a_large_edit_asks_only_for_its_tiles_and_never_for_an_empty_one(server, open_tab):
    tab = open_tab(view=(64, 64, 100))
    asked = tile_requests(tab)
    tab.drag((40, 40))
    assert asked == ["blocks/0/0/0.png"]
    asked.clear()
    server.socket().do("rectangle", value="dirt", box=[20, 20, 80, 80])
    tab.settle()
    assert sorted(asked) == [f"blocks/0/{x}/{y}.png" for x in (0, 1) for y in (0, 1)]


@pytest.mark.parametrize(("cell_size", "zoom"), [(8, 100), (8, 33), (32, 100), (24, 50)])
def test_small_edits_need_no_request_and_look_as_whole_tiles_do(server, open_tab, cell_size, zoom):
    add_world(server.folder, "art", cell_size=cell_size)
    socket = server.socket("art")
    socket.do("rectangle", value="dirt", box=[0, 0, 200, 200])
    tab = open_tab("art", view=(64, 64, zoom))
    tab.page.route("**/{tiles,patch}/**", lambda route: route.abort())
    for value, at in ((0, [64, 64]), ("grass", [61, 63]), ("sand", [66, 65])):
        socket.do("paint", value=value, points=[at], size=4)
        tab.settle()
    assert np.array_equal(canvas_pixels(tab), canvas_pixels(open_tab("art", view=(64, 64, zoom))))


def test_an_old_tile_stays_until_its_replacement_has_come(server, open_tab):
    socket = server.socket()
    socket.do("rectangle", value="stone", box=[0, 0, 200, 200])
    tab = open_tab(view=(100, 100, 100))
    before, held = canvas_pixels(tab), []
    tab.page.route("**/tiles/**", lambda route: held.append(route))
    with tab.page.expect_request("**/tiles/**"):
        socket.do("rectangle", value="sand", box=[20, 20, 100, 100])
    tab.app(
        "new Promise((done) => { app.view.redraw(); setTimeout(() => requestAnimationFrame(done), 50); })"
    )
    assert np.array_equal(canvas_pixels(tab), before)
    for route in held:
        route.continue_()
    tab.settle()
    assert not np.array_equal(canvas_pixels(tab), before)


def test_liquids_are_translucent_with_a_surface_and_magma_glows(server, open_tab):
    add_world(server.folder, "pools", background="#000000")
    socket = server.socket("pools")
    socket.do("rectangle", layer="liquids", value="groundwater", box=[50, 100, 10, 10])
    socket.do("rectangle", layer="liquids", value="magma", box=[120, 100, 20, 10])
    tab = open_tab("pools", view=(100, 100, 100))
    pixels, (left, top, _, _) = canvas_pixels(tab), tab.app("app.view.visible")

    def at(x, y):
        return pixels[round(8 * (y - top)), round(8 * (x - left))]

    assert at(55, 105) == pytest.approx(0.62 * np.array([0x2F, 0x8F, 0xE0]), abs=2)
    assert (at(55, 99.875) > at(55, 105) + 40).all()
    assert at(55, 98).tolist() == [0, 0, 0]
    assert at(130, 98)[0] > 15


def test_the_game_window_dims_what_is_frozen_and_the_overlay_shows_chunks(server, open_tab):
    add_world(server.folder, "big", 1024, 1024, background="#808080")
    tab = open_tab("big", view=(544, 544, 12.5))
    tab.page.get_by_role("button", name="Game window").click()
    tab.settle()
    pixels = canvas_pixels(tab)
    row = pixels[len(pixels) // 2, :, 0]
    assert (row == 128).sum() == 5 * 64
    assert row[10] < 64
    tab.press("c")
    assert tab.page.locator(".chunk-legend").is_visible()
    assert (canvas_pixels(tab) != pixels).any(axis=2)[len(pixels) // 2 + 5].sum() > 2 * 64


def test_after_a_flight_over_running_liquids_the_picture_is_that_of_a_fresh_tab(server, open_tab):
    add_world(server.folder, "wet", 600, 400)
    socket = server.socket("wet")
    everywhere = {"points": [[x, 200] for x in (100, 300, 500)], "size": 256, "shape": "square"}
    for layer, value, density in (("blocks", "dirt", 0.2), ("liquids", "magma", 0.01), ("liquids", 1, 0.1)):
        socket.do("spray", layer=layer, value=value, density=density, seed=len(str(value)), **everywhere)
    tab = open_tab("wet", view=(200, 200, 12))
    tab.app("""(async () => {
        await app.do("play");
        for (let frame = 0; frame <= 100; frame++) {
            app.view.lookAt(200 + frame, 200, 2 ** Math.min(3, frame / 20));
            const dab = { value: frame % 3, points: [[300, 190 + frame / 5]], size: 5 };
            if (frame % 10 === 0) app.do("paint", dab);
            await new Promise(requestAnimationFrame);
        }
        await app.do("pause");
    })()""")
    tab.press(".", ".")
    assert np.abs(canvas_pixels(tab) - canvas_pixels(open_tab("wet", view=(300, 200, 100)))).max() <= 1


@pytest.mark.parametrize("factor", [1.03, 1 / 1.03])
def test_while_the_zoom_moves_the_picture_fills_the_stage_and_cells_keep_their_places(
    server, open_tab, factor
):
    add_world(server.folder, "red", background="#000000")
    socket = server.socket("red")
    socket.do("set_liquid", liquid="oil", colour="#ff0000")
    socket.do("rectangle", layer="liquids", value="oil", box=[112, 108, 2, 2])
    tab = open_tab("red", view=(100, 100, 150))
    frames = tab.app(f"""(async () => {{
        const [{{ view, slots }}, frames] = [app, []];
        performance.now = () => 0;  // The zoom never rests, however slow the machine is.
        for (let frame = 0; frame < 14; frame++) {{
            view.zoomTo(view.scale * {factor});
            await new Promise(requestAnimationFrame);
            const [box, stage] = [view.canvas, slots.stage].map((each) => each.getBoundingClientRect());
            const stretch = box.width / view.canvas.width;
            const isRed = (...cell) => {{
                const [x, y] = view.cellToClient(...cell);
                const at = [(x - box.left) / stretch, (y - box.top) / stretch];
                return view.canvas.getContext("2d").getImageData(...at, 1, 1).data[0] > 100;
            }};
            const reds = [111.7, 112.3, 113.7, 114.3].map((x) => isRed(x, 109));
            frames.push([stretch, box.left <= stage.left && box.bottom >= stage.bottom, reds]);
        }}
        return frames;
    }})()""")
    assert max(stretch for stretch, _, _ in frames) > 1.1
    assert [rest for _, *rest in frames] == [[True, [False, True, True, False]]] * 14
