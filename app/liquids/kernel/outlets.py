"""Which liquid comes out of an opening, in the `level` model, when a body holds several."""

import numpy as np

from .bits import FULL, Bits, Numbers, Sparse, Spots
from .board import Board
from .bodies import Bodies
from .pairs import Pairs

WAITS = -1
_POSITION_BITS = 30


def outlets_of(board: Board, bodies: Bodies, submerged: Bits, pairs: Pairs) -> Spots:
    """For each source, the cell whose liquid comes out of the opening, or `WAITS`.

    That is the liquid next to the opening, so a hole in a tank lets out the water and not the oil on it. The
    source then takes its place, at the upper edge of that liquid or, if there is none, the lower.
    """
    layout, sources, outlets = board.layout, pairs.sources, pairs.sources.copy()
    own, wanted = board.codes_at(np.concatenate((sources, pairs.feeders))).reshape(2, -1)
    is_natural = own == wanted
    if not (unlike := (~is_natural).nonzero()[0]).size:
        return outlets
    words, liquid = bodies.words, board.kind("liquid")
    digits, deep = board.digits.take(words, axis=1), bodies.bits & submerged[words]
    for dy in (-1, 1):
        differs = np.bitwise_or.reduce(digits ^ layout.seen_from(words, board.digits, dy))
        # Above a submerged cell there is always liquid.
        edges = (
            Sparse(words, deep & differs).only(FULL if dy < 0 else layout.seen_from(words, liquid, 1)).spots()
        )
        spots = np.concatenate((edges, sources[unlike]))
        codes, (x, y) = np.concatenate((board.codes_at(edges), wanted[unlike])), layout.positions(spots)
        keys = (bodies.at(spots) << 8 | codes) << _POSITION_BITS | x << 15 | y
        choices, has_edge = _share_out(keys[: edges.size], keys[edges.size :])
        served, places = unlike[choices >= 0], edges[choices[choices >= 0]]
        outlets[unlike[has_edge]] = WAITS
        outlets[served] = places
        is_natural[served] = board.codes_at(layout.moved(places, 0, dy)) == own[served]
        if not (unlike := unlike[~has_edge]).size:
            break
    # A drop would be seen to jump into a stranger's midst, so that is left to a body with no other move.
    body, has_natural = bodies.at(sources), np.zeros(bodies.most, np.bool_)
    has_natural[body[is_natural]] = True
    outlets[has_natural[body] > is_natural] = WAITS
    return outlets


def _share_out(offers: Numbers, requests: Numbers) -> tuple[Numbers, Numbers]:
    """For each request, the index of a nearby offer of its body and liquid, which no other gets (-1 if they
    have run out), and whether there were any."""
    order = offers.argsort()
    offered, requested = offers[order], np.sort(requests)
    group = requests >> _POSITION_BITS << _POSITION_BITS
    start = offered.searchsorted(group)
    supply = offered.searchsorted(group + (1 << _POSITION_BITS)) - start
    first_request = requested.searchsorted(group)
    place = requested.searchsorted(requests) - first_request
    nearest = offered.searchsorted(requested[first_request]) - start
    chosen = np.where(place < supply, start + (nearest + place) % np.maximum(supply, 1), -1)
    return np.concatenate((order, [-1]))[chosen], supply > 0
