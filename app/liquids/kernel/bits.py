"""Sets of cells, in three forms.

A 64-bit word is one column of a chunk, whose lowest bit is the bottom cell. So the carry of an addition runs
up a stack of drops, and the word before or after is the column beside it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...world.grid import CHUNK, Cells

Bits = NDArray[Any]
"""A bit for each cell of a board: uint64 words, numbered 64 * seat + column. Also a pile of such rows."""
Spots = NDArray[Any]
"""Single cells, each numbered 64 * word + row."""
Numbers = NDArray[Any]

FULL = np.uint64(2**CHUNK - 1)
LAST = CHUNK - 1
# These are arrays, since numpy takes as long to convert a number as to apply it to a few hundred words.
PER_64, BELOW_64 = np.array(6), np.array(LAST)
"""A shift and a mask. They split a spot into its word and row, and a word into its seat and column."""
PER_SEAT = np.array(12)
"""The shift from a spot to its seat."""
ONE, ACROSS = np.array(1, np.uint64), np.array(LAST, np.uint64)
"""For bits: shifts by a row, and from one end of a word to the other."""
_PER_8, _BELOW_8 = np.array(3), np.array(7)

# glibc gives freed memory back to the system, and the next step's arrays fault it in again, which doubles a
# step's time. Once it has seen a block this large freed, it keeps twice as much.
np.empty(16 * 2**20, np.uint8)


class Sparse(NamedTuple):
    """The words of a `Bits` that are not 0."""

    words: Numbers
    bits: Bits

    @classmethod
    def of(cls, cells: Bits) -> "Sparse":
        (words,) = (cells != 0).nonzero()
        return cls(words, cells[words])

    def __bool__(self) -> bool:
        return bool(self.words.size)

    def only(self, bits: Bits | np.uint64) -> "Sparse":
        """Those that are also in `bits`, which has a word for each of these."""
        kept, bits = Sparse.of(self.bits & bits)
        return Sparse(self.words[kept], bits)

    def spots(self) -> Spots:
        index, rows = set_bits(self.bits)
        spots: Spots = self.words[index] << PER_64 | rows
        return spots


def set_bits(words: Bits) -> tuple[Numbers, Numbers]:
    """For each, in order, the index of its word and its row."""
    octets = words.astype(">u8").view(np.uint8)
    (used,) = octets.astype(np.bool_).nonzero()
    (bits,) = np.unpackbits(octets[used]).view(np.bool_).nonzero()
    places = used[bits >> _PER_8] << _PER_8 | bits & _BELOW_8
    return places >> PER_64, places & BELOW_64


def spots_of(cells: Bits) -> Spots:
    """In the order of their numbers."""
    return Sparse.of(cells).spots()


def flip(cells: Bits, spots: Spots) -> None:
    np.bitwise_xor.at(cells.view(np.int64), spots >> PER_64, 1 << (~spots & BELOW_64))


def is_set(cells: Bits, spots: Spots) -> Numbers:
    found: Numbers = cells.view(np.int64).take(spots >> PER_64, axis=-1) << (spots & BELOW_64) < 0
    return found


def count(cells: Bits) -> int:
    return int(np.add.reduce(np.bitwise_count(cells), dtype=np.uint32))


def left(cells: Bits) -> Bits:
    """Gives every cell the bit of its neighbour on the left."""
    return np.concatenate((cells[:1], cells[:-1]))


def right(cells: Bits) -> Bits:
    return np.concatenate((cells[1:], cells[-1:]))


def left_of(cells: Bits, others: Bits) -> Bits:
    """`cells & right(others)`, in one pass."""
    found = np.empty_like(cells)
    np.bitwise_and(cells[:-1], others[1:], out=found[:-1])
    found[-1] = 0
    return found


def pack(cells: Cells, depth: int = 1) -> Bits:
    """The lowest `depth` binary digits of bytes indexed [chunk, y, x], as words indexed [digit, chunk, x]."""
    columns = np.ascontiguousarray(cells.swapaxes(1, 2))
    digits = [np.packbits(columns & (1 << digit)).view(">u8") for digit in range(depth)]
    return np.array(digits, np.uint64).reshape(depth, -1, CHUNK)


def unpack(digits: Bits) -> Cells:
    """The inverse of `pack`."""
    columns = np.zeros(digits[0].size * CHUNK, np.uint8)
    for digit in digits[::-1]:
        columns += columns
        columns |= np.unpackbits(digit.astype(">u8").view(np.uint8))
    return columns.reshape(-1, CHUNK, CHUNK).swapaxes(1, 2)
