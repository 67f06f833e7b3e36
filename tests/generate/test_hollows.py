"""What `Hollows` remembers changes no answer."""

import numpy as np
import pytest

from cenote.generate.hollows import Hollows
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, LIQUIDS


def plain_cavity(free, start):
    found, waiting = set(), [start]
    while waiting:
        x, y = cell = waiting.pop()
        if cell not in found and 0 <= x < free.shape[1] and y < len(free) and free[y, x]:
            found.add(cell)
            waiting += [(x - 1, y), (x + 1, y), (x, y + 1)]
    return found


@pytest.mark.parametrize("seed", range(3))
def test_answers_are_those_of_a_plain_search_while_the_world_changes(make_world, seed):
    random, world = np.random.default_rng(seed), make_world(140, 140)
    bounds = world.spec.bounds
    world.write(BLOCKS, bounds, np.kron(random.random((28, 20)) < 0.45, np.ones((5, 7), int)))
    hollows = Hollows(world)
    for turn in range(300):
        x, y, most, liquid = random.integers([50, 55, 0, 1], [80, 70, 500, 3]).tolist()
        liquids = world.read(LIQUIDS, bounds)
        free = (world.read(BLOCKS, bounds) == 0) & (liquids == 0)
        assert hollows.height_above((x, y), 12) == min(12, [*free[y::-1, x], False].index(False))
        wanted, region = plain_cavity(free, (x, y)), hollows.cavity((x, y), most)
        if len(wanted) > most:
            assert region is None
        else:
            assert {(x, y) for y, x in np.argwhere(region.read(bounds)).tolist()} == wanted
            others = np.pad((liquids != 0) & (liquids != liquid), 1)
            beside = others[2:, 1:-1] | others[:-2, 1:-1] | others[1:-1, 2:] | others[1:-1, :-2]
            assert hollows.meets_another(region, liquid) == any(beside[y, x] for x, y in wanted)
            if turn % 4 == 0:
                hollows.fill(region, liquid)
        if turn % 10 == 0:
            box = Rect(x - 4, y, 9, 6)
            world.write(LIQUIDS, box, 0)
            world.write(BLOCKS, box, turn % 20 // 10)
            hollows.forget(box.chunks().positions())
