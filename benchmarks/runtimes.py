"""The game runtimes: a step, a dug cell and opening in each engine, and the web game's frames.

Each engine has a program in runtimes/. It takes a data file, the focus's x and y, and the steps to skip
and to time. It prints JSON: `open_ms`, and the medians `step_ms` and `dig_ms`.
"""

import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import numpy as np
from msgspec.structs import replace

from cenote.formats.exporting import export_world
from cenote.formats.writing import ExportOptions
from cenote.world.world import World
from tests.server import Server
from tests.static_host import static_host

from .bare_tab import bare_tab
from .generate import LARGE, generated_world
from .harness import Figure, benchmark
from .liquids import SIDE, cave_world
from .page import SCREEN

PROGRAMS = Path(__file__).with_suffix("")
DIG_MS = 2

_PLAY = """new Promise((done) => {
  const press = (type, code) => dispatchEvent(new KeyboardEvent(type, { code }));
  const frames = [];
  for (const code of ["KeyD", "KeyX"]) press("keydown", code);
  requestAnimationFrame(function frame(now) {
    frames.push(now);
    if (frames.length % 60 === 0) for (const type of ["keydown", "keyup"]) press(type, "KeyQ");
    if (now - frames[0] < 10000) requestAnimationFrame(frame);
    else done(frames);
  });
})"""
_SEE = """void (window.seen = new Promise((done) => {
  const stop = app.world.on("chunkUpdated", () => {
    stop();
    requestAnimationFrame(() => setTimeout(() => done(Date.now())));
  });
}))"""


def _export(world: World, folder: Path, engine: str) -> Path:
    export_world(world, folder, "game", ExportOptions(engine=engine))
    return next(folder.glob("*.cenote.bytes"))


def _program(engine: str, folder: Path) -> list[str | Path]:
    """The command line of the engine's program, on the runtime that was exported to the folder."""
    if engine == "web":
        return ["node", PROGRAMS / "web.mjs", folder]
    if engine == "unity":
        sources = [PROGRAMS / "unity.cs", *(folder / "Cenote" / "Core").glob("*.cs")]
        subprocess.run(["mcs", "-optimize+", f"-out:{folder / 'times.exe'}", *sources], check=True)
        return ["mono", folder / "times.exe"]
    shutil.copy(PROGRAMS / "godot.gd", folder)
    return [os.environ["CENOTE_TEST_GODOT"], "--headless", "--path", folder, "--script", "godot.gd", "--"]


def _times(program: list[str | Path], *arguments: object) -> dict[str, float]:
    said = subprocess.run([*program, *map(str, arguments)], capture_output=True, text=True, check=True).stdout
    return json.loads(said.splitlines()[-1])


