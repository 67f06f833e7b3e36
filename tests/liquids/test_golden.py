import pytest

from cenote.liquids.flow import Flow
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
