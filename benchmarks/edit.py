"""Big edits, and whether fast painting in a real browser keeps up."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from cenote.generate import generate_world
from cenote.world.grid import MAX_SIDE
from tests.browser.driver import Tab, launch
from tests.server import Server, add_world

from .harness import Figure, benchmark

DRAG_SECONDS = 10
MAX_MS = 500
MOVES_PER_SECOND = 125

# The moves keep to a clock, as a hand does: a driver that waited for the page would hide its lag.
# Each is timed from when it was due until the real tiles show its cells.
DRAG = """async ([seconds, rate, x, y]) => {
  const app = await (await import("/static/js/main.js")).ready;
  const [lags, send, start] = [[], app.net.send.bind(app.net), performance.now()];
  const unsent = [];
  app.net.send = (op, fields) => {
    const ack = send(op, fields);
    if (op !== "paint") return ack;
    const moves = unsent.splice(0);
    const note = () => lags.push(...moves.map((due) => performance.now() - due));
    app.track(ack.then(() => app.view.tiles.current()).then(note));
    return ack;
  };
  for (let move = 1; move <= seconds * rate; move++) {
    const due = start + (1000 * move) / rate;
    if (due > performance.now()) await new Promise((wake) => setTimeout(wake, due - performance.now()));
    unsent.push(due);
    const [clientX, clientY] = [x + 400 * Math.sin((8 * move) / rate), y + (500 * move) / rate / seconds];
    app.view.canvas.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, buttons: 1 }));
  }
  await app.settled();
  return lags;
}"""


@benchmark
def wand(folder: Path) -> Iterator[Figure]:
    """From sending the command to its answer. The median of three."""
    add_world(folder, "blank", MAX_SIDE, MAX_SIDE)
    with Server(folder) as server:
        socket, times = server.socket("blank"), []
        for _ in range(3):
            started = time.perf_counter()
            socket.do("select", selection=[{"wand": [9000, 9000]}])
            times.append(time.perf_counter() - started)
    seconds = statistics.median(times)
    yield Figure("the magic wand on a blank 32,768 x 32,768 world", seconds, "s", "under 1", seconds < 1)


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
    """Ten seconds of zigzags with a size-32 brush in the default world, at about 2,000 pixels a second."""
    generate_world(folder / "test.cenote", size=(1024, 1024), seed=1)
    with Server(folder) as server, launch() as browser:
        for zoom in (100, 12.5):
            tab = Tab(browser, server, view=(512, 512, zoom))
            yield from _drag(tab, zoom)
            tab.press("Control+z")
            tab.context.close()


def _drag(tab: Tab, zoom: float) -> Iterator[Figure]:
    tab.page.get_by_label("Brush size", exact=True).fill("32")
    tab.press("Enter")
    x, y = tab.point(512, 512)
    tab.page.mouse.move(x, y - 250)
    tab.page.mouse.down()
    lags = tab.page.evaluate(DRAG, [DRAG_SECONDS, MOVES_PER_SECOND, x, y - 250])
    tab.page.mouse.up()
    tab.settle()
    assert not tab.errors and tab.app("app.history.value.done.length") == 1
    first, last = (statistics.median(part) for part in (lags[: len(lags) // 5], lags[-len(lags) // 5 :]))
    yield Figure(f"at {zoom}% zoom, a move to its real tiles: median of the first two seconds", first, "ms")
    yield Figure("and of the last two", last, "ms", "at most 50 more", last <= first + 50)
    yield Figure("the slowest move", max(lags), "ms")
