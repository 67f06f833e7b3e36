"""What the timeline holds, and what keeping, travelling and inspecting it costs."""

import time
from collections.abc import Callable, Iterator, Set
from pathlib import Path
from shutil import copyfile

from cenote.edit.editor import Editor
from cenote.generate import generate_world
from cenote.lab.simulation import Simulation
from cenote.lab.timeline import MAX_BYTES
from cenote.world.grid import Key, Rect
from cenote.world.spec import BLOCKS, LIQUIDS
from cenote.world.world import World

from .harness import Figure, benchmark

STEPS = 1000
WINDOW = frozenset(Rect(5, 4, 5, 5).positions())
MB = 2**20


@benchmark
def timeline(folder: Path) -> Iterator[Figure]:
    """1,000 single steps of the default world, as the page plays them, after every pool is dug into."""
    generate_world(source := folder / "caves.cenote", size=(1024, 1024), seed=1)
    with World(source) as world:
        for x in range(16, 1024, 32):
            world.write(BLOCKS, Rect(x, 200, 2, 800), 0)
        world.commit()
    for name, active in (("the game window", WINDOW), ("the whole world", None)):
        with World(copyfile(source, folder / f"{name} bare.cenote")) as world:
            simulation = Simulation(world)
            bare = _seconds(lambda: [simulation.step(active) for _ in range(STEPS)])  # noqa: B023
        with World(copyfile(source, folder / f"{name}.cenote")) as world:
            yield from _run_and_return(name, Editor(world), active, bare)


def _run_and_return(name: str, editor: Editor, active: Set[Key] | None, bare: float) -> Iterator[Figure]:
    run, world = editor.run, editor.world
    start = world.read(LIQUIDS, world.spec.bounds)
    seconds = _seconds(lambda: [run.advance(1, active) for _ in range(STEPS)])
    kept, held = world.step - run.timeline.span().first, run.timeline.bytes / MB
    yield Figure(f"steps kept of {name}", kept, "steps", f"at least {STEPS:,}", kept >= STEPS)
    yield Figure(
        "the memory that they hold", held, "MB", f"at most {MAX_BYTES // MB}", held <= MAX_BYTES / MB
    )
    yield Figure("a step, kept", 1000 * seconds / STEPS, "ms")
    yield Figure("against a step that is not kept", seconds / bare, "times as long")
    yield Figure("one step back", 1000 * _seconds(lambda: run.seek(STEPS - 1)), "ms")
    yield Figure("explaining a past step", 1000 * _seconds(run.last_trace), "ms")
    yield Figure("scrubbing back to the start", 1000 * _seconds(lambda: run.seek(0)), "ms")
    assert (world.read(LIQUIDS, world.spec.bounds) == start).all()


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started
