"""Seeded random worlds step as the plain reference does, under both models."""

import os
from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from cenote.lab.ledger import Totals, added
from cenote.liquids.flow import Flow
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, LIQUIDS
from cenote.world.world import World
from tests.helpers import cells
from tests.liquids import reference
from tests.liquids.scenes import KINDS, assert_same, check_every_phase, corner_world, random_tables, scene_of

SEEDS = range(100 if os.environ.get("CENOTE_LONG_TESTS") else 6)
both_models = pytest.mark.parametrize("model", ["classic", "level"])


def amounts(world):
    liquids = cells(world, "liquids")
    return Counter(liquids[liquids > 0].tolist())


@both_models
@pytest.mark.parametrize("seed", SEEDS)
def test_every_phase_equals_the_reference(make_world, model, seed):
    check_every_phase(corner_world(make_world, model, seed), 10)


@both_models
@pytest.mark.parametrize("seed", SEEDS)
def test_a_long_run_equals_the_reference_and_its_ledger_balances(make_world, model, seed):
    world = corner_world(make_world, model, 1000 + seed, side=18)
    scene, before = scene_of(world), amounts(world)
    report = Flow(world).run(120)
    assert_same(world, reference.step(scene, 120))
    assert added(before, Totals.of(report).net()) == amounts(world)


@both_models
def test_windows_edits_and_reopening_equal_the_reference(make_world, model):
    random = np.random.default_rng(5)
    world = corner_world(make_world, model, 77)
    flow = Flow(world)
    for turn in range(8):
        active = {key for key in world.spec.area.positions() if random.random() < 0.7} if turn % 3 else None
        scene = scene_of(world, active)
        flow.run(3, active)
        assert_same(world, reference.step(scene, 3))
        world.write(BLOCKS, Rect(40 + 4 * turn, 60, 8, 8), 0)
        if turn == 4:
            world.commit()
            world.close()
            flow = Flow(world := World(world.store.path))
    world.close()


@both_models
@pytest.mark.parametrize("seed", SEEDS[::3])
def test_sleep_changes_nothing(make_world, model, seed):
    """The twin is stepped by a new `Flow` each time, as if reopened, so all of it is awake."""
    random = np.random.default_rng(seed)
    blocks = np.kron(
        (random.random((20, 32)) < 0.45) * random.integers(1, 5, (20, 32)), np.ones((16, 16), int)
    )
    tables = random_tables(random, Rect(120, 60, 10, 10))
    world, twin = (make_world(512, 320, model=model, seed=seed) for _ in range(2))
    for each in (world, twin):
        each.set_spec(replace(each.spec, **tables))
        each.write(BLOCKS, each.spec.bounds, blocks)
    flow = Flow(world)
    for id_ in range(1, len(KINDS) + 1):
        x, y = (64 * random.integers(1, (8, 5)) - 5).tolist()
        for each in (world, twin):
            each.write(BLOCKS, Rect(x + 3, y, 3, 40), 0)
            each.write(LIQUIDS, Rect(x, y, 10, 10), id_)
        flow.run(15)
        for _ in range(15):
            Flow(twin).step()
        assert (cells(world, "liquids") == cells(twin, "liquids")).all()
        assert (cells(world) == cells(twin)).all()
        assert len(flow.awake) < world.spec.area.size
