"""Pressure in the `level` model: pairing a body's highest cells with the lowest places next to it."""

from typing import NamedTuple

import numpy as np

from ..world.grid import MAX_SIDE
from ..world.noise import position_hash
from .board import Board
from .bodies import Bodies
from .layout import Layout, Numbers, Plane, Spots, spots_of
from .trace import Trace

# Of the moves that a body could make, it makes the steepest few in a step, so that it is seen to flow.
_LEAST_MOVES = 4
_MOVES_DIVISOR = 3


class Openings(NamedTuple):
    spots: Spots
    feeders: Spots
    """For each, the cell of the body that it lies next to."""


class _Ends(NamedTuple):
    """The cells at one end of possible moves."""

    index: Numbers
    bodies: Numbers
    x: Numbers
    y: Numbers

    def only(self, chosen: Numbers) -> "_Ends":
        return _Ends(*(column[chosen] for column in self))


def openings_of(layout: Layout, resting: Plane, room: Plane) -> Openings:
    """The cells of `room` that liquid can enter: on top of it, on a floor beside it, or just over a ledge."""
    unsupported = room & layout.below(room)
    supported = room ^ unsupported
    lowest = resting & ~layout.below(resting)
    ways = [(resting & layout.above(room), 0, -1)]
    for look, dx in ((layout.left, -1), (layout.right, 1)):
        ways += [(resting & look(supported), dx, 0), (lowest & look(unsupported), dx, 1)]
    feeders = [spots_of(cells) for cells, _, _ in ways]
    spots = [layout.moved(each, dx, dy) for each, (_, dx, dy) in zip(feeders, ways, strict=True)]
    return Openings(np.concatenate(spots), np.concatenate(feeders))


def pair_off(
    board: Board, bodies: Bodies, sources: Spots, openings: Openings, step: int, trace: Trace | None = None
) -> tuple[Spots, Openings]:
    """This step's moves. Each goes strictly down, and a body that could make one is given one."""
    highs = _Ends(np.arange(sources.size), bodies.at(sources), *board.layout.positions(sources))
    lows = _Ends(
        np.arange(openings.spots.size), bodies.at(openings.feeders), *board.layout.positions(openings.spots)
    )
    highest, lowest = np.full(bodies.most, MAX_SIDE), np.full(bodies.most, -1)
    np.minimum.at(highest, highs.bodies, highs.y)
    np.maximum.at(lowest, lows.bodies, lows.y)
    could_move = highs.y < lowest[highs.bodies]
    if trace:
        trace.stayed_at("at rest: no free cell next to its body of liquid is lower", sources[~could_move])
        trace.stayed_at("waits: other drops of its body of liquid flow first", sources)
    highs, lows = highs.only(could_move), lows.only(lows.y > highest[lows.bodies])
    if highs.index.size:
        lows = lows.only(np.unique(lows.bodies << 32 | openings.spots[lows.index], return_index=True)[1])
        highs, lows = _match(highs, lows, board.spec.seed + step)
    return sources[highs.index], Openings(openings.spots[lows.index], openings.feeders[lows.index])


def _match(highs: _Ends, lows: _Ends, salt: int) -> tuple[_Ends, _Ends]:
    # Within a row, liquid leaves far from where it arrives and arrives near where it leaves, so that a
    # thin film moves as one piece.
    high_order = (position_hash(highs.x, highs.y, salt), -_distance(highs, lows), highs.y, highs.bodies)
    low_order = (position_hash(lows.x, lows.y, salt), _distance(lows, highs), -lows.y, lows.bodies)
    highs, lows = highs.only(np.lexsort(high_order)), lows.only(np.lexsort(low_order))

    place = np.arange(highs.bodies.size) - np.searchsorted(highs.bodies, highs.bodies)
    partner = np.searchsorted(lows.bodies, highs.bodies) + place
    has_partner = partner < np.searchsorted(lows.bodies, highs.bodies, side="right")
    highs, lows, place = highs.only(has_partner), lows.only(partner[has_partner]), place[has_partner]

    downhill = highs.y < lows.y
    possible = np.bincount(highs.bodies, downhill)[highs.bodies]
    chosen = np.flatnonzero(downhill & (place < _LEAST_MOVES + possible // _MOVES_DIVISOR))
    # Two bodies may have picked the same opening.
    chosen = chosen[np.argsort(position_hash(highs.x[chosen], highs.y[chosen], salt))]
    chosen = chosen[np.unique(lows.x[chosen] * MAX_SIDE + lows.y[chosen], return_index=True)[1]]
    return highs.only(chosen), lows.only(chosen)


def _distance(ends: _Ends, others: _Ends) -> Numbers:
    """How far each end is sideways from the middle of its body's other ends."""
    sums, counts = (np.bincount(others.bodies, weights)[ends.bodies] for weights in (others.x, None))
    distance: Numbers = np.abs(ends.x - sums / counts)
    return distance
