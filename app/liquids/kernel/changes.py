"""The rule Change: reactions and fades."""

from ...world.liquid_table import Matter
from ..rules import CERTAIN, Change
from . import chance
from .bits import Bits, Sparse
from .board import Board
from .journal import Reason, Why
from .step import Step


def change(step: Step) -> None:
    board, journal = step.board, step.journal
    found = _find(step)
    if journal:
        journal.moment()
        for each, cells in found:
            spots = cells.spots()
            journal.event(Reason(Why.CHANGED, change=each), spots, spots if each.result.liquid else None)
    for each, cells in found:
        if changed := step.count(cells):
            step.counts.converted[each.subject.liquid, each.result.liquid] += changed
            step.counts.faded += 0 if each.cause else changed
        board.fill(cells, board.palette.codes[each.result.liquid])
        if each.subject.block or each.result.block:
            board.build(cells, each.result.block)


def _find(step: Step) -> list[tuple[Change, Sparse]]:
    """All are found before any is made. A cell takes the first that fits it and whose roll succeeds."""
    board, found = step.board, []
    unchanged: dict[Matter, Bits] = {}
    for number, each in enumerate(board.rules.changes):
        if not (_may_have(board, each.subject) and (each.cause is None or _may_have(board, each.cause))):
            continue
        if each.subject not in unchanged:
            unchanged[each.subject] = _cells_of(board, each.subject)
        subjects = unchanged[each.subject]
        fitting = Sparse.of(_touching(board, subjects, each.cause, each.sideways) if each.cause else subjects)
        if not fitting:
            continue
        board.stir(fitting)
        if changing := fitting if each.chance == CERTAIN else _rolled(step, fitting, number):
            subjects[changing.words] ^= changing.bits
            found.append((each, changing))
    return found


def _rolled(step: Step, cells: Sparse, number: int) -> Sparse:
    each = step.board.rules.changes[number]
    fails = chance.failed_rolls(step.seeds[cells.words], step.number, number, each.chance)
    step.counts.pending += step.count(failed := cells.only(fails))
    if step.journal:
        step.journal.stayed_at(Reason(Why.ROLL_FAILED, change=each), failed.spots())
    return cells.only(~fails)


def _may_have(board: Board, matter: Matter) -> bool:
    return bool(matter.block) or board.palette.codes[matter.liquid] in board.present


def _cells_of(board: Board, matter: Matter) -> Bits:
    """A new array."""
    if matter.block:
        return board.blocks[matter.block].copy()
    return board.holding(board.palette.codes[matter.liquid])


def _touching(board: Board, cells: Bits, cause: Matter, sideways: bool) -> Bits:
    causes = _cells_of(board, cause)
    near = board.layout.above(causes)
    near |= board.layout.below(causes)
    if sideways:
        near[1:] |= causes[:-1]
        near[:-1] |= causes[1:]
    near &= cells
    return near