def _core(scratch: Path, engine: str, step_ms: float) -> Iterator[Figure]:
    with cave_world(scratch / "wet.cenote") as world:
        files = {}
        for model in ("classic", "level"):
            world.set_spec(replace(world.spec, model=model))
            world.commit()
            files[model] = _export(world, scratch / model, engine)
    program, focus = _program(engine, scratch / "classic"), (SIDE // 2, SIDE // 2)
    times = _times(program, files["classic"], *focus, 0, 1000)
    step, dig = times["step_ms"], times["dig_ms"]
    work = "a classic step of the wet caves' game window, median of the first 1,000"
    yield Figure(work, step, "ms", f"at most {step_ms}", step <= step_ms)
    storm = _times(program, files["classic"], *focus, 0, 50)["step_ms"]
    yield Figure("of the first 50, while all of it falls", storm, "ms")
    level = _times(program, files["level"], *focus, 0, 200)["step_ms"]
    yield Figure("a level step, median of the first 200", level, "ms")
    yield Figure("retile and collide a dug cell, median", dig, "ms", f"at most {DIG_MS}", dig <= DIG_MS)
    with World(generated_world(scratch, LARGE), writable=False) as world:
        large = _export(world, scratch / "large", engine)
    opening = _times(program, large, LARGE[0] // 2, LARGE[1] // 2, 0, 1)["open_ms"]
    yield Figure("open 8400 x 2400, to its first chunk", opening, "ms", "at once", opening < 500)


@benchmark
def web(scratch: Path) -> Iterator[Figure]:
    yield from _core(scratch, "web", 1)


@benchmark
def unity(scratch: Path) -> Iterator[Figure]:
    yield from _core(scratch, "unity", 1)


@benchmark
def godot(scratch: Path) -> Iterator[Figure]:
    """Only if CENOTE_TEST_GODOT names the program."""
    if "CENOTE_TEST_GODOT" in os.environ:
        yield from _core(scratch, "godot", 8)


@benchmark
def browser_game(scratch: Path) -> Iterator[Figure]:
    """The player runs and digs for ten seconds, and throws a bomb in each."""
    cave_world(wet := scratch / "wet.cenote").close()
    for name, path in (("default world", generated_world(scratch)), ("wet caves", wet)):
        with World(path, writable=False) as world:
            folder = _export(world, scratch / name, "web").parent
        with static_host(folder) as address, bare_tab(address, SCREEN, "/game/main.js") as tab:
            frames = np.diff(tab.app(_PLAY))
        rate = 1000 / frames.mean()
        yield Figure(f"play the {name} at 1920 x 1080", rate, "frames/s", "60", rate >= 59)
        yield Figure("its frames within 17 ms", 100 * np.mean(frames <= 17), "%")


@benchmark
def live_link(scratch: Path) -> Iterator[Figure]:
    """From sending a stroke to the editor, to the end of the web game's frame that shows it."""
    with World(generated_world(scratch, name="test"), writable=False) as world:
        folder, (x, y) = _export(world, scratch / "game", "web").parent, world.spec.home
    with Server(scratch) as server, static_host(folder) as address, closing(server.socket()) as editor:
        key = json.loads(server.request("/api/worlds/test/live-link", {"on": True}, "PUT")[2])["key"]
        link = quote(f"ws://127.0.0.1:{server.port}/worlds/test/link?key={key}")
        with bare_tab(f"{address}?link={link}", SCREEN, "/game/main.js") as tab:
            delays = []
            for turn in range(41):
                tab.app(_SEE)
                sent = time.time()
                editor.do(
                    "paint", layer="blocks", value=1 + turn % 2, points=[[x - 20, y], [x + 20, y]], size=3
                )
                delays.append(tab.app("seen") - 1000 * sent)
    for name, share in (("median", 50), ("p95", 95)):
        delay = np.percentile(delays[1:], share)
        yield Figure(f"a stroke shows in the web game, {name}", delay, "ms", "at most 200", delay <= 200)


@benchmark
def godot_link(scratch: Path) -> Iterator[Figure]:
    """The same strokes, to the end of the Godot example's frame. It runs with no screen, at 60 frames/s."""
    if "CENOTE_TEST_GODOT" not in os.environ:
        return
    with World(generated_world(scratch, name="test"), writable=False) as world:
        folder, (x, y) = _export(world, scratch / "game", "godot").parent, world.spec.home
    shutil.copy(PROGRAMS / "godot_link.gd", folder)
    with Server(scratch) as server, closing(server.socket()) as editor:
        key = json.loads(server.request("/api/worlds/test/live-link", {"on": True}, "PUT")[2])["key"]
        line = [os.environ["CENOTE_TEST_GODOT"], "--headless", "--max-fps", "60", "--path", str(folder)]
        line += [
            "--script",
            "godot_link.gd",
            "--",
            f"ws://127.0.0.1:{server.port}/worlds/test/link?key={key}",
        ]
        with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as game:
            moments, delays = (float(said[1:]) for said in game.stdout or () if said[0] == "="), []
            next(moments)
            for turn in range(41):
                sent, points = time.time(), [[x - 20, y], [x + 20, y]]
                editor.do("paint", layer="blocks", value=1 + turn % 2, points=points, size=3)
                delays.append(1000 * (next(moments) - sent))
            game.kill()
    for name, share in (("median", 50), ("p95", 95)):
        delay = np.percentile(delays[1:], share)
        yield Figure(f"a stroke shows in the Godot game, {name}", delay, "ms", "at most 200", delay <= 200)
