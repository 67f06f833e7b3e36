"""The editor in Chromium at 1920 x 1080, with a real server: latency, frame times and memory."""

import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil
from msgspec import to_builtins
from msgspec.structs import replace
from PIL import Image

import cenote
from tests.browser.driver import Tab, launch
from tests.browser.pixels import canvas_pixels
from tests.helpers import cenote as command_line
from tests.server import Server
from tests.tiles.rule_reference import random_rules

from .bare_tab import BareTab, bare_tab
from .generate import HUGE, LARGE, generated_world
from .harness import Figure, benchmark

SCREEN = (1920, 1080)
FRAME_MS = 1000 / 60
TOUR = [(4200, 1200, 0.18), (1000, 1100, 2), (1400, 1100, 8), (3000, 1100, 1), (5000, 1100, 4)]
TOUR += [(7600, 1100, 0.5), (7000, 2100, 8), (4200, 1200, 0.18)]
"""Across the large world: x, y and pixels a cell."""
_TOOLKIT = Path(__file__).with_suffix(".js").read_text("utf-8").rstrip().removesuffix(";")


@contextmanager
def _editor(world: Path, view: tuple[int, int, float]) -> Iterator[Tab]:
    with Server(world.parent) as server, launch() as browser:
        yield Tab(browser, server, world.stem, view, SCREEN)


@contextmanager
def _bare_editor(world: Path) -> Iterator[tuple[Server, BareTab]]:
    with Server(world.parent) as server, bare_tab(f"{server.url}/worlds/{world.stem}/", SCREEN) as tab:
        yield server, tab


def _dig_shafts(world: Path, width: int, height: int) -> None:
    """Generated pools lie still. A shaft every 128 cells sets them running."""
    with cenote.open_world(world) as opened:
        for x in range(64, width, 128):
            opened.do("rectangle", value=0, box=[x, 0, 3, height - 20])


def _rain(world: Path, box: tuple[int, int, int, int]) -> None:
    """Wet a fifth of the open cells in a box, so that there is plenty to flow."""
    x, y, width, height = box
    rows = [[end, row] for row in range(y + 128, y + height, 256) for end in (x, x + width)]
    with cenote.open_world(world) as opened:
        for row in zip(rows[::2], rows[1::2], strict=True):
            opened.do("spray", layer="liquids", value=1, points=row, size=256, shape="square", density=0.2)


def _stroke_frames(tab: Tab, cells_a_move: int) -> dict[str, float]:
    tab.press("]", "]")
    tab.page.wait_for_timeout(1000)
    tab.app(f"window.times = ({_TOOLKIT})(app).timeStrokes()")
    x, y = map(int, tab.app("[app.view.x, app.view.y]"))
    for row in range(-4, 4):
        points = [tab.point(x + move * cells_a_move, y + 3 * row) for move in range(-12, 13)]
        tab.page.mouse.move(*points[0])
        tab.page.mouse.down()
        for point in points[1:]:
            tab.page.wait_for_timeout(50)
            tab.page.mouse.move(*point)
        tab.page.mouse.up()
        tab.settle()
    taken = tab.app("times")
    usual = {"median": statistics.median(taken["tiles"]) / FRAME_MS}
    return usual | {name: np.percentile(times, 95) / FRAME_MS for name, times in taken.items()}


@benchmark
def stroke(folder: Path) -> Iterator[Figure]:
    with _editor(generated_world(folder), (512, 512, 100)) as tab:
        tab.app("app.block.value = 20")
        frames = _stroke_frames(tab, 4)["tiles"]
    yield Figure("stroke to its real tiles on screen, p95", frames, "frames", "at most 2", frames <= 2)


@benchmark
def stroke_under_50_rules(folder: Path) -> Iterator[Figure]:
    world, rules = generated_world(folder), random_rules(np.random.default_rng(1), 150, (0, 0)).rules()
    chosen = [replace(rule, on=True) for rule in rules if rule.variants and len(rule.pattern) > 2][:50]
    with cenote.open_world(world) as opened:
        groups, sets = [{"name": "all", "rules": to_builtins(chosen)}], [{"name": "rock", "blocks": [1, 20]}]
        opened.do("add_rule_layer", name="ruled", groups=groups, sets=sets)
    with _editor(world, (512, 512, 100)) as tab:
        tab.app("app.block.value = 20")
        taken = _stroke_frames(tab, 4)
    for name, frames in (("median", taken["median"]), ("p95", taken["tiles"])):
        work = f"stroke under {len(chosen)} rules to the screen, {name}"
        yield Figure(work, frames, "frames", "at most 4", frames <= 4)


