"""What the rules of one step share."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from ...world.grid import CHUNK
from . import chance
from .bits import Bits, Numbers, Sparse, Spots, count, is_set
from .board import Board
from .journal import Journal


@dataclass
class Counts:
    moved: int = 0
    """Every move of a drop. Each of the two in a swap counts."""
    fell: int = 0
    """Moves down: falls, slides and swaps with something lighter."""
    rose: int = 0
    """Moves of gas upward."""
    drifted: int = 0
    """Moves of gas sideways, and of the liquid that made way for it. These never end."""
    faded: int = 0
    pending: int = 0
    """Events that only a chance, a rate or viscosity put off, not counting aimless moves sideways."""
    drained: Counter[int] = field(default_factory=Counter)
    """Cells by liquid."""
    given: Counter[int] = field(default_factory=Counter)
    """Cells that springs filled, by liquid."""
    taken: Counter[int] = field(default_factory=Counter)
    """Cells that sinks emptied, by liquid."""
    converted: Counter[tuple[int, int]] = field(default_factory=Counter)
    """Cells that reacted or faded, by the liquid before and after. 0 is a block, or nothing."""


class Step:
    """A step under way. Each rule is a function of this alone."""

    def __init__(self, board: Board, number: int, counts: Counts, journal: Journal | None = None) -> None:
        self.board, self.number, self.counts, self.journal = board, number, counts, journal
        self.margin: Bits | None = None
        """Cells that are here only for their effect on the others. What happens in them is not counted."""
        self.marked = board.layout.empty()
        self.seeds = board.derived(_word_seeds)
        self._heads: Bits | None = None
        self._lots: Numbers | None = None

    def count(self, cells: Bits | Sparse) -> int:
        words, bits = cells if isinstance(cells, Sparse) else (slice(None), cells)
        return count(bits if self.margin is None else bits & ~self.margin[words])

    def counted(self, spots: Spots) -> Spots:
        return spots if self.margin is None else spots[~is_set(self.margin, spots)]

    def heads(self) -> Bits:
        if self._heads is None:
            self._heads = chance.coins(self.seeds, self.number)
        return self._heads

    def held(self) -> Bits | None:
        """The drops that viscosity holds where they now are. None if nothing on the board is viscous."""
        board, held = self.board, None
        for code in board.present.intersection(board.palette.viscosities):
            if self._lots is None:
                columns = board.layout.columns
                xs = np.arange((columns.max() + 1) * CHUNK)
                self._lots = (
                    chance.lots(xs, self.number, board.rules.seed).reshape(-1, CHUNK)[columns].ravel()
                )
            cells = board.holding(code) * (self._lots < board.palette.viscosities[code])
            held = cells if held is None else held | cells
        return held

    def mark_beneath(self, cells: Sparse) -> None:
        self.marked[cells.words] |= cells.bits >> 1
        lowest = cells.words[cells.bits & 1 != 0]
        self.marked[self.board.layout.next_words(lowest, 1)] |= 1 << CHUNK - 1


def _word_seeds(board: Board) -> Bits:
    layout = board.layout
    xs = layout.columns[:, np.newaxis] * CHUNK + np.arange(CHUNK)
    return chance.word_seeds(xs, layout.rows[:, np.newaxis], board.rules.seed).ravel()
