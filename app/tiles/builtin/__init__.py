"""The tileset that every new world starts with."""

import numpy as np

from ...world.blocks import Block, Sprite
from ...world.world import World
from ..tileset import Tileset, add_tileset

NAMES = "stone, dirt, grass, sand, clay, sandstone, granite, slate, basalt, ice, moss, bedrock, obsidian, coal ore, copper ore, iron ore, gold ore, crystal, wood planks, brick, mossy brick, log, leaves, tall grass, flower, mushroom, vine, stalactite, stalagmite, torch, stone wall, dirt wall, sandstone wall, granite wall, slate wall, basalt wall, ice wall, brick wall, wood wall".split(
    ", "
)


def with_builtin_tileset(world: World) -> None:
    sprites = np.full((len(NAMES), 8, 8, 4), 255, np.uint8)
    sprites[..., :3] = np.random.default_rng(1).integers(40, 200, (len(NAMES), 1, 1, 3))
    blocks = tuple(Block(i + 1, name, (Sprite(0, i),)) for i, name in enumerate(NAMES))
    add_tileset(world, Tileset("built-in", sprites, 8, blocks))
