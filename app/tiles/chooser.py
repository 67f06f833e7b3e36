"""Every block's rules as flat arrays, so that a whole chunk picks its sprites in a few array operations."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..world.blocks import Block, Sprite
from ..world.fields import MAX_BLOCK_ID
from ..world.grid import Cells
from ..world.noise import position_hash
from .rules import NEIGHBOURS, compile_rules, sprites_of

_ROLLS = 2**32


class SpriteKey(NamedTuple):
    sheet: int
    index: int  # type: ignore[assignment]
    flip: int


NOTHING = SpriteKey(-2, 0, 0)


class Chooser:
    """A block and a mask give a *choice*: a run of weighted variants. The cell's position picks one."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.numbers = {NOTHING: 0}
        """Every sprite that the blocks can show, in the order of its number."""
        self._first_choice, self._table_start = np.zeros((2, MAX_BLOCK_ID + 1), np.int32)
        tables = {bytes(256): 0}
        # Variant v is picked by the rolls below `ends[v]`; choice c rolls from c * _ROLLS. 0 is nothing.
        ends, numbers, choice = [_ROLLS], [0], 1
        for block in blocks:
            table = compile_rules(block)
            self._first_choice[block.id] = choice
            self._table_start[block.id] = 256 * tables.setdefault(table.by_mask.tobytes(), len(tables))
            for match in table.matches:
                sprites = sprites_of(block, match)
                ends += [choice * _ROLLS + end for end in shares(sprites)]
                numbers += [self.number(s) for s in sprites] or [0]
                choice += 1
        self._tables = np.frombuffer(b"".join(tables), np.uint8)
        self._ends, self._shown = np.array(ends, np.int64), np.array(numbers, np.int32)
        self._first_variant = np.searchsorted(self._ends, np.arange(choice) * _ROLLS, "right")
        self._varies = np.diff(self._first_variant, append=len(ends)) > 1
        self._link(blocks)

    def number(self, sprite: Sprite) -> int:
        return self.numbers.setdefault(SpriteKey(sprite.sheet, sprite.index, sprite.flip), len(self.numbers))

    def _link(self, blocks: Sequence[Block]) -> None:
        """`_connects` has a row for each distinct list of connections, and a column for each block in one."""
        lists = list(dict.fromkeys([(), *(block.connects for block in blocks)]))
        named = sorted({other for others in lists for other in others})
        self._row_start, self._column = np.zeros((2, MAX_BLOCK_ID + 1), np.intp)
        self._column[named] = np.arange(1, len(named) + 1)
        self._connects = np.zeros((len(lists), len(named) + 1), bool)
        rows = {others: row for row, others in enumerate(lists)}
        for others, row in rows.items():
            self._connects[row, self._column[list(others)]] = True
        for block in blocks:
            self._row_start[block.id] = rows[block.connects] * (len(named) + 1)

    def masks(self, bordered: Cells) -> Cells:
        """Which neighbours each cell inside the border counts as "this"."""
        cells = bordered[1:-1, 1:-1]
        height, width = cells.shape
        rows, columns = self._row_start.take(cells), self._column.take(bordered)
        masks = np.zeros(cells.shape, np.uint8)
        for bit, (dx, dy) in enumerate(NEIGHBOURS):
            beside = np.s_[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]
            alike = self._connects.take(rows + columns[beside]) | (bordered[beside] == cells)
            masks |= alike.view(np.uint8) * np.uint8(1 << bit)
        return masks

    def choose(self, bordered: Cells, left: int, top: int) -> Cells:
        """The sprite number of each cell inside the border. The first of them is at (left, top)."""
        cells = bordered[1:-1, 1:-1]
        outcomes = self._tables.take(self._table_start.take(cells) + self.masks(bordered))
        choices = self._first_choice.take(cells) + outcomes
        variants = self._first_variant.take(choices)
        ys, xs = np.nonzero(self._varies.take(choices))
        rolls = (position_hash(xs + left, ys + top) >> np.uint64(32)).astype(np.int64)
        rolls += choices[ys, xs].astype(np.int64) * _ROLLS
        variants[ys, xs] = np.searchsorted(self._ends, rolls, "right")
        return self._shown.take(variants)


def shares(sprites: Sequence[Sprite]) -> list[int]:
    """Where each sprite's share of the rolls ends. If none has any weight, all are equally likely."""
    if len(sprites) < 2:
        return [_ROLLS]
    totals = list(itertools.accumulate(sprite.weight for sprite in sprites))
    if not totals[-1]:
        totals = list(range(1, len(sprites) + 1))
    return [round(total / totals[-1] * _ROLLS) for total in totals]
