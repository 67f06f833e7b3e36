"""What users are promised of powder, gas, still materials, chances and springs, under both models."""

import numpy as np
import pytest
from msgspec.structs import replace

from cenote.edit.editor import Editor
from cenote.lab.reasons import sentence
from cenote.liquids.flow import Flow
from cenote.liquids.kernel.journal import Why
from cenote.liquids.settle import settle
from cenote.world.grid import Rect
from cenote.world.liquid_table import Liquid, Reaction
from cenote.world.spec import BLOCKS, LIQUIDS
from cenote.world.springs import Spring
from tests.helpers import cells, cenote, do, grid
from tests.liquids.scenes import corner_world, fill_world

WATER, SAND, GAS, WOOD, TAR, STEAM, HEAT = range(1, 8)
TABLE = (
    Liquid(WATER, "water", "#000000", 1, 1, 1),
    Liquid(SAND, "sand", "#000000", 1, 1, 2, moves="powder"),
    Liquid(GAS, "gas", "#000000", 1, 1, 0.1, moves="gas"),
    Liquid(WOOD, "wood", "#000000", 1, 1, 0.5, moves="still"),
    Liquid(TAR, "tar", "#000000", 1, 1, 1.5, viscosity=0.75),
    Liquid(STEAM, "steam", "#000000", 1, 1, 0.1, moves="gas", fades=0.05, fades_to=WATER),
    Liquid(HEAT, "heat", "#000000", 1, 1, 3, moves="still"),
)


@pytest.fixture(params=["classic", "level"])
def make(make_world, request):
    def made(width, height, *fills, reactions=(), springs=(), drain_depth=0):
        world = make_world(width, height, model=request.param, drain_depth=drain_depth)
        world.set_spec(replace(world.spec, liquids=TABLE, reactions=reactions, springs=springs))
        for material, *rect in fills:
            world.write(LIQUIDS, Rect(*rect), material)
        return world

    return made


@pytest.mark.parametrize("water", [0, 40], ids=["in air", "under water"])
def test_powder_rests_in_a_heap_and_sleeps(make, water):
    world = make(130, 100, (WATER, 0, 100 - water, 130, water), (SAND, 58, 0, 12, 50))
    flow = Flow(world)
    assert settle(flow).at_rest
    sand = cells(world, "liquids") == SAND
    heights = sand.sum(axis=0)
    assert (sand == (np.arange(100, 0, -1)[:, np.newaxis] <= heights)).all()
    assert (heights.sum(), np.abs(np.diff(heights)).max()) == (600, 1)
    assert heights.max() > 20
    assert flow.is_asleep or (water and world.spec.model == "classic")  # whose surface jitters


def test_gas_rises_through_liquid_and_spreads_under_the_ceiling(make):
    world = make(80, 90, (WATER, 0, 50, 80, 40), (GAS, 38, 85, 4, 5))
    assert settle(Flow(world)).at_rest
    assert np.count_nonzero(cells(world, "liquids")[0] == GAS) == 20


def test_viscosity_is_the_share_of_steps_without_a_move(make):
    world = make(100, 300, (TAR, 0, 0, 100, 1), (WOOD, 0, 290, 1, 1))
    Flow(world).run(200)
    liquids = cells(world, "liquids")
    assert abs(np.nonzero(liquids == TAR)[0].mean() - 50) < 3
    assert liquids[290, 0] == WOOD


def test_a_fade_happens_at_its_chance(make):
    report = Flow(make(100, 100, (STEAM, 0, 0, 100, 100))).step()
    assert report.faded == report.converted[STEAM, WATER] == pytest.approx(500, rel=0.15)
    assert report.reacted == 0


def test_a_spring_gives_at_its_rate_and_the_ledger_shows_it(make):
    springs = Spring(1, 70, 5, SAND, rate=0.25), Spring(2, 60, 80, takes=True, width=20)
    editor = Editor(make(100, 100, springs=springs))
    do(editor, "step", count=400)
    ledger = do(editor, "ledger")
    sand = ledger["liquids"][SAND - 1]
    assert ledger["balanced"]
    assert (sand["given"], sand["taken"] + sand["now"]) == (100, 100)
    assert sand["taken"] > 75


