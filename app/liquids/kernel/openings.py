"""The places into which a body of liquid can push, in the `level` model."""

from typing import NamedTuple

import numpy as np

from ...world.grid import CHUNK
from .bits import Bits, Numbers, Spots, is_set, left, right, spots_of
from .layout import Layout

RUN = 3
"""How far liquid may run along a floor in one step. At 1 it would heap up like sand."""
_JET_ROWS = np.uint64(0x5555555555555555)
"""Every other row of an open face spouts, so that a waterfall widens by one cell in two rows."""
_JET_REACH = 24
_WIDEST_STREAM = 12


class Openings(NamedTuple):
    spots: Spots
    feeders: Spots
    """For each, the cell of the body from which it is fed."""
    is_jet: Numbers

    def only(self, chosen: Numbers) -> "Openings":
        return Openings(*(column[chosen] for column in self))


def openings_of(layout: Layout, resting: Bits, loose: Bits, room: Bits) -> Openings:
    """The cells of `room` on top of the liquid, on a floor beside it, just over a ledge, or in a jet."""
    unsupported = room & layout.below(room)
    supported, midair = room ^ unsupported, unsupported | loose
    lowest = resting & ~layout.below(resting)
    found = [_next_to(layout, resting & layout.above(room), 0, -1)]
    for look, dx in ((left, -1), (right, 1)):
        found += [
            _along(resting & look(supported), dx, supported),
            _next_to(layout, lowest & look(unsupported), dx, 1),
            _jets(resting & look(midair) & _JET_ROWS, dx, resting, loose, room),
        ]
    return Openings(*map(np.concatenate, zip(*found, strict=True)))


def _next_to(layout: Layout, feeders: Bits, dx: int, dy: int) -> Openings:
    spots = spots_of(feeders)
    return Openings(layout.moved(spots, dx, dy), spots, np.zeros(spots.size, np.bool_))


def _along(edges: Bits, dx: int, floor: Bits) -> Openings:
    feeders = spots_of(edges)
    paths = _paths(feeders, dx, RUN)
    rows, columns = np.logical_and.accumulate(is_set(floor, paths), axis=1).nonzero()
    return Openings(paths[rows, columns], feeders[rows], np.zeros(rows.size, np.bool_))


def _jets(faces: Bits, dx: int, resting: Bits, loose: Bits, room: Bits) -> Openings:
    """A jet passes sideways through falling liquid, and comes out on its far side.

    A stream that has reached the ground rests too, but has no pressure behind its faces.
    """
    feeders = spots_of(faces)
    behind = _end_of(resting, _paths(feeders, -dx, _WIDEST_STREAM))
    feeders = feeders[~(is_set(room, behind) | is_set(loose, behind))]
    ends = _end_of(loose, _paths(feeders, dx, _JET_REACH))
    return Openings(ends, feeders, np.ones(feeders.size, np.bool_)).only(is_set(room, ends))


def _paths(starts: Spots, dx: int, length: int) -> Spots:
    """For each start, a row of the next cells to one side."""
    return starts[:, np.newaxis] + dx * CHUNK * np.arange(1, length + 1)


def _end_of(cells: Bits, paths: Spots) -> Spots:
    """The first spot of each path that is not among `cells`. If all are, its very first."""
    ends: Spots = paths[np.arange(len(paths)), is_set(cells, paths).argmin(axis=1)]
    return ends
