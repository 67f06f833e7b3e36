"""Random worlds, and the reference's view of them."""

import msgspec
import numpy as np
from msgspec.structs import replace

from cenote.liquids.flow import Flow
from cenote.world.grid import Rect
from cenote.world.liquid_table import Liquid, Matter, Reaction
from cenote.world.spec import BLOCKS, LIQUIDS
from cenote.world.springs import Spring
from tests.helpers import cells
from tests.liquids import reference

KINDS = ["liquid", "liquid", "liquid", "powder", "gas", "powder", "still", "gas"]


def fill_world(world, blocks, liquids):
    world.write(BLOCKS, world.spec.bounds, blocks)
    world.write(LIQUIDS, world.spec.bounds, liquids)
    return world


def blotches(random, width, height, share):
    scale = int(random.choice([1, 2, 5, 17]))
    coarse = random.random((height // scale + 1, width // scale + 1)) < share
    return coarse.repeat(scale, 0).repeat(scale, 1)[:height, :width]


def random_cells(random, width, height, kinds=6):
    """Blocks and liquids: blotches of rock, pools and spray, in proportions that vary."""
    blocks = blotches(random, width, height, random.uniform(0.05, 0.45))
    wet = blotches(random, width, height, random.uniform(0.1, 0.8)) & ~blocks
    return blocks.astype(np.uint16), (wet * random.integers(1, kinds + 1, (height, width))).astype(np.uint8)


def random_tables(random, area):
    """Materials of every kind, with reactions among them and blocks 1 to 3, and springs inside `area`."""

    def pick(*options):
        return options[random.integers(len(options))]

    ids = range(1, len(KINDS) + 1)
    liquids = tuple(
        Liquid(
            *(id_, f"material {id_}", "#102030", 1, 1, float(random.integers(1, 9))),
            moves=kind,
            viscosity=pick(0, 0, 0, 0.3, 0.8),
            fades=pick(0, 0, 0, 0, 0.004, 0.1),
            fades_to=pick(None, id_ % len(ids) + 1),
        )
        for id_, kind in zip(ids, KINDS, strict=True)
    )
    # Among a few, so that they compete for cells and use each other's results.
    matters = [*(Matter(pick(*ids)) for _ in range(4)), Matter(block=1), Matter(block=pick(2, 3))]
    reactions = {}
    for number in range(pick(0, 3, 14, 14)):
        subject, cause, result = pick(*matters), pick(*matters), pick(*matters, Matter())
        if subject not in (cause, result) and (subject.liquid or cause.liquid):
            # Only the first is certain, so that they form no forbidden circle.
            chance = pick(0.02, 0.3, 0.5) if number else 1
            reaction = Reaction.between(subject, cause).giving(result)
            reactions[subject, cause] = replace(reaction, sides=pick("vertical", "any"), chance=chance)
    x, y = (int(random.integers(*ends)) for ends in ((area.x, area.right), (area.y, area.bottom)))
    springs = tuple(
        Spring(
            *(id_, pick(x, area.x), y, pick(*ids, *[None] * 8 * takes), pick(1, 0.4, 0.05), takes),
            *random.integers(1, 12, 2).tolist(),
        )
        for id_ in range(1, random.integers(1, 6))
        for takes in [pick(False, True)]
    )
    return {"liquids": liquids, "reactions": tuple(reactions.values()), "springs": springs}


def random_room(random, side):
    """Blocks 1 to 3, and blotches of some of the materials of `random_tables`."""
    rock = blotches(random, side, side, random.uniform(0, 0.3))
    blocks, liquids = rock * random.integers(1, 4, rock.shape), np.zeros(rock.shape, np.uint8)
    for id_ in random.permutation(len(KINDS))[: random.integers(2, len(KINDS) + 1)] + 1:
        liquids[blotches(random, side, side, random.uniform(0.02, 0.25)) & ~rock] = id_
    if random.random() < 0.5:  # A slope of mixed liquids, for the rules of pressure.
        y, x = np.indices(rock.shape)
        slope = (y > x) & ~rock & (random.random(rock.shape) < 0.93)
        liquids[slope] = (1 + blotches(random, side, side, 0.5) + blotches(random, side, side, 0.5))[slope]
    return blocks, liquids


def scene_of(world, active=None):
    blocks, liquids = cells(world).tolist(), cells(world, "liquids").tolist()
    return reference.Scene(msgspec.to_builtins(world.spec), blocks, liquids, world.step, active)


def assert_same(world, scene):
    blocks, liquids = scene.rows()
    assert np.argwhere(cells(world, "liquids") != liquids).tolist() == [], world.step
    assert np.argwhere(cells(world) != blocks).tolist() == [], world.step


def corner_world(make_world, model, seed, side=40):
    """Solid, but for a random room across the corner of four chunks. The reference is slow in larger ones."""
    random = np.random.default_rng(seed)
    room = Rect(64 - side // 2, 64 - side // 2, side, side)
    world = make_world(room.right, room.bottom, model=model, seed=seed, drain_depth=seed % 3)
    world.set_spec(replace(world.spec, **random_tables(random, room)))
    world.step = int(random.choice([0, 1, 10**6, 2**40]))
    world.write(BLOCKS, world.spec.bounds, 4)
    for plane, room_cells in zip((BLOCKS, LIQUIDS), random_room(random, side), strict=True):
        world.write(plane, room, room_cells)
    return world


def check_every_phase(world, steps):
    flow, scene = Flow(world), scene_of(world)
    for _ in range(steps):
        trace = flow.step(trace=True).trace
        for phase in reference.phases(scene):
            assert (trace.liquids_after(phase, world.spec.bounds) == scene.rows()[1]).all(), (
                scene.step,
                phase,
            )
        assert_same(world, scene)
