"""Leading a copy of a world along its timeline, and on beyond the end of it."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from ..errors import CenoteError
from ..liquids.report import StepReport
from ..progress import Progress
from ..world.grid import Key
from ..world.world import World
from . import difference
from .simulation import Simulation
from .tape import Moment, Tape


@dataclass(frozen=True)
class Past:
    """A timeline as it stood, for another thread to read, and the chunks that run beyond its end."""

    moments: Sequence[Moment]
    cursor: int = 0
    active: Set[Key] | None = None

    @classmethod
    def of(cls, tape: Tape, active: Set[Key] | None) -> "Past":
        return cls([replace(moment, parent=None) for moment in tape.moments], tape.cursor, active)


class Player:
    """It may go back to the first step asked for, and from there only forward."""

    def __init__(self, world: World, past: Past) -> None:
        self._world, self._simulation = world, Simulation(world)
        self._moments, self._cursor, self._beyond = past.moments, past.cursor, past.active

    def go(self, step: int, progress: Progress, *, trace: bool = False) -> StepReport:
        """Go to a step, with the edits made at it. Returns the report of the one step that led there."""
        report = StepReport()
        if step > self._moments[0].step:
            self._reach(step - 1, progress)
            if self._steps_come_next():
                report = self._simulation.step(self._active, trace=trace)
        self._reach(step, progress)
        return report

    @property
    def _next(self) -> Moment | None:
        return self._moments[self._cursor + 1] if self._cursor + 1 < len(self._moments) else None

    @property
    def _active(self) -> Set[Key] | None:
        return self._next.active if self._next else self._beyond

    def _steps_come_next(self) -> bool:
        return not self._next or self._next.cause == "steps"

    def _reach(self, step: int, progress: Progress) -> None:
        # Differences lead only from moment to moment, so steps begun between two are finished first.
        if (following := self._next) and self._world.step > self._moments[self._cursor].step:
            self._simulation.run(min(step, following.step) - self._world.step, self._active, progress)
            self._cursor += self._world.step == following.step
        if self._world.step == self._moments[self._cursor].step:
            self._travel(step)
        if self._steps_come_next() and self._world.step < step:
            self._simulation.run(step - self._world.step, self._active, progress)

    def _travel(self, step: int) -> None:
        moments, index = self._moments, self._cursor
        while moments[index].step > step:
            index -= 1
        while index + 1 < len(moments) and moments[index + 1].step <= step:
            index += 1
        between = moments[min(index, self._cursor) + 1 : max(index, self._cursor) + 1]
        if large := [moment.step for moment in between if not moment.difference]:
            raise CenoteError(f"the edit at step {large[0]:,} is too large to record across")
        forward = index > self._cursor
        differences = [moment.difference for moment in between if moment.difference]
        difference.apply(self._world, differences[:: 1 if forward else -1], forward=forward)
        self._cursor, self._world.step = index, moments[index].step
