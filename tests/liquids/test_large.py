"""What a step does differently when very many chunks are awake. The limits are lowered to show it in few."""

import numpy as np
import pytest
from msgspec.structs import replace

from cenote.errors import Cancelled, CenoteError
from cenote.liquids import flow, workspace
from cenote.liquids.flow import Flow
from cenote.liquids.kernel import stepping, strips
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, LIQUIDS
from tests.helpers import cells, state
from tests.liquids.scenes import KINDS, blotches, random_tables

both_models = pytest.mark.parametrize("model", ["classic", "level"])


def wide_world(make_world, model, seed):
    """Random rooms across some chunk borders, and a channel that joins two vessels four chunks apart."""
    random = np.random.default_rng(seed)
    world = make_world(900, 150, model=model, seed=seed)
    world.set_spec(replace(world.spec, **random_tables(random, Rect(120, 60, 8, 8))))
    world.write(BLOCKS, world.spec.bounds, 4)
    for x in (64, 128, 192, 704, 832):
        room = Rect(x - 15, 40, 30, 110)
        world.write(BLOCKS, room, blotches(random, 30, 110, 0.15) * random.integers(1, 4))
        for id_ in range(1, len(KINDS) + 1):
            world.write(LIQUIDS, room, id_, blotches(random, 30, 110, 0.08))
    for hollow in (Rect(300, 5, 9, 100), Rect(600, 5, 9, 100), Rect(300, 100, 309, 5)):
        world.write(BLOCKS, hollow, 0)
        world.write(LIQUIDS, hollow, 0 if hollow.x == 600 else 1)
    return world


@both_models
@pytest.mark.parametrize("seed", range(2))
def test_strips_change_neither_the_cells_nor_the_counts(make_world, monkeypatch, model, seed):
    whole, cut = (wide_world(make_world, model, seed) for _ in range(2))
    expected = Flow(whole).run(15)
    widths, step_strip = [], strips._step_strip
    monkeypatch.setattr(stepping, "MOST_SEATS_AT_ONCE", 0)
    monkeypatch.setattr(strips, "STRIP_COLUMNS", 1)
    monkeypatch.setattr(
        strips, "_step_strip", lambda *given: widths.append(len(given[2])) or step_strip(*given)
    )
    assert Flow(cut).run(15) == expected
    assert state(cut) == state(whole)
    assert max(widths) < 12


@both_models
def test_a_first_step_shows_progress_and_can_be_cancelled_at_any_point(make_world, monkeypatch, model):
    for module in (flow, workspace):
        monkeypatch.setattr(module, "MANY_CHUNKS", 4)
    world, twin = (wide_world(make_world, model, 3) for _ in range(2))
    calls, before = [], state(world)
    Flow(twin).step(progress=lambda *call: calls.append(call))
    assert len(calls) >= 2
    running = Flow(world)
    for last in calls:

        def progress(*call, last=last):
            if call == last:
                raise Cancelled

        with pytest.raises(Cancelled):
            running.step(progress=progress)
        assert state(world) == before
    running.step()
    assert state(world) == state(twin)


def test_running_out_of_memory_is_a_plain_error_that_changes_nothing(make_world, monkeypatch):
    world = wide_world(make_world, "classic", 1)
    before = cells(world, "liquids")
    monkeypatch.setattr(stepping, "run_rules", lambda step: np.empty(2**60, np.uint8))
    with pytest.raises(CenoteError, match="not enough memory"):
        Flow(world).step()
    assert (world.step, cells(world, "liquids").tolist()) == (0, before.tolist())
