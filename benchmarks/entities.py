"""A play-test's tick with many entities, and the cost of entities at rest."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from cenote.edit.editor import Editor
from cenote.entities.body import Body
from cenote.entities.kinds import new_entity
from cenote.entities.motion import Motion
from cenote.generate import generate_world
from cenote.tiles.builtin import with_builtin_tileset
from cenote.world.grid import CHUNK, Rect
from cenote.world.spec import Spec
from cenote.world.world import World

from .harness import Figure, benchmark

WINDOW = Rect(5, 4, 5, 5)
TICKS = 500


@benchmark
def game_window(folder: Path) -> Iterator[Figure]:
    """Whole steps of the default world's game window: liquids, 500 creatures and the timeline."""
    generate_world(folder / "caves.cenote", size=(1024, 1024), seed=1)
    with World(folder / "caves.cenote") as world:
        run, active = Editor(world).run, frozenset(WINDOW.positions())
        _release_creatures(world, run.motion, 500)
        seconds = []
        for _ in range(TICKS):
            started = time.perf_counter()
            run.advance(1, active)
            seconds.append(time.perf_counter() - started)
        remaining = sum(entity.kind == "creature" for entity in world.all_entities(WINDOW))
    assert remaining >= 500, "creatures have left the window, so the figure would flatter"
    rate, slow = TICKS / sum(seconds), 1000 * float(np.percentile(seconds, 95))
    yield Figure("steps with 500 creatures in the game window", rate, "a second", "at least 50", rate >= 50)
    yield Figure("one such step, p95", slow, "ms", "at most 20", slow <= 20)


@benchmark
def at_rest(folder: Path) -> Iterator[Figure]:
    """A tick of the whole world, with a crate on the floor every 8 cells."""
    for side in (1024, 16_384):
        with World.create(folder / f"{side}.cenote", Spec(side, side)) as world:
            with_builtin_tileset(world)
            world.add_entities(new_entity("crate", x, side - 1) for x in range(4, side, 8))
            motion = Motion(world)
            motion.tick(None)
            started = time.perf_counter()
            for world.step in range(1, 10_001):
                motion.tick(None)
            micros = (time.perf_counter() - started) * 100
        yield Figure(f"a tick of {side // 8:,} resting crates, {side:,} cells a side", micros, "µs")


def _release_creatures(world: World, motion: Motion, count: int) -> None:
    """Into open places, far enough inside the window that they stay in it."""
    random = np.random.default_rng(1)
    cells = Rect(*(CHUNK * number for number in WINDOW)).grow(-40)
    creatures = []
    while len(creatures) < count:
        x, y = random.uniform((cells.x, cells.y), (cells.right, cells.bottom - CHUNK))
        if Body(creature := new_entity("creature", x, y)).fits(motion.colliders, x, y):
            creatures.append(creature)
    world.add_entities(creatures)
