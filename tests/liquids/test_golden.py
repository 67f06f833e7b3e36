import numpy as np
import pytest

from cenote.liquids.flow import Flow
from cenote.liquids.kernel.stepping import stepped
from cenote.liquids.rules import rules_of
from cenote.world.spec import Spec
from tests.helpers import cells
from tests.liquids import vectors


@pytest.mark.parametrize("name", vectors.NAMES)
def test_a_scene_steps_to_its_recorded_cells(make_world, name):
    vector = vectors.load(name)
    world = vector.world(make_world)
    flow = Flow(world)
    assert list(vector.cells) == [0, 1, 10, 200]
    for steps, (blocks, liquids) in vector.cells.items():
        flow.run(vector.step + steps - world.step, vector.active)
        assert (cells(world, "liquids") == liquids).all(), steps
        assert (cells(world) == blocks).all(), steps


@pytest.mark.parametrize("name", [name for name in vectors.NAMES if "frozen" not in name])
def test_the_kernel_alone_reaches_them_from_bare_arrays(name):
    vector = vectors.load(name)
    rules = rules_of(Spec(**vector.fields))
    reached = stepped(*vector.cells[0], rules, range(vector.step, vector.step + 10))
    assert np.array_equal(reached, vector.cells[10])
