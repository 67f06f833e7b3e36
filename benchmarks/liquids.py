"""The liquid step against a C loop, its independence of the world's size, and settling."""

import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Set
from pathlib import Path

import numpy as np
from click.testing import CliRunner
from msgspec.structs import replace
from PIL import Image

from cenote.cli.step import step
from cenote.edit.editor import Editor
from cenote.generate import generate_world
from cenote.lab.run import Run
from cenote.tiles.builtin import with_builtin_tileset
from cenote.world.grid import Cells, Key, Rect
from cenote.world.spec import BLOCKS, LIQUIDS, Spec
from cenote.world.world import World

from .harness import Figure, benchmark

SIDE, STEPS, SEED = 1024, 1000, 1
CAVES = Rect(0, 0, SIDE, SIDE)


def stirred_caves() -> tuple[Cells, Cells]:
    """Half is solid, and 40% of the rest is wet at random with all six liquids."""
    random = np.random.default_rng(SEED)
    noise = sum(
        np.asarray(Image.fromarray(random.random((n, n), np.float32)).resize((SIDE, SIDE), Image.BICUBIC)) / n
        for n in (24, 48, 96)
    )
    solid = noise > np.median(noise)
    wet = ~solid & (random.random(solid.shape) < 0.4)
    return solid.astype(np.uint16), (wet * random.integers(1, 7, solid.shape)).astype(np.uint8)


def cave_world(path: Path, side: int = SIDE) -> World:
    with World.create(path, Spec(side, side, seed=SEED)) as world:
        with_builtin_tileset(world)
        blocks, liquids = stirred_caves()
        world.write(BLOCKS, CAVES, blocks)
        world.write(LIQUIDS, CAVES, liquids)
    return World(path)


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def step_command(*arguments: object) -> str:
    """`cenote step` in this process, which leaves Python's start-up out. Returns what it says."""
    return CliRunner().invoke(step, list(map(str, arguments)), catch_exceptions=False).output


def run_c_loop(scratch: Path, compiler: str) -> tuple[float, Cells]:
    program = scratch / "classic"
    subprocess.run([compiler, "-O2", "-o", program, Path(__file__).with_name("classic.c")], check=True)
    blocks, liquids = stirred_caves()
    cells = np.where(blocks, 255, liquids).astype(np.uint8).tobytes()
    arguments = map(str, (SIDE, SIDE, SEED, STEPS))
    done = subprocess.run([program, *arguments], input=cells, capture_output=True, check=True)
    return float(done.stderr), np.frombuffer(done.stdout, np.uint8).reshape(SIDE, SIDE) % 255


@benchmark
def classic_against_c(scratch: Path) -> Iterator[Figure]:
    cave_world(path := scratch / "caves.cenote").close()
    ours = seconds(lambda: step_command(path, "--steps", STEPS))
    with World(path, writable=False) as world:
        result = world.read(LIQUIDS, CAVES)
    yield Figure("1,000 classic steps through `cenote step`, loading and saving included", ours, "s")
    if compiler := shutil.which("cc"):
        theirs, expected = run_c_loop(scratch, compiler)
        if not np.array_equal(result, expected):
            raise AssertionError("the C loop and Cenote disagree")
        yield Figure("the same steps, with the same result, in a scalar C loop at -O2", theirs, "s")
        yield Figure("speed against the C loop", theirs / ours, "x", "above 1", theirs > ours)


@benchmark
def world_size(scratch: Path) -> Iterator[Figure]:
    """Steps as the editor takes them: liquids, entities and the timeline."""
    window = frozenset(Rect(5, 5, 5, 5).positions())
    with cave_world(scratch / "small.cenote") as small, cave_world(scratch / "big.cenote", 16_384) as big:
        runs = Editor(small).run, Editor(big).run
        yield from _compare("a step of the game window", runs, window)
        for run in runs:
            run.world.write(BLOCKS, CAVES.grow(1), run.world.read(LIQUIDS, CAVES.grow(1)) == 0)
            run.world.set_spec(replace(run.world.spec, reactions=(), drain_depth=0))
            run.advance(1, None)
            assert run.flow.is_asleep
        yield from _compare("a step of the whole world with all liquid asleep", runs, None)


def _compare(work: str, runs: tuple[Run, Run], active: Set[Key] | None) -> Iterator[Figure]:
    def timed(run: Run) -> float:
        start = time.perf_counter()
        run.advance(1, active)
        return time.perf_counter() - start

    times: dict[Run, list[float]] = {run: [] for run in runs}
    for run in [*runs, *reversed(runs)] * 200:  # Each goes first as often as the other.
        times[run].append(timed(run))
    small, big = map(statistics.median, times.values())
    yield Figure(f"{work}, 1024 x 1024", small * 1000, "ms")
    yield Figure(f"{work}, 16,384 x 16,384 against that", big / small, "x", "at most 1.2", big <= 1.2 * small)


@benchmark
def settling(scratch: Path) -> Iterator[Figure]:
    generate_world(default := scratch / "default.cenote", size=(SIDE, SIDE), seed=SEED, recipe="caves")
    with World(shutil.copyfile(default, dug := scratch / "dug.cenote")) as world:
        for x in range(128, SIDE, 256):
            world.write(BLOCKS, Rect(x, 200, 3, 600), 0)
        world.commit()
    for model in ("classic", "level"):
        taken, steps = _settle(default, model)
        yield Figure(f"settle the default world, {model} ({steps})", taken, "s", "under 10", taken < 10)
        taken, steps = _settle(dug, model)
        yield Figure(f"the same with four shafts dug through its pools ({steps})", taken, "s")
    cave_world(stirred := scratch / "stirred.cenote").close()
    taken, steps = _settle(stirred, "level")
    yield Figure(f"settle caves that are 40% wet at random, level ({steps})", taken, "s")


def _settle(source: Path, model: str) -> tuple[float, str]:
    copy = shutil.copyfile(source, source.with_stem(f"{source.stem}-{model}"))
    start = time.process_time()
    said = step_command(copy, "--until-settled", "--model", model)
    steps, settled, _ = said.removeprefix("Took ").partition(" and settled")
    assert settled, said
    return time.process_time() - start, steps
