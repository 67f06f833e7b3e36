"""Pressure in the `level` model: pairing a body's highest cells with the lowest places next to it."""

from typing import NamedTuple

import numpy as np

from ...world.grid import MAX_SIDE
from ...world.noise import position_hash
from .bits import Numbers, Spots
from .bodies import Bodies
from .openings import Openings
from .step import Step

_LEAST_MOVES = 4


class _Ends(NamedTuple):
    """The cells at one end of possible moves."""

    candidate: Numbers
    """Its index among the sources or the openings."""
    bodies: Numbers
    x: Numbers
    y: Numbers

    def only(self, chosen: Numbers) -> "_Ends":
        return _Ends(*(column[chosen] for column in self))


class Pairs(NamedTuple):
    sources: Spots
    openings: Openings
    highs: Spots
    """All the sources that are higher than an opening of their body, paired or not."""


def pair_off(step: Step, bodies: Bodies, sources: Spots, openings: Openings, slowness: int) -> Pairs:
    """This step's moves. Each goes strictly down, and a body that could make one is given one.

    Of the moves that it could make, a body makes its jets, the steepest few, and one in `slowness`.
    """
    board = step.board
    source_bodies, opening_bodies = bodies.at(sources), bodies.at(openings.feeders)
    source_ys, opening_ys = board.layout.ys(sources), board.layout.ys(openings.spots)
    highest, lowest = np.full(bodies.most, MAX_SIDE), np.full(bodies.most, -1)
    np.minimum.at(highest, source_bodies, source_ys)
    np.maximum.at(lowest, opening_bodies, opening_ys)
    high = np.flatnonzero(source_ys < lowest[source_bodies])
    low = np.flatnonzero(opening_ys > highest[opening_bodies])
    all_highs = sources[high]
    if high.size:
        low = low[np.unique(opening_bodies[low] << 32 | openings.spots[low], return_index=True)[1]]
        highs = _Ends(high, source_bodies[high], *board.layout.positions(sources[high]))
        lows = _Ends(low, opening_bodies[low], *board.layout.positions(openings.spots[low]))
        high, low = _match(highs, lows, openings.is_jet, slowness, board.rules.seed + step.number)
    return Pairs(sources[high], openings.only(low), all_highs)


def _match(highs: _Ends, lows: _Ends, is_jet: Numbers, slowness: int, salt: int) -> tuple[Numbers, Numbers]:
    # Within a row, liquid leaves far from where it arrives and arrives near where it leaves, so that a
    # thin film moves as one piece.
    highs, lows = _in_order(highs, lows, -1, salt), _in_order(lows, highs, 1, salt)
    possible = np.bincount(_downhill_pairs(highs, lows)[0].bodies)
    lows = lows.only(
        (slowness * (_places(lows) - _LEAST_MOVES) < possible[lows.bodies]) | is_jet[lows.candidate]
    )
    highs, lows = _downhill_pairs(highs, lows)
    # Two bodies may have picked the same opening.
    chosen = np.argsort(position_hash(highs.x, highs.y, salt))
    chosen = chosen[np.unique(lows.x[chosen] * MAX_SIDE + lows.y[chosen], return_index=True)[1]]
    return highs.candidate[chosen], lows.candidate[chosen]


def _places(ends: _Ends) -> Numbers:
    """Each end's place in its body's queue, from 0."""
    sizes = np.bincount(ends.bodies)
    places: Numbers = np.arange(ends.bodies.size) - (sizes.cumsum() - sizes)[ends.bodies]
    return places


def _downhill_pairs(highs: _Ends, lows: _Ends) -> tuple[_Ends, _Ends]:
    """In each body the first with the first, the second with the second, and so on."""
    place, demand = _places(highs), np.bincount(lows.bodies)
    paired = np.flatnonzero(place < demand[highs.bodies])
    partners = (demand.cumsum() - demand)[highs.bodies[paired]] + place[paired]
    downhill = highs.y[paired] < lows.y[partners]
    return highs.only(paired[downhill]), lows.only(partners[downhill])


def _in_order(ends: _Ends, others: _Ends, sign: int, salt: int) -> _Ends:
    """By body, then lowest and nearest to the middle of `others` first. A `sign` of -1 reverses those two."""
    sums, counts = (np.bincount(others.bodies, weights)[ends.bodies] for weights in (others.x, None))
    offset = ends.x - (sums / counts).round().astype(np.int64)
    # A coin says which side goes first.
    side = (offset > 0) ^ (position_hash(0, ends.y, salt) & 1 == 1)
    return ends.only(np.argsort((ends.bodies << 34) + sign * ((-ends.y << 18) + 2 * np.abs(offset) + side)))
