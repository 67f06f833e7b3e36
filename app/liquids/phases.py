"""The phases that both models share. Each acts on the whole board at once."""

import functools

from ..world.liquid_table import Reaction
from ..world.spec import Spec
from .board import Board
from .layout import Plane, count, spots_of
from .report import StepReport


def fall(board: Board, report: StepReport) -> Plane:
    """Move down every stack that stands on a free cell, and return where they now are."""
    layout = board.layout
    falling = layout.stacks_on(board.free(), board.wet)
    board.stirred = falling
    if not (fell := count(falling)):
        return falling.copy()
    report.fell += fell
    report.moved += fell
    if trace := report.trace:
        trace.moved(board, trace.event("fell: there was a free cell under it or its stack", falling, 0, 1))
    for plane in board.digits:
        moving = plane & falling
        plane ^= moving
        plane |= layout.above(moving)
    fallen = layout.above(falling)
    board.wet ^= falling
    board.wet |= fallen
    board.stirred |= fallen
    return fallen


def drain(board: Board, report: StepReport) -> None:
    if (spots := spots_of(board.wet & board.drain)).size:
        liquids = board.liquids_at(spots)
        report.drained.update(liquids.tolist())
        if report.trace:
            report.trace.drained("drained: it is in the drain at the bottom of the world", spots, liquids)
        board.put(spots, 0)


def react(board: Board, report: StepReport) -> None:
    for reaction, cells in _matches(board):
        spots = spots_of(cells)
        liquid, block = reaction.gives_liquid or 0, reaction.gives_block or 0
        report.converted[reaction.liquid or 0, liquid] += spots.size
        if report.trace:
            report.trace.reacted(_describe(reaction, board.spec), spots, reaction.liquid or 0, liquid, block)
        if block:
            board.petrify(spots, block)
        else:
            board.put(spots, board.ranks.of_id[liquid])


def _matches(board: Board) -> list[tuple[Reaction, Plane]]:
    """All are found before any is applied. A cell takes the first reaction in the table that fits it."""
    cells_of = functools.cache(lambda liquid: board.cells_of(board.ranks.of_id[liquid]))
    matches: list[tuple[Reaction, Plane]] = []
    for reaction in board.spec.reactions:
        if reaction.enabled:
            touching = cells_of(reaction.touching)
            cells = board.layout.above(touching)
            cells |= board.layout.below(touching)
            cells &= cells_of(reaction.liquid)
            for earlier, taken in matches:
                if earlier.liquid == reaction.liquid:
                    cells &= ~taken
            if cells.max():
                matches.append((reaction, cells))
    return matches


def _describe(reaction: Reaction, spec: Spec) -> str:
    result = (
        spec.block(reaction.gives_block) if reaction.gives_block else spec.liquid(reaction.gives_liquid or 0)
    )
    liquid, touching = spec.liquid(reaction.liquid or 0), spec.liquid(reaction.touching or 0)
    return f"reacted: {liquid.name} directly above or below {touching.name} becomes {result.name}"
