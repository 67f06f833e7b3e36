"""The rules that move drops straight down or up: Fall, Sink, Rise and Sort."""

import numpy as np

from . import chance
from .bits import LAST, ONE, Bits, Sparse
from .board import Board
from .journal import Why
from .step import Step


def fall(step: Step) -> None:
    board, layout, free = step.board, step.board.layout, step.board.free()
    heavy = board.among(range(1, board.palette.kinds["powder"].stop))
    if (held := step.held()) is not None:
        heavy, held = heavy & ~held, heavy & held
    stacks = layout.stacks_on(free, heavy)
    if held is not None:
        _put_off(step, Sparse.of(held & layout.below(free | stacks)), Why.HELD)
    if not (falling := Sparse.of(stacks)):
        return
    fell = step.count(falling)
    step.counts.fell += fell
    step.counts.moved += fell
    if journal := step.journal:
        journal.moment()
        journal.event(Why.FELL, spots := falling.spots(), layout.moved(spots, 0, 1))
    step.marked[falling.words] = falling.bits >> 1
    step.marked[board.lower(falling)] |= 1 << LAST


def sink(step: Step) -> None:
    board = step.board
    if not (board.has("powder") and board.has("liquid")):
        return
    afloat = board.layout.empty()
    for powder, lighter in powders(board):
        afloat |= powder & board.layout.below(lighter)
    board.stir(cells := Sparse.of(afloat))
    cells = cells.only(~step.marked[cells.words])
    lively = chance.lively(step.seeds[cells.words], step.number)
    _put_off(step, cells.only(~lively), Why.NOT_LIVELY)
    sinking = cells.only(lively)
    step.mark_beneath(_swap_down(step, _unheld(step, sinking), Why.POWDER_SANK, Why.LIFTED_BY_POWDER))


def rise(step: Step) -> None:
    board = step.board
    if not board.has("gas"):
        return
    free, heavy = board.free(), board.among(range(1, board.palette.kinds["powder"].stop))
    over_gas = board.layout.below(board.kind("gas"))
    board.stir(Sparse.of(over_gas & heavy))
    uppers = _unheld(step, Sparse.of(over_gas & (free | heavy & ~step.marked)))
    lowered = uppers.only(heavy[uppers.words])
    step.mark_beneath(lowered)
    rose, fell = step.count(uppers), step.count(lowered)
    step.counts.rose += rose
    step.counts.fell += fell
    step.counts.moved += rose + fell
    if journal := step.journal:
        journal.moment()
        journal.swapped(uppers, (0, 1), Why.LOWERED_BY_GAS, Why.GAS_ROSE)
    board.swap_down(uppers)


def sort(step: Step) -> None:
    board, layout = step.board, step.board.layout
    liquid = board.kind("liquid")
    # Few words hold one liquid on another. What is under a word's lowest cell is left for later.
    unlike = liquid + liquid
    unlike &= np.bitwise_or.reduce(board.digits ^ board.digits + board.digits)
    unlike |= ONE
    unlike &= liquid
    words, due = Sparse.of(unlike)
    digits, unders = board.digits.take(words, axis=1), layout.seen_from(words, board.digits, 1)
    heavier = np.zeros_like(due)
    for digit, differs in zip(digits, digits ^ unders, strict=True):
        heavier ^= (heavier ^ digit) & differs
    due &= heavier & np.bitwise_or.reduce(unders) & ~step.marked[words]
    if not np.count_nonzero(due):
        return
    # A cell has one turn in each pair of steps, so that liquids pass each other as bubbles, not as stripes.
    turns = chance.coins(step.seeds[words], step.number // 2)
    due &= turns if step.number % 2 else ~turns
    all_due = layout.empty()
    all_due[words] = due
    uppers = Sparse(words, due).only(~layout.seen_from(words, all_due, -1))
    _swap_down(step, _unheld(step, uppers), Why.SORTED_DOWN, Why.SORTED_UP)


def powders(board: Board) -> list[tuple[Bits, Bits]]:
    """The cells of each powder, with those of the liquids that are lighter."""
    codes = board.present.intersection(board.palette.kinds["powder"])
    return [(board.holding(code), board.among(board.palette.lighter_liquids(code))) for code in codes]


def _unheld(step: Step, uppers: Sparse) -> Sparse:
    """Call off the swaps with the cell beneath that would shift a drop that is held."""
    if (held := step.held()) is None:
        return uppers
    layout = step.board.layout
    is_called_off = held[uppers.words] | layout.seen_from(uppers.words, held, 1)
    _put_off(step, called_off := uppers.only(is_called_off), Why.HELD)
    if step.journal:
        step.journal.stayed_at(Why.HELD, layout.moved(called_off.spots(), 0, 1))
    return uppers.only(~is_called_off)


def _put_off(step: Step, cells: Sparse, why: Why) -> None:
    step.board.stir(cells)
    step.counts.pending += step.count(cells)
    if step.journal:
        step.journal.stayed_at(why, cells.spots())


def _swap_down(step: Step, uppers: Sparse, down: Why, up: Why) -> Sparse:
    if uppers:
        sank = step.count(uppers)
        step.counts.fell += sank
        step.counts.moved += 2 * sank
        if journal := step.journal:
            journal.moment()
            journal.swapped(uppers, (0, 1), down, up)
        step.board.swap_down(uppers)
    return uppers
