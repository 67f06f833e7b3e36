"""Bit planes: one bit for each cell of a set of chunks.

A plane has a slot for each chunk, and in it a 64-bit word for each column, whose lowest bit is the bottom
cell. So the carry of an addition runs up a stack of liquid, and looking sideways needs no shift.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..world.grid import CHUNK, Cells, Key

Plane = NDArray[Any]
"""uint64, indexed [slot, column], or a pile of planes, indexed [plane, slot, column]."""
Spots = NDArray[Any]
"""Single cells, each numbered 4096 * slot + 64 * column + row."""
Numbers = NDArray[Any]

FULL = np.uint64(2**CHUNK - 1)
_LAST = CHUNK - 1
_NOWHERE = (-2, -2)


class Layout:
    """Which chunk has which slot. Slot 0 stands in for every chunk that has none."""

    def __init__(self, keys: Sequence[Key] = ()) -> None:
        self.keys = [_NOWHERE, *keys]
        self.slots = {key: slot for slot, key in enumerate(keys, 1)}
        self.columns, self.rows = np.array(self.keys).T
        numbers = self.columns * 2**16 + self.rows
        order = np.argsort(numbers)

        def neighbours(offset: int) -> Numbers:
            nearest = order[np.searchsorted(numbers, numbers + offset, sorter=order) % len(order)]
            return np.where(numbers[nearest] == numbers + offset, nearest, 0)

        self._up, self.down, self._left, self._right = map(neighbours, (-1, 1, -(2**16), 2**16))
        # What to add to a spot that has run off its chunk in a direction.
        own = np.arange(len(self.keys))
        self._leaps = {
            (-1, 0): (self._left - own + 1) << 12,
            (1, 0): (self._right - own - 1) << 12,
            (0, -1): ((self._up - own) << 12) + CHUNK,
            (0, 1): ((self.down - own) << 12) - CHUNK,
        }

    # Each of these four gives every cell the bit of its neighbour on that side.

    def above(self, plane: Plane) -> Plane:
        seen = plane.take(self._up, axis=-2)
        seen <<= _LAST
        seen |= plane >> 1
        return seen

    def below(self, plane: Plane) -> Plane:
        seen = plane.take(self.down, axis=-2)
        seen >>= _LAST
        seen |= plane << 1
        return seen

    def left(self, plane: Plane) -> Plane:
        seen = np.empty_like(plane)
        seen.ravel()[1:] = plane.ravel()[:-1]
        seen[..., 0] = plane[..., _LAST].take(self._left, axis=-1)
        return seen

    def right(self, plane: Plane) -> Plane:
        seen = np.empty_like(plane)
        seen.ravel()[:-1] = plane.ravel()[1:]
        seen[..., _LAST] = plane[..., 0].take(self._right, axis=-1)
        return seen

    def stacks_on(self, ground: Plane, cells: Plane) -> Plane:
        """The `cells` that stand on `ground`, directly or on each other. The two do not overlap."""
        stacks = _climb(cells, cells & self.below(ground))
        # What reaches the top of a chunk goes on in the chunk above.
        words, found = cells.ravel(), stacks.ravel()
        tops = np.flatnonzero(found.view(np.int64) < 0)
        while tops.size:
            over = self._up[tops // CHUNK] * CHUNK + tops % CHUNK
            over = over[words[over] & 1 == 1]
            more = _climb(words[over], np.uint64(1))
            found[over] |= more
            tops = over[more == FULL]
        return stacks

    def positions(self, spots: Spots) -> tuple[Numbers, Numbers]:
        """The world's x and y of each spot."""
        return self.columns[spots >> 12] * CHUNK + (spots >> 6 & _LAST), self.ys(spots)

    def ys(self, spots: Spots) -> Numbers:
        ys: Numbers = self.rows[spots >> 12] * CHUNK + (spots & _LAST)
        return ys

    def spot(self, x: int, y: int) -> int:
        return self.slots.get((x // CHUNK, y // CHUNK), 0) << 12 | x % CHUNK << 6 | y % CHUNK

    def moved(self, spots: Spots, dx: int, dy: int, times: Numbers | int = 1) -> Spots:
        """The spots some cells along, less than a chunk. `dx` and `dy` are -1, 0 or 1."""
        if dx:
            x = (spots >> 6 & _LAST) + dx * times
            spots = spots + dx * times * CHUNK + (x >> 6 & 1) * self._leaps[dx, 0][spots >> 12]
        if dy:
            y = (spots & _LAST) + dy * times
            spots = spots + dy * times + (y >> 6 & 1) * self._leaps[0, dy][spots >> 12]
        return spots


def _climb(cells: Plane, feet: Plane | np.uint64) -> Plane:
    """The runs of `cells` that start at `feet`. Adding a foot to its run clears just that run."""
    runs = cells + feet
    runs ^= cells
    runs &= cells
    return runs


def spots_of(plane: Plane) -> Spots:
    """The set cells, in the order of their numbers."""
    (words,) = (plane.ravel() != 0).nonzero()
    octets = plane.take(words).astype(">u8").view(np.uint8)
    (used,) = (octets != 0).nonzero()
    (bits,) = np.unpackbits(octets[used]).view(np.bool_).nonzero()
    bits = used[bits >> 3] << 3 | bits & 7
    spots: Spots = words[bits >> 6] << 6 | bits & _LAST
    return spots


def flip(plane: Plane, spots: Spots) -> None:
    np.bitwise_xor.at(plane.view(np.int64).ravel(), spots >> 6, 1 << (~spots & _LAST))


def is_set(plane: Plane, spots: Spots) -> Numbers:
    found: Numbers = plane.view(np.int64).take(spots >> 6) << (spots & _LAST) < 0
    return found


def count(plane: Plane) -> int:
    return int(np.bitwise_count(plane).sum(dtype=np.uint32))


def pack(cells: Cells, depth: int = 1) -> Plane:
    """A pile of `depth` planes from bytes indexed [chunk, y, x]."""
    columns = np.ascontiguousarray(cells.swapaxes(1, 2))
    planes = [np.packbits(columns & (1 << digit)).view(">u8") for digit in range(depth)]
    return np.array(planes, np.uint64).reshape(depth, -1, CHUNK)


def unpack(pile: Plane) -> Cells:
    """The inverse of `pack`."""
    columns = np.zeros(pile[0].size * CHUNK, np.uint8)
    for plane in pile[::-1]:
        columns += columns
        columns |= np.unpackbits(plane.astype(">u8").view(np.uint8))
    return columns.reshape(-1, CHUNK, CHUNK).swapaxes(1, 2)
