"""Which liquid comes out of an opening, in the `level` model, when a body holds several."""

import numpy as np

from .bits import Bits, Numbers, Spots, spots_of
from .board import Board
from .bodies import Bodies

WAITS = -1
_POSITION_BITS = 30


def outlets_of(board: Board, bodies: Bodies, submerged: Bits, sources: Spots, feeders: Spots) -> Spots:
    """For each source, the cell whose liquid comes out of the opening, or `WAITS`.

    That is the liquid next to the opening, so a hole in a tank lets out the water and not the oil on it. The
    source then takes its place, at the upper edge of that liquid or, if there is none, the lower.
    """
    layout, wanted, outlets = board.layout, board.codes_at(feeders), sources.copy()

    def keys(codes: Numbers, spots: Spots) -> Numbers:
        x, y = layout.positions(spots)
        numbers: Numbers = (bodies.at(spots) << 8 | codes) << _POSITION_BITS | x << 15 | y
        return numbers

    own = board.codes_at(sources)
    is_natural = own == wanted
    if not (unlike := np.flatnonzero(~is_natural)).size:
        return outlets
    for look, dy in ((layout.above, -1), (layout.below, 1)):
        differs = np.bitwise_or.reduce([digit ^ look(digit) for digit in board.digits])
        edges = spots_of(submerged & look(board.kind("liquid")) & differs)
        choices, has_edge = _share_out(
            keys(board.codes_at(edges), edges), keys(wanted[unlike], sources[unlike])
        )
        served, places = unlike[choices >= 0], edges[choices[choices >= 0]]
        outlets[unlike[has_edge]] = WAITS
        outlets[served] = places
        is_natural[served] = board.codes_at(layout.moved(places, 0, dy)) == own[served]
        if not (unlike := unlike[~has_edge]).size:
            break
    # A drop would be seen to jump into a stranger's midst, so that is left to a body with no other move.
    body = bodies.at(sources)
    outlets[~is_natural & np.isin(body, body[is_natural])] = WAITS
    return outlets


def _share_out(offers: Numbers, requests: Numbers) -> tuple[Numbers, Numbers]:
    """For each request, the index of a nearby offer of its body and liquid, which no other gets (-1 if they
    have run out), and whether there were any."""
    offer_order, request_order = np.argsort(offers), np.argsort(requests)
    offered, requested = offers[offer_order], requests[request_order]
    group = requests >> _POSITION_BITS << _POSITION_BITS
    start, end = np.searchsorted(offered, (group, group + (1 << _POSITION_BITS)))
    first_request = np.searchsorted(requested, group)
    place = np.searchsorted(requested, requests) - first_request
    nearest = np.searchsorted(offered, requested[first_request]) - start
    chosen = np.where(place < end - start, start + (nearest + place) % (end - start).clip(1), -1)
    return np.append(offer_order, -1)[chosen], end > start
