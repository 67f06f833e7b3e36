"""A world's run: its steps, kept on a timeline, watched by breakpoints and open to inspection."""

from collections.abc import Set
from contextlib import nullcontext

from ..errors import CenoteError
from ..liquids.report import StepReport
from ..liquids.settle import Settled
from ..liquids.trace import Trace
from ..progress import Progress, silent
from ..world.grid import Key
from ..world.history import History
from ..world.log import Way
from ..world.world import World
from .breakpoints import Breakpoints
from .inspector import Inspector
from .ledger import Amounts, Census, Totals, added
from .simulation import Simulation
from .timeline import Stretch, Timeline

_LEAP_STEPS = 250


class Run:
    def __init__(self, world: World, history: History) -> None:
        self.world = world
        self.history = history
        self.simulation = Simulation(world)
        self.flow, self.motion = self.simulation.flow, self.simulation.motion
        self.timeline = Timeline(world, history)
        self.breakpoints = Breakpoints(world)
        self.inspector = Inspector(self.simulation, history, self.timeline)
        self.census = Census(world)
        self.stepwise = False
        """Whether each step is counted by itself, as a chart needs. If not, many are taken in one leap."""
        self.last_report = StepReport()
        self._opening: Amounts | None = None
        world.reloaded.connect(self._forget)

    def copy(self) -> "Run":
        """On a reader of the world's file, which the caller has just saved, and later closes."""
        world = World(self.world.store.path, writable=False)
        twin = Run(world, History(world))
        twin.history.ahead = tuple(twin.history.log.entries[entry.id] for entry in self.history.ahead)
        twin.timeline.stretches = {
            id_: [stretch.copy() for stretch in stretches]
            for id_, stretches in self.timeline.stretches.items()
        }
        return twin

    def advance(self, count: int, active: Set[Key] | None, progress: Progress = silent) -> str | None:
        """Take up to `count` steps in the active chunks. Returns why it stopped early, if it did.

        After going back, it first plays what happened next, edits included.
        """
        end = self.world.step + count
        while (left := end - self.world.step) > 0:
            progress("Running", 1 - left / count)
            dry = self.breakpoints.dry()

            def within(label: str, share: float, left: int = left) -> None:
                is_stepping = label == "Stepping"
                done = count - left + share * min(left, _LEAP_STEPS)
                progress("Running" if is_stepping else label, done / count if is_stepping else share)

            if self.history.ahead and self.timeline.span().last > self.world.step:
                self._replay(left)
            else:
                self.history.ahead = ()
                if self.inspector.trail:
                    self.inspector.trail.forget_after(self.world.step)
                self._simulate(left, active, within)
            if reason := self.breakpoints.hit(dry, self.last_report.reacted):
                return reason
        return None

    def seek(self, step: int, progress: Progress = silent) -> None:
        """Go to a step of the timeline, with the edits made at it."""
        first, last, way = self.timeline.span()
        if not first <= step <= last:
            # Of a run whose steps are no longer in memory, the ends can still be gone to.
            log = self.history.log
            way = tuple(entry for entry in (*log.line, *log.present) if entry.step == step)
            if not way:
                raise CenoteError(
                    f"step {step:,} is not on the timeline, which runs from {first:,} to {last:,}"
                )
        elif (trail := self.inspector.trail) and first <= trail.last < step and not trail.fate:
            self._go(way, trail.last)
            while self.world.step < step and self.inspector.follows_next_step():
                progress("Following the drop", (self.world.step - first) / (step - first))
                self._replay(1)
            way = self.timeline.span().way
        self._go(way, step)

    def rewind(self) -> None:
        """Return to the design or, from there, to the one before the last run."""
        history = self.history
        if history.has_moved_on:
            history.reset()
            return
        earlier = history.head
        for entry in reversed(history.log.present):
            if entry.step > earlier.step:
                return  # A snapshot has turned the step number back.
            if entry.step < history.head.step and entry.kind not in ("run", "display"):
                history.go(entry)
                return
            earlier = entry

    def settle(self, active: Set[Key] | None, limit: int, progress: Progress = silent) -> Settled:
        """Run until the liquids rest. Call it inside an edit, whose steps cannot be entered."""
        settled = self.simulation.settle(active, limit, progress)
        self.timeline.explain(Totals.of(settled.report))
        return settled

    def last_trace(self) -> Trace | None:
        """Of the step that led to the present step number, if it is on the timeline."""
        return self.inspector.last_trace()

    def opening(self) -> Amounts:
        """The amounts at the start of the ledger. The census must be complete."""
        if self._opening is None:
            self._opening = added(self.census.amounts(), self.timeline.totals.net(), -1)
        return self._opening

    def _forget(self) -> None:
        self._opening = self.inspector.trail = None

    def _simulate(self, left: int, active: Set[Key] | None, progress: Progress = silent) -> None:
        trace = self.inspector.wants_trace(last=left == 1)
        with self.timeline.stepping(active) as total:
            if left == 1 or trace or self.stepwise or self.breakpoints:
                self.last_report = self.simulation.step(active, trace=trace, progress=progress)
            else:
                self.last_report = self.simulation.run(min(left, _LEAP_STEPS), active, progress)
            total.add(self.last_report)
        self.inspector.note(self.last_report.trace)

    def _replay(self, left: int) -> None:
        """Go up to `left` steps on along the timeline, or across an edit that took more."""
        timeline, now = self.timeline, self.world.step
        if self.history.head in self.history.ahead:
            self._go(timeline.span().way, now)  # More edits of this step may lie ahead.
        way, self.last_report = timeline.span().way, StepReport()
        if stretch := timeline.stretch_from(way, now):
            self._simulate(min(left, stretch.end - now), stretch.active)
            if self.world.step == stretch.end:
                self._go(way, stretch.end)
        else:
            self._go(way, next((entry.step for entry in way if entry.step > now), now))

    def _go(self, way: Way, step: int) -> None:
        # A step is reached by way of an earlier one, which should not show.
        with self.world.lock if self.timeline.stretch_from(way, step) else nullcontext():
            if stretch := self.timeline.go(way, step):
                self._catch_up(stretch, step)

    def _catch_up(self, stretch: Stretch, step: int) -> None:
        if (left := min(step, stretch.end) - self.world.step) > 0:
            with self.timeline.stepping(stretch.active) as total:
                total.add(self.simulation.run(left, stretch.active))
