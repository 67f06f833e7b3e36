"""Big edits, and whether fast painting in a real browser keeps up."""

import math
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from cenote.generate import generate_world
from tests.browser.driver import Tab, launch
from tests.server import Server, add_world

from .harness import Figure, benchmark

DRAG_SECONDS = 10
MAX_MS = 500

# For each move of the pointer, the time from the browser's event until the real tiles show its cells.
TIME_THE_MOVES = """{
  window.lags = [];
  let unsent = [];
  addEventListener("pointermove", (event) => event.buttons && unsent.push(event.timeStamp), true);
  const send = app.net.send.bind(app.net);
  app.net.send = (op, fields) => {
    const ack = send(op, fields);
    if (op !== "paint") return ack;
    const moves = unsent;
    unsent = [];
    const note = () => lags.push(...moves.map((time) => [time, performance.now() - time]));
    app.track(ack.then(() => app.view.tiles.current()).then(note));
    return ack;
  };
}"""


@benchmark
def million_cells(folder: Path) -> Iterator[Figure]:
    """From sending the command to its ack, so saving is included. The median of five."""
    add_world(folder, "blank", 1024, 1024)
    generate_world(folder / "caves.cenote", size=(1024, 1024), seed=1)
    edits = [
        ("a bucket fill of 1,048,576 cells", "blank", "fill", {"at": [0, 0]}),
        ("a rectangle over the whole default world", "caves", "rectangle", {"box": [0, 0, 1024, 1024]}),
    ]
    with Server(folder) as server:
        for work, name, op, fields in edits:
            socket = server.socket(name)
            times: dict[str, list[float]] = {work: [], "undoing it": []}
            for _ in range(5):
                for label, command in ((work, {"value": 1, **fields}), ("undoing it", {})):
                    started = time.perf_counter()
                    socket.do(op if command else "undo", **command)
                    times[label].append(1000 * (time.perf_counter() - started))
            socket.close()
            for label, median in zip(times, map(statistics.median, times.values()), strict=True):
                yield Figure(label, median, "ms", f"under {MAX_MS}", median < MAX_MS)


@benchmark
def fast_drag(folder: Path) -> Iterator[Figure]:
    """Ten seconds with a size-32 brush, sweeping down the default world so that it always meets new cells."""
    generate_world(folder / "test.cenote", size=(1024, 1024), seed=1)
    with Server(folder) as server, launch() as browser:
        tab = Tab(browser, server, view=(512, 512, 12.5), size=(1920, 1080))
        tab.page.get_by_label("Brush size", exact=True).fill("32")
        tab.press("Enter")
        tab.app(TIME_THE_MOVES)
        (x, y), mouse = tab.point(512, 512), tab.page.mouse
        mouse.move(x, y - 440)
        mouse.down()
        started = time.perf_counter()
        while (seconds := time.perf_counter() - started) < DRAG_SECONDS:
            mouse.move(x + 480 * math.sin(8 * seconds), y - 440 + 880 * seconds / DRAG_SECONDS)
        mouse.up()
        tab.settle()
        moves = sorted(tab.page.evaluate("lags"))
        assert not tab.errors and tab.app("app.history.value.done.length") == 1
    first, last = (
        statistics.median(lag for moment, lag in moves if abs(moment - end[0]) < 2000)
        for end in (moves[0], moves[-1])
    )
    yield Figure("pointer moves", len(moves) / DRAG_SECONDS, "a second")
    yield Figure("a move to its real tiles, median of the first two seconds", first, "ms")
    yield Figure("and of the last two", last, "ms", "no more than a half longer", last <= 1.5 * first)
    yield Figure("the last move to its real tiles", moves[-1][1], "ms")
