"""Many cavity fills in one neighbourhood, which share what they learn of its chunks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..liquids.cavity import fill, free_cells
from ..world.flood import gather_bits, open_bits, touching
from ..world.grid import CHUNK, Key
from ..world.region import LEFT, Region, bits_of
from ..world.spec import LIQUIDS
from ..world.world import World
from .sites import Point

_ROW = 2**CHUNK - 1
_MOST_SEARCHES = 256


@dataclass
class _Search:
    """A cavity, gathered only as far as has been needed."""

    region: Region
    growth: Iterator[int]
    count: int = 0

    def result(self, most: int) -> Region | None:
        while self.count <= most:
            if (count := next(self.growth, None)) is None:
                return self.region
            self.count = count
        return None


class Hollows:
    """Whoever else changes blocks or liquids while it is in use calls `forget`."""

    def __init__(self, world: World) -> None:
        self._world, self._bounds = world, world.spec.bounds
        self._free: dict[Key, int] = {}
        self._others: dict[Key, dict[int, int]] = {}
        """For a chunk and a liquid, the cells that hold any other."""
        self._searches: dict[Point, _Search] = {}
        """By the end of a level run of free cells, all of which have the same cavity."""

    def cavity(self, start: Point, most: int) -> Region | None:
        """None if it has more than `most` cells. The caller leaves it as it is."""
        (column, x), (row, y) = divmod(start[0], CHUNK), divmod(start[1], CHUNK)
        ahead = self._free_bits((column, row)) >> y * CHUNK + x & _ROW >> x
        if not ahead & 1:
            return Region()
        run = start[0] + (ahead ^ ahead + 1).bit_length(), start[1]
        if run not in self._searches:
            if len(self._searches) >= _MOST_SEARCHES:
                self._searches.clear()
            region = Region()
            self._searches[run] = _Search(region, gather_bits(region, start, self._free_bits, upward=False))
        return self._searches[run].result(most)

    def fill(self, region: Region, liquid: int) -> None:
        fill(self._world, region, liquid)
        self._searches.clear()
        for key, bits in region.parts.items():
            self._free[key] &= ~bits
            self._others.pop(key, None)

    def forget(self, keys: Iterable[Key]) -> None:
        self._searches.clear()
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
