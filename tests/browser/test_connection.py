"""Several tabs, and a connection or a server that goes away."""

import numpy as np
from playwright.sync_api import expect

import cenote
from tests.browser.driver import Tab
from tests.browser.pixels import canvas_pixels
from tests.server import Server, add_world


def test_a_second_tab_sees_edits_and_steps_live(open_tab):
    painter, watcher = (open_tab(view=(100, 100, 100)) for _ in range(2))
    empty = canvas_pixels(watcher)
    painter.drag((70, 110), (130, 115))
    painter.press("q")
    painter.drag((100, 90), (105, 90))
    painter.press(".", ".")
    painter.page.mouse.move(0, 0)
    for tab in (painter, watcher):
        tab.settle()
    assert not np.array_equal(canvas_pixels(watcher), empty)
    assert np.array_equal(canvas_pixels(watcher), canvas_pixels(painter))


def test_a_stroke_across_a_restart_of_the_server_is_whole_and_no_stale_tile_stays(server, open_tab):
    tab = open_tab(view=(100, 100, 100))
    tab.hover(70, 100)
    tab.page.mouse.down()
    tab.hover(90, 100)
    tab.settle()
    server.kill()
    expect(tab.page.locator("#offline")).to_contain_text("connection is lost")
    tab.hover(130, 100)
    tab.page.mouse.up()
    expect(tab.page.locator("#offline")).to_contain_text("will be sent")
    with cenote.open_world(server.folder / "test.cenote") as world:
        world.do("paint", value="sand", points=[[80, 90]], size=5)
    server.start()
    expect(tab.page.locator("#saved")).to_have_text("Saved")
    tab.page.mouse.move(0, 0)
    tab.settle()
    assert np.flatnonzero(tab.stored()[100]).tolist() == list(range(70, 131))
    assert np.array_equal(canvas_pixels(tab), canvas_pixels(open_tab(view=(100, 100, 100))))


def test_a_command_whose_ack_was_lost_is_not_applied_twice(server, open_tab):
    tab = open_tab(view=(100, 100, 100))
    # The socket goes deaf as the step is sent, and closes behind it.
    tab.page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            send.call(this, text);
            if (JSON.parse(text).op !== "step") return;
            WebSocket.prototype.send = send;
            this.onmessage = () => this.close();
        };
    }""")
    tab.press(".")
    with server.read() as world:
        assert world.step == 1


def test_a_page_whose_world_has_been_deleted_says_so(server, open_tab):
    tab = open_tab()
    server.request("/api/worlds/test", method="DELETE")
    expect(tab.page.locator("#offline")).to_contain_text("test has been deleted")


def test_a_shared_server_is_edited_after_opening_its_link_once(browser, tmp_path):
    add_world(tmp_path)
    with Server(tmp_path, "--host", "0.0.0.0") as shared, browser.new_context() as context:
        page = context.new_page()
        page.goto(shared.url)
        expect(page.get_by_role("alert")).to_contain_text("needs its token")
        page.goto(shared.link)
        assert page.url == f"{shared.url}/"
        tab = Tab(browser, shared, view=(100, 100, 100), context=context)
        tab.drag((100, 100))
        assert tab.stored()[100, 100] == 1
