"""What a body cannot move into: blocks, and the materials that are firm."""

from collections.abc import Set

import numpy as np

from ..world.block_shapes import Shape
from ..world.grid import Rect
from ..world.spec import BLOCKS, LIQUIDS, Spec
from ..world.world import World
from .colliders import Colliders
from .forces import LiquidAt


def firm_materials(spec: Spec) -> frozenset[int]:
    return frozenset(liquid.id for liquid in spec.liquids if liquid.moves in ("powder", "still"))


class Ground:
    """It is good until the liquids next change."""

    def __init__(self, blocks: Colliders, liquid_at: LiquidAt, firm: Set[int]) -> None:
        self._blocks, self._liquid_at, self._firm = blocks, liquid_at, firm
        self.has_shapes = blocks.has_shapes

    def shapes_in(self, left: int, top: int, right: int, bottom: int) -> list[tuple[int, int, Shape]]:
        return self._blocks.shapes_in(left, top, right, bottom)

    def touch(self, left: int, top: int, right: int, bottom: int) -> bool:
        if self._blocks.touch(left, top, right, bottom):
            return True
        columns, rows = range(left, right + 1), range(top, bottom + 1)
        return bool(self._firm) and any(self._liquid_at(x, y) in self._firm for y in rows for x in columns)


def dig(world: World, hole: Rect) -> None:
    """Liquid and gas stay."""
    world.write(BLOCKS, hole, 0)
    if firm := firm_materials(world.spec):
        world.write(LIQUIDS, hole, 0, np.isin(world.read(LIQUIDS, hole), list(firm)))
