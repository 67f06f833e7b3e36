import pytest
from playwright.sync_api import expect

from tests.helpers import state
from tests.server import add_world

FLOOR = 100


@pytest.fixture
def socket(server):
    """A long floor, with a pool and a spawn point."""
    add_world(server.folder, "level", 640, 200)
    socket = server.socket("level")
    socket.do("rectangle", layer="blocks", value=1, box=[0, FLOOR, 640, 60])
    socket.do("rectangle", layer="blocks", value=0, box=[150, FLOOR, 20, 20])
    socket.do("pour", at=[160, FLOOR], value=1, max_fill=400)
    socket.do("place_entity", kind="spawn", at=[190, FLOOR - 1.5])
    return socket


@pytest.fixture
def tab(open_tab, socket):
    tab = open_tab("level", view=(180, FLOOR, 100))
    tab.app(
        "(window.app = app, app.net.on('character', (news) => { window.character = news.character; }), 0)"
    )
    return tab


def until(tab, condition):
    """Wait for a condition on `character`, checked at every report of it."""
    tab.page.evaluate(f"""new Promise((resolve, reject) => {{
        setTimeout(() => reject(new Error(JSON.stringify(character))), 30000);
        app.net.on("character", ({{character}}) => character && ({condition}) && resolve());
    }})""")


def hold(tab, keys, condition):
    for key in keys:
        tab.page.keyboard.down(key)
    until(tab, condition)
    for key in keys:
        tab.page.keyboard.up(key)


def drop(tab, x):
    tab.hover(x, FLOOR - 6)
    tab.page.keyboard.press("p")
    until(tab, "character.grounded")


def leave(tab, answer):
    tab.page.keyboard.press("Escape")
    tab.page.get_by_role("button", name=answer).click()
    expect(tab.page.get_by_role("dialog")).to_have_count(0)


def stored(tab):
    tab.settle()
    with tab.server.read("level") as world:
        return state(world)


def test_it_runs_and_jumps_and_the_camera_and_the_game_window_follow(tab):
    drop(tab, 200)
    assert tab.app("[character.x, app.windowMode.value]") == [200.5, "game"]
    hold(tab, ["Space"], f"character.y < {FLOOR - 6}")
    hold(tab, ["d"], "character.x > 280")
    until(tab, "Math.hypot(app.view.x - character.x, app.view.y - character.y) < 0.5 && !character.vx")
    until(tab, "String(app.windows.value.own) === [Math.floor(character.x / 64) - 2, -1, 5, 5].join()")
    leave(tab, "Discard")
    assert tab.app("[character, app.windowMode.value, app.tools.current.value, app.view.scale]") == [
        None,
        "view",
        "brush",
        8,
    ]
    assert tab.app("[app.view.x, app.view.y]") == [180, FLOOR]


def test_it_swims(tab):
    drop(tab, 160)
    expect(tab.page.locator("[aria-label=Character] dd").nth(1)).to_have_text("groundwater")
    hold(tab, ["ArrowUp"], f"character.y < {FLOOR - 2}")
    hold(tab, ["ArrowUp", "ArrowRight"], "character.x > 171")
    until(tab, f"character.grounded && character.y < {FLOOR}")


def test_digging_is_discarded_or_kept_as_one_undo_step(tab):
    before, view = stored(tab), tab.app("app.view.visible")
    drop(tab, 200)
    hold(tab, ["s", "x"], f"character.y > {FLOOR + 2}")
    leave(tab, "Play on")
    until(tab, "app.state.value.playing")
    tab.page.keyboard.press("Control+z")
    tab.page.keyboard.press("e")
    assert tab.app("app.net.caughtUp().then(() => [Boolean(character), app.tools.current.value])") == [
        True,
        "playtest",
    ]
    leave(tab, "Discard")
    assert stored(tab) == before
    assert tab.app("app.view.visible") == view

    drop(tab, 205)
    until(
        tab, "Math.hypot(app.view.x - character.x, app.view.y - character.y) < 0.05 && app.view.scale === 16"
    )
    tab.hover(209, FLOOR + 1)
    tab.page.mouse.down()
    tab.page.mouse.up()
    tab.app("app.net.caughtUp()")
    until(tab, f"character.tick > {tab.app('character.tick') + 1}")
    leave(tab, "Keep")
    dug = tab.stored()[FLOOR:160, 190:230] == 0
    assert dug.sum() == dug[0:3, 18:21].sum() == 9
    tab.press("Control+z")
    assert stored(tab) == before


def test_the_button_starts_at_the_spawn_point_and_rock_is_refused(tab):
    tab.hover(200, FLOOR + 25)
    tab.press("p")
    expect(tab.page.get_by_role("alert").filter(has_text="no room for the character")).to_be_visible()
    tab.page.get_by_role("button", name="Play-test").click()
    until(tab, "character.grounded && character.x === 190")


def test_it_says_what_else_discarding_would_undo_and_ends_when_taken_over(tab, socket):
    drop(tab, 200)
    socket.do("paint", layer="walls", value=1, points=[[3, 3]])
    tab.app("app.net.caughtUp()")
    tab.page.keyboard.press("p")
    expect(tab.page.get_by_role("dialog")).to_contain_text("also undoes 1 edit made meanwhile")
    socket.do("start_playtest", at=[300, 50])
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    assert tab.app("app.tools.current.value") == "brush"


def test_the_character_turns_without_waiting_for_the_server(tab):
    tab.app("""import("/static/js/main.js").then(({ modules }) => {
        const { Art } = modules["entities/art.js"];
        Art.prototype.draw = (ctx, frame, of) => of.kind === "character" && (window.facing = of.facing);
    })""")
    tab.app("app.net.send('start_playtest', {at: [190, 90]})")
    tab.page.wait_for_function("() => window.facing === 1")
    tab.app("(app.do = () => {}, 0)")
    tab.page.keyboard.down("a")
    tab.page.wait_for_function("() => window.facing === -1")
    assert tab.page.evaluate("character.facing") == 1
