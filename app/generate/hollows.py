"""Many cavity fills in one neighbourhood, which share what they learn of its chunks."""

from ..liquids.cavity import fill, free_cells
from ..world.flood import gather_bits, open_bits, touching
from ..world.grid import CHUNK, Key
from ..world.region import Region, bits_of
from ..world.spec import LIQUIDS
from ..world.world import World
from .sites import Point


class Hollows:
    """Nothing else may change the world while it is in use."""

    def __init__(self, world: World) -> None:
        self._world, self._bounds = world, world.spec.bounds
        self._free: dict[Key, int] = {}
        self._others: dict[Key, dict[int, int]] = {}
        """For a chunk and a liquid, the cells that hold any other."""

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
            self._others.pop(key, None)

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

    def meets_another(self, region: Region, liquid: int) -> bool:
        """Whether a different liquid lies beside it."""
        sides = (side for key, bits in region.parts.items() for side in touching(key, bits))
        return any(bits & self._other_bits(key, liquid) for key, bits in sides)

    def _other_bits(self, key: Key, liquid: int) -> int:
        others = self._others.setdefault(key, {})
        if liquid not in others:
            cells = self._world.content(LIQUIDS, key)
            others[liquid] = 0 if cells is None else bits_of((cells != 0) & (cells != liquid))
        return others[liquid]

    def _free_bits(self, key: Key) -> int:
        if (bits := self._free.get(key)) is None:
            bits = self._free[key] = open_bits(key, lambda key: free_cells(self._world, key), self._bounds)
        return bits
