"""The `classic` model's own phase: liquid that cannot fall steps to a free side."""

from .board import Board, coins
from .layout import Plane, count
from .report import StepReport


def spread(board: Board, fallen: Plane, step: int, report: StepReport) -> None:
    layout, free = board.layout, board.free()
    standing = board.wet & ~(fallen | layout.below(free))
    # One coin a cell is enough: a wet cell's picks a side, and a free cell's picks who may enter.
    heads = coins(board.origins, step)
    may_left, may_right = standing & layout.left(free), standing & layout.right(free)
    picks_right = may_right & ~(may_left & heads)
    picks_left = may_left & ~picks_right

    asked_from_left, asked_from_right = layout.left(picks_right), layout.right(picks_left)
    from_right = asked_from_right & ~(asked_from_left & heads)
    from_left = asked_from_left & ~from_right
    goes_left, goes_right = layout.left(from_right), layout.right(from_left)

    if trace := report.trace:
        both = may_left & may_right
        contested = asked_from_left & asked_from_right
        events = []
        for side, dx, goes, won in (
            ("left", -1, goes_left, layout.left(contested)),
            ("right", 1, goes_right, layout.right(contested)),
        ):
            picks = picks_left if dx < 0 else picks_right
            for why, cells in (
                (f"both sides free, the coin chose {side}", picks & both),
                (f"only the {side} side was free", picks & ~both),
            ):
                events.append(trace.event(why, cells & ~won, dx, 0))
                events.append(
                    trace.event(f"{why}; won the coin against another drop", cells & goes & won, dx, 0)
                )
                trace.stayed(f"{why}, but it lost the coin to another drop", cells & ~goes)
        trace.moved(board, *events)
        trace.stayed("blocked: nothing is free beneath it or on either side", standing)
        trace.stayed("waits: the cell beneath it has only just become free", board.wet & ~fallen)

    gone, arrived = goes_left | goes_right, from_left | from_right
    report.moved += count(gone)
    staying = ~gone
    for plane in board.digits:
        arrivals = layout.left(plane) & from_left
        arrivals |= layout.right(plane) & from_right
        plane &= staying
        plane |= arrivals
    changed = gone | arrived
    board.wet ^= changed
    board.stirred |= changed
