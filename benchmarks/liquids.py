"""The liquid step against a C loop, its independence of the world's size, and settling."""

import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PIL import Image

from cenote.edit.command import parse
from cenote.edit.editor import Editor
from cenote.generate import generate_world
from cenote.liquids.flow import Flow
from cenote.liquids.settle import settle
from cenote.tiles.builtin import with_builtin_tileset
from cenote.world.grid import Cells, Rect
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


def cave_world(path: Path, side: int = SIDE, **fields: object) -> World:
    with World.create(path, Spec(side, side, seed=SEED, **fields)) as world:
        with_builtin_tileset(world)
        blocks, liquids = stirred_caves()
        world.write(BLOCKS, CAVES, blocks)
        world.write(LIQUIDS, CAVES, liquids)
    return World(path)


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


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
    with cave_world(scratch / "caves.cenote") as world:
        editor = Editor(world)
        ours = seconds(lambda: editor.execute(parse({"op": "step", "count": STEPS})))
        result = world.read(LIQUIDS, CAVES)
    yield Figure("1,000 classic steps through `step`, loading and saving included", ours, "s")
    if compiler := shutil.which("cc"):
        theirs, expected = run_c_loop(scratch, compiler)
        if not np.array_equal(result, expected):
            raise AssertionError("the C loop and Cenote disagree")
        yield Figure("the same steps, with the same result, in a scalar C loop at -O2", theirs, "s")
        yield Figure("speed against the C loop", theirs / ours, "x", "above 1", theirs > ours)


@benchmark
def world_size(scratch: Path) -> Iterator[Figure]:
    window = frozenset(Rect(5, 5, 5, 5).positions())
    with cave_world(scratch / "small.cenote") as small, cave_world(scratch / "big.cenote", 16_384) as big:
        flows = Flow(small), Flow(big)
        yield from _compare("a step of the game window", flows, lambda flow: flow.step(window))
        for flow in flows:
            flow.world.write(BLOCKS, CAVES.grow(1), flow.world.read(LIQUIDS, CAVES.grow(1)) == 0)
            flow.world.set_spec(replace(flow.world.spec, reactions=(), drain_depth=0))
            flow.step()
            assert flow.is_asleep
        yield from _compare("a step with all liquid asleep", flows, Flow.step)


def _compare(work: str, flows: tuple[Flow, Flow], step: Callable[[Flow], object]) -> Iterator[Figure]:
    def timed(flow: Flow) -> float:
        start = time.perf_counter()
        step(flow)
        return time.perf_counter() - start

    small, big = map(
        statistics.median, zip(*([timed(flow) for flow in flows] for _ in range(300)), strict=True)
    )
    yield Figure(f"{work}, 1024 x 1024", small * 1000, "ms")
    yield Figure(f"{work}, 16,384 x 16,384 against that", big / small, "x", "at most 1.2", big <= 1.2 * small)


@benchmark
def settling(scratch: Path) -> Iterator[Figure]:
    for model in ("classic", "level"):
        generate_world(scratch / f"default-{model}.cenote", size=(SIDE, SIDE), seed=SEED, recipe="caves")
        with World(scratch / f"default-{model}.cenote") as world:
            world.set_spec(replace(world.spec, model=model))
            yield _settle(f"settle the default world, {model}", world)
        with cave_world(scratch / f"stirred-{model}.cenote", model=model) as world:
            yield _settle(f"settle the stirred caves, {model}", world)


def _settle(work: str, world: World) -> Figure:
    start = time.process_time()
    at_rest, report = settle(Flow(world))
    taken = time.process_time() - start
    return Figure(f"{work} ({report.steps:,} steps)", taken, "s", "under 10", at_rest and taken < 10)
