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
_NONE = np.empty(0, np.int64)


class Pairs(NamedTuple):
    sources: Spots = _NONE
    openings: Spots = _NONE
    feeders: Spots = _NONE
    highs: Spots = _NONE
    """All the sources that are higher than an opening of their body, paired or not."""


class _Ends(NamedTuple):
    """Sources and openings together, so that each array operation serves both."""

    numbers: Numbers
    """The sources have the first, and the openings the rest."""
    queues: Numbers
    """Twice its body's number for a source, and 1 more for an opening."""
    x: Numbers
    urge: Numbers
    """An opening's y, and a source's negated. A move goes down if the urges of its ends add up to over 0."""

    def only(self, chosen: Numbers) -> "_Ends":
        return _Ends(self.numbers[chosen], self.queues[chosen], self.x[chosen], self.urge[chosen])


def pair_off(step: Step, bodies: Bodies, sources: Spots, openings: Openings, slowness: int) -> Pairs:
    """This step's moves. Each goes strictly down, and a body that could make one is given one.

    Of the moves that it could make, a body makes its jets, the steepest few, and one in `slowness`.
    """
    layout, salt, first = step.board.layout, step.board.rules.seed + step.number, sources.size
    spots = np.concatenate((sources, openings.feeders))
    bodies_at = bodies.at(spots)
    ends = _Ends(np.arange(spots.size), bodies_at + bodies_at, *layout.positions(spots))
    ends.queues[first:] += 1
    ends.x[first:] += openings.dx
    ends.urge[first:] += openings.dy
    ends.urge[:first] *= -1

    greatest = np.full(2 * bodies.most, -MAX_SIDE)
    np.maximum.at(greatest, ends.queues, ends.urge)
    (useful,) = (ends.urge + greatest[ends.queues ^ 1] > 0).nonzero()
    if not useful.size:
        return Pairs()
    precedence = np.concatenate((np.zeros(first, np.int64), openings.precedence))[useful]
    ends = _queued(_distinct(ends.only(useful), precedence), salt)
    high, low = _matched(ends, openings.is_jet, first, slowness)
    low -= first
    feeders = openings.feeders[low]
    pairs = Pairs(spots[high], layout.moved(feeders, openings.dx[low], openings.dy[low]), feeders)
    if len(set(pairs.openings.tolist())) < low.size:  # Two bodies have picked the same opening.
        order = position_hash(*layout.positions(pairs.sources), salt).argsort()
        winners = order[np.unique(pairs.openings[order], return_index=True)[1]]
        pairs = Pairs(*(column[winners] for column in pairs[:3]))
    return pairs._replace(highs=spots[useful[: useful.searchsorted(first)]])


def _distinct(ends: _Ends, precedence: Numbers) -> _Ends:
    """By queue, with one end to a cell in each."""
    cells = (ends.queues << 32) + (ends.urge << 15) + ends.x
    order = (8 * cells + precedence).argsort()
    cells, is_first = cells[order], np.ones(order.size, np.bool_)
    is_first[1:] = cells[1:] != cells[:-1]
    return ends.only(order[is_first])


def _queued(ends: _Ends, salt: int) -> _Ends:
    """In each queue the most urgent first.

    Within a row, liquid leaves far from where it arrives and arrives near where it leaves, so that a thin
    film moves as one piece. A coin says which side goes first.
    """
    other = ends.queues ^ 1
    middle = np.bincount(ends.queues, ends.x)[other] / np.bincount(ends.queues)[other]
    offset = ends.x - np.rint(middle).astype(np.int64)
    side = (offset > 0) ^ (position_hash(0, np.abs(ends.urge), salt) & 1).view(np.int64)
    within_row = (ends.queues - other) * (2 * np.abs(offset) + side)
    return ends.only(((ends.queues << 35) - (ends.urge << 18) + within_row).argsort())


def _matched(ends: _Ends, is_jet: Numbers, first: int, slowness: int) -> tuple[Numbers, Numbers]:
    """The numbers of the two ends of each pair: in each body the first with the first, and so on."""
    (lows,) = (ends.queues & 1).nonzero()
    queues, urge = ends.queues[lows], ends.urge[lows]
    first_high, first_low = ends.queues.searchsorted(queues - 1), ends.queues.searchsorted(queues)

    def is_downhill(highs: Numbers) -> Numbers:
        found: Numbers = (highs < first_low) & (urge + ends.urge[highs] > 0)
        return found

    places = lows - first_low
    possible = np.bincount(queues, is_downhill(first_high + places))[queues]
    is_kept = is_jet[ends.numbers[lows] - first] | (slowness * (places - _LEAST_MOVES) < possible)
    kept_before = is_kept.cumsum() - is_kept
    highs = first_high + kept_before - kept_before[queues.searchsorted(queues)]
    (paired,) = (is_kept & is_downhill(highs)).nonzero()
    return ends.numbers[highs[paired]], ends.numbers[lows[paired]]