def test_settling_says_that_a_spring_over_the_drain_cannot_rest(make):
    world = make(20, 40, springs=(Spring(1, 10, 5, WATER, rate=0.1),), drain_depth=3)
    world.commit()
    answer = do(Editor(world), "settle")
    assert answer == {
        "steps": 1000,
        "at_rest": False,
        "restless": "a spring keeps giving water, and as much is lost",
    }
    world.close()
    assert "cannot rest: a spring keeps" in cenote("step", world.store.path, "--until-settled").stdout


def test_settling_says_that_a_cycle_cannot_rest(make):
    boil = Reaction(WATER, HEAT, gives_liquid=STEAM, chance=0.3)
    settled = settle(Flow(make(20, 30, (HEAT, 0, 29, 20, 1), (WATER, 0, 26, 20, 3), reactions=(boil,))))
    assert (settled.at_rest, settled.restless) == (
        False,
        "reactions keep making and using up steam and water",
    )


def test_a_spring_that_fills_its_basin_comes_to_rest(make):
    settled = settle(Flow(make(12, 12, springs=(Spring(1, 6, 0, SAND, rate=0.05),))))
    assert settled.at_rest
    assert settled.report.steps > 1000


def test_a_long_fuse_is_not_taken_for_a_cycle(make):
    burn = Reaction(block=1, touching=HEAT, gives_liquid=HEAT, sides="any")
    world = make(1100, 1, reactions=(burn,))
    table = (*TABLE[:-1], replace(TABLE[-1], fades=0.5))
    world.set_spec(replace(world.spec, liquids=table))
    world.write(BLOCKS, Rect(1, 0, 1099, 1), 1)
    world.write(LIQUIDS, Rect(0, 0, 1, 1), HEAT)
    assert settle(Flow(world)).at_rest
    assert not cells(world).any()


@pytest.mark.parametrize(
    ("drawn", "at", "phase", "told"),
    [
        ("2. 9.", (1, 1), None, ["slid down the heap: only the right side was free"]),
        ("1 3", (0, 0), "fall", ["rose: it is gas, and nothing firm was above it"]),
        ("1 3", (0, 1), "fall", ["lowered: gas rose through it"]),
        ("2991 999.", (0, 0), None, ["at rest: it is powder, and can slide down neither side"]),
        ("4991 .99.", (0, 0), None, ["at rest: it is a still material, which never moves"]),
        ("47", (0, 0), None, ["reacted: wood next to heat vanishes"]),
        ("997 9.9", (1, 0), None, ["reacted: stone next to heat becomes wood", "at rest"]),
        ("999 99.", (2, 1), "drain", ["appeared: a spring filled this cell"]),
    ],
)
def test_inspect_explains(make, drawn, at, phase, told):
    drawn = grid(drawn)
    reactions = (
        Reaction(WOOD, HEAT, gives_nothing=True, sides="any"),
        Reaction(block=1, touching=HEAT, gives_liquid=WOOD, sides="any"),
    )
    springs = (Spring(1, 2, 1, WATER),) if drawn.shape == (2, 3) else ()
    world = make(*drawn.shape[::-1], reactions=reactions, springs=springs)
    editor = Editor(fill_world(world, drawn == 9, drawn % 9))
    do(editor, "step")
    reasons = do(editor, "explain", at=at, phase=phase)["reasons"]
    assert [each["text"][: len(text)] for each, text in zip(reasons, told, strict=True)] == told


@pytest.mark.parametrize("model", ["classic", "level"])
def test_every_drop_has_a_story_that_leads_to_where_it_is(make_world, model):
    for seed in range(3):
        world = corner_world(make_world, model, seed, side=16)
        flow = Flow(world)
        flow.run(3)
        before, report = cells(world, "liquids"), flow.step(trace=True)
        trace, after = report.trace, cells(world, "liquids")
        assert len(trace.moves()) == report.moved
        for y, x in np.argwhere(before).tolist():
            if place := trace.follow(x, y):
                story = trace.explain(*place)
                assert all(sentence(reason, world.spec) for _, reason in story)
                is_changed = any(reason.why is Why.CHANGED for _, reason in story)
                assert is_changed or after[place[::-1]] == before[y, x]
                is_still = world.spec.liquid(after[place[::-1]]).moves == "still"
                assert (story[-1].reason.why is Why.STILL) == is_still
            else:
                assert trace.fate(x, y).why in (Why.DRAINED, Why.TAKEN, Why.CHANGED)
