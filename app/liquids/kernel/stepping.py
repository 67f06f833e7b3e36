"""The way into the kernel: a step of a board, or of bare arrays."""

import numpy as np

from ...world.grid import CHUNK, Cells, Rect
from ..rules import Rules
from .board import Board
from .journal import Journal
from .models import run_rules
from .step import Counts, Step
from .strips import step_in_strips

MOST_SEATS_AT_ONCE = 8192


def take_step(board: Board, number: int, counts: Counts, journal: Journal | None = None) -> None:
    """Change the board as the step with this number does, and add what happened to `counts`."""
    if board.layout.size > MOST_SEATS_AT_ONCE and not journal:
        step_in_strips(board, number, counts)
    else:
        run_rules(Step(board, number, counts, journal))


def stepped(blocks: Cells, liquids: Cells, rules: Rules, numbers: range) -> tuple[Cells, Cells]:
    """A whole world's blocks and liquids, indexed [y, x], after the steps with these numbers."""
    area = Rect(0, 0, rules.width, rules.height).chunks()
    grid = area.height, area.width, CHUNK, CHUNK

    def chunks(cells: Cells) -> Cells:
        padded = np.pad(cells, ((0, -rules.height % CHUNK), (0, -rules.width % CHUNK)))
        return padded.reshape(area.height, CHUNK, area.width, CHUNK).swapaxes(1, 2).reshape(-1, CHUNK, CHUNK)

    board = Board(rules, keys := list(area.positions()))
    board.load(keys, chunks(blocks), chunks(liquids))
    for number in numbers:
        take_step(board, number, Counts())
    blocks = blocks.copy()
    for xs, ys, block in board.new_blocks:
        blocks[ys, xs] = block
    rows = board.liquids(board.layout.seats_of(keys)).reshape(grid).swapaxes(1, 2)
    return blocks, rows.reshape(area.height * CHUNK, -1)[: rules.height, : rules.width]
