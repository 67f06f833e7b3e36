"""Many cavity fills in one neighbourhood, which share what they learn of its chunks."""

from collections.abc import Iterable

from ..liquids.cavity import fill, free_cells
from ..world.flood import gather_bits, open_bits, touching
from ..world.grid import CHUNK, Key
from ..world.region import LEFT, Region, bits_of
from ..world.spec import LIQUIDS
from ..world.world import World
from .sites import Point


class Hollows:
    """Whoever else changes blocks or liquids while it is in use calls `forget`."""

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

    def forget(self, keys: Iterable[Key]) -> None:
        for key in keys:
            self._free.pop(key, None)
            self._others.pop(key, None)

    def height_above(self, floor: Point, most: int) -> int:
        """How many free cells are stacked on the floor."""
        (column, x), (row, y) = (divmod(axis, CHUNK) for axis in floor)
        height = 0
        while height < most:
            closed = ~self._free_bits((column, row)) >> x & LEFT >> (CHUNK - 1 - y) * CHUNK
            if closed:
                return min(most, height + y - closed.bit_length() // CHUNK)
            height, row, y = height + y + 1, row - 1, CHUNK - 1
        return most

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
