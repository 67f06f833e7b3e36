"""Looking into steps: the trace of the last one, and the trail of one drop."""

from collections.abc import Set

from ..errors import CenoteError
from ..liquids.flow import Flow
from ..liquids.trace import Trace
from ..world.grid import Key, Rect
from ..world.spec import LIQUIDS
from ..world.world import World
from .tape import MAX_MOMENTS, Moment
from .timeline import Timeline

_INTEREST_STEPS = 25


class Trail:
    """Where one drop was at each step from `first` on."""

    def __init__(self, first: int, at: Key) -> None:
        self.first = first
        self.places = [at]
        self.fate: str | None = None
        """What became of it in the step after its last place."""

    @property
    def last(self) -> int:
        return self.first + len(self.places) - 1

    def awaits(self, step: int) -> bool:
        return step == self.last and not self.fate

    def forget_after(self, step: int) -> None:
        if self.first <= step <= self.last:
            del self.places[step - self.first + 1 :]
            self.fate = None

    def extend(self, trace: Trace) -> None:
        cell = Rect(*self.places[-1], 1, 1)
        if place := trace.follow(cell.x, cell.y):
            self.places.append(place)
            if len(self.places) > MAX_MOMENTS:
                del self.places[0]
                self.first += 1
        else:
            # A drop falls before it drains or reacts.
            near = cell._replace(height=2)
            drained, hardened = len(trace.drains(near)), trace.reactions(near)[:, 4].any()
            self.fate = "became a block" if hardened else "drained" if drained else "was removed"


class Inspector:
    """Steps are traced only while a drop is followed, or shortly after a trace was asked for."""

    def __init__(self, world: World, flow: Flow, timeline: Timeline) -> None:
        self._world, self._flow, self._timeline = world, flow, timeline
        self.trail: Trail | None = None
        self._traced: tuple[Moment, Trace] | None = None
        self._interest = 0

    def wants_trace(self, *, last: bool) -> bool:
        """Whether to trace the next step. `last` says that no other will follow it at once."""
        self._interest = max(0, self._interest - 1)
        return self.follows_next_step() or (last and self._interest > 0)

    def follows_next_step(self) -> bool:
        return bool(self.trail and self.trail.awaits(self._world.step))

    def note(self, moment: Moment, trace: Trace | None) -> None:
        self._traced = (moment, trace) if trace else None
        if trace and self.trail and self.trail.awaits(trace.step):
            self.trail.extend(trace)

    def last_trace(self) -> Trace | None:
        """Of the step that led to the present, if it was a step and not an edit that did."""
        self._interest = _INTEREST_STEPS
        tape = self._timeline.sync()
        moment = tape.now
        if not (self._traced and self._traced[0] is moment):
            if moment.cause != "steps" or not moment.parent or moment.parent.step != moment.step - 1:
                return None
            with self._world.lock:
                self._timeline.go(tape.cursor - 1)
                trace = self.retrace(moment.active)
                self._timeline.go(tape.cursor + 1)
            self._traced = (moment, trace) if trace else None
        return self._traced[1] if self._traced else None

    def retrace(self, active: Set[Key] | None) -> Trace | None:
        """Take the next step again to see inside it, and take it back. A step always goes the same way."""
        with self._world.lock, self._timeline.aside():
            return self._flow.step(active, trace=True).trace

    def follow(self, at: Key | None) -> None:
        if at and not self._world.read(LIQUIDS, Rect(*at, 1, 1)).any():
            raise CenoteError(f"there is no liquid at {at} to follow")
        self.trail = Trail(self._world.step, at) if at else None
