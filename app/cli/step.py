"""`cenote step`."""

from contextlib import nullcontext
from pathlib import Path
from typing import get_args

import click
from msgspec.structs import replace

from ..lab.simulation import MAX_STEPS, Simulation
from ..liquids.settle import STEP_LIMIT
from ..world.history import History
from ..world.spec import Model
from .frame import FILE, cenote, opened, progress_bar


@cenote.command()
@click.argument("path", metavar="WORLD", type=FILE)
@click.option("--steps", type=click.IntRange(0, MAX_STEPS), help="How many steps to take.")
@click.option("--until-settled", is_flag=True, help="Run until the liquids rest.")
@click.option(
    "--limit", type=click.IntRange(1, MAX_STEPS), default=STEP_LIMIT, help="The most steps to settle for."
)
@click.option(
    "--model", type=click.Choice(get_args(Model)), help="Switch the world to this liquid model first."
)
def step(path: Path, steps: int | None, until_settled: bool, limit: int, model: Model | None) -> None:
    """Run a whole world's liquids and entities, and save it."""
    if until_settled == (steps is not None):
        raise click.UsageError("give either --steps N or --until-settled")
    with opened(path, writable=True) as world, progress_bar() as progress:
        history, simulation, outcome = History(world), Simulation(world), ""
        if model not in (None, world.spec.model):
            with history.edit("Change the liquid model"):
                world.set_spec(replace(world.spec, model=model))
        with history.run() if steps != 0 else nullcontext():
            if steps is None:
                at_rest, report, restless = simulation.settle(None, limit, progress)
                outcome = " and settled" if at_rest else " and reached --limit without settling"
                outcome = f" and cannot rest: {restless}" if restless else outcome
            else:
                report = simulation.run(steps, None, progress)
    taken = f"{report.steps:,} {'step' if report.steps == 1 else 'steps'}"
    click.echo(f"Took {taken}{outcome}; {path.name} is at step {world.step:,}")
