"""Reading the journal of a step: what moved, and the story of one drop."""

from collections.abc import Iterator, Set
from typing import NamedTuple

import numpy as np

from ..world.grid import CHUNK, Cells, Key, Rect, chunk_at, chunk_rect
from ..world.spec import LIQUIDS
from ..world.world import World
from .cavity import is_damaged
from .kernel.bits import Numbers, is_set, unpack
from .kernel.journal import Event, Journal, Reason, Why
from .kernel.models import PHASES

__all__ = ["PHASES", "Told", "Trace"]


class Told(NamedTuple):
    """One line of a story."""

    phase: str
    """Empty if it is about the whole step."""
    reason: Reason


class Trace:
    def __init__(self, world: World, journal: Journal, step: int, active: Set[Key] | None) -> None:
        self.step = step
        self.spec = world.spec
        """As it was in the step."""
        self._world, self._active = world, active
        self._journal, self._layout = journal, journal.layout
        self._moments = [(name, events) for name, phase in journal.phases.items() for events in phase.moments]

    def cells(self, phase: str, key: Key) -> Cells:
        """A chunk's liquids after a phase, or at the "start"."""
        if not (seat := self._layout.seats.get(key)):
            return self._world.cells(LIQUIDS, key)
        digits = self._journal.digits[phase][:, seat * CHUNK : (seat + 1) * CHUNK]
        return self._journal.palette.to_ids(unpack(digits)[0])

    def liquids_after(self, phase: str, rect: Rect) -> Cells:
        cells = np.zeros((rect.height, rect.width), np.uint8)
        for key in rect.clip(self.spec.bounds).chunks().positions():
            part = rect.clip(chunk_rect(key))
            cells[part.within(rect)] = self.cells(phase, key)[part.within(chunk_rect(key))]
        return cells

    # Events, as rows that start inside a rectangle

    def moves(self, rect: Rect | None = None) -> Numbers:
        """Rows of x, y, new x, new y, liquid and the phase's index."""
        parts = [
            self._rows(origins, *self._layout.positions(targets), ids, PHASES.index(phase))
            for phase in ("fall", "spread")
            for _, origins, targets, ids in self._events(phase)
            if origins is not None and targets is not None
        ]
        return _starting_in(rect, parts, 6)

    def drains(self, rect: Rect | None = None) -> Numbers:
        """Rows of x, y and liquid, for what the drain and sinks took."""
        parts = [
            self._rows(each.origins, each.ids) for each in self._events("drain") if each.origins is not None
        ]
        return _starting_in(rect, parts, 3)

    def gifts(self, rect: Rect | None = None) -> Numbers:
        """Rows of x, y and liquid, for what springs gave."""
        parts = [
            self._rows(each.targets, each.ids) for each in self._events("drain") if each.targets is not None
        ]
        return _starting_in(rect, parts, 3)

    def reactions(self, rect: Rect | None = None) -> Numbers:
        """Rows of x, y, liquid, new liquid and new block, fades included. 0 is none."""
        parts = [
            self._rows(origins, ids, *reason.change.result)
            for reason, origins, _, ids in self._events("react")
            if reason.change and origins is not None
        ]
        return _starting_in(rect, parts, 5)

    def _events(self, phase: str) -> Iterator[Event]:
        return (event for events in self._journal.phases[phase].moments for event in events)

    def _rows(self, spots: Numbers, *columns: Numbers | int) -> Numbers:
        return np.column_stack(np.broadcast_arrays(*self._layout.positions(spots), *columns))

    # One drop

    def follow(self, x: int, y: int) -> tuple[int, int] | None:
        """Where the drop that was in a cell before the step is after it. None if there is no such drop."""
        if not self._is_wet("start", x, y):
            return None
        spot, _ = self._story(self._layout.spot(x, y), -1, PHASES[-1])
        if spot is None:
            return None
        if spot == self._layout.spot(x, y):
            return x, y
        xs, ys = self._layout.positions(np.array([spot]))
        return int(xs[0]), int(ys[0])

    def fate(self, x: int, y: int) -> Reason | None:
        """What put an end to the drop that was in a cell before the step, if anything did."""
        spot, story = self._story(self._layout.spot(x, y), -1, PHASES[-1])
        return story[-1].reason if spot is None and self._is_wet("start", x, y) else None

    def explain(self, x: int, y: int, phase: str = PHASES[-1]) -> list[Told]:
        """The story so far of the drop that is in a cell after a phase, or else of the last that was."""
        if why := self._why_left_out(x, y):
            return [Told("", Reason(why))]
        end = sum(PHASES.index(name) <= PHASES.index(phase) for name, _ in self._moments)
        if not (start := self._beginning(self._layout.spot(x, y), end, self._is_wet(phase, x, y))):
            return [Told("", Reason(Why.NO_DROP))]
        return self._story(*start, phase)[1]

    def _why_left_out(self, x: int, y: int) -> Why | None:
        key = chunk_at(x, y)
        if not self.spec.bounds.contains(x, y):
            return Why.OUTSIDE_WORLD
        if self._active is not None and key not in self._active:
            return Why.OUTSIDE_WINDOW
        if is_damaged(self._world, key):
            return Why.DAMAGED
        if key not in self._layout.seats:
            return Why.ASLEEP if self._is_wet("start", x, y) else Why.NO_DROP
        return None

    def _is_wet(self, phase: str, x: int, y: int) -> bool:
        return bool(self.cells(phase, chunk_at(x, y))[y % CHUNK, x % CHUNK])

    def _beginning(self, spot: int, end: int, is_here: bool) -> tuple[int, int] | None:
        """Where and when the drop began that is in `spot` after `end` moments, or the last that was."""
        for index in reversed(range(end)):
            for _, origins, targets, _ in self._moments[index][1]:
                if not is_here and origins is not None and spot in origins:
                    is_here = True
                    break
                if is_here and targets is not None and spot in targets:
                    if origins is None:
                        return spot, index
                    spot = int(origins[targets == spot][0])
                    break
        return (spot, -1) if is_here else None

    def _story(self, spot: int, born: int, last_phase: str) -> tuple[int | None, list[Told]]:
        """Where a drop is after a phase, and what happens to it on the way. `born` is -1 for an old drop."""
        story = [Told(self._moments[born][0], self._moments[born][1][0].reason)] if born >= 0 else []
        first = PHASES.index(story[0].phase) if story else 0
        for phase in PHASES[first : PHASES.index(last_phase) + 1]:
            for name, events in self._moments[born + 1 :]:
                for reason, origins, targets, _ in events if name == phase else ():
                    if origins is not None and spot in origins:
                        story.append(Told(phase, reason))
                        if targets is None:
                            return None, story
                        spot = int(targets[origins == spot][0])
                        break
            if not story or story[-1].phase != phase:
                story += self._why_it_stayed(spot, phase)
        return spot, story

    def _why_it_stayed(self, spot: int, phase: str) -> list[Told]:
        spots = np.array([spot])
        reasons = [reason for reason, cells in self._journal.phases[phase].stays if is_set(cells, spots)[0]]
        if phase == PHASES[-1]:
            reasons.append(Reason(Why.STILL))  # Every other kind has a rule there.
        return [Told(phase, reason) for reason in reasons[:1]]


def _starting_in(rect: Rect | None, parts: list[Numbers], width: int) -> Numbers:
    rows: Numbers = np.concatenate([np.empty((0, width), np.int64), *parts])
    if rect is not None:
        x, y = rows[:, 0], rows[:, 1]
        rows = rows[(rect.x <= x) & (x < rect.right) & (rect.y <= y) & (y < rect.bottom)]
    return rows
