"""The rules Layers and Surfaces, by which a body of liquid moves its highest cells to lower places.

Without springs or a circle of changes, liquid under `level` always comes to a stop. Every event lowers the
first of these that it changes, and none is below 0:

1. the number of wet cells, lowered by the drain and by a reaction that gives a block;
2. the number of reactions that the cells could still go through;
3. the sum of the heights of the wet cells, lowered by a fall and by a move to a free cell;
4. the sum of height times rank, lowered by every swap of a liquid with a lighter one below it.
"""

import numpy as np

from .bits import Numbers, Spots, is_set, spots_of
from .board import Board
from .bodies import Bodies
from .calm import Calm
from .journal import Why
from .openings import Waters, openings_of
from .outlets import WAITS, outlets_of
from .pairs import Pairs, pair_off
from .step import Step

ROUND = 5
"""Layers take turns to level, and each has had one after this many steps."""
_SURFACE_SLOWNESS = 3
"""Slow enough that a surface is seen to flow."""
_MOST_CALMS = 6
"""Each takes about as much memory as the board."""


def layers(step: Step) -> None:
    palette = step.board.palette
    for code in sorted(step.board.present.intersection(palette.kinds["liquid"]))[1:]:
        if palette.ranks[code] % ROUND == step.number % ROUND:
            _level_layer(step, code)


def _level_layer(step: Step, code: int) -> None:
    board, layout = step.board, step.board.layout
    room = board.among(range(1, code))
    exposed = layout.above(room)
    exposed[1:] |= room[:-1]
    exposed[:-1] |= room[1:]
    exposed &= board.holding(code)
    if not exposed.max():
        return
    mass = board.kind("liquid") ^ room
    loose = layout.stacks_on(board.free() | room, mass)
    resting = mass ^ loose
    _, pairs = _pairs(step, Waters(resting, loose, room, exposed & resting), code, 1)
    if pairs.sources.size:
        goes = _unheld(step, pairs.sources, pairs.openings)
        sources, targets = pairs.sources[goes], pairs.openings[goes]
        _carry(step, (Why.LAYER_PRESSED, sources, targets), (Why.LAYER_LIFTED, targets, sources))


def surfaces(step: Step) -> None:
    board, layout, free = step.board, step.board.layout, step.board.free()
    mass = board.kind("liquid")
    loose = layout.stacks_on(free, mass)
    resting = mass ^ loose
    submerged = layout.above(resting)
    submerged &= resting
    waters = Waters(resting, loose, free, resting ^ submerged)
    bodies, pairs = _pairs(step, waters, 0, _SURFACE_SLOWNESS)
    if bodies and pairs.sources.size:
        outlets = outlets_of(board, bodies, submerged, pairs)
        (goes,) = (outlets != WAITS).nonzero()
        goes = goes[_unheld(step, pairs.sources[goes], outlets[goes])]
        sources, outlets, targets = pairs.sources[goes], outlets[goes], pairs.openings[goes]
        deep = outlets != sources
        _carry(step, (Why.FLOWED, outlets, targets), (Why.TOOK_OUTLET, sources[deep], outlets[deep]))
    if journal := step.journal:
        journal.stayed(Why.FALLING, loose)
        journal.stayed(Why.SUBMERGED, submerged)
        journal.stayed_at(Why.OTHERS_FLOW_FIRST, pairs.highs)
        journal.stayed(Why.NOTHING_LOWER, waters.sources)


def _pairs(step: Step, waters: Waters, layer: int, slowness: int) -> tuple[Bodies | None, Pairs]:
    """`layer` is a liquid's code, or 0 for the surfaces."""
    layout, calms = step.board.layout, step.board.derived(_calms)
    # A strip is not seen again.
    if layer not in calms and step.margin is None and (len(calms) < _MOST_CALMS or not layer):
        calms[layer] = Calm(layout)
    calm = calms.get(layer)
    restless = calm.others(waters) if calm else waters.resting
    if not (sources := spots_of(waters.sources & restless)).size:
        return None, Pairs()
    bodies = Bodies(layout, restless)
    pairs = pair_off(step, bodies, sources, openings_of(layout, bodies, waters), slowness)
    if calm:
        calm.note(bodies, pairs.highs)
    return bodies, pairs


def _calms(board: Board) -> dict[int, Calm]:
    return {}


def _unheld(step: Step, sources: Spots, others: Spots) -> Numbers:
    """Which moves are not called off."""
    if (held := step.held()) is None:
        return np.ones(sources.size, np.bool_)
    is_called_off: Numbers = is_set(held, sources) | is_set(held, others)
    step.board.stirred[sources[is_called_off] >> 12] = True
    step.counts.pending += step.counted(sources[is_called_off]).size
    if step.journal:
        step.journal.stayed_at(Why.HELD, sources[is_called_off])
    return ~is_called_off


def _carry(step: Step, *moves: tuple[Why, Spots, Spots]) -> None:
    if journal := step.journal:
        journal.moment()
        for move in moves:
            journal.event(*move)
    origins, targets = (
        np.concatenate([move[1] for move in moves]),
        np.concatenate([move[2] for move in moves]),
    )
    step.counts.moved += step.counted(origins).size
    step.board.carry(origins, targets)
