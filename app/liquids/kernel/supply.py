"""The rules by which drops enter and leave the world: Drain and Springs."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from ...world.grid import CHUNK, chunk_rect
from ...world.springs import Spring
from ..rules import CERTAIN, threshold
from . import chance
from .bits import Bits, Numbers, Sparse
from .board import Board
from .journal import Why
from .layout import words_of
from .step import Step


class _Taps(NamedTuple):
    """The words of springs, or of sinks, that have one material and no word in common."""

    takes: bool
    liquid: int
    cells: Sparse
    lots: Numbers
    rates: Numbers


def drain(step: Step) -> None:
    cells = step.board.derived(_drain_cells)
    if cells := cells.only(step.board.drops[cells.words]):
        _remove(step, cells, step.counts.drained, Why.DRAINED)


def springs(step: Step) -> None:
    board = step.board
    for takes, liquid, cells, lots, rates in board.derived(_taps):
        code, found = board.palette.codes[liquid], board.drops[cells.words]
        if not takes:
            found ^= board.open[cells.words]
        elif liquid:
            found = board.holding(code, cells.words)
        if not (ready := cells.only(found)):
            continue
        board.stir(ready)
        acting = cells.only(found * ((lots + step.number % CERTAIN * rates) % CERTAIN < rates))
        step.counts.pending += step.count(ready) - step.count(acting)
        if acting and takes:
            _remove(step, acting, step.counts.taken, Why.TAKEN)
        elif acting:
            step.counts.given += Counter({liquid: step.count(acting)})
            board.fill(acting, code)
            if step.journal:
                step.journal.appeared(Why.GIVEN, acting.spots())


def _remove(step: Step, cells: Sparse, tally: Counter[int], why: Why) -> None:
    tally.update(step.board.ids_in(cells if step.margin is None else cells.only(~step.margin[cells.words])))
    if journal := step.journal:
        journal.moment()
        journal.event(why, cells.spots(), None)
    step.board.fill(cells, 0)


def _drain_cells(board: Board) -> Sparse:
    top, bottom = board.rules.height - board.rules.drain_depth, board.rules.height
    words = words_of(np.flatnonzero(board.layout.rows >= top // CHUNK))
    return Sparse(words, board.layout.between_rows(words, top, bottom))


def _taps(board: Board) -> list[_Taps]:
    """Springs act in turn, but those that share no word can share a turn."""
    if not board.rules.springs:
        return []
    turns_taken = np.zeros(board.open.size, np.uint16)
    turns: defaultdict[tuple[int, bool, int], list[tuple[Bits, ...]]] = defaultdict(list)
    for spring in board.rules.springs:
        if parts := _words_under(board, spring):
            words = np.concatenate(parts)
            turns_taken[words] = turn = int(turns_taken[words].max()) + 1
            bits = board.layout.between_rows(words, spring.y, spring.rect.bottom)
            lots = chance.lots(board.layout.xs(words), spring.y, board.rules.seed)
            rates = np.full_like(lots, threshold(spring.rate))
            turns[turn, spring.takes, spring.liquid or 0].append((words, bits, lots, rates))
    taps = []
    for (_, takes, liquid), members in sorted(turns.items()):
        words, bits, lots, rates = map(np.concatenate, zip(*members, strict=True))
        taps.append(_Taps(takes, liquid, Sparse(words, bits), lots, rates))
    return taps


def _words_under(board: Board, spring: Spring) -> list[Numbers]:
    parts = (
        spring.rect.clip(chunk_rect(key))
        for key in spring.rect.chunks().positions()
        if key in board.layout.seats
    )
    return [(board.layout.spot(part.x, part.y) >> 6) + np.arange(part.width) for part in parts]