@benchmark
def stroke_with_32_px_art(folder: Path) -> Iterator[Figure]:
    world, sheet = generated_world(folder), folder / "noise.png"
    # Noise in every channel is the hardest art there is to compress.
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (128, 128, 3), np.uint8)).save(sheet)
    with cenote.open_world(world) as opened:
        opened.do("set_world", cell_size=32)
        first = len(opened.info()["blocks"]) + 1
    command_line("tileset", world, sheet, "--cell-size", "32", "--layout", "plain").check_returncode()
    with cenote.open_world(world) as opened:
        for block in range(16):
            area = {"points": [[448, 512], [576, 512]], "size": 128, "seed": block}
            opened.do("spray", value=first + block, density=1 / (block + 1), **area)
    with _editor(world, (512, 512, 100)) as tab:
        tab.app(f"app.block.value = {first}")
        frames = _stroke_frames(tab, 1)
    yield Figure(
        "stroke to its real tiles, p95", frames["tiles"], "frames", "at most 6", frames["tiles"] <= 6
    )
    yield Figure(
        "stroke to its preview, p95", frames["preview"], "frames", "next frame", frames["preview"] <= 2
    )


def _fly(tab: BareTab, stops: list[tuple[float, float, float]], seconds: int) -> tuple[np.ndarray, int]:
    tab.app(f"app.view.lookAt(...{list(stops[0])})")
    tab.app("app.settled().then(() => app.do('play'))")
    flight = tab.app(f"({_TOOLKIT})(app).fly({[list(stop) for stop in stops]}, {seconds})")
    return np.array(flight["frames"]), flight["bytes"]


@benchmark
def pan(folder: Path) -> Iterator[Figure]:
    draining, storm = (generated_world(folder, name=name) for name in ("draining", "storm"))
    _dig_shafts(draining, 1024, 1024)
    _rain(storm, (0, 256, 1024, 768))
    for world, work in (
        (draining, "with its pools draining"),
        (storm, "with a fifth of its open cells raining"),
    ):
        with _bare_editor(world) as (_, tab):
            frames, _ = _fly(tab, [(200, 400, 8), (800, 400, 8), (800, 800, 8), (200, 800, 8)], 15)
            steps = tab.app("app.state.value.step") / 15
        rate = 1000 / frames.mean()
        yield Figure(f"pan the default world at 100% {work}", rate, "frames/s", "60", rate >= 59)
        yield Figure("its frames within 17 ms", 100 * np.mean(frames <= 17), "%")
        yield Figure("its simulation meanwhile", steps, "steps/s")


@benchmark
def large_world(folder: Path) -> Iterator[Figure]:
    world = generated_world(folder, LARGE)
    _dig_shafts(world, *LARGE)
    with _bare_editor(world) as (_, tab):
        seconds = tab.app(
            "{ const at = performance.now(); app.actions.run('view.fit');"
            "return app.view.tiles.current().then(() => (performance.now() - at) / 1000) }"
        )
        yield Figure("fit 8400 x 2400 on screen, with no tile cached", seconds, "s", "within 1", seconds <= 1)
        frames, _ = _fly(tab, TOUR, 60)
    share = 100 * np.mean(frames <= 17)
    yield Figure(
        "a minute's pan and zoom, liquids running: frames within 17 ms",
        share,
        "%",
        "90, toward 95",
        share >= 90,
    )


@benchmark
def long_flight(folder: Path) -> Iterator[Figure]:
    """The same tour, to and fro at five depths, for long enough that every cache and the timeline fill."""
    world = generated_world(folder, LARGE)
    _dig_shafts(world, *LARGE)
    peaks, held = [], 0
    with _bare_editor(world) as (server, tab):
        for lap in range(15):
            stops = [(x, y + 250 * (lap % 5 - 2), scale) for x, y, scale in TOUR[:: (-1) ** lap]]
            held = max(held, _fly(tab, stops, 60)[1])
            peaks.append(_peak_megabytes(server.process.pid))
    for minutes in (1, 5, 10, 15):
        peak = peaks[minutes - 1]
        yield Figure(f"the server's peak memory by minute {minutes}", peak, "MB", "under 400", peak < 400)
    yield Figure("decoded tiles at most", held / 2**20, "MB", "under 256", held < 256 * 2**20)


