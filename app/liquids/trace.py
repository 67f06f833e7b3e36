"""The record of one step, written by the rules as they run."""

from collections.abc import Set
from typing import NamedTuple

import numpy as np

from ..world.grid import CHUNK, Cells, Key, Rect, chunk_at, chunk_rect
from ..world.spec import LIQUIDS
from ..world.world import World
from .board import Board
from .cavity import is_damaged
from .layout import Numbers, Plane, Spots, flip, is_set, spots_of, unpack

PHASES = ("fall", "drain", "react", "spread")


class Reason(NamedTuple):
    phase: str
    """Empty if it is about the whole step."""
    text: str


class Event(NamedTuple):
    """Something that happened to some drops, for one reason."""

    text: str
    spots: Spots
    targets: Spots | None
    """Where they are afterwards. None if they are gone."""


class _Moment(NamedTuple):
    """Events that happened at once."""

    phase: str
    events: tuple[Event, ...]


class Trace:
    def __init__(self, world: World, board: Board, step: int, active: Set[Key] | None) -> None:
        self.step = step
        self.keys: frozenset[Key] = frozenset()
        """The chunks in which something happened."""
        self._world, self._active = world, active
        self._layout, self._ranks = board.layout, board.ranks
        self._digits = {"start": board.digits.copy()}
        self._phase = PHASES[0]
        self._moments: list[_Moment] = []
        self._standing: list[tuple[str, Plane]] = []
        self._moves: list[Numbers] = []
        self._drains: list[Numbers] = []
        self._reactions: list[Numbers] = []

    # Writing. Events are recorded just before the board changes.

    def event(self, text: str, cells: Plane, dx: int, dy: int) -> Event:
        spots = spots_of(cells)
        return Event(text, spots, self._layout.moved(spots, dx, dy))

    def moved(self, board: Board, *events: Event) -> None:
        self._moments.append(_Moment(self._phase, events))
        for _, spots, targets in events:
            assert targets is not None
            columns = (*self._layout.positions(targets), board.liquids_at(spots), PHASES.index(self._phase))
            self._moves.append(self._rows(spots, *columns))

    def drained(self, text: str, spots: Spots, liquids: Numbers) -> None:
        self._moments.append(_Moment(self._phase, (Event(text, spots, None),)))
        self._drains.append(self._rows(spots, liquids))

    def reacted(self, text: str, spots: Spots, liquid: int, new_liquid: int, new_block: int) -> None:
        self._moments.append(_Moment(self._phase, (Event(text, spots, spots if new_liquid else None),)))
        self._reactions.append(self._rows(spots, liquid, new_liquid, new_block))

    def stayed(self, text: str, cells: Plane) -> None:
        """Why drops did not move. Of several reasons for a cell, the first counts."""
        self._standing.append((text, cells.copy()))

    def stayed_at(self, text: str, spots: Spots) -> None:
        cells = np.zeros_like(self._digits["start"][0])
        flip(cells, spots)
        self._standing.append((text, cells))

    def end_phase(self, board: Board) -> None:
        self._digits[self._phase] = board.digits.copy()
        self._phase = PHASES[(len(self._digits) - 1) % len(PHASES)]

    def _rows(self, spots: Spots, *columns: Numbers | int) -> Numbers:
        return np.column_stack(np.broadcast_arrays(*self._layout.positions(spots), *columns))

    # Reading

    def cells(self, phase: str, key: Key) -> Cells:
        """A chunk's liquids after a phase, or at the "start"."""
        if key not in self._layout.slots:
            return self._world.cells(LIQUIDS, key)
        return self._ranks.to_ids(unpack(self._digits[phase][:, [self._layout.slots[key]]])[0])

    def liquids_after(self, phase: str, rect: Rect) -> Cells:
        cells = np.zeros((rect.height, rect.width), np.uint8)
        for key in rect.clip(self._world.spec.bounds).chunks().positions():
            part = rect.clip(chunk_rect(key))
            cells[part.within(rect)] = self.cells(phase, key)[part.within(chunk_rect(key))]
        return cells

    def moves(self, rect: Rect | None = None) -> Numbers:
        """Rows of x, y, new x, new y, liquid and the phase's index."""
        return _starting_in(rect, self._moves, 6)

    def drains(self, rect: Rect | None = None) -> Numbers:
        """Rows of x, y and liquid."""
        return _starting_in(rect, self._drains, 3)

    def reactions(self, rect: Rect | None = None) -> Numbers:
        """Rows of x, y, liquid, new liquid and new block. One of the last two is 0."""
        return _starting_in(rect, self._reactions, 5)

    def follow(self, x: int, y: int) -> tuple[int, int] | None:
        """Where the drop that was in a cell before the step is after it. None if there is no such drop."""
        if not self._is_wet("start", x, y):
            return None
        spot, _ = self._story(self._layout.spot(x, y))
        if spot is None:
            return None
        if spot == self._layout.spot(x, y):
            return x, y
        xs, ys = self._layout.positions(np.array([spot]))
        return int(xs[0]), int(ys[0])

    def explain(self, x: int, y: int) -> list[Reason]:
        """The story of the drop that is now in a cell or, if there is none, of the last one that was."""
        if obstacle := self._why_left_out(x, y):
            return [Reason("", obstacle)]
        spot = self._layout.spot(x, y)
        is_wet = self._is_wet("spread", x, y)
        end, story = self._story(self._origin(spot, is_here=is_wet))
        if end is not None and (is_wet or story) and all(reason.phase != "spread" for reason in story):
            story += self._why_it_stayed(end)
        return story or [Reason("", "no liquid was here")]

    def _why_left_out(self, x: int, y: int) -> str | None:
        key = chunk_at(x, y)
        if not self._world.spec.bounds.contains(x, y):
            return "outside the world"
        if self._active is not None and key not in self._active:
            return "frozen: outside the window"
        if is_damaged(self._world, key):
            return "frozen: the chunk is damaged"
        if key not in self._layout.slots and self._is_wet("start", x, y):
            return "blocked: nothing in this chunk can move, so it sleeps"
        return None

    def _is_wet(self, phase: str, x: int, y: int) -> bool:
        return bool(self.cells(phase, chunk_at(x, y))[y % CHUNK, x % CHUNK])

    def _origin(self, spot: int, is_here: bool) -> int:
        """Where the drop that is in `spot`, or the last one that was, began the step."""
        for moment in reversed(self._moments):
            for _, spots, targets in moment.events:
                if not is_here and spot in spots:
                    is_here = True
                    break
                if is_here and targets is not None and spot in targets:
                    spot = int(spots[targets == spot][0])
                    break
        return spot

    def _story(self, spot: int) -> tuple[int | None, list[Reason]]:
        """Where a drop ends the step, and what happens to it on the way."""
        story = []
        for phase, events in self._moments:
            if event := next((event for event in events if spot in event.spots), None):
                story.append(Reason(phase, event.text))
                if event.targets is None:
                    return None, story
                spot = int(event.targets[event.spots == spot][0])
        return spot, story

    def _why_it_stayed(self, spot: int) -> list[Reason]:
        spots = np.array([spot])
        texts = [text for text, cells in self._standing if is_set(cells, spots)[0]]
        return [Reason("spread", text) for text in texts[:1]]


def _starting_in(rect: Rect | None, parts: list[Numbers], width: int) -> Numbers:
    rows: Numbers = np.concatenate([np.empty((0, width), np.int64), *parts])
    if rect is not None:
        x, y = rows[:, 0], rows[:, 1]
        rows = rows[(rect.x <= x) & (x < rect.right) & (rect.y <= y) & (y < rect.bottom)]
    return rows
