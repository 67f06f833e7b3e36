"""Many cavity fills in one neighbourhood, which share what they learn of its chunks."""

import numpy as np

from ..liquids.cavity import fill, free_cells
from ..world.flood import gather_bits, open_bits
from ..world.grid import CHUNK, Key
from ..world.region import Region
from ..world.spec import LIQUIDS
from ..world.world import World
from .sites import Point


class Hollows:
    """Nothing else may change the world while it is in use."""

    def __init__(self, world: World) -> None:
        self._world, self._bounds = world, world.spec.bounds
        self._free: dict[Key, int] = {}
        self._liquids: dict[Key, set[int]] = {}

    def cavity(self, start: Point, most: int) -> Region | None:
        """None if it has more than `most` cells."""
        region = Region()
        for count in gather_bits(region, start, self._free_bits, upward=False):
            if count > most:
                return None
        return region

    def fill(self, region: Region, liquid: int) -> None:
        fill(self._world, region, liquid)
        for key, bits in region.parts.items():
            self._free[key] &= ~bits
            self._liquids.pop(key, None)

    def height_above(self, floor: Point, most: int) -> int:
        """How many free cells are stacked on the floor."""
        (column, x), y, height = divmod(floor[0], CHUNK), floor[1], 0
        while height < most:
            row, inside = divmod(y - height, CHUNK)
            free = self._free_bits((column, row))
            for place in range(inside * CHUNK + x, -1, -CHUNK):
                if not free >> place & 1 or height == most:
                    return height
                height += 1
        return height

    def liquids_near(self, key: Key) -> set[int]:
        """Those in a chunk, and in the four that share a side with it."""
        x, y = key
        return set().union(*map(self._liquids_in, (key, (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))))

    def _liquids_in(self, key: Key) -> set[int]:
        if key not in self._liquids:
            cells = self._world.content(LIQUIDS, key)
            found = () if cells is None else np.flatnonzero(np.bincount(cells.ravel())[1:]) + 1
            self._liquids[key] = set(map(int, found))
        return self._liquids[key]

    def _free_bits(self, key: Key) -> int:
        if (bits := self._free.get(key)) is None:
            bits = self._free[key] = open_bits(key, lambda key: free_cells(self._world, key), self._bounds)
        return bits
