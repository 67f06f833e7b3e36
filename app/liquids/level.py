"""The `level` model's own rules: heavy liquid sinks, and a body moves its highest cells to lower places.

It always comes to a stop. Every event lowers the first of these that it changes, and none is below 0:

1. the number of wet cells, lowered by the drain and by a reaction that gives a block;
2. the number of reactions that the cells could still go through, finite since reactions form no circle;
3. the sum of the heights of the wet cells, lowered by a fall and by a move to a free cell;
4. the sum of height times rank of density, lowered by every swap of a liquid with a lighter one below it.
"""

import numpy as np

from .board import Board, coins
from .bodies import Bodies
from .displacement import WAITS, displaced
from .layout import Plane, count, spots_of
from .openings import openings_of
from .pressure import pair_off
from .report import StepReport
from .trace import Event

ROUND = 5
"""Layers take turns to level, and each has had one after this many steps."""
_PACE = 1 / 3
"""Slow enough that a surface is seen to flow."""


def sink(board: Board, fallen: Plane, step: int, report: StepReport) -> None:
    """Swap liquid that did not fall with a lighter one directly beneath it."""
    layout = board.layout
    unders = layout.below(board.digits)
    heavier = np.zeros_like(fallen)
    for digit, under in zip(board.digits, unders, strict=True):
        heavier ^= (heavier ^ digit) & (digit ^ under)
    heavier &= np.bitwise_or.reduce(unders) & ~fallen
    # A cell has one turn in each pair of steps, so that liquids pass each other as bubbles, not as stripes.
    turns = coins(board.origins, step // 2)
    heavier &= turns if step % 2 else ~turns
    sinking = heavier & ~layout.above(heavier)
    if not (sank := count(sinking)):
        return
    rising = layout.above(sinking)
    report.fell += sank
    report.moved += 2 * sank
    if trace := report.trace:
        trace.moved(
            board,
            trace.event("sank: the liquid beneath it was lighter", sinking, 0, 1),
            trace.event("rose: the liquid above it was heavier", rising, 0, -1),
        )
    differences = (board.digits ^ unders) & sinking
    board.digits ^= differences | layout.above(differences)
    board.stirred |= sinking | rising


def spread(board: Board, step: int, report: StepReport) -> None:
    """Level some layers against the lighter ones, and then each body against the air."""
    for rank in sorted(board.held):
        if rank > 1 and rank % ROUND == step % ROUND:
            _level_layer(board, rank, step, report)
    _level_surfaces(board, step, report)


def _at_least(board: Board, rank: int) -> Plane:
    cells = board.wet
    for digit, plane in enumerate(board.digits):
        cells = cells & plane if rank >> digit & 1 else cells | plane
    return cells


def _level_layer(board: Board, rank: int, step: int, report: StepReport) -> None:
    layout = board.layout
    heavy = _at_least(board, rank)
    lighter = board.wet ^ heavy
    exposed = board.cells_of(rank) & (layout.above(lighter) | layout.left(lighter) | layout.right(lighter))
    if not exposed.max():
        return
    sinking = layout.stacks_on(board.open ^ heavy, heavy)
    resting = heavy ^ sinking
    openings = openings_of(layout, resting, sinking, lighter)
    sources, (targets, _, _) = pair_off(
        board, Bodies(layout, resting), spots_of(exposed & resting), openings, step
    )
    if sources.size:
        _exchange(
            board,
            report,
            Event("pressed under a lighter liquid: its layer was higher here", sources, targets),
            Event("lifted: a heavier liquid levelled out beneath it", targets, sources),
        )


def _level_surfaces(board: Board, step: int, report: StepReport) -> None:
    layout, free = board.layout, board.free()
    falling = layout.stacks_on(free, board.wet)
    resting = board.wet ^ falling
    surface = resting & ~layout.above(resting)
    if trace := report.trace:
        trace.stayed("waits: it is falling, or is about to", falling)
        trace.stayed("blocked: it is under more liquid, and only the surface moves", resting ^ surface)
    bodies = Bodies(layout, resting)
    openings = openings_of(layout, resting, falling, free)
    tops, openings = pair_off(board, bodies, spots_of(surface), openings, step, _PACE, trace)
    if tops.size:
        leaving = displaced(board, bodies, resting & ~surface, tops, openings.feeders)
        tops, leaving, targets = (spots[leaving != WAITS] for spots in (tops, leaving, openings.spots))
        deep = leaving != tops
        _exchange(
            board,
            report,
            Event("flowed to a lower place: its body of liquid was higher here", leaving, targets),
            Event(
                "took the place of another liquid, which it pushed to a lower place",
                tops[deep],
                leaving[deep],
            ),
        )


def _exchange(board: Board, report: StepReport, *events: Event) -> None:
    """Make moves all at once. A cell that is left and not entered becomes free."""
    origins = np.concatenate([event.spots for event in events])
    targets = np.concatenate([event.targets for event in events])
    report.moved += origins.size
    if report.trace:
        report.trace.moved(board, *events)
    ranks = board.ranks_at(origins)
    board.put(origins, 0)
    board.put(targets, ranks)
