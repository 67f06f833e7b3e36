"""Seeded worlds, and seeded play in them."""

import numpy as np
from msgspec.structs import replace

from cenote.entities.kinds import new_entity
from cenote.world.blocks import Block, Rule, Sprite
from cenote.world.grid import CHUNK, Rect, chunk_at
from cenote.world.liquid_table import DEFAULT_LIQUIDS, DEFAULT_REACTIONS, Liquid, Reaction
from cenote.world.spec import BLOCKS, LIQUIDS, WALLS
from cenote.world.springs import Spring
from tests.runtimes.script import Script
from tests.tiles.rule_reference import random_rules, with_rules

STONE, DIRT, OBSIDIAN, PLANKS, VINE, STONE_WALL, TURNED, UNSEEN = 1, 2, 13, 19, 27, 31, 300, 65_535
SOLIDS = (STONE, STONE, DIRT, DIRT, PLANKS, VINE, TURNED, UNSEEN)
WATER, OIL, MAGMA = 1, 3, 6
SAND, GRAVEL, SNOW, STEAM, SMOKE, FIRE, ACID, WOOD, TAR = 7, 8, 9, 10, 11, 12, 40, 41, 255


def _material(id_, density, **fields):
    return Liquid(id_, f"material {id_}", "#808080", 0.7, 0.85, density, **fields)


MATERIALS = (
    _material(SAND, 1.6, moves="powder"),
    _material(GRAVEL, 2.6, moves="powder", viscosity=0.2),
    _material(SNOW, 0.3, moves="powder", fades=0.002, fades_to=WATER),
    _material(STEAM, 0.02, moves="gas", fades=0.02, fades_to=WATER),
    _material(SMOKE, 0.05, moves="gas", fades=0.01),
    _material(FIRE, 0.01, moves="gas", viscosity=0.7, fades=0.1, fades_to=SMOKE, glow=True),
    _material(ACID, 1.2),
    _material(WOOD, 0.7, moves="still"),
    _material(TAR, 1.3, viscosity=0.85),
)
REACTIONS = (
    Reaction(WATER, FIRE, gives_liquid=STEAM, sides="any", chance=0.5),
    Reaction(OIL, FIRE, gives_liquid=FIRE, sides="any"),
    Reaction(WOOD, FIRE, gives_liquid=FIRE, sides="any", chance=0.3),
    Reaction(block=PLANKS, touching=FIRE, gives_liquid=FIRE, sides="any", chance=0.2),
    Reaction(block=DIRT, touching=ACID, gives_nothing=True, sides="any", chance=0.1),
    Reaction(ACID, touching_block=DIRT, gives_nothing=True, chance=0.05),
    Reaction(block=STONE, touching=MAGMA, gives_block=OBSIDIAN, chance=0.03),
    Reaction(SAND, MAGMA, gives_block=TURNED, sides="any"),
    Reaction(TAR, WATER, gives_liquid=OIL, enabled=False),
)
_ODD_BLOCKS = (
    Block(
        TURNED,
        "turned",
        (Sprite(1, 3, weight=0), Sprite(1, 4, weight=0)),
        (
            Rule("?.??#??#?", (Sprite(1, 5, 1, 0.3), Sprite(1, 6, weight=0), Sprite(1, 7, 4, 2)), "rotate"),
            Rule("#???#???.", (Sprite(1, 8),), "mirror_xy"),
            Rule("???.#.???", ()),
        ),
        connects=(0, DIRT),
    ),
    Block(UNSEEN, "unseen"),
)