def _peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status")
    if not status.exists():
        return psutil.Process(pid).memory_info().rss / 2**20
    return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024


@benchmark
def cold_open(folder: Path) -> Iterator[Figure]:
    [seconds] = _seconds_to_open(folder, {"small": (1024, 1024)})
    work = "open 1024 x 1024 to its first full view, all caches cold, median of 7"
    yield Figure(work, seconds, "s", "within 1.2", seconds <= 1.2)


@benchmark
def opening(folder: Path) -> Iterator[Figure]:
    small, huge = _seconds_to_open(folder, {"small": (1024, 1024), "huge": HUGE})
    yield Figure(
        "open 16,384 x 16,384 against 1024 x 1024", huge / small, "x", "at most 1.2", huge / small <= 1.2
    )


def _seconds_to_open(folder: Path, sizes: dict[str, tuple[int, int]]) -> list[float]:
    seconds: dict[str, list[float]] = {name: [] for name in sizes}
    for name, size in sizes.items():
        generated_world(folder, size, name)
    with launch() as browser:
        for _ in range(7):
            for name, (width, height) in sizes.items():
                with Server(folder) as server:
                    started = time.perf_counter()
                    tab = Tab(browser, server, name, (width // 2, height // 2, 100), SCREEN)
                    seconds[name].append(time.perf_counter() - started)
                    tab.context.close()
    return [statistics.median(times) for times in seconds.values()]


@benchmark
def eight_tabs(folder: Path) -> Iterator[Figure]:
    world = generated_world(folder)
    _rain(world, (0, 256, 1024, 768))
    with Server(folder) as server, launch() as browser:
        tabs = [Tab(browser, server, world.stem, (512, 512, 50), (700, 400)) for _ in range(8)]
        tabs[0].app("app.do('play')")
        _paint_together(tabs)
        # Taking turns, since the rain costs less as it comes to rest.
        alone = _paint_together(tabs)
        stalled = server.socket(world.stem)
        stalled.send("camera", view=[0, 0, 1024, 1024], mode="game")
        beside = _paint_together(tabs) + _paint_together(tabs)
        stalled.ws.shutdown()
        alone += _paint_together(tabs)
        tabs[0].app("app.do('pause')")
        fresh = Tab(browser, server, world.stem, (512, 512, 50), (700, 400))
        for tab in tabs:
            tab.settle()
        # A browser rounds a translucent pixel of a touch-up and of a PNG differently, by one level at most.
        same = sum(np.abs(canvas_pixels(tab) - canvas_pixels(fresh)).max() <= 1 for tab in tabs)
    yield Figure("tabs that end with the picture of one opened afterwards", same, "of 8", "8", same == 8)
    usual = statistics.median(alone)
    ratio = statistics.median(beside) / usual
    yield Figure("an edit's ack while eight tabs paint, median", usual, "ms", "100", usual <= 100)
    yield Figure("the same with a ninth that has stopped reading", ratio, "x", "about 1", ratio <= 1.2)


def _paint_together(tabs: list[Tab]) -> list[float]:
    """Each tab paints a stroke every 100 ms or so, for five seconds. Returns how long the acks took."""
    for number, tab in enumerate(tabs):
        tab.app(f"""void (window.acks = (async () => {{
            const times = [];
            for (const end = performance.now() + 5000; performance.now() < end; ) {{
                const [at, x] = [performance.now(), 450 + (times.length * 7) % 120];
                const points = [[x, {480 + 8 * number}], [x + 5, {483 + 8 * number}]];
                await app.net.send("paint", {{ value: times.length % 3, points, size: 2 }});
                times.push(performance.now() - at);
                await new Promise((done) => setTimeout(done, 100));
            }}
            return times;
        }})())""")
    return [ack for tab in tabs for ack in tab.app("acks")]
