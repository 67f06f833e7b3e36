"""Looking into steps: the trace of the last one, and the trail of one drop."""

from ..errors import CenoteError
from ..liquids.trace import Trace
from ..world.grid import Key, Rect
from ..world.history import History
from ..world.spec import LIQUIDS
from .simulation import Simulation
from .timeline import Timeline

_INTEREST_STEPS = 25
_MOST_PLACES = 10_000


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
            if len(self.places) > _MOST_PLACES:
                del self.places[0]
                self.first += 1
        else:
            # A drop falls before it drains or reacts.
            near = cell._replace(height=2)
            drained, hardened = len(trace.drains(near)), trace.reactions(near)[:, 4].any()
            self.fate = "became a block" if hardened else "drained" if drained else "was removed"


class Inspector:
    """Steps are traced only while a drop is followed, or shortly after a trace was asked for."""

    def __init__(self, simulation: Simulation, history: History, timeline: Timeline) -> None:
        self._world, self._simulation = simulation.world, simulation
        self._history, self._timeline = history, timeline
        self.trail: Trail | None = None
        self._trace: Trace | None = None
        self._interest = 0
        for signal in (history.moved, self._world.reloaded):
            signal.connect(lambda: self.note(None))
        history.edited.connect(lambda edited: self.note(None) if edited.patch.spec else None)

    def wants_trace(self, *, last: bool) -> bool:
        """Whether to trace the next step. `last` says that no other will follow it at once."""
        self._interest = max(0, self._interest - 1)
        return self.follows_next_step() or (last and self._interest > 0)

    def follows_next_step(self) -> bool:
        return bool(self.trail and self.trail.awaits(self._world.step))

    def note(self, trace: Trace | None) -> None:
        self._trace = trace
        if trace and self.trail and self.trail.awaits(trace.step):
            self.trail.extend(trace)

    def last_trace(self) -> Trace | None:
        """Of the step that led to the present step number, whatever has been edited since."""
        self._interest = _INTEREST_STEPS
        if not (self._trace and self._trace.step == self._world.step - 1):
            self._trace = self._retrace()
        return self._trace

    def _retrace(self) -> Trace | None:
        """Take the step again to see inside it, and take that back. A step always goes the same way."""
        world, step = self._world, self._world.step - 1
        if not (found := self._timeline.last_stretch()):
            return None
        stretch, patch = found
        if patch.spec and patch.spec.bounds != world.spec.bounds:
            return None
        with world.lock, self._history.aside():
            patch.apply(world)
            self._simulation.run(step - world.step, stretch.active)
            return self._simulation.step(stretch.active, trace=True).trace

    def follow(self, at: Key | None) -> None:
        if at and not self._world.read(LIQUIDS, Rect(*at, 1, 1)).any():
            raise CenoteError(f"there is no liquid at {at} to follow")
        self.trail = Trail(self._world.step, at) if at else None
