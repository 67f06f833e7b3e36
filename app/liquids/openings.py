"""The places into which a body of liquid can push, in the `level` model."""

from typing import NamedTuple

import numpy as np

from .layout import Layout, Numbers, Plane, Spots, is_set, spots_of

_JET_ROWS = np.uint64(0x5555555555555555)
"""Every other row of an open face spouts, so that a waterfall widens by one cell in two rows."""
_JET_REACH = 24


class Openings(NamedTuple):
    spots: Spots
    feeders: Spots
    """For each, the cell of the body from which it is fed."""
    is_jet: Numbers

    def only(self, chosen: Numbers) -> "Openings":
        return Openings(*(column[chosen] for column in self))


def openings_of(layout: Layout, resting: Plane, falling: Plane, room: Plane) -> Openings:
    """The cells of `room` on top of the liquid, on a floor beside it, just over a ledge, or in a jet."""
    unsupported = room & layout.below(room)
    supported, midair = room ^ unsupported, unsupported | falling
    lowest = resting & ~layout.below(resting)
    found = [_next_to(layout, resting & layout.above(room), 0, -1)]
    for look, dx in ((layout.left, -1), (layout.right, 1)):
        found += [
            _next_to(layout, resting & look(supported), dx, 0),
            _next_to(layout, lowest & look(unsupported), dx, 1),
            _jets(layout, resting & look(midair) & _JET_ROWS, dx, falling, room),
        ]
    return Openings(*map(np.concatenate, zip(*found, strict=True)))


def _next_to(layout: Layout, feeders: Plane, dx: int, dy: int) -> Openings:
    spots = spots_of(feeders)
    return Openings(layout.moved(spots, dx, dy), spots, np.zeros(spots.size, np.bool_))


def _jets(layout: Layout, faces: Plane, dx: int, falling: Plane, room: Plane) -> Openings:
    """A jet passes sideways through falling liquid, and comes out on its far side."""
    feeders = spots_of(faces)
    paths = layout.moved(feeders[:, np.newaxis], dx, 0, times=np.arange(1, _JET_REACH + 1))
    ends = paths[np.arange(feeders.size), is_set(falling, paths).argmin(axis=1)]
    return Openings(ends, feeders, np.ones(feeders.size, np.bool_)).only(is_set(room, ends))
