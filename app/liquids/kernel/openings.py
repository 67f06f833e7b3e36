"""The places into which a body of liquid can push, in the `level` model."""

from typing import NamedTuple

import numpy as np

from .bits import PER_64, Bits, Numbers, Spots, set_bits
from .bodies import Bodies
from .layout import Layout

RUN = 3
"""How far liquid may run along a floor in one step. At 1 it would heap up like sand."""
_JET_ROWS = np.uint64(0x5555555555555555)
"""Every other row of an open face spouts, so that a waterfall widens by one cell in two rows."""
_JET_REACH = 24
_WIDEST_STREAM = 12

_TOP, _FLOOR, _LEDGE, _JET = range(4)
"""The kinds of opening, in their order of precedence. Those on the right follow all those on the left."""
_KIND, _DISTANCE = np.array(
    [
        *((_FLOOR, cells) for cells in range(1, RUN + 1)),
        (_LEDGE, 1),
        *((_JET, cells) for cells in range(1, _JET_REACH + 1)),
    ]
).T
_SIDES = np.array([[-1], [1]])
_OUTWARD = np.arange(_JET_REACH + 1)[:, np.newaxis]


class Waters(NamedTuple):
    """The cells as one rule of pressure sees them."""

    resting: Bits
    loose: Bits
    room: Bits
    sources: Bits


class Openings(NamedTuple):
    feeders: Spots
    """For each, the cell of the body from which it is fed."""
    dx: Numbers
    """From the feeder."""
    dy: Numbers
    precedence: Numbers
    """Below 8. Of several in one cell, the least counts."""

    @property
    def is_jet(self) -> Numbers:
        found: Numbers = self.precedence & 3 == _JET
        return found


def openings_of(layout: Layout, bodies: Bodies, waters: Waters) -> Openings:
    """The cells of room on top of the bodies, on a floor beside them, just over a ledge, or in a jet."""
    index, rows = set_bits(bodies.bits & layout.seen_from(bodies.words, waters.room, -1))
    tops = np.zeros((4, index.size), np.int64)
    tops[0], tops[2] = bodies.words[index] << PER_64 | rows, -1
    return Openings(*np.concatenate((tops, _side_openings(layout, bodies, waters)), axis=1))


def _side_openings(layout: Layout, bodies: Bodies, waters: Waters) -> Openings:
    resting, loose, room, _ = waters
    soft = room | loose
    faces = bodies.bits & soft[bodies.words + _SIDES]
    side, index = faces.nonzero()
    words, faces, dx = bodies.words[index], faces[side, index], 2 * side - 1
    # Each of these has a row for each distance from the faces.
    ahead, behind = words + dx * _OUTWARD, words - dx * _OUTWARD[: _WIDEST_STREAM + 1]
    rooms = room[ahead[1:]]
    unsupported = rooms[:RUN] & layout.seen_from(ahead[1 : RUN + 1], room, 1)
    floors = np.bitwise_and.accumulate(rooms[:RUN] ^ unsupported)
    ledges = unsupported[:1] & ~layout.seen_from(words, resting, 1)

    # A jet passes sideways through falling liquid, and comes out on its far side. A stream that has reached
    # the ground rests too, but has no pressure behind its faces.
    unbacked = np.bitwise_or.reduce(np.bitwise_and.accumulate(resting[behind[:-1]]) & soft[behind[1:]])
    passed = loose[ahead[:-1]]
    passed[0] = (unsupported[0] | passed[1]) & _JET_ROWS & ~unbacked
    jets = np.bitwise_and.accumulate(passed) & rooms

    (found,) = ((bits := (np.concatenate((floors, ledges, jets)) & faces).ravel()) != 0).nonzero()
    which, rows = set_bits(bits[found])
    sort, face = np.divmod(found[which], words.size)
    kinds = _KIND[sort]
    return Openings(
        words[face] << PER_64 | rows, dx[face] * _DISTANCE[sort], kinds == _LEDGE, kinds + 4 * side[face]
    )
