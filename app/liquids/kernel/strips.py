"""A step of a large board, taken in upright strips so that the rules' working arrays stay small.

A strip is stepped with a margin on each side, wide enough to hold all that can affect it. Falling stacks need
nothing more, since a strip is as tall as the board.
"""

from typing import NamedTuple

import numpy as np

from ...world.grid import CHUNK, Rect
from .bits import FULL, Bits, Numbers, pack
from .board import Board
from .bodies import Bodies
from .layout import Layout, words_of
from .models import MODELS, run_rules
from .step import Counts, Step

STRIP_COLUMNS = 16
_SQUARE = 8
"""In one step a drop affects only the square of this side that it is in, and the eight around that."""
_SQUARES = CHUNK // _SQUARE


class _Outcome(NamedTuple):
    """The stirred chunks of a strip, as they are after the step."""

    columns: range
    seats: Numbers
    rows: list[Bits]


def step_in_strips(board: Board, number: int, counts: Counts) -> None:
    strips = _strips(board)
    outcomes: list[_Outcome] = []
    board.stirred[:] = False
    for done, (columns, with_margin) in enumerate(strips, 1):
        outcomes.append(_step_strip(board, columns, with_margin, number, counts))
        # A later strip must still find the old cells in its margin.
        first_needed = min((later.start for _, later in strips[done:]), default=columns.stop)
        while outcomes and outcomes[0].columns.stop <= first_needed:
            _, seats, rows = outcomes.pop(0)
            board.stirred[seats] = True
            for index, cells in enumerate(board.rows()):
                cells[words_of(seats)] = rows[index] if index < len(rows) else 0


def _step_strip(board: Board, columns: range, with_margin: range, number: int, counts: Counts) -> _Outcome:
    keys = board.layout.keys(np.flatnonzero(_within(board.layout.columns, with_margin)))
    strip = Board(board.rules, keys)
    for code in board.present:
        strip.admit(code)
    seats, its_seats = board.layout.seats_of(keys), strip.layout.seats_of(keys)
    for cells, its_cells in zip(board.rows(), strip.rows(), strict=True):
        its_cells.reshape(-1, CHUNK)[its_seats] = cells.reshape(-1, CHUNK)[seats]

    is_own = _within(strip.layout.columns, columns) & (strip.layout.rows >= 0)
    step = Step(strip, number, counts)
    step.margin = (FULL * ~is_own).repeat(CHUNK)
    run_rules(step)

    for code in strip.present:
        board.admit(code)
    for new in strip.new_blocks:
        own = _within(new.xs // CHUNK, columns)
        board.new_blocks.append(new._replace(xs=new.xs[own], ys=new.ys[own]))
    stirred = np.flatnonzero(strip.stirred & is_own)
    rows = [cells[words_of(stirred)] for cells in strip.rows()]
    return _Outcome(columns, board.layout.seats_of(strip.layout.keys(stirred)), rows)


def _strips(board: Board) -> list[tuple[range, range]]:
    """The chunk columns of each strip, without its margin and with it."""
    has_pressure = MODELS[board.rules.model].has_pressure
    firsts, lasts = _clusters(board) if has_pressure else (np.empty(0, np.int64),) * 2
    strips: list[tuple[range, range]] = []
    for start in range(0, int(board.layout.columns[board.layout.rows >= 0].max()) + 1, STRIP_COLUMNS):
        stop = start + STRIP_COLUMNS
        reaching = (firsts < stop) & (lasts >= start)
        wide = range(firsts[reaching].min(initial=start) - 1, lasts[reaching].max(initial=stop - 1) + 2)
        if strips and wide.start <= strips[-1][1].start:  # It takes in the whole of the last one.
            start, wide = strips[-1][0].start, range(wide.start, max(wide.stop, strips.pop()[1].stop))
        strips.append((range(start, stop), wide))
    return strips


def _clusters(board: Board) -> tuple[Numbers, Numbers]:
    """The first and last chunk column of each set of drops and springs that could affect each other."""
    layout, rules = board.layout, board.rules
    # A map with a cell for each square, which is itself cut into chunks.
    area = Rect(0, 0, -(-rules.width // _SQUARE), -(-rules.height // _SQUARE)).chunks()
    wet = np.zeros((area.height * _SQUARE, _SQUARES, area.width * _SQUARE, _SQUARES), np.bool_)
    seats = np.flatnonzero(layout.rows >= 0)
    octets = np.bitwise_or.reduce(board.drops.reshape(-1, _SQUARES, _SQUARE), axis=2)[seats].astype(">u8")
    is_wet = octets.view(np.uint8).reshape(-1, _SQUARES, _SQUARES) != 0
    wet[layout.rows[seats], :, layout.columns[seats]] = is_wet.swapaxes(1, 2)
    near = wet.reshape(area.height * CHUNK, -1)
    for spring in rules.springs:
        x, y, right, bottom = np.array([*spring.rect[:2], spring.rect.right, spring.rect.bottom]) // _SQUARE
        near[y : bottom + 1, x : right + 1] = True
    for lines in (near, near.T):
        lines[1:] |= lines[:-1]
        lines[:-1] |= lines[1:]

    chart = Layout(area.positions())
    cells = chart.empty()
    chunks = near.reshape(area.height, CHUNK, -1, CHUNK).swapaxes(1, 2).reshape(-1, CHUNK, CHUNK)
    cells[words_of(chart.seats_of(area.positions()))] = pack(chunks.view(np.uint8)).ravel()
    bodies = Bodies(chart, cells)
    words, _, clusters = bodies.runs()
    columns = chart.xs(words) // _SQUARES
    firsts, lasts = np.full(bodies.most, rules.width), np.full(bodies.most, -1)
    np.minimum.at(firsts, clusters, columns)
    np.maximum.at(lasts, clusters, columns)
    return firsts[lasts >= 0], lasts[lasts >= 0]


def _within(numbers: Numbers, wanted: range) -> Numbers:
    found: Numbers = (wanted.start <= numbers) & (numbers < wanted.stop)
    return found
