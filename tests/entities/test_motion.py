import numpy as np
import pytest
from msgspec.structs import replace

from cenote.entities.forces import GRAVITY, MAX_SPEED, TICK
from cenote.entities.kinds import new_entity
from cenote.entities.motion import Motion
from cenote.entities.movers import Creature
from cenote.entities.picture import draw_entities
from cenote.entities.records import find
from cenote.lab.simulation import Simulation
from cenote.world.entity import Entity
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS, LIQUIDS
from cenote.world.world import World
from tests.helpers import state


def run(motion, count, active=None):
    for _ in range(count):
        motion.tick(active)
        motion.world.step += 1


def add(world, kind, x, y, **fields):
    return world.add_entities([replace(new_entity(kind, x, y), **fields)])[0].id


@pytest.fixture
def world(make_world):
    """It has a floor at row 100."""
    world = make_world(200, 200)
    world.write(BLOCKS, Rect(0, 100, 200, 1), 1)
    return world


@pytest.mark.parametrize(
    ("liquid", "buoyancy", "kept"),
    [(1, 0.6, 0.915), (2, 2.0, 0.8), (3, 0.5, 0.75), (4, 1.0, 0.8), (5, 0.6, 0.915), (6, 3.0, 0.7)],
)
def test_terminal_speed_is_the_closed_form(world, liquid, buoyancy, kept):
    world.write(LIQUIDS, Rect(0, 0, 20, 100), liquid)
    crate = add(world, "crate", 10, 60, vy=9.0)
    Motion(world).run(200, None)
    assert find(world, crate).vy == pytest.approx(GRAVITY * TICK * (1 - buoyancy) * kept / (1 - kept), 1e-6)


def test_drag_slows_sideways_motion_by_the_table(world):
    world.write(LIQUIDS, Rect(0, 0, 60, 100), 4)
    crate = add(world, "crate", 10, 60, vx=20.0)
    Motion(world).run(5, None)
    assert find(world, crate).vx == pytest.approx(20 * 0.8**5)


@pytest.mark.parametrize(("liquid", "sunk"), [(2, 1 / 2), (6, 1 / 3)])
def test_a_floating_crate_comes_to_rest_at_its_waterline(world, liquid, sunk):
    world.write(LIQUIDS, Rect(0, 64, 20, 36), liquid)
    crate, motion = add(world, "crate", 10, 70), Motion(world)
    run(motion, 400)
    assert motion.awake == 0
    assert find(world, crate).y + 1 == pytest.approx(64 + 2 * sunk, abs=0.01)


def test_a_body_at_rest_writes_nothing_until_it_is_disturbed(world):
    crate, motion = add(world, "crate", 64, 50), Motion(world)
    run(motion, 100)
    assert find(world, crate).y == 99
    updates = []
    world.chunk_updated.connect(updates.append)
    run(motion, 100)
    assert (updates, motion.awake) == ([], 0)
    world.write(LIQUIDS, Rect(60, 90, 10, 10), 6)
    run(motion, 5)
    assert find(world, crate).y < 99


def test_a_changed_liquid_table_wakes_bodies(world):
    world.write(LIQUIDS, Rect(0, 80, 20, 20), 1)
    crate, motion = add(world, "crate", 10, 99), Motion(world)
    run(motion, 5)
    world.set_spec(
        replace(world.spec, liquids=tuple(replace(row, buoyancy=2.0) for row in world.spec.liquids))
    )
    run(motion, 5)
    assert find(world, crate).y < 99


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1)])
def test_no_speed_tunnels_through_a_thin_wall(world, way):
    world.write(BLOCKS, Rect(50, 50, 30, 30), 1)
    world.write(BLOCKS, Rect(51, 51, 28, 28), 0)
    crate = add(world, "crate", 65, 65, vx=way[0] * MAX_SPEED, vy=way[1] * MAX_SPEED, width=0.0, height=0.0)
    motion = Motion(world)
    for _ in range(20):
        run(motion, 1)
        assert Rect(51, 51, 28, 28).contains(find(world, crate).x, find(world, crate).y)


def test_a_creature_wanders_climbs_a_step_and_turns_at_walls(world):
    for x in (57, 72):
        world.write(BLOCKS, Rect(x, 96, 1, 4), 1)
    world.write(BLOCKS, Rect(66, 99, 6, 1), 1)
    creature, motion, seen = add(world, "creature", 62, 99), Motion(world), []
    for _ in range(3000):
        run(motion, 1)
        seen.append(find(world, creature))
    assert {(e.x, e.facing) for e in seen if e.x <= 58.75 or e.x >= 71.25} >= {(58.75, 1), (71.25, -1)}
    assert all(58.75 <= e.x <= 71.25 for e in seen)
    assert 0.1 < np.mean([e.vx == 0 for e in seen]) < 0.7


def test_markers_and_unknown_kinds_stay_put(world):
    world.add_entities(
        [new_entity("spawn", 5, 5), new_entity("marker", 9, 5), Entity(0, "Door", 20, 5, 900, 0)]
    )
    before = list(world.all_entities())
    Motion(world).run(10, None)
    assert list(world.all_entities()) == before


def test_bodies_freeze_outside_the_active_area_and_carry_on(world):
    crate, motion = add(world, "crate", 10, 50), Motion(world)
    run(motion, 60, frozenset({(0, 0)}))
    frozen = find(world, crate)
    assert 64 <= frozen.y < 66 and frozen.vy > 30
    run(motion, 60, frozenset({(0, 0), (1, 1)}))
    assert find(world, crate) == frozen
    run(motion, 1, frozenset({(0, 1)}))
    assert find(world, crate).vy == pytest.approx(frozen.vy + GRAVITY * TICK)


