"""The `level` model's own rules: heavy liquid sinks, and a body moves its highest cells to lower places.

It always comes to a stop. Every event lowers the first of these that it changes, and none is below 0:

1. the number of wet cells, lowered by the drain and by a reaction that gives a block;
2. the number of reactions that the cells could still go through, finite since reactions form no circle;
3. the sum of the heights of the wet cells, lowered by a fall and by a move to a free cell;
4. the sum of height times rank of density, lowered by every swap of a liquid with a lighter one below it.
"""

import numpy as np

from .board import Board
from .bodies import Bodies
from .layout import Plane, Spots, count, spots_of
from .openings import Openings, openings_of
from .pressure import pair_off
from .report import StepReport
from .trace import Event

ROUND = 5
"""Layers take turns to level, and each has had one after this many steps."""
_PACE = 1 / 3
"""Slow enough that a surface is seen to flow."""


def sink(board: Board, fallen: Plane, report: StepReport) -> None:
    """Swap liquid that did not fall with a lighter one directly beneath it."""
    layout = board.layout
    unders = layout.below(board.digits)
    heavier = np.zeros_like(fallen)
    for digit, under in zip(board.digits, unders, strict=True):
        heavier ^= (heavier ^ digit) & (digit ^ under)
    heavier &= np.bitwise_or.reduce(unders) & ~fallen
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
        leaving = _first_to_leave(board, bodies, resting & ~surface, tops, openings)
        deep = leaving != tops
        _exchange(
            board,
            report,
            Event("flowed to a lower place: its body of liquid was higher here", leaving, openings.spots),
            Event("dropped into the place of liquid that flowed away beneath it", tops[deep], leaving[deep]),
        )


def _first_to_leave(board: Board, bodies: Bodies, submerged: Plane, tops: Spots, openings: Openings) -> Spots:
    """What comes out of an opening is the liquid next to it, if the column under the top has any.

    So a hole in the bottom of a tank lets out the water, and not the oil that floats on it.
    """
    wanted = board.ranks_at(openings.feeders)
    others = np.flatnonzero(board.ranks_at(tops) != wanted)
    if not others.size:
        return tops
    layout = board.layout
    layer_tops = spots_of(submerged & np.bitwise_or.reduce(board.digits ^ layout.above(board.digits)))
    if not layer_tops.size:
        return tops

    def order(ranks: Spots, spots: Spots) -> Spots:
        x, y = layout.positions(spots)
        return ((bodies.at(spots) << 8 | ranks) << 15 | x) << 15 | y

    known, sought = order(board.ranks_at(layer_tops), layer_tops), order(wanted[others], tops[others])
    sorter = np.argsort(known)
    nearest = sorter[np.searchsorted(known, sought, sorter=sorter) % len(known)]
    found = np.flatnonzero((known[nearest] >> 15 == sought >> 15) & (known[nearest] > sought))
    found = found[np.unique(nearest[found], return_index=True)[1]]
    leaving = tops.copy()
    leaving[others[found]] = layer_tops[nearest[found]]
    return leaving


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
