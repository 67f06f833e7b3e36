"""Where each chunk of a board is among its words."""

from collections.abc import Iterable

import numpy as np

from ...world.grid import CHUNK, Key
from .bits import ACROSS, BELOW_64, FULL, ONE, PER_64, PER_SEAT, Bits, Numbers, Spots

_ROW = 2**16
"""A chunk's number is `_ROW * row + column`."""
_WALL = -2 * _ROW


class Layout:
    """Gives each chunk a seat, row by row. Chunks that are side by side sit side by side, and each run lies
    between two seats of wall. Seat 0 is a wall, and stands in for every chunk that has no seat."""

    def __init__(self, keys: Iterable[Key] = ()) -> None:
        ordered = sorted(keys, key=lambda key: _ROW * key[1] + key[0])
        numbers = np.array([_ROW * y + x for x, y in ordered], np.int64)
        seats = np.arange(numbers.size) + np.cumsum(np.diff(numbers, prepend=_WALL) > 1)
        self.seats: dict[Key, int] = dict(zip(ordered, seats.tolist(), strict=True))
        self.size = int(seats.max(initial=-1)) + 2
        seated = np.full(self.size, _WALL)
        seated[seats] = numbers
        self.rows, self.columns = np.divmod(seated, _ROW)

        def found(wanted: Numbers) -> Numbers:
            nearest = np.searchsorted(numbers, wanted)
            return np.where(np.append(numbers, 0)[nearest] == wanted, np.append(seats, 0)[nearest], 0)

        self._up, self._down = found(seated - _ROW), found(seated + _ROW)
        # What to add to a word's number to reach the same column 0, 1 or -1 chunks further down.
        own = np.arange(self.size)
        self._leaps = (np.array([own, self._down, self._up]) - own) * CHUNK

    def empty(self) -> Bits:
        return np.zeros(self.size * CHUNK, np.uint64)

    def seats_of(self, keys: Iterable[Key]) -> Numbers:
        """Of those that have one."""
        return np.array([self.seats[key] for key in keys if key in self.seats], np.int64)

    def keys(self, seats: Numbers) -> list[Key]:
        """Walls are left out."""
        seats = seats[self.rows[seats] >= 0]
        return list(zip(self.columns[seats].tolist(), self.rows[seats].tolist(), strict=True))

    def above(self, cells: Bits) -> Bits:
        """Gives every cell the bit of the cell above it."""
        seen = cells.reshape(-1, CHUNK).take(self._up, axis=0, mode="clip").ravel()
        seen <<= ACROSS
        seen |= cells >> ONE
        return seen

    def below(self, cells: Bits) -> Bits:
        seen = cells.reshape(-1, CHUNK).take(self._down, axis=0, mode="clip").ravel()
        seen >>= ACROSS
        seen |= cells + cells
        return seen

    def next_words(self, words: Numbers, dy: int) -> Numbers:
        """The same columns in the chunk above, for -1, or beneath, for 1."""
        found: Numbers = words + self._leaps[dy][words >> PER_64]
        return found

    def seen_from(self, words: Numbers, cells: Bits, dy: int) -> Bits:
        """Some words of `above(cells)`, for -1, or of `below(cells)`, for 1. The cells may be a pile."""
        own, others = cells.take(words, axis=-1), cells.take(self.next_words(words, dy), axis=-1)
        seen: Bits = own >> ONE | others << ACROSS if dy < 0 else own + own | others >> ACROSS
        return seen

    def stacks_on(self, ground: Bits, cells: Bits) -> Bits:
        """The `cells` that stand on `ground`, directly or on each other. The two do not overlap."""
        feet = self.below(ground)
        feet &= cells
        stacks = _climb(cells, feet)
        # What reaches the top of a chunk goes on in the chunk above.
        (tops,) = (stacks.view(np.int64) < 0).nonzero()
        while tops.size:
            over = self.next_words(tops, -1)
            more = _climb(cells[over], cells[over] & ONE)
            stacks[over] |= more
            tops = over[more == FULL]
        return stacks

    def xs(self, words: Numbers) -> Numbers:
        xs: Numbers = self.columns[words >> PER_64] << PER_64 | words & BELOW_64
        return xs

    def ys(self, spots: Spots) -> Numbers:
        ys: Numbers = self.rows[spots >> PER_SEAT] << PER_64 | spots & BELOW_64
        return ys

    def positions(self, spots: Spots) -> tuple[Numbers, Numbers]:
        return self.xs(spots >> PER_64), self.ys(spots)

    def spot(self, x: int, y: int) -> int:
        return self.seats.get((x // CHUNK, y // CHUNK), 0) << 12 | x % CHUNK << 6 | y % CHUNK

    def moved(self, spots: Spots, dx: Numbers | int, dy: Numbers | int) -> Spots:
        """The spots less than a chunk to one side, and then a row up or down."""
        words, rows = (spots >> PER_64) + dx, (spots & BELOW_64) + dy
        moved: Spots = words + self._leaps[rows >> PER_64, words >> PER_64] << PER_64 | rows & BELOW_64
        return moved

    def between_rows(self, words: Numbers, top: int, bottom: int) -> Bits:
        """The cells of some words whose y is at least `top` and less than `bottom`."""
        first = self.rows[words >> PER_64] * CHUNK
        from_top, from_bottom = (FULL >> (y - first).clip(0).astype(np.uint64) for y in (top, bottom))
        cells: Bits = from_top ^ from_bottom
        return cells


def words_of(seats: Numbers) -> Numbers:
    words: Numbers = (seats[:, np.newaxis] * CHUNK + np.arange(CHUNK)).ravel()
    return words


def _climb(cells: Bits, feet: Bits) -> Bits:
    """The runs of `cells` that start at `feet`, which it overwrites. Adding a foot clears its run."""
    feet += cells
    feet ^= cells
    feet &= cells
    return feet
