"""Which liquid comes out of an opening, in the `level` model, when a body holds several."""

import numpy as np

from .board import Board
from .bodies import Bodies
from .layout import Numbers, Plane, Spots, spots_of

WAITS = -1
_POSITION_BITS = 30


def displaced(board: Board, bodies: Bodies, submerged: Plane, tops: Spots, feeders: Spots) -> Spots:
    """For each top cell that is to leave, the cell whose liquid comes out of the opening, or `WAITS`.

    That is the liquid next to the opening, so a hole in a tank lets out the water and not the oil on it. The
    top cell then takes its place, at the upper edge of that liquid or, if there is none, the lower.
    """
    layout, wanted, leaving = board.layout, board.ranks_at(feeders), tops.copy()

    def keys(ranks: Numbers, spots: Spots) -> Numbers:
        x, y = layout.positions(spots)
        numbers: Numbers = (bodies.at(spots) << 8 | ranks) << _POSITION_BITS | x << 15 | y
        return numbers

    own = board.ranks_at(tops)
    is_natural = own == wanted
    if not (unlike := np.flatnonzero(~is_natural)).size:
        return leaving
    for look, dy in ((layout.above, -1), (layout.below, 1)):
        edges = spots_of(
            submerged & look(board.wet) & np.bitwise_or.reduce(board.digits ^ look(board.digits))
        )
        choices, has_edge = _share_out(keys(board.ranks_at(edges), edges), keys(wanted[unlike], tops[unlike]))
        served, places = unlike[choices >= 0], edges[choices[choices >= 0]]
        leaving[unlike[has_edge]] = WAITS
        leaving[served] = places
        is_natural[served] = board.ranks_at(layout.moved(places, 0, dy)) == own[served]
        if not (unlike := unlike[~has_edge]).size:
            break
    # A drop would be seen to jump into a stranger's midst, so that is left to a body with no other move.
    body = bodies.at(tops)
    leaving[~is_natural & np.isin(body, body[is_natural])] = WAITS
    return leaving


def _share_out(offers: Numbers, wishes: Numbers) -> tuple[Numbers, Numbers]:
    """For each wish, the index of a nearby offer of its body and liquid, which no other gets (-1 if they have
    run out), and whether there were any."""
    offer_order, wish_order = np.argsort(offers), np.argsort(wishes)
    offered, wished = offers[offer_order], wishes[wish_order]
    group = wishes >> _POSITION_BITS << _POSITION_BITS
    start, end = np.searchsorted(offered, (group, group + (1 << _POSITION_BITS)))
    first_wish = np.searchsorted(wished, group)
    place = np.searchsorted(wished, wishes) - first_wish
    nearest = np.searchsorted(offered, wished[first_wish]) - start
    chosen = np.where(place < end - start, start + (nearest + place) % (end - start).clip(1), -1)
    return np.append(offer_order, -1)[chosen], end > start