def _patches(rng, shape, values, side):
    """Squares of `side` cells, off the chunks' grid."""
    coarse = rng.choice(values, (shape[0] // side + 2, shape[1] // side + 2))
    return coarse.repeat(side, 0).repeat(side, 1)[2 : 2 + shape[0], 1 : 1 + shape[1]]


def random_world(make_world, rng, size, model, *, materials=False, wet=0.35):
    seed, drain = int(rng.integers(2**53)), int(rng.choice([0, 3]))
    world = make_world(*size, model=model, seed=seed, drain_depth=drain)
    spec, shape = world.spec, size[::-1]
    liquids = DEFAULT_LIQUIDS + MATERIALS * materials
    reactions = (*DEFAULT_REACTIONS, Reaction(MAGMA, WATER, gives_block=OBSIDIAN), *REACTIONS * materials)
    springs = [
        Spring(id_, *rng.integers(size).tolist(), liquid, rate, takes, *rng.integers(1, 9, 2).tolist())
        for id_, (liquid, rate, takes) in enumerate(
            [(WATER, 1, False), (SAND, 0.2, False), (FIRE, 0.01, False), (None, 0.5, True), (WATER, 1, True)],
            1,
        )
    ]
    changes = {"liquids": liquids, "reactions": reactions, "springs": tuple(springs) * materials}
    world.set_spec(replace(spec, blocks=spec.blocks + _ODD_BLOCKS, **changes))
    world.step = int(rng.choice([0, 77, 2**32 - 20]))
    solid = _patches(rng, shape, [0, 0, 0, 1], 7) | (rng.random(shape) < 0.02)
    world.write(BLOCKS, spec.bounds, _patches(rng, shape, SOLIDS, 5) * solid)
    world.write(WALLS, spec.bounds, _patches(rng, shape, [0, STONE_WALL, STONE_WALL + 1, TURNED], 6))
    is_wet = _patches(rng, shape, np.arange(100), 11) < 100 * wet
    world.write(LIQUIDS, spec.bounds, _patches(rng, shape, [each.id for each in liquids], 6) * is_wet)
    world.add_entities(new_entity("marker", *rng.random(2) * size) for _ in range(12))
    return world


def _place(script, rng):
    """Often on a chunk's border, and sometimes beyond the world's edge."""
    x, y = (int(rng.integers(-1, side + 1)) for side in script.world.spec.bounds[2:])
    return tuple(at // CHUNK * CHUNK - int(rng.integers(2)) if rng.random() < 0.4 else at for at in (x, y))


def meddle(script, rng):
    """Dig, build and pour, and look at the chunks round about both before and after."""
    spec, (x, y) = script.world.spec, _place(script, rng)
    near = list(Rect(x, y, 1, 1).grow(2).clip(spec.bounds).chunks().positions())
    for key in near:
        script.chunk(key)
    for cell in Rect(x, y, 1, 1).grow(1).positions():
        script.block(*cell, 0)
    script.block(x, y, int(rng.choice(SOLIDS)))
    script.block(x, y, int(rng.choice([0, STONE_WALL])), "walls")
    for key in near:
        script.chunk(key)
    ids = [liquid.id for liquid in spec.liquids]
    for _ in range(6):
        script.liquid(*_place(script, rng), int(rng.choice([0, *ids])))
        script.block(*_place(script, rng), int(rng.choice([0, *SOLIDS])))
        script.pour(*_place(script, rng), int(rng.choice(ids)), int(rng.choice([5, 60, 900])))
        if spec.width > 8 and spec.height > 8:
            box = rng.integers(8, 8 * (spec.width - 4)) / 8, rng.integers(8, 8 * (spec.height - 5)) / 8
            script.forces(*box, 1.5, float(rng.choice([0.5, 2, 4])))


def digging(make_world, seed, size, model, **options):
    """The whole world runs. It is saved halfway, and the save is restored both there and in a fresh game."""
    rng = np.random.default_rng(seed)
    script = Script(f"digging {seed}", random_world(make_world, rng, size, model, **options))
    script.cells(script.world.spec.bounds.grow(1), ("blocks", "walls"))
    for count in (1, 1, 6, 25):
        script.step(count)
        script.cells()
        meddle(script, rng)
    saved = script.save()
    for start_again in (False, True):
        meddle(script, rng)
        script.step(3)
        if start_again:
            script.load()
        script.restore(saved)
        script.step(9)
        script.cells(layers=("blocks", "walls"))
        for key in script.world.spec.area.positions():
            script.chunk(key)
    script.save()
    return script


def roaming(make_world, seed, size, model, **options):
    """The focus wobbles and leaps in a world longer than the window, and comes back to what it changed."""
    rng = np.random.default_rng(seed)
    script = Script(f"roaming {seed}", random_world(make_world, rng, size, model, wet=0.15, **options))
    far = max(size)
    for along in (30, 80, 81, 48, 47, 200, far - 5, far + 300, 250, 10):
        place = (along, min(size) // 2)[:: 1 if size[0] > size[1] else -1]
        script.focus(*place)
        script.step(2)
        if along in (200, far - 5):
            meddle(script, rng)
            saved = script.save()
        if script.world.spec.bounds.contains(*place):
            script.chunk(chunk_at(*place))
    script.cells()
    script.restore(saved)
    script.step(3)
    script.unfocus()
    script.step(2)
    script.cells()
    return script


def shaped(make_world, model):
    """Blocks of every kind of shape, with liquids that run through some, are built, dug and saved."""
    rng = np.random.default_rng(5)
    world = random_world(make_world, rng, (100, 90), model, materials=True)
    shapes = [
        "none",
        "one_way",
        "ladder",
        "ladder",
        "half_left",
        "slope_bottom_right",
        "gentle_top_left_thin",
    ]
    blocks = [Block(400 + n, f"shape {n}", (Sprite(1, n),), shape=shape) for n, shape in enumerate(shapes)]
    blocks += [
        Block(420, "spikes", shape=((0, 0), (0.3, 0.7), (1, 0), (1, 1), (0, 1)), properties={"damage": 3}),
        Block(421, "grate", stops_liquid=False, properties={"sound": "iron", "loot": [1, 2]}),
        Block(422, "gutter", shape="one_way", stops_liquid=True),
    ]
    world.set_spec(replace(world.spec, blocks=(*world.spec.blocks, *blocks)))
    ids = [block.id for block in blocks]
    placed = _patches(rng, (90, 100), [0] * 20 + ids, 3)
    world.write(BLOCKS, world.spec.bounds, placed, placed != 0)
    world.write(BLOCKS, Rect(20, 60, 1, 9), 402)
    script = Script("shaped", world)
    script.shapes((0, 1))
    script.block(20, 63, 0)
    for _ in range(3):
        for _ in range(30):
            x, y = _place(script, rng)
            script.liquid(x, y, WATER)
            script.block(x, y, int(rng.choice(ids)))
            script.liquid(x, y + 1, OIL)
            script.pour(*_place(script, rng), MAGMA, 300)
        script.cells()
        script.step(15)
        script.cells()
        for key in world.spec.area.positions():
            script.chunk(key)
            script.shapes(key)
        script.restore(script.save())
    return script


def resting(make_world, model):
    """A pool falls asleep across a chunk's corner. Then its floor is dug, and a slow reaction begins."""
    world = make_world(130, 130, model=model, drain_depth=0)
    slow = Reaction(block=DIRT, touching=ACID, gives_nothing=True, chance=0.01)
    world.set_spec(replace(world.spec, liquids=DEFAULT_LIQUIDS + MATERIALS, reactions=(slow,)))
    world.write(BLOCKS, Rect(57, 50, 14, 15), STONE)
    world.write(BLOCKS, Rect(58, 50, 12, 14), 0)
    world.write(LIQUIDS, Rect(58, 52, 12, 6), WATER)
    world.write(BLOCKS, Rect(9, 9, 3, 30), STONE)
    world.write(BLOCKS, Rect(10, 11, 1, 20), DIRT)
    script = Script("resting", world)
    script.step(80)
    script.block(63, 64, 0)
    script.step(40)
    script.cells()
    script.block(10, 10, 0)
    script.liquid(10, 10, ACID)
    script.liquid(100, 128, TAR)
    script.step(300)
    script.cells()
    return script


def ruled(make_world, seed, *, areas):
    """A rule layer across chunk borders, before and after digging, reactions and a restored save."""
    rng, size = np.random.default_rng(seed), (100, 75)
    world = random_world(make_world, rng, size, "classic", materials=True)
    script = Script(f"ruled {seed}", with_rules(world, random_rules(rng, 15, size, areas=areas)))

    def look():
        for key in world.spec.area.positions():
            script.drawn(key, "ruled")

    look()
    saved = script.save()
    for x, y in ((60, 30), (30, 67), (66, 61)):
        for cell in Rect(x, y, 2, 2).positions():
            script.block(*cell, 0 if world.read(BLOCKS, Rect(*cell, 1, 1)).item() else STONE)
        look()
    script.step(10)
    look()
    script.restore(saved)
    look()
    return script