def test_a_block_painted_over_a_body_pushes_it_out(world):
    crate, motion = add(world, "crate", 64.3, 99), Motion(world)
    run(motion, 3)
    world.write(BLOCKS, Rect(50, 98, 30, 2), 1)
    run(motion, 3)
    assert (find(world, crate).x, find(world, crate).y) == (64.3, 97)


def test_a_buried_body_waits_to_be_dug_out(world):
    crate, motion = add(world, "crate", 50, 50), Motion(world)
    world.write(BLOCKS, Rect(0, 0, 100, 100), 1)
    run(motion, 3)
    assert (find(world, crate).y, motion.awake) == (50, 0)
    world.write(BLOCKS, Rect(49, 49, 2, 10), 0)
    run(motion, 50)
    assert find(world, crate).y == 58


def busy_world(make_world, seed):
    world, random = make_world(130, 130, seed=seed), np.random.default_rng(seed)
    for plane, values in ((LIQUIDS, 7), (BLOCKS, 2)):
        for _ in range(25):
            patch = Rect(*random.integers(0, 125, 2).tolist(), *random.integers(3, 25, 2).tolist())
            world.write(plane, patch, int(random.integers(1, values)))
    world.add_entities(new_entity(kind, *random.uniform(0, 130, 2)) for kind in ["crate", "creature"] * 12)
    return world


@pytest.mark.parametrize("seed", range(3))
def test_sleeping_and_batching_change_nothing(make_world, seed):
    """The reference forgets everything between ticks, so every body is awake in every one."""
    reference, single, batched = (busy_world(make_world, seed) for _ in range(3))
    forgetful, one_by_one, at_once = Motion(reference), Motion(single), Motion(batched)
    random = np.random.default_rng(seed)
    for _ in range(8):
        active = frozenset(key for key in reference.spec.area.positions() if random.random() < 0.8)
        patch, plane = Rect(*random.integers(0, 100, 2).tolist(), 50, 25), int(random.integers(2))
        value = int(random.integers(3))
        for world in (reference, single, batched):
            world.write(plane, patch, value)
        for _ in range(70):
            reference.reloaded.emit()
            run(forgetful, 1, active)
        run(one_by_one, 70, active)
        at_once.run(70, active)
        batched.step += 70
        assert state(reference) == state(single) == state(batched)


def test_reopening_changes_nothing(make_world):
    whole, halted = busy_world(make_world, 5), busy_world(make_world, 5)
    run(Motion(whole), 200)
    run(Motion(halted), 90)
    halted.commit()
    halted.close()
    with World(halted.store.path) as reopened:
        run(Motion(reopened), 110)
        assert state(reopened) == state(whole)


def test_a_tick_reads_only_the_active_chunks(make_world):
    world = make_world(16384, 16384)
    world.add_entities(new_entity("creature", 100 + 64 * n, 9000) for n in range(200))
    add(world, "crate", 10, 10)
    world.commit()
    world.rollback()
    run(Motion(world), 5, frozenset({(0, 0), (1, 0)}))
    assert set(world.chunks.loaded) == {(0, 0), (1, 0)}


@pytest.mark.parametrize("scale", [1, 8])
def test_entities_are_drawn_in_their_boxes_and_clipped(world, scale):
    add(world, "crate", 64, 12)
    add(world, "crate", 59, 10)
    picture = np.zeros((6 * scale, 8 * scale, 4), np.uint8)
    draw_entities(picture, world, Rect(59, 10, 8, 6))
    expected = np.zeros((6, 8), bool)
    expected[1:3, 4:6] = expected[0, 0] = True
    assert ((picture[..., 3] > 0) == expected.repeat(scale, 0).repeat(scale, 1)).all()


def hilly_world(make_world, seed):
    """Rough floors with gaps and puddles, and creatures of many widths."""
    world, random = make_world(140, 100, seed=seed), np.random.default_rng(seed)
    for level in (30, 65, 90):
        heights = level + random.choice([0, 0, 0, 0, 1, -1], 140).cumsum().clip(-6, 6)
        for x, y in enumerate(heights.tolist()):
            world.write(BLOCKS, Rect(x, y, 1, 3), int(random.random() < 0.9))
            world.write(LIQUIDS, Rect(x, y - 1, 1, 1), int(random.random() < 0.08))
        for x in random.uniform(0, 140, 10).tolist():
            add(world, "creature", x, level - 8, width=float(random.choice([0.3, 1, 1.5, 1.5, 2, 3.7])))
    return world


@pytest.mark.parametrize("seed", range(3))
def test_coasting_among_flowing_liquids_changes_nothing(make_world, monkeypatch, seed):
    coasting, reference = (Simulation(hilly_world(make_world, seed)) for _ in range(2))
    coasting.motion.run(600, None)
    assert coasting.motion.awake < sum(entity.vx != 0 for entity in coasting.world.all_entities())
    coasting.world.step += 600
    coasting.run(200, None)
    monkeypatch.setattr(Creature, "plain_ticks", lambda *arguments: 0)
    run(reference.motion, 600)
    for _ in range(200):
        reference.step(None)
    assert state(coasting.world) == state(reference.world)


def test_a_long_run_passes_over_the_ticks_in_which_nothing_moves(world):
    crate = add(world, "crate", 64, 50)
    Motion(world).run(10**12, None)
    assert find(world, crate).y == 99
