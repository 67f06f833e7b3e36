"""One step of either model, on a board."""

import numpy as np

from . import classic, level
from .board import Board
from .layout import Numbers
from .phases import drain, fall, react
from .report import StepReport


def take_step(board: Board, step: int, report: StepReport) -> Numbers:
    """Returns, for each slot, whether anything happened in it."""
    is_level = board.spec.model == "level"

    def end_phase() -> None:
        if report.trace:
            report.trace.end_phase(board)

    fallen = fall(board, report)
    if is_level:
        level.sink(board, fallen, step, report)
    end_phase()
    drain(board, report)
    end_phase()
    react(board, report)
    end_phase()
    if is_level:
        level.spread(board, step, report)
    else:
        classic.spread(board, fallen, step, report)
    end_phase()
    stirred: Numbers = np.bitwise_or.reduce(board.stirred, axis=1) != 0
    board.unsaved |= stirred
    return stirred
