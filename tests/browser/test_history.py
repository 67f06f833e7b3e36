"""The history and the world's file, as the page shows them."""

import shutil

from playwright.sync_api import expect

from tests.browser.pixels import canvas_pixels
from tests.faults.harm import rocky
from tests.helpers import eventually
from tests.server import add_world

VIEW = (100, 100, 100)


def dots(tab):
    return "".join("#" if tab.stored()[100, x] else "." for x in (80, 90, 100, 110))


def test_after_a_run_the_page_offers_reset_and_keep_also_after_a_restart(server, open_tab):
    tab = open_tab(view=VIEW)
    bar = tab.page.locator("#moved-on")
    tab.press("q")
    tab.drag((100, 90))
    expect(bar).to_be_hidden()
    tab.press(".", ".")
    server.kill()
    server.start()
    tab.page.reload()
    bar.get_by_role("button", name="Reset").dblclick()
    expect(bar).to_be_hidden()
    assert tab.stored("liquids")[90, 100]
    tab.page.locator("#canvas").focus()
    tab.press(".")
    bar.get_by_role("button", name="Keep").click()
    expect(bar).to_be_hidden()
    assert tab.stored("liquids")[91, 100]


def test_a_reload_during_a_play_test_leaves_the_choice_to_the_user(server, open_tab):
    (socket := server.socket()).do("rectangle", value=1, box=[0, 102, 200, 20])
    tab = open_tab(view=VIEW)
    designed = tab.stored()
    tab.app("app.do('start_playtest', {at: [100, 100]})")
    tab.settle()
    for key in "sx":
        tab.page.keyboard.down(key)
    eventually(lambda: not all(socket.do("read", rect=[98, 102, 5, 1])["cells"][0]))
    tab.page.reload()
    tab.page.locator("#moved-on").get_by_role("button", name="Reset").click()
    expect(tab.page.locator("#moved-on")).to_be_hidden()
    assert (tab.stored() == designed).all()


def test_the_history_panel_brings_back_a_future_that_was_cut_off(open_tab):
    tab = open_tab(view=VIEW)
    for x in (80, 90, 100):
        tab.drag((x, 100))
    tab.press("Control+z", "Control+z")
    tab.drag((110, 100))
    tab.page.reload()
    tab.page.get_by_role("tab", name="History").click()
    tab.page.locator(".futures").get_by_text("2 edits").click()
    expect(tab.page.locator(".futures")).to_contain_text("1 edit")
    assert dots(tab) == "###."


def test_each_of_two_tabs_undoes_its_own_edits(open_tab):
    one, other = open_tab(view=VIEW), open_tab(view=VIEW)
    for tab, x in ((one, 80), (other, 90), (one, 100), (other, 110)):
        tab.drag((x, 100))
    one.settle()
    for key, expected in (("z", "##.#"), ("z", ".#.#"), ("z", ".#.#"), ("y", "##.#")):
        one.press(f"Control+{key}")
        assert dots(one) == expected


def test_every_tab_follows_a_rename_and_waiting_edits_stay_out_of_a_newcomer(server, open_tab):
    renaming, waiting = open_tab(view=VIEW), open_tab(view=VIEW)
    waiting.app(
        "void (WebSocket.prototype.realSend = WebSocket.prototype.send, WebSocket.prototype.send = () => {})"
    )
    waiting.app("void app.do('paint', {value: 1, points: [[90, 100]]})")
    waiting.app(
        "void (window.Socket = WebSocket, window.WebSocket = class extends Socket {"
        "constructor(url) { super(window.isBack ? url : url.replace('/ws?', '/nowhere?')) } })"
    )
    renaming.app("void app.actions.run('world.rename')")
    renaming.page.get_by_label("Name", exact=True).fill("洞窟 #2")
    renaming.page.keyboard.press("Enter")
    expect(renaming.page.locator("h1")).to_have_text("洞窟 #2")
    add_world(server.folder)
    waiting.app("void (Socket.prototype.send = Socket.prototype.realSend, window.isBack = true)")
    expect(waiting.page.locator("h1")).to_have_text("洞窟 #2")
    assert dots(waiting) == "...."
    waiting.name = "洞窟 #2"
    assert dots(waiting) == ".#.."


def test_every_tab_shows_a_replaced_file_and_says_so(server, open_tab, tmp_path):
    path = server.folder / "test.cenote"
    rocky(version := shutil.copyfile(path, tmp_path / "version.cenote"))
    tab = open_tab(view=VIEW)
    tab.drag((80, 100), (110, 100))
    for source in (version, add_world(tmp_path, "stranger", 150, 150)):
        path.unlink()
        shutil.copyfile(source, path)
        expect(tab.page.locator("#replaced")).to_contain_text("Another program has replaced test.cenote")
        tab.page.wait_for_timeout(500)
        tab.page.locator("#replaced button").click()
        tab.page.mouse.move(0, 0)
        tab.settle()
        assert (canvas_pixels(tab) == canvas_pixels(open_tab(view=VIEW))).all()


def test_the_news_of_a_replaced_file_gives_way_when_the_file_goes(server, open_tab, tmp_path):
    path = server.folder / "test.cenote"
    rocky(version := shutil.copyfile(path, tmp_path / "version.cenote"))
    tab = open_tab(view=VIEW)
    version.replace(path)
    expect(tab.page.locator("#replaced")).to_be_visible()
    path.unlink()
    expect(tab.page.locator("#gone")).to_be_visible()
    expect(tab.page.locator("#replaced")).to_be_hidden()


def test_a_world_whose_file_is_deleted_offers_to_be_saved(server, open_tab):
    tab = open_tab(view=VIEW)
    tab.drag((80, 100))
    (server.folder / "test.cenote").unlink()
    expect(tab.page.locator("#gone")).to_contain_text("has been moved or deleted")
    tab.drag((90, 100))
    expect(tab.page.locator("#saved")).to_contain_text("Not saved")
    tab.page.get_by_role("button", name="Save it again…").click()
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator("#gone")).to_be_hidden()
    tab.drag((100, 100))
    assert dots(tab) == "#.#."


def test_a_tab_follows_a_file_that_is_renamed_in_a_file_manager(server, open_tab):
    tab = open_tab(view=VIEW)
    tab.drag((80, 100))
    (server.folder / "test.cenote").rename(server.folder / "moved.cenote")
    expect(tab.page.locator("h1")).to_have_text("moved")
    tab.name = "moved"
    tab.settle()
    tab.press("Control+z")
    assert dots(tab) == "...."


def test_restoring_a_snapshot_pauses_the_simulation(open_tab):
    tab = open_tab(view=VIEW)
    for op in ("take_snapshot", "play", "restore_snapshot"):
        tab.app(f"app.do('{op}', {{}})" if op == "play" else f"app.do('{op}', {{name: 'one'}})")
    assert tab.app("[app.state.value.playing, app.state.value.step]") == [False, 0]
