"""Under `level`, passing by the bodies that had no move changes nothing."""

import numpy as np
import pytest
from msgspec.structs import replace

from cenote.liquids.flow import Flow
from cenote.liquids.kernel import calm
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, LIQUIDS
from tests.helpers import state
from tests.liquids.scenes import random_tables
from tests.liquids.test_against_reference import SEEDS


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_remembering_every_body_equals_remembering_none(make_world, monkeypatch, seed):
    outcomes = []
    for words in (0, float("inf")):
        monkeypatch.setattr(calm, "_WORDS_WORTH_A_NOTE", words)
        random, world = np.random.default_rng(seed), make_world(128, 128, model="level", seed=seed)
        if seed % 4:
            world.set_spec(replace(world.spec, **random_tables(random, Rect(60, 10, 8, 8))))
        world.write(BLOCKS, world.spec.bounds, np.kron(random.random((64, 32)) < 0.5, np.full((2, 4), 4)))
        flow, reports = Flow(world), []
        for _ in range(8):
            box = Rect(*random.integers(30, 70, 2).tolist(), 30, 12)
            world.write(LIQUIDS, box, random.integers(1, 4))
            world.write(BLOCKS, Rect(box.x + 9, box.y, 1, 30), 0)
            reports.append(flow.run(15))
        outcomes.append((reports, state(world)))
    assert outcomes[0] == outcomes[1]
