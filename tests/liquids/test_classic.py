import numpy as np
import pytest
from msgspec.structs import replace

from cenote.liquids.flow import Flow
from cenote.world.grid import Rect
from cenote.world.liquid_table import DEFAULT_LIQUIDS, Liquid, Reaction
from cenote.world.spec import BLOCKS, LIQUIDS
from tests.helpers import cells, grid
from tests.liquids import reference
from tests.liquids.scenes import assert_same, check_every_phase, fill_world, random_cells, scene_of


def picture(make_world, text, **fields):
    """A world from digits, in which 9 is a block."""
    drawn = grid(text)
    world = make_world(drawn.shape[1], drawn.shape[0], **{"drain_depth": 0} | fields)
    return fill_world(world, drawn == 9, drawn % 9)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("3 4 . .", ". 3 4 ."),  # A stack falls together.
        ("1 1 1 2 1 1", "1 1 2 2 2 1"),  # Algae spread one cell up and down,
        ("121", "121"),  # and never sideways.
        ("91.. 9999", "9.1. 9999"),
        ("1. ..", ".. 1."),  # What fell does not spread.
    ],
)
def test_one_step(make_world, before, after):
    world = picture(make_world, before)
    Flow(world).step()
    assert cells(world, "liquids").tolist() == (grid(after) % 9).tolist()


def test_the_drain_takes_the_bottom_three_rows(make_world):
    world = picture(make_world, "4 3 1 1 1", drain_depth=3)
    report = Flow(world).step()
    assert cells(world, "liquids").ravel().tolist() == [4, 3, 0, 0, 0]
    assert report.drained == {1: 3}


@pytest.mark.parametrize("size", [(1, 1), (1, 200), (200, 1), (63, 65), (64, 64), (129, 70), (70, 135)])
def test_every_phase_equals_the_reference(make_world, size):
    random = np.random.default_rng(size)
    world = make_world(*size, seed=size[0], drain_depth=size[1] % 4)
    check_every_phase(fill_world(world, *random_cells(random, *size)), 4)


def test_a_table_of_many_liquids_and_reactions_equals_the_reference(make_world):
    more = [Liquid(id_, f"liquid {id_}", "#102030", 1, 1, id_ % 7 + 1) for id_ in (*range(7, 20), 255)]
    world = make_world(70, 70, liquids=(*DEFAULT_LIQUIDS, *more))
    reactions = (
        Reaction(6, 1, gives_block=2),
        Reaction(6, 3, gives_liquid=255),
        Reaction(1, 6, gives_liquid=17),
        Reaction(4, 5, gives_liquid=3, enabled=False),
        Reaction(255, 18, gives_block=3),
    )
    world.set_spec(replace(world.spec, reactions=reactions))
    random = np.random.default_rng(3)
    blocks, liquids = random_cells(random, 70, 70, kinds=19)
    liquids[liquids > 12] = random.choice([1, 3, 6, 18], (liquids > 12).sum())
    fill_world(world, blocks, liquids)
    scene = scene_of(world)
    report = Flow(world).run(12)
    assert_same(world, reference.step(scene, 12))
    assert set(report.converted) == {(6, 0), (6, 255), (1, 17), (255, 0)}


def test_a_stack_through_sleeping_chunks_falls_as_one(make_world):
    world = make_world(200, 520, drain_depth=0)
    world.write(BLOCKS, world.spec.bounds, 1)
    world.write(BLOCKS, Rect(63, 0, 2, 510), 0)
    world.write(LIQUIDS, Rect(63, 5, 2, 505), 3)
    flow = Flow(world)
    flow.step()
    assert flow.awake == set()
    world.write(BLOCKS, Rect(63, 510, 1, 5), 0)
    assert flow.step().fell == 505
    assert world.read(LIQUIDS, Rect(63, 5, 2, 2)).tolist() == [[3, 0], [3, 3]]


def test_liquid_is_conserved_apart_from_the_drain(make_world):
    blocks, liquids = random_cells(np.random.default_rng(1), 300, 200)
    world = fill_world(make_world(300, 200), blocks, liquids)
    report = Flow(world).run(300)
    expected = np.bincount(liquids.ravel(), minlength=7)
    for liquid, drained in report.drained.items():
        expected[liquid] -= drained
    expected[[1, 2]] += np.array([-1, 1]) * report.converted[1, 2]
    assert report.drained
    assert report.reacted
    assert np.bincount(cells(world, "liquids").ravel(), minlength=7)[1:].tolist() == expected[1:].tolist()


@pytest.mark.parametrize("period", [".1.9", "3.49"], ids=["choosing a side", "contesting a cell"])
def test_there_is_no_side_bias(make_world, period):
    row = period * 64
    world = picture(make_world, f"{row} {'9' * len(row)} " * 64)
    start, flow, lefts = cells(world, "liquids"), Flow(world), []
    for _ in range(16):
        flow.step()
        lefts.append(cells(world, "liquids")[::2, ::4] > 0)
        world.write(LIQUIDS, world.spec.bounds, start)
    lefts = np.array(lefts)
    assert abs(lefts.mean() - 0.5) < 0.008
    for axis in range(3):  # Nor does a coin follow the last one, or its neighbour's.
        assert abs(np.diff(lefts, axis=axis).mean() - 0.5) < 0.008
