"""A play-test's tick with many entities, and the cost of entities at rest."""

import math
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from cenote.edit.editor import Editor
from cenote.entities.body import Body
from cenote.entities.kinds import new_entity
from cenote.entities.motion import Motion
from cenote.generate import generate_world
from cenote.tiles.builtin import with_builtin_tileset
from cenote.world.grid import CHUNK, Rect
from cenote.world.spec import Spec
from cenote.world.world import World
from tests.browser.driver import Tab, launch
from tests.server import Server

from .harness import Figure, benchmark

WINDOW = Rect(5, 4, 5, 5)
TICKS = 500
_TAKE_NOTES = """import("/static/js/main.js").then(({ modules }) => {
    const { Art } = modules["entities/art.js"];
    const notes = (window.notes = { ticks: [], turns: [], answers: [], frames: [] });
    let [pressed, facing, drawn] = [null, 1, 1];
    const { draw } = Art.prototype;
    Art.prototype.draw = function (ctx, frame, figure, pose) {
        draw.call(this, ctx, frame, figure, pose);
        if (figure.kind !== "character" || figure.facing === drawn) return;
        drawn = figure.facing;
        notes.turns.push(performance.now() - pressed);
    };
    addEventListener("keydown", (event) => { pressed = event.timeStamp; }, true);
    app.net.on("character", ({ character }) => {
        notes.ticks.push([performance.now(), character.tick]);
        const since = pressed;
        const note = () => notes.answers.push(performance.now() - since);
        if (character.facing !== facing) requestAnimationFrame(note);
        facing = character.facing;
    });
    app.view.addOverlay({ order: 99, draw: (ctx, frame) => notes.frames.push(frame.time) });
})"""


@benchmark
def game_window(folder: Path) -> Iterator[Figure]:
    """Whole steps of the default world's game window: liquids, 500 creatures and the timeline."""
    generate_world(folder / "caves.cenote", size=(1024, 1024), seed=1)
    with World(folder / "caves.cenote") as world:
        run, active = Editor(world).run, frozenset(WINDOW.positions())
        _release_creatures(world, run.motion, 500)
        seconds = []
        for _ in range(TICKS):
            started = time.perf_counter()
            run.advance(1, active)
            seconds.append(time.perf_counter() - started)
        remaining = sum(entity.kind == "creature" for entity in world.all_entities(WINDOW))
    assert remaining >= 500, "creatures have left the window, so the figure would flatter"
    rate, slow = TICKS / sum(seconds), 1000 * float(np.percentile(seconds, 95))
    yield Figure("steps with 500 creatures in the game window", rate, "a second", "at least 50", rate >= 50)
    yield Figure("one such step, p95", slow, "ms", "at most 20", slow <= 20)


@benchmark
def playtest(folder: Path) -> Iterator[Figure]:
    """A real play-test among 500 creatures: the server, and Chromium at 1920 x 1080."""
    generate_world(folder / "caves.cenote", size=(1024, 1024), seed=1)
    with World(folder / "caves.cenote") as world:
        start = _release_creatures(world, Motion(world), 500)
        world.commit()
    with Server(folder) as server, launch() as browser:
        tab = Tab(browser, server, "caves", (*start, 200), (1920, 1080))
        tab.app(f"app.net.send('start_playtest', {{at: {list(start)}}})")
        tab.page.wait_for_timeout(1000)
        tab.app(_TAKE_NOTES)
        for key in "ad" * 20:
            tab.page.keyboard.press(key, delay=200)
            tab.page.wait_for_timeout(50)
        notes, window = tab.app("[notes, app.windows.value.own]")
        tab.app("app.net.send('pause')")
        with server.read("caves") as world:
            active = sum(entity.kind == "creature" for entity in world.all_entities(Rect(*window)))
    assert active >= 500, "creatures are outside the window, so the figure would flatter"
    (began, first), (ended, last) = notes["ticks"][0], notes["ticks"][-1]
    rate = round(1000 * (last - first) / (ended - began))
    yield Figure("play-test with 500 active creatures", rate, "ticks a second", "50", rate >= 50)
    turn, answer = (float(np.percentile(notes[name], 95)) for name in ("turns", "answers"))
    yield Figure("key press to the character turning, p95", turn, "ms", "at most 50", turn <= 50)
    yield Figure("key press to the frame after the server's tick, which moves it, p95", answer, "ms")
    yield Figure("frame in the play-test, p95", float(np.percentile(np.diff(notes["frames"]), 95)), "ms")


@benchmark
def at_rest(folder: Path) -> Iterator[Figure]:
    """A tick of the whole world, with a crate on the floor every 8 cells."""
    for side in (1024, 16_384):
        with World.create(folder / f"{side}.cenote", Spec(side, side)) as world:
            with_builtin_tileset(world)
            world.add_entities(new_entity("crate", x, side - 1) for x in range(4, side, 8))
            motion = Motion(world)
            motion.tick(None)
            started = time.perf_counter()
            for world.step in range(1, 10_001):
                motion.tick(None)
            micros = (time.perf_counter() - started) * 100
        yield Figure(f"a tick of {side // 8:,} resting crates, {side:,} cells a side", micros, "µs")


def _release_creatures(world: World, motion: Motion, count: int) -> tuple[int, int]:
    """Into open places, far enough inside the window that they stay in it. Returns the most central."""
    random = np.random.default_rng(1)
    cells = Rect(*(CHUNK * number for number in WINDOW)).grow(-40)
    creatures = []
    while len(creatures) < count:
        x, y = random.uniform((cells.x, cells.y), (cells.right, cells.bottom - CHUNK))
        if Body(creature := new_entity("creature", x, y)).fits(motion.colliders, x, y):
            creatures.append(creature)
    world.add_entities(creatures)
    middle = cells.x + cells.width / 2, cells.y + cells.height / 2
    x, y = min(((creature.x, creature.y) for creature in creatures), key=lambda at: math.dist(at, middle))
    return int(x), int(y)
