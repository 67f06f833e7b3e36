"""`cenote record`."""

from pathlib import Path

import click

from ..errors import CenoteError
from ..lab.recording import ENDINGS, MAX_FPS, Plan, record
from ..lab.run import Run
from ..lab.simulation import MAX_STEPS
from ..world.fields import MAX_CELL_SIZE
from ..world.grid import Rect
from ..world.history import History
from .frame import FILE, REGION, cenote, opened, progress_bar


@cenote.command("record")
@click.argument("path", metavar="WORLD", type=FILE)
@click.argument("out", type=FILE)
@click.option("--steps", type=click.IntRange(0, MAX_STEPS), default=200, help="How many steps to record.")
@click.option(
    "--from", "first", type=click.IntRange(0), help="The step to start at, if later than the world's."
)
@click.option("--region", type=REGION, help="The cells to record, if not the whole world.")
@click.option("--every", type=click.IntRange(1), default=1, help="Keep one step in this many.")
@click.option("--scale", type=click.IntRange(1, MAX_CELL_SIZE), help="Pixels a cell; by default, what fits.")
@click.option("--fps", type=click.IntRange(1, MAX_FPS), default=25, help="Frames a second.")
def record_command(
    path: Path,
    out: Path,
    steps: int,
    first: int | None,
    region: Rect | None,
    every: int,
    scale: int | None,
    fps: int,
) -> None:
    """Record a world's next steps, without changing it: a .gif, an animated .png, or counts in a .csv."""
    if out.suffix.lower() not in ENDINGS:
        raise CenoteError(f"cannot record to {out.name}; its name must end in {', '.join(ENDINGS)}")
    plan = Plan(ENDINGS[out.suffix.lower()], steps, region, first, every, scale, fps)
    with opened(path, writable=False) as world, progress_bar() as progress:
        record(Run(world, History(world)), out, plan, progress=progress)
    click.echo(f"Wrote {out}")
