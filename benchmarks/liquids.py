"""The liquid step against a C loop, taken singly, with materials and in huge worlds, and settling."""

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
from cenote.world.grid import CHUNK, Cells, Key, Rect
from cenote.world.material_library import LIBRARY, with_materials
from cenote.world.spec import BLOCKS, LIQUIDS, Spec
from cenote.world.springs import Spring
from cenote.world.world import World

from .harness import CENOTE, Figure, benchmark, cost

SIDE, STEPS, SEED = 1024, 1000, 1
TURNS, MAGMA = 4, 6
CAVES = Rect(0, 0, SIDE, SIDE)
WINDOW = frozenset(Rect(5, 5, 5, 5).positions())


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


def run_c_loop(program: Path) -> float:
    blocks, liquids = stirred_caves()
    cells = np.where(blocks, 255, liquids).astype(np.uint8).tobytes()
    arguments = map(str, (SIDE, SIDE, SEED, STEPS))
    return float(subprocess.run([program, *arguments], input=cells, capture_output=True, check=True).stderr)


@benchmark
def classic_against_c(scratch: Path) -> Iterator[Figure]:
    """The best of a few turns each."""
    cave_world(caves := scratch / "caves.cenote").close()
    with World(shutil.copyfile(caves, stocked := scratch / "stocked.cenote")) as world:
        with Editor(world).editing("Add the library"):
            spec = with_materials(world.spec, LIBRARY)
            # Magma would boil the water and light the oil, and so put the new materials to use.
            world.set_spec(
                replace(spec, reactions=tuple(each for each in spec.reactions if each.touching != MAGMA))
            )
        world.commit()

    def ours(source: Path) -> Callable[[], float]:
        path = scratch / "stepped.cenote"
        return lambda: shutil.copyfile(source, path) and seconds(lambda: step_command(path, "--steps", STEPS))

    works = [ours(caves), ours(stocked)]
    if compiler := shutil.which("cc"):
        source, program = Path(__file__).with_name("game_loop.c"), scratch / "game_loop"
        subprocess.run([compiler, "-O2", "-o", program, source], check=True)
        works.append(lambda: run_c_loop(program))
    plain, unused, *in_c = np.min([[work() for work in works] for _ in range(TURNS)], axis=0)
    yield Figure("1,000 classic steps through `cenote step`, loading and saving included", plain, "s")
    yield Figure("with the whole library in the table, unused, against that", unused / plain, "x", "1")
    for theirs in in_c:
        yield Figure("1,000 steps of a game's in-place C loop at -O2", theirs, "s")
        yield Figure("speed against the C loop", theirs / plain, "x", "1, toward 3", theirs >= plain)


@benchmark
def single_steps(scratch: Path) -> Iterator[Figure]:
    """As the editor takes them: each is written to the world and kept on the timeline."""
    for name, active in (("the game window", WINDOW), ("the whole wet caves", None)):
        times = []
        for leap in (1, 200):
            with cave_world(scratch / f"{name} {leap}.cenote") as world:
                times.append(_seconds_a_step(Editor(world).run, active, 200, leap))
        yield Figure(f"a single step of {name}", 1000 * times[0], "ms")
        yield Figure("against a step of a long run", times[0] / times[1], "x")


def _seconds_a_step(run: Run, active: Set[Key] | None, steps: int, leap: int) -> float:
    return seconds(lambda: [run.advance(leap, active) for _ in range(steps // leap)]) / steps


@benchmark
def busy_window(scratch: Path) -> Iterator[Figure]:
    """Water, oil and burning wood in caves, and springs of sand, smoke and fire that keep it going."""
    for model in ("classic", "level"):
        with cave_world(scratch / f"{model}.cenote") as world:
            editor, random = Editor(world), np.random.default_rng(SEED)
            spec = with_materials(replace(world.spec, model=model), LIBRARY)
            ids = {liquid.name: liquid.id for liquid in spec.liquids}
            springs = tuple(
                Spring(id_, *random.integers(320, 620, 2).tolist(), ids[name], 0.3, width=20, height=8)
                for id_, name in enumerate(["sand", "smoke", "fire"] * 10, 1)
            )
            mixture = [0] * 7 + [
                ids[name] for name in ("sand", "steam", "fire", "wood", "oil", "groundwater")
            ]
            with editor.editing("Fill the window"):
                world.set_spec(replace(spec, springs=springs))
                world.write(
                    LIQUIDS, CAVES, random.choice(mixture, (SIDE // 8,) * 2).repeat(8, 0).repeat(8, 1)
                )
            rate = 1 / _seconds_a_step(editor.run, WINDOW, 250, 1)
            work = (
                f"a game window of sand, gas and fire, {model}, {editor.run.last_report.moved:,} moves a step"
            )
            yield Figure(work, rate, "steps a second", "50", rate >= 50)


@benchmark
def first_step(scratch: Path) -> Iterator[Figure]:
    """Of whole worlds that repeat the default one, in a new process."""
    generate_world(default := scratch / "default.cenote", size=(SIDE, SIDE), seed=SEED, recipe="caves")
    small, large = (_repeated(default, times) for times in (4, 16))
    for model in ("classic", "level"):
        (short, _), (long, peak) = (
            cost(*CENOTE, "step", path, "--steps", "1", "--model", model) for path in (small, large)
        )
        yield Figure(f"a first step of 16,384 x 16,384, {model}", long, "s")
        yield Figure("against 4,096 x 4,096, a 16th of it", long / short, "x", "16", long <= 16 * short)
        yield Figure("its peak memory", peak, "MB", "under 400", peak < 400)


def _repeated(source: Path, times: int) -> Path:
    path = source.with_stem(f"{times} times")
    with (
        World(source) as one,
        World.create(path, replace(one.spec, width=times * SIDE, height=times * SIDE)) as many,
    ):
        chunks = [(plane, *chunk) for plane in (BLOCKS, LIQUIDS) for chunk in one.scan(plane)]
        for column, row in Rect(0, 0, times, times).positions():
            for plane, (x, y), cells in chunks:
                many.replace(plane, (x + column * SIDE // CHUNK, y + row * SIDE // CHUNK), cells)
            many.add_entities(
                replace(each, id=0, x=each.x + column * SIDE, y=each.y + row * SIDE)
                for each in one.all_entities()
            )
    return path


@benchmark
def world_size(scratch: Path) -> Iterator[Figure]:
    """Steps as the editor takes them: liquids, entities and the timeline."""
    with cave_world(scratch / "small.cenote") as small, cave_world(scratch / "big.cenote", 16_384) as big:
        runs = Editor(small).run, Editor(big).run
        yield from _compare("a step of the game window", runs, WINDOW)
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
