"""The rules in which a drop chooses a side: Slide, Drift and Spread."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from . import chance
from .bits import Bits, Sparse, left, left_of, right
from .journal import Choice, Reason, Why
from .step import Step
from .vertical import powders


class _Ways(NamedTuple):
    """Moves between two cells of a row. The bit of either kind is that of the cell on the left."""

    leftward: Bits
    rightward: Bits

    @classmethod
    def into(cls, room: Bits, drops: Bits) -> "_Ways":
        return cls(left_of(room, drops), left_of(drops, room))

    def drops(self, dx: int) -> Bits:
        """The drops that they would take to one side."""
        return left(self.leftward) if dx < 0 else self.rightward.copy()


def slide(step: Step) -> None:
    board, layout, journal = step.board, step.board.layout, step.journal
    if not board.has("powder"):
        return
    thin = board.free() | board.kind("gas")
    passable = thin | board.kind("liquid")
    ways = _Ways(layout.empty(), layout.empty())
    for powder, lighter in powders(board):
        unsupported = layout.below(thin | lighter)
        its_ways = _Ways.into(passable & unsupported, powder & ~(step.marked | unsupported))
        ways = _Ways(ways.leftward | its_ways.leftward, ways.rightward | its_ways.rightward)
        if journal:
            journal.stayed(Why.JUST_MOVED, powder & step.marked)
            journal.stayed(Why.ABOUT_TO_FALL, powder & unsupported)
    board.stir_beside(ways.leftward | ways.rightward)
    choices = _choose_sides(step, ways)
    slides, held = {dx: ways.drops(dx) for dx in (-1, 1)}, step.held()
    for dx, look in ((-1, left), (1, right)):
        if held is not None:
            called_off = slides[dx] & (held | look(layout.below(held)))
            slides[dx] ^= called_off
            step.counts.pending += step.count(called_off)
        slid = step.count(slides[dx])
        step.counts.fell += slid
        step.counts.moved += slid + step.count(slides[dx] & look(layout.below(board.drops)))
    if journal:
        _write(step, choices, slides, 1, Why.SLID, Why.LIFTED_BY_POWDER)
        journal.stayed(Why.HEAPED, board.kind("powder"))
    for dx, cells in slides.items():
        board.swap_down(Sparse.of(cells), dx)


def drift(step: Step) -> None:
    board = step.board
    if not board.has("gas"):
        return
    gas, liquid = board.kind("gas"), board.kind("liquid")
    room = board.free() | liquid
    unenclosed = gas & (left(room) | right(room))
    board.stir(Sparse.of(unenclosed))
    lively = gas & chance.lively(step.seeds, step.number)
    if step.journal:
        step.journal.stayed(Why.GAS_ENCLOSED, gas ^ unenclosed)
        step.journal.stayed(Why.NOT_LIVELY, gas ^ lively)
    lefts = _go_sideways(step, _Ways.into(room, lively), Why.DRIFTED)
    drifted = step.count(lefts) + step.count(lefts & (liquid | right(liquid)))
    step.counts.drifted += drifted
    step.counts.moved += drifted
    board.swap_beside(lefts)


def spread(step: Step) -> None:
    board, free = step.board, step.board.free()
    liquid = board.kind("liquid")
    standing = board.layout.below(free)
    standing |= step.marked
    standing &= liquid
    standing ^= liquid
    lefts = _go_sideways(step, _Ways.into(free, standing), Why.SPREAD)
    if journal := step.journal:
        journal.stayed(Why.ENCLOSED, standing)
        journal.stayed(Why.ABOUT_TO_FALL, liquid & ~step.marked)
        journal.stayed(Why.JUST_MOVED, liquid)
    step.counts.moved += step.count(lefts)
    board.swap_beside(lefts)


def _go_sideways(step: Step, ways: _Ways, why: Why) -> Bits:
    """The left cell of each swap that is to be made."""
    held = step.held()
    choices = _choose_sides(step, ways)
    lefts = ways.leftward | ways.rightward
    # The loser of a contest may be in the next chunk, but that is stepped along with the winner's.
    step.board.stir_beside(lefts)
    if held is not None:
        lefts &= ~(held | right(held))
    if step.journal:
        going = _Ways(ways.leftward & lefts, ways.rightward & lefts)
        _write(step, choices, {dx: going.drops(dx) for dx in (-1, 1)}, 0, why, Why.MADE_WAY_FOR_GAS)
    return lefts


def _choose_sides(step: Step, ways: _Ways) -> list[tuple[Choice, Bits]]:
    """Leave only the ways that drops go. For the journal, it returns those drops by how they chose."""
    (leftward, rightward), heads = ways, step.heads()[1:]
    had_both = _toss(leftward[:-1], rightward[1:], heads)
    picked = {dx: ways.drops(dx) for dx in (-1, 1)} if step.journal else {}
    contested = _toss(rightward[:-1], leftward[1:], heads)
    if not step.journal:
        return []
    choices = []
    for choice, cells in _by_choice(picked, _widened(step, had_both), _widened(step, contested)):
        goes = cells & ways.drops(choice.dx)
        step.journal.stayed(Reason(Why.LOST_CONTEST, choice), cells ^ goes)
        choices.append((choice, goes))
    return choices


def _toss(on_heads: Bits, on_tails: Bits, heads: Bits) -> Bits:
    """Where both are set, clear one. Returns where that was."""
    both = on_heads & on_tails
    on_heads ^= both
    won = both & heads
    on_heads ^= won
    on_tails ^= won
    return both


def _widened(step: Step, without_first: Bits) -> Bits:
    cells = step.board.layout.empty()
    cells[1:] = without_first
    return cells


def _by_choice(picked: dict[int, Bits], had_both: Bits, contested: Bits) -> Iterator[tuple[Choice, Bits]]:
    for dx, both, contest in product((-1, 1), (True, False), (True, False)):
        asked = left(contested) if dx < 0 else right(contested)
        cells = picked[dx] & (had_both if both else ~had_both) & (asked if contest else ~asked)
        yield Choice(dx, both, contest), cells


def _write(
    step: Step, choices: list[tuple[Choice, Bits]], going: dict[int, Bits], dy: int, there: Why, back: Why
) -> None:
    assert step.journal
    step.journal.moment()
    for choice, cells in choices:
        if moving := Sparse.of(cells & going[choice.dx]):
            step.journal.swapped(moving, (choice.dx, dy), Reason(there, choice), back)
        step.journal.stayed(Why.HELD, cells & ~going[choice.dx])
