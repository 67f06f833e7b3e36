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
_BUCKET = _ROLLS // 256
_UNSURE = -1
_OFFSETS, _BITS = np.array(NEIGHBOURS), 2 ** np.arange(8, dtype=np.uint8)[:, None]
_BATCH = 2**15
"""So many cells at a time stay in the processor's cache."""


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
        self._first_choice, self._table_start = np.zeros((2, MAX_BLOCK_ID + 1), np.intp)
        tables = {bytes(256): 0}
        # Variant v is picked by the rolls below `ends[v]`; choice c rolls from c * _ROLLS. 0 is nothing.
        ends, numbers, choice = [_ROLLS], [0], 1
        guides: dict[tuple[int, ...], int] = {(_ROLLS,): 0}
        guide_numbers = [0]
        for block in blocks:
            table = compile_rules(block)
            self._first_choice[block.id] = choice
            self._table_start[block.id] = 256 * tables.setdefault(table.by_mask.tobytes(), len(tables))
            for match in table.matches:
                sprites = sprites_of(block, match)
                own_ends = tuple(shares(sprites))
                ends += [choice * _ROLLS + end for end in own_ends]
                guide_numbers.append(guides.setdefault(own_ends, len(guides)))
                numbers += [self.number(s) for s in sprites] or [0]
                choice += 1
        self._tables = np.frombuffer(b"".join(tables), np.uint8)
        self._ends, self._shown = np.array(ends, np.int64), np.array(numbers, np.int32)
        self._first_variant = np.searchsorted(self._ends, np.arange(choice) * _ROLLS, "right")
        self._guide_start = 256 * np.array(guide_numbers)
        self._guides = np.concatenate([_guide(each) for each in guides])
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
        """Which neighbours each cell inside the border counts as "this". For an empty cell, all."""
        cells = bordered[1:-1, 1:-1]
        height, width = cells.shape
        is_edge = np.zeros(bordered.shape, bool)
        for dx, dy in NEIGHBOURS:
            is_edge[1:-1, 1:-1] |= bordered[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] != cells
        # Most cells lie among their own kind, so only the others are looked up.
        edges, flat = np.flatnonzero(is_edge & (bordered != 0)), bordered.ravel()
        own, around = flat.take(edges), flat.take(edges + _OFFSETS @ [[1], [width + 2]])
        alike = self._connects.take(self._row_start.take(own) + self._column.take(around)) | (around == own)
        masks = np.full(bordered.shape, 255, np.uint8)
        masks.ravel()[edges] = np.bitwise_or.reduce(alike.view(np.uint8) * _BITS)
        return masks[1:-1, 1:-1]

    def choose(self, bordered: Cells, left: int, top: int) -> Cells:
        """The sprite number of each cell inside the border. The first of them is at (left, top)."""
        height, width = (side - 2 for side in bordered.shape)
        numbers, rows = np.empty((height, width), np.int32), max(1, _BATCH // max(1, width))
        for y in range(0, height, rows):
            numbers[y : y + rows] = self._choose(bordered[y : y + rows + 2], left, top + y)
        return numbers

    def _choose(self, bordered: Cells, left: int, top: int) -> Cells:
        cells = bordered[1:-1, 1:-1].astype(np.intp)
        outcomes = self._tables.take(self._table_start.take(cells) + self.masks(bordered))
        choices = self._first_choice.take(cells) + outcomes
        variants, guides = self._first_variant.take(choices), self._guide_start.take(choices)
        if guides.any():
            ys, xs = np.arange(top, top + len(cells)), np.arange(left, left + cells.shape[1])
            hashes = position_hash(xs, ys[:, None])
            steps = self._guides.take(guides + (hashes >> np.uint64(56)).view(np.int64))
            variants += steps
            unsure = np.flatnonzero(steps == _UNSURE)
            rolls = (hashes.take(unsure) >> np.uint64(32)).view(np.int64)
            rolls += choices.take(unsure).astype(np.int64) * _ROLLS
            variants.put(unsure, np.searchsorted(self._ends, rolls, "right"))
        return self._shown.take(variants)


def _guide(ends: Sequence[int]) -> Cells:
    """Which of a choice's variants each first byte of a roll picks, where that byte is enough."""
    lowest = np.arange(0, _ROLLS, _BUCKET)
    first, last = np.searchsorted(ends, [lowest, lowest + _BUCKET - 1], "right")
    return np.where(first == last, first, _UNSURE).astype(np.int32)


def shares(sprites: Sequence[Sprite]) -> list[int]:
    """Where each sprite's share of the rolls ends. If none has any weight, all are equally likely."""
    if len(sprites) < 2:
        return [_ROLLS]
    totals = list(itertools.accumulate(sprite.weight for sprite in sprites))
    if not totals[-1]:
        totals = list(range(1, len(sprites) + 1))
    return [round(total / totals[-1] * _ROLLS) for total in totals]
