import os

import numpy as np
import pytest
from msgspec.structs import replace

from cenote.liquids.flow import Flow
from cenote.liquids.settle import settle
from cenote.world.grid import Rect
from cenote.world.liquid_table import Reaction
from cenote.world.spec import BLOCKS, LIQUIDS
from tests.helpers import cells
from tests.liquids.scenes import fill_world, random_cells

WATER, OIL, SAP, MAGMA = 1, 3, 4, 6
SEEDS = 60 if os.environ.get("CENOTE_LONG_TESTS") else 4


@pytest.fixture
def carve(make_world):
    """Makes a solid world with some rectangles hollowed out."""

    def make(width, height, *hollows):
        world = make_world(width, height, model="level", drain_depth=0)
        world.write(BLOCKS, world.spec.bounds, 1)
        for hollow in hollows:
            world.write(BLOCKS, Rect(*hollow), 0)
        return world

    return make


def come_to_rest(world):
    flow = Flow(world)
    assert settle(flow, limit=5000).at_rest
    assert flow.is_asleep
    return cells(world, "liquids")


def bodies(wet):
    """Each set of joined cells, with the dry cells that it touches."""
    left = {(x, y) for y, x in np.argwhere(wet).tolist()}
    while left:
        body, shore, queue = set(), set(), [left.pop()]
        while queue:
            body.add(cell := queue.pop())
            around = {(cell[0] + dx, cell[1] + dy) for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1))}
            queue += around & left
            left -= around
            shore |= around
        yield body, shore - body


def test_joined_vessels_level_across_chunks(carve):
    legs = (10, 30), (62, 4), (190, 1), (250, 9)
    world = carve(270, 200, (10, 190, 249, 2), *((x, 0, width, 190) for x, width in legs))
    world.write(LIQUIDS, Rect(10, 5, 30, 185), WATER)
    liquids = come_to_rest(world)
    depths = np.concatenate([np.count_nonzero(liquids[:, x : x + width], axis=0) for x, width in legs])
    assert np.ptp(depths) <= 1
    assert np.count_nonzero(liquids) == 30 * 185


def test_liquid_does_not_climb_out_of_its_vessel(carve):
    world = carve(100, 100, (10, 20, 10, 30), (10, 20, 80, 2), (80, 20, 10, 70))
    world.write(LIQUIDS, Rect(10, 22, 10, 28), WATER)
    before = cells(world, "liquids")
    assert (come_to_rest(world) == before).all()


def test_a_mixture_parts_into_level_layers(carve):
    world = carve(150, 80, (0, 0, 150, 80))
    mixture = np.random.default_rng(1).permutation(np.repeat([MAGMA, SAP, WATER, OIL], 1500))
    world.write(LIQUIDS, Rect(0, 0, 75, 80), mixture.reshape(80, 75))
    assert (np.repeat([0, 0, 0, 0, OIL, WATER, SAP, MAGMA], 10) == come_to_rest(world).T).all()


def test_a_hole_lets_out_the_water_before_the_oil_on_it(carve):
    world = carve(100, 200, (10, 10, 40, 30), (50, 38, 20, 2), (70, 38, 30, 162))
    world.write(LIQUIDS, Rect(10, 10, 40, 10), OIL)
    world.write(LIQUIDS, Rect(10, 20, 40, 20), WATER)
    flow = Flow(world)
    while (escaped := cells(world, "liquids")[:, 70:]).astype(bool).sum() < 400:
        assert flow.step().moved
    assert OIL not in escaped


def test_a_dam_breaks_as_a_wave_and_to_both_sides_alike(carve):
    world = carve(300, 60, (0, 0, 300, 60))
    world.write(LIQUIDS, Rect(130, 20, 40, 40), WATER)
    flow, reaches = Flow(world), []
    for _ in range(3):
        flow.run(10)
        xs = np.nonzero(cells(world, "liquids"))[1]
        assert abs(xs.mean() - 149.5) < 1.5
        reaches.append(np.ptp(xs))
    assert 60 < reaches[0] < reaches[1] < reaches[2] < 250


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_worlds_come_to_a_level_stop_and_lose_nothing(make_world, seed):
    random = np.random.default_rng(seed)
    size = random.integers(1, 150, 2).tolist()
    blocks, before = random_cells(random, *size)
    world = fill_world(make_world(*size, model="level", drain_depth=0, reactions=()), blocks, before)
    check_rest(world, before)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_caves_with_a_few_pools_come_to_a_level_stop(make_world, seed):
    """Wide rooms and long channels, in which most chunks sleep while others still flow."""
    random = np.random.default_rng(seed)
    world = make_world(260, 140, model="level", drain_depth=0, reactions=(), seed=seed)
    world.write(BLOCKS, world.spec.bounds, 1)
    for number in range(30):
        size = random.permutation([random.integers(1, 12), random.integers(10, 130)])
        hollow = Rect(*random.integers(-10, (250, 130)).tolist(), *size.tolist())
        world.write(BLOCKS, hollow, 0)
        world.write(LIQUIDS, hollow, random.integers(1, 7) * (number % 3 == 0))
    check_rest(world, cells(world, "liquids"))


def check_rest(world, before):
    blocks, liquids = cells(world), come_to_rest(world)
    assert np.bincount(liquids.ravel()).tolist() == np.bincount(before.ravel()).tolist()
    assert not liquids[blocks > 0].any()
    density = np.array([0, *(liquid.density for liquid in world.spec.liquids)])[liquids]
    assert ((density[:-1] <= density[1:]) | (blocks[1:] > 0)).all()
    is_open = np.pad(blocks == 0, (0, 1))
    for body, shore in bodies(liquids):
        top = min(y for _, y in body)
        assert not [(x, y) for x, y in shore if y > top and is_open[y, x]]
    assert not Flow(world).run(20).moved


@pytest.mark.parametrize("model", ["classic", "level"])
def test_sleep_windows_and_tracing_change_nothing(make_world, model):
    """The twin is stepped by a new `Flow` each time, as if reopened, so all of it is awake."""
    random = np.random.default_rng(2)
    blocks = np.kron(random.random((18, 30)) < 0.42, np.ones((15, 15), np.uint16))
    world, twin = (make_world(450, 270, model=model) for _ in range(2))
    for each in (world, twin):
        each.set_spec(replace(each.spec, reactions=(*each.spec.reactions, Reaction(6, 1, gives_block=1))))
        each.write(BLOCKS, each.spec.bounds, blocks)
    flow, slept = Flow(world), False
    for turn in range(8):
        x, y = random.integers(0, 400), random.integers(0, 200)
        for each in (world, twin):
            each.write(BLOCKS, Rect(x, y + 20, 3, 50), 0)
            each.write(LIQUIDS, Rect(x, y, 50, 15), turn % 6 + 1)
        active = {key for key in world.spec.area.positions() if random.random() < 0.8} if turn == 5 else None
        flow.run(30, active)
        for step in range(30):
            Flow(twin).step(active, trace=step == 7)
        slept |= bool(world.keys(LIQUIDS) - flow.awake)
        assert (cells(world, "liquids") == cells(twin, "liquids")).all()
        assert (cells(world) == cells(twin)).all()
    assert slept
