"""A world's run: its steps, kept on a timeline, watched by breakpoints and open to inspection."""

from collections.abc import Set

from ..errors import CenoteError
from ..liquids.report import StepReport
from ..liquids.settle import Settled
from ..liquids.trace import Trace
from ..progress import Progress, silent
from ..world.grid import Key
from ..world.history import History
from ..world.world import World
from .breakpoints import Breakpoints
from .inspector import Inspector
from .ledger import Amounts, Census, Totals, added
from .simulation import Simulation
from .tape import Moment
from .timeline import Timeline

_LEAP_STEPS = 250


class Run:
    def __init__(self, world: World, history: History) -> None:
        self.world = world
        self.history = history
        self._simulation = Simulation(world)
        self.flow, self.motion = self._simulation.flow, self._simulation.motion
        self.timeline = Timeline(world, history)
        self.breakpoints = Breakpoints(world)
        self.inspector = Inspector(world, self.flow, self.timeline)
        self.census = Census(world)
        self.stepwise = False
        """Whether each step is kept by itself, as a chart needs. If not, many are taken in one fast leap."""
        self._opening: Amounts | None = None
        self.timeline.restarted.connect(self._restarted)

    def advance(self, count: int, active: Set[Key] | None, progress: Progress = silent) -> str | None:
        """Take up to `count` steps in the active chunks. Returns why it stopped early, if it did.

        After going back, it first plays what happened next, edits included.
        """
        end = self.world.step + count
        while (left := end - self.world.step) > 0:
            progress("Running", 1 - left / count)
            dry = self.breakpoints.dry()
            moment = self._replay(end) if self.timeline.sync().next else self._simulate(left, active)
            if reason := self.breakpoints.hit(dry, moment.reacted):
                return reason
        return None

    def seek(self, step: int, progress: Progress = silent) -> None:
        """Go to a step of the timeline, with the edits made at it."""
        moments = self.timeline.sync().moments
        first, last = moments[0].step, moments[-1].step
        if not first <= step <= last:
            raise CenoteError(f"step {step:,} is not on the timeline, which runs from {first:,} to {last:,}")
        trail = self.inspector.trail
        if trail and first <= trail.last < step and not trail.fate:
            self.timeline.go(self.timeline.index_of(trail.last))
            while self.world.step < step and self.inspector.follows_next_step():
                progress("Following the drop", (self.world.step - first) / (step - first))
                self._replay(step)
        self.timeline.go(self.timeline.index_of(step))
        if self.world.step < step:
            self._enter_leap(step)

    def settle(self, active: Set[Key] | None, limit: int, progress: Progress = silent) -> Settled:
        """Run until the liquids rest. Call it inside an edit, which the timeline keeps as one moment."""
        settled = self._simulation.settle(active, limit, progress)
        self.timeline.explain(Totals.of(settled.report))
        return settled

    def last_trace(self) -> Trace | None:
        """Of the step that led to the present, if a step did."""
        now = self.timeline.sync().now
        if now.cause == "steps" and now.parent and now.parent.step < now.step - 1:
            self.seek(now.step - 1)
            self.seek(now.step)
        return self.inspector.last_trace()

    def opening(self) -> Amounts:
        """The amounts at the start of the ledger. The census must be complete."""
        net = self.timeline.sync().now.totals.net()
        if self._opening is None:
            self._opening = added(self.census.amounts(), net, -1)
        return self._opening

    def _restarted(self) -> None:
        self._opening = self.inspector.trail = None

    def _simulate(self, left: int, active: Set[Key] | None) -> Moment:
        if self.inspector.trail:
            self.inspector.trail.forget_after(self.world.step)
        trace = self.inspector.wants_trace(last=left == 1)
        with self.timeline.stepping(active) as moment:
            if left == 1 or trace or self.stepwise or self.breakpoints:
                report = self._simulation.step(active, trace=trace)
            else:
                report = self._simulation.run(min(left - 1, _LEAP_STEPS), active)
            _book(moment, report)
        self.inspector.note(moment, report.trace)
        return moment

    def _replay(self, end: int) -> Moment:
        """Go on to the next moment and the edits made at its step, or towards it if it lies beyond `end`."""
        moment = self.timeline.tape.next
        assert moment
        following = moment.cause == "steps" and self.inspector.follows_next_step()
        trace = self.inspector.retrace(moment.active) if following else None
        limit = self.world.step + 1 if following or self.breakpoints else end
        if moment.cause == "steps" and moment.step > limit:
            self._enter_leap(limit)
            moment = self.timeline.tape.now
        else:
            self.timeline.go(self.timeline.index_of(moment.step))
        self.inspector.note(moment, trace)
        return moment

    def _enter_leap(self, step: int) -> None:
        """Reach a step that the next moment passes over. An edit, such as settling, has no steps to enter."""
        leap = self.timeline.tape.next
        if leap and leap.cause == "steps":
            with self.timeline.splitting() as moment:
                _book(moment, self._simulation.run(step - self.world.step, leap.active))
            leap.reacted -= moment.reacted


def _book(moment: Moment, report: StepReport) -> None:
    moment.totals = moment.totals.plus(Totals.of(report))
    moment.moved, moment.reacted = report.moved // max(1, report.steps), report.reacted
