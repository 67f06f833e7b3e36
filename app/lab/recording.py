"""Recording a region over a range of steps, on a copy of the world."""

import csv
import io
import tempfile
from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO, Literal

from ..errors import CenoteError
from ..progress import Progress, silent
from ..world.files import scratch_beside
from ..world.grid import Key, Rect
from ..world.spec import Spec
from ..world.world import World
from . import difference
from .animation import write_apng, write_gif
from .film import Film
from .ledger import Census
from .simulation import MAX_STEPS, Simulation
from .tape import Moment, Tape

Format = Literal["gif", "png", "csv"]
ENDINGS: dict[str, Format] = {".gif": "gif", ".png": "png", ".apng": "png", ".csv": "csv"}
MAX_FRAMES = 10_000
MAX_PIXELS = 4096 * 2048
MAX_RATE = 50
_USUAL_SIDE = 1024


@dataclass(frozen=True)
class Plan:
    """What to record. `first` is the step of the first frame, and `steps` how many follow it."""

    format: Format
    steps: int
    region: Rect | None = None
    first: int | None = None
    every: int = 1
    scale: int | None = None
    """Pixels a cell."""
    rate: int = 25
    """Frames a second."""


@dataclass(frozen=True)
class Past:
    """A timeline as it stood, for another thread to read, and the chunks that run beyond its end."""

    moments: Sequence[Moment]
    cursor: int = 0
    active: Set[Key] | None = None

    @classmethod
    def of(cls, tape: Tape, active: Set[Key] | None) -> "Past":
        return cls([replace(moment, parent=None) for moment in tape.moments], tape.cursor, active)


def record(
    world: World, out: Path, plan: Plan, past: Past | None = None, progress: Progress = silent
) -> None:
    """Steps on the timeline are shown as they happened, later ones simulated. `world` is only read."""
    past = past or Past([Moment(world.step, "change")])
    region = (plan.region or world.spec.bounds).clip(world.spec.bounds)
    first = world.step if plan.first is None else plan.first
    steps = range(first, first + plan.steps + 1, plan.every)
    scale = plan.scale or _usual_scale(world.spec, region)
    _check(plan, region, scale, steps, past)
    with _copy_of(world) as copy, scratch_beside(out) as folder:
        player = _Player(copy, past, region, progress)
        with (folder / out.name).open("wb") as file:
            if plan.format == "csv":
                _write_counts(file, copy, region, player.play(steps))
            else:
                film = Film(copy, region, scale)
                write = write_gif if plan.format == "gif" else write_apng
                write(file, (film.frame() for _ in player.play(steps)), len(steps), plan.rate)
        (folder / out.name).replace(out)


def _usual_scale(spec: Spec, region: Rect) -> int:
    scale = spec.cell_size
    while scale > 1 and scale * max(region.width, region.height) > _USUAL_SIDE:
        scale //= 2
    return scale


def _check(plan: Plan, region: Rect, scale: int, steps: range, past: Past) -> None:
    if not region.size:
        raise CenoteError("the region lies outside the world")
    if steps[0] < past.moments[0].step:
        raise CenoteError(f"step {steps[0]:,} is gone; the earliest to record is {past.moments[0].step:,}")
    if steps[-1] - past.moments[-1].step > MAX_STEPS:
        raise CenoteError(f"a recording ends at most {MAX_STEPS:,} steps from now")
    if plan.format != "csv":
        width, height = region.width * scale, region.height * scale
        if width * height > MAX_PIXELS or max(width, height) >= 2**16:
            raise CenoteError(
                f"a frame of {width:,} x {height:,} pixels is too large; record a smaller region or scale"
            )
        if len(steps) > MAX_FRAMES:
            raise CenoteError(f"a recording has at most {MAX_FRAMES:,} frames; keep fewer with `every`")


@contextmanager
def _copy_of(world: World) -> Iterator[World]:
    with tempfile.TemporaryDirectory(prefix="cenote-") as folder:
        world.store.copy_to(path := Path(folder) / "copy.cenote")
        with World(path) as copy:
            yield copy


class _Player:
    """Leads a copy of a world along its past, and then on."""

    def __init__(self, world: World, past: Past, region: Rect, progress: Progress) -> None:
        self._world, self._moments, self._cursor, self._progress = world, past.moments, past.cursor, progress
        self._active = None if past.active is None else {*past.active, *region.chunks().positions()}
        self._simulation = Simulation(world)

    def play(self, steps: range) -> Iterator[int]:
        """Stop at each of the steps, and yield how many cells moved in it."""
        for done, step in enumerate(steps):

            def report(label: str, share: float, done: int = done) -> None:
                self._progress("Recording", (done + share) / len(steps))

            report("", 0)
            self._replay(step)
            if step > self._moments[-1].step:
                self._simulation.run(step - 1 - self._world.step, self._active, report)
                yield self._simulation.step(self._active).moved
            else:
                yield self._moments[self._cursor].moved

    def _replay(self, step: int) -> None:
        moments, index = self._moments, self._cursor
        while moments[index].step > step:
            index -= 1
        while index + 1 < len(moments) and moments[index + 1].step <= step:
            index += 1
        if index == self._cursor:
            return
        between = moments[min(index, self._cursor) + 1 : max(index, self._cursor) + 1]
        if large := [moment.step for moment in between if not moment.difference]:
            raise CenoteError(f"the edit at step {large[0]:,} is too large to record across")
        forward = index > self._cursor
        differences = [moment.difference for moment in between if moment.difference]
        difference.apply(self._world, differences[:: 1 if forward else -1], forward=forward)
        self._cursor, self._world.step = index, moments[index].step


def _write_counts(file: BinaryIO, world: World, region: Rect, moves: Iterator[int]) -> None:
    liquids, census = world.spec.liquids, Census(world, region)
    with io.TextIOWrapper(file, encoding="utf-8", newline="") as text:
        table = csv.writer(text, lineterminator="\n")
        table.writerow(["step", *(_as_text(liquid.name) for liquid in liquids), "moving"])
        for moved in moves:
            while census.share < 1:
                census.count_row()
            amounts = census.amounts()
            table.writerow([world.step, *(amounts.get(liquid.id, 0) for liquid in liquids), moved])


def _as_text(name: str) -> str:
    """So that a spreadsheet does not take it for a formula."""
    return f"'{name}" if name[0] in "=+-@\t\r" else name
