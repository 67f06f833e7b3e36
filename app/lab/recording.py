"""Recording a region over a range of steps, on a copy of the world."""

import csv
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

from msgspec import Meta

from ..errors import CenoteError
from ..liquids.report import StepReport
from ..progress import Progress, silent
from ..world.fields import Box, CellSize, Record
from ..world.files import scratch_beside, scratch_folder
from ..world.grid import Rect
from ..world.spec import Spec
from ..world.world import World
from .animation import write_apng, write_gif
from .film import Film
from .ledger import Census
from .player import Past, Player
from .simulation import MAX_STEPS
from .tape import Moment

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
    world: World, out: Path, plan: Plan, past: Past | None = None, progress: Progress = silent
) -> None:
    """Steps on the timeline are shown as they happened, later ones simulated. `world` is only read."""
    past = past or Past([Moment(world.step, "change")])
    region = Rect(*(plan.region or world.spec.bounds)).clip(world.spec.bounds)
    first = world.step if plan.first is None else plan.first
    steps = range(first, first + plan.steps + 1, plan.every)
    scale = plan.scale or _usual_scale(world.spec, region)
    _check(plan, region, scale, steps, past)
    if past.active is not None:
        past = replace(past, active={*past.active, *region.chunks().positions()})
    with _copy_of(world) as copy, scratch_beside(out) as folder:
        trace = plan.format == "csv" and region != world.spec.bounds
        reports = _play(Player(copy, past), steps, progress, trace=trace)
        with (folder / out.name).open("wb") as file:
            if plan.format == "csv":
                _write_counts(file, copy, region, reports)
            else:
                film = Film(copy, region, scale)
                write = write_gif if plan.format == "gif" else write_apng
                write(file, (film.frame() for _ in reports), len(steps), plan.fps)
        (folder / out.name).replace(out)


def _play(player: Player, steps: range, progress: Progress, *, trace: bool) -> Iterator[StepReport]:
    for done, step in enumerate(steps):

        def report(label: str, share: float, done: int = done) -> None:
            progress("Recording", (done + share) / len(steps))

        report("", 0)
        yield player.go(step, report, trace=trace)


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
    with scratch_folder() as folder:
        world.store.copy_to(path := folder / "copy.cenote")
        with World(path) as copy:
            yield copy


def _write_counts(file: BinaryIO, world: World, region: Rect, reports: Iterator[StepReport]) -> None:
    liquids, census = world.spec.liquids, Census(world, region)
    with io.TextIOWrapper(file, encoding="utf-8", newline="") as text:
        table = csv.writer(text, lineterminator="\n")
        table.writerow(["step", *(_as_text(liquid.name) for liquid in liquids), "moving"])
        for report in reports:
            while census.share < 1:
                census.count_row()
            amounts = census.amounts()
            moved = len(report.trace.moves(region)) if report.trace else report.moved
            table.writerow([world.step, *(amounts.get(liquid.id, 0) for liquid in liquids), moved])


def _as_text(name: str) -> str:
    """So that a spreadsheet does not take it for a formula."""
    return f"'{name}" if name[0] in "=+-@\t\r" else name
