"""The chunks that a step works on, as bits."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ...world.grid import CHUNK, Cells, Key
from ...world.liquid_table import Moves
from ..rules import Rules
from .bits import (
    ACROSS,
    LAST,
    ONE,
    PER_64,
    PER_SEAT,
    Bits,
    Numbers,
    Sparse,
    Spots,
    flip,
    is_set,
    pack,
    unpack,
)
from .layout import Layout, words_of
from .palette import Palette

T = TypeVar("T")
_PLACES = np.arange(8, dtype=np.uint8)[:, np.newaxis]


class NewBlocks(NamedTuple):
    xs: Numbers
    ys: Numbers
    block: int
    """0 where blocks have gone."""


class Board:
    """Everything that is not on the board is a wall."""

    def __init__(self, rules: Rules, keys: Sequence[Key] = ()) -> None:
        self.rules = rules
        self.palette = Palette(rules)
        self.layout = Layout(keys)
        self.open = self.layout.empty()
        """The running cells that hold no block."""
        self.pile: Bits = np.zeros((2, self.open.size), np.uint64)
        """All that moves with a drop: `drops`, and then `digits`."""
        reacting = {each.block for change in rules.changes for each in (change.subject, change.cause) if each}
        self.blocks = {block: self.layout.empty() for block in reacting if block}
        """Where the blocks are that take part in reactions."""
        self.present: set[int] = set()
        """The codes that may be on the board. Rules for the others are skipped."""
        self.stirred = np.zeros(self.layout.size, np.bool_)
        """By seat, in the current step."""
        self.new_blocks: list[NewBlocks] = []
        """In order, since whoever owns the board last emptied the list."""
        self._derived: dict[object, Any] = {}

    # Chunks

    def extend(self, keys: Sequence[Key]) -> Callable[[Numbers], Numbers]:
        """Seat more chunks, as walls until loaded. Returns what brings an array by seat or by word along."""
        old = self.layout
        new = self.layout = Layout([*old.seats, *keys])
        before, after = old.seats_of(old.seats), new.seats_of(old.seats)

        def reseated(array: Numbers) -> Numbers:
            by_seat = array.reshape(-1, old.size, array.shape[-1] // old.size)
            moved = np.zeros((len(by_seat), new.size, by_seat.shape[-1]), array.dtype)
            moved[:, after] = by_seat[:, before]
            return moved.reshape(*array.shape[:-1], -1)

        self._derived.clear()
        self.open, self.pile, self.stirred = map(reseated, (self.open, self.pile, self.stirred))
        self.blocks = {block: reseated(cells) for block, cells in self.blocks.items()}
        return reseated

    def load(self, keys: Sequence[Key], blocks: Cells, liquids: Cells) -> None:
        """Set seated chunks from arrays indexed [chunk, y, x]."""
        words = words_of(self.layout.seats_of(keys))
        inside = self.layout.between_rows(words, 0, self.rules.height)
        inside *= self.layout.xs(words) < self.rules.width
        is_empty = np.isin(blocks, (0, *self.rules.passable)) if self.rules.passable else blocks == 0
        self.open[words] = is_open = pack(is_empty.view(np.uint8)).ravel() & inside
        for block, cells in self.blocks.items():
            # Most are in few chunks, and memory that is never written costs nothing.
            if (is_block := blocks == block).any() or cells[words].any():
                cells[words] = pack(is_block.view(np.uint8)).ravel() & inside
        codes = self.palette.to_codes(liquids)
        listed = codes.tobytes()
        for code in range(1, int(codes.max()) + 1):
            if code in listed:
                self.admit(code)
        digits = pack(codes, len(self.digits)).reshape(-1, words.size) & is_open
        self.digits[:, words], self.drops[words] = digits, np.bitwise_or.reduce(digits)

    def wall_off(self, key: Key) -> None:
        words = words_of(self.layout.seats_of([key]))
        for cells in self.rows():
            cells[words] = 0

    def rows(self) -> list[Bits]:
        """All that the board knows of its cells."""
        return [self.open, *self.blocks.values(), *self.pile]

    def liquids(self, seats: Numbers) -> Cells:
        """The ids in some chunks, indexed [chunk, y, x]."""
        return self.palette.to_ids(unpack(self.digits.reshape(-1, self.layout.size, CHUNK)[:, seats]))

    def derived(self, work: Callable[["Board"], T]) -> T:
        """It is worked out once for each layout."""
        if work not in self._derived:
            self._derived[work] = work(self)
        found: T = self._derived[work]
        return found

    def admit(self, code: int) -> None:
        self.present.add(code)
        if (missing := code.bit_length() - len(self.digits)) > 0:
            self.pile = np.pad(self.pile, ((0, missing), (0, 0)))

    # Reading. What is returned may be the board's own array.

    @property
    def drops(self) -> Bits:
        drops: Bits = self.pile[0]
        return drops

    @property
    def digits(self) -> Bits:
        """The binary digits of each cell's code, lowest first."""
        return self.pile[1:]

    def free(self) -> Bits:
        return self.open ^ self.drops

    def has(self, kind: Moves) -> bool:
        return not self.present.isdisjoint(self.palette.kinds[kind])

    def kind(self, kind: Moves) -> Bits:
        return self.among(self.palette.kinds[kind])

    def among(self, codes: range) -> Bits:
        """The cells whose code is in a range."""
        cells = self._at_least(codes.start)
        return cells if codes.stop > max(self.present, default=0) else cells ^ self._at_least(codes.stop)

    def _at_least(self, code: int) -> Bits:
        if code > max(self.present, default=0):
            return self.layout.empty()
        cells = self.drops
        if code > min(self.present):
            for place, digit in enumerate(self.digits):
                cells = cells & digit if code >> place & 1 else cells | digit
        return cells

    def holding(self, code: int, words: Numbers | slice = slice(None)) -> Bits:
        """The cells of one material, in all words or in some."""
        digits = self.digits[:, words]
        if code not in self.present:
            return np.zeros(digits.shape[1], np.uint64)
        ones = [digit for place, digit in enumerate(digits) if code >> place & 1]
        zeros = [digit for place, digit in enumerate(digits) if not code >> place & 1]
        cells: Bits = ~reduce(or_, zeros) if zeros else ones.pop().copy()
        for digit in ones:
            cells &= digit
        return cells

    def codes_at(self, spots: Spots) -> Numbers:
        codes: Numbers = np.packbits(is_set(self.digits, spots), axis=0, bitorder="little")[0]
        return codes

    def ids_at(self, spots: Spots) -> Cells:
        return self.palette.to_ids(self.codes_at(spots))

    def ids_in(self, cells: Sparse) -> bytes:
        """Of the drops among some cells, in no particular order."""
        digits = np.unpackbits((self.digits.take(cells.words, axis=1) & cells.bits).view(np.uint8), axis=1)
        digits <<= _PLACES[: len(digits)]
        codes: Numbers = np.bitwise_or.reduce(digits)
        return codes.tobytes().translate(self.palette.ids, delete=b"\0")

    def id_in(self, seat: int, x: int, y: int) -> int:
        word, bit = seat * CHUNK + x, LAST - y
        code = 0
        if self.pile.item(0, word) >> bit & 1:
            for row in range(len(self.pile) - 1, 0, -1):
                code += code + (self.pile.item(row, word) >> bit & 1)
        return self.palette.ids[code]

    # Changing. Each of these stirs the chunks that it changes.

    def stir(self, cells: Sparse) -> None:
        self.stirred[cells.words >> PER_64] = True

    def stir_beside(self, lefts: Bits) -> None:
        """Stir the chunks of some cells, and of the cells on their right."""
        self.stirred |= np.bitwise_or.reduce(lefts.reshape(-1, CHUNK), axis=1) != 0
        self.stirred[1:] |= lefts[LAST:-1:CHUNK] != 0

    def fill(self, cells: Sparse, code: int) -> None:
        """Put a material into open cells. 0 empties them."""
        if code:
            self.admit(code)
        pile = self.pile.take(cells.words, axis=1) & ~cells.bits
        for row in range(len(pile)):
            if (2 * code + bool(code)) >> row & 1:
                pile[row] |= cells.bits
        self._put(cells.words, pile)

    def build(self, cells: Sparse, block: int) -> None:
        """Put a block into cells that hold no drop. 0 opens them."""
        for other, its_cells in self.blocks.items():
            _assign(its_cells, cells, other == block)
        _assign(self.open, cells, not block)
        self.new_blocks.append(NewBlocks(*self.layout.positions(cells.spots()), block))
        self.stir(cells)

    def lower(self, cells: Sparse) -> Numbers:
        """Move drops down a row, into cells that are free or that others of them leave.

        Returns the words into which drops came from the chunk above.
        """
        pile = self.pile.take(cells.words, axis=1)
        moving: Bits = pile & cells.bits
        beneath, crossing = self._crossing(cells, moving, 0)
        pile ^= moving
        moving >>= ONE
        pile |= moving
        self._put(cells.words, pile)
        self._toggle(beneath, crossing)
        return beneath

    def swap_down(self, cells: Sparse, dx: int = 0) -> None:
        """Swap cells with those that are a row down and `dx` to the right."""
        words = cells.words + dx
        others = self.layout.seen_from(words, self.pile, 1)
        differences = (self.pile.take(cells.words, axis=1) ^ others) & cells.bits
        self._toggle(*self._crossing(cells, differences, dx))
        self._toggle(words, differences >> ONE)
        self._toggle(cells.words, differences)

    def swap_beside(self, lefts: Bits) -> None:
        """Swap cells with those on their right. The caller stirs."""
        differences = np.empty_like(lefts[:-1])
        for row in self.pile:
            np.bitwise_xor(row[:-1], row[1:], out=differences)
            differences &= lefts[:-1]
            row[:-1] ^= differences
            row[1:] ^= differences

    def carry(self, origins: Spots, targets: Spots) -> None:
        """Move drops all at once, into cells that are free or that others of them leave."""
        ends = np.array((origins, targets))
        rows, drops = is_set(self.pile, origins).nonzero()
        flip(self.pile.ravel(), (ends.take(drops, axis=1) + rows * (CHUNK * self.open.size)).ravel())
        self.stirred[ends >> PER_SEAT] = True

    def _crossing(self, cells: Sparse, pile: Bits, dx: int) -> tuple[Numbers, Bits]:
        """What a move down a row and `dx` to the right carries into the chunks beneath, and where."""
        (lowest,) = (cells.bits & ONE).astype(np.bool_).nonzero()
        return self.layout.next_words(cells.words[lowest] + dx, 1), pile.take(lowest, axis=1) << ACROSS

    def _toggle(self, words: Numbers, pile: Bits) -> None:
        if words.size:
            self._put(words, pile ^ self.pile.take(words, axis=1))

    def _put(self, words: Numbers, pile: Bits) -> None:
        for row in range(len(pile)):
            self.pile[row][words] = pile[row]
        self.stirred[words >> PER_64] = True


def _assign(bits: Bits, cells: Sparse, value: bool) -> None:
    bits[cells.words] = bits[cells.words] | cells.bits if value else bits[cells.words] & ~cells.bits
