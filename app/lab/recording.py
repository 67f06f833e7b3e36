"""Recording a region over a range of steps, on a copy of the world."""

import csv
import io
from collections.abc import Iterator, Set
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

from msgspec import Meta

from ..errors import CenoteError
from ..progress import Progress, silent
from ..world.fields import Box, CellSize, Record
from ..world.files import scratch_beside
from ..world.grid import Key, Rect
from ..world.spec import Spec
from ..world.world import World
from .animation import write_apng, write_gif
from .film import Film
from .ledger import Census
from .run import Run
from .simulation import MAX_STEPS
from .timeline import Span

Format = Literal["gif", "png", "csv"]
ENDINGS: dict[str, Format] = {".gif": "gif", ".png": "png", ".apng": "png", ".csv": "csv"}
MAX_FRAMES = 10_000
MAX_PIXELS = 4096 * 2048
MAX_FPS = 50
_USUAL_SIDE = 1024


class Plan(Record, frozen=True):
    """What to record. `first` is the step of the first frame, and `steps` how many follow it."""

    format: Format
    steps: Annotated[int, Meta(ge=0, le=MAX_STEPS)]
    region: Box | None = None
    first: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    every: Annotated[int, Meta(ge=1, le=MAX_STEPS)] = 1
    scale: CellSize | None = None
    """Pixels a cell."""
    fps: Annotated[int, Meta(ge=1, le=MAX_FPS)] = 25


def record(
    run: Run, out: Path, plan: Plan, active: Set[Key] | None = None, progress: Progress = silent
) -> None:
    """Steps on the timeline are shown as they happened, and later ones run in `active` and the region.

    It moves the run's world, which should be a reader's.
    """
    world = run.world
    region = Rect(*(plan.region or world.spec.bounds)).clip(world.spec.bounds)
    first = world.step if plan.first is None else plan.first
    steps = range(first, first + plan.steps + 1, plan.every)
    scale = plan.scale or _usual_scale(world.spec, region)
    _check(plan, region, scale, steps, run.timeline.span())
    active = None if active is None else {*active, *region.chunks().positions()}
    moves = _play(run, steps, active, region if plan.format == "csv" else None, progress)
    with scratch_beside(out) as folder:
        with (folder / out.name).open("wb") as file:
            if plan.format == "csv":
                _write_counts(file, world, region, moves)
            else:
                film = Film(world, region, scale)
                write = write_gif if plan.format == "gif" else write_apng
                write(file, (film.frame() for _ in moves), len(steps), plan.fps)
        (folder / out.name).replace(out)


def _play(
    run: Run, steps: range, active: Set[Key] | None, counted: Rect | None, progress: Progress
) -> Iterator[int]:
    """Go to each step, with the edits made at it. Yields how many cells have just moved in `counted`."""
    for done, step in enumerate(steps):

        def report(label: str, share: float, done: int = done) -> None:
            progress("Recording", (done + share) / len(steps))

        report("", 0)
        if not done:
            run.seek(min(step, run.timeline.span().last), report)
        run.advance(step - run.world.step, active, report)
        trace = run.last_trace() if counted else None
        yield len(trace.moves(counted)) if trace and counted else 0


def _usual_scale(spec: Spec, region: Rect) -> int:
    scale = spec.cell_size
    while scale > 1 and scale * max(region.width, region.height) > _USUAL_SIDE:
        scale //= 2
    return scale


def _check(plan: Plan, region: Rect, scale: int, steps: range, span: Span) -> None:
    if not region.size:
        raise CenoteError("the region lies outside the world")
    if steps[0] < span.first:
        raise CenoteError(f"step {steps[0]:,} is gone; the earliest to record is {span.first:,}")
    if steps[-1] - span.last > MAX_STEPS:
        raise CenoteError(f"a recording ends at most {MAX_STEPS:,} steps from now")
    if plan.format != "csv":
        width, height = region.width * scale, region.height * scale
        if width * height > MAX_PIXELS or max(width, height) >= 2**16:
            raise CenoteError(
                f"a frame of {width:,} x {height:,} pixels is too large; record a smaller region or scale"
            )
        if len(steps) > MAX_FRAMES:
            raise CenoteError(f"a recording has at most {MAX_FRAMES:,} frames; keep fewer with `every`")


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
