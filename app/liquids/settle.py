"""Running a world until its liquids are at rest."""

from collections.abc import Callable, Iterable, Mapping, Set
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

import numpy as np

from ..progress import Progress, silent
from ..world.grid import Key
from ..world.liquid_table import Matter
from ..world.spec import LIQUIDS, Spec
from .flow import STEPPING, Flow
from .kernel.models import MODELS
from .report import StepReport
from .rules import Change, rules_of

STEP_LIMIT = 100_000
QUIET_STEPS = 200
_FIRST_LAP = 500
_LEAST_RENEWED = 20
_RENEWED_PER_SHIFT = 10


class Settled(NamedTuple):
    at_rest: bool
    """False if the step limit came first, or if the world cannot rest."""
    report: StepReport
    restless: str | None = None
    """Why the world cannot rest, if it has been seen not to."""


def settle(
    flow: Flow,
    active: Set[Key] | None = None,
    limit: int = STEP_LIMIT,
    quiet: int = QUIET_STEPS,
    progress: Progress = silent,
    each_step: Callable[[int], None] | None = None,
    has_landed: Callable[[bool], bool] = lambda liquids_rest: True,
) -> Settled:
    """Run until nothing moves, or until it is plain that something always will.

    Gas drifts for ever, and so do surfaces under `classic`. It is enough that nothing else has happened, or
    waited to, for `quiet` steps. `has_landed` is asked after each step, and can hold the run for bodies.
    """
    rest = _Rest(flow, quiet, progress, has_landed)
    total, before = StepReport(), None
    # Each lap is as long as all before it, so that a slow cycle shows in the end.
    while total.steps < limit and not rest.reached:
        steps = min(max(_FIRST_LAP, total.steps), limit - total.steps)
        total.add(
            report := flow.run(steps, active, rest.show, rest.is_reached, each_step or (lambda step: None))
        )
        now = {key: int(np.count_nonzero(flow.world.cells(LIQUIDS, key))) for key in flow.awake}
        if (
            before is not None
            and not rest.reached
            and (cause := _endless(report, before, now, flow.world.spec))
        ):
            return Settled(False, total, cause)
        before = now
    return Settled(rest.reached, total)


class _Rest:
    """Watches the steps of a run for the one that ends it."""

    def __init__(
        self, flow: Flow, quiet: int, progress: Progress, has_landed: Callable[[bool], bool]
    ) -> None:
        self._has_landed = has_landed
        self._flow, self._quiet_needed, self._progress = flow, quiet, progress
        self._has_pressure = MODELS[flow.world.spec.model].has_pressure
        self.reached = False
        self._quiet = self._busiest = 0
        self._share = 0.0

    def show(self, label: str, share: float) -> None:
        self._progress(*(("Settling", self._share) if label == STEPPING else (label, share)))

    def is_reached(self, report: StepReport) -> bool:
        events = report.moved - report.drifted if self._has_pressure else report.fell + report.rose
        events += report.pending + report.converted.total()
        events += report.drained.total() + report.given.total() + report.taken.total()
        self._quiet = 0 if events else self._quiet + 1
        # Nobody knows how many steps are left, but movement dies away about exponentially.
        self._busiest = max(self._busiest, events)
        self._share = max(self._share, 1 - (events + 1).bit_length() / (self._busiest + 1).bit_length())
        liquids_rest = self._flow.is_asleep or self._quiet >= self._quiet_needed
        self.reached = self._has_landed(liquids_rest) and liquids_rest
        return self.reached


def _endless(report: StepReport, before: Mapping[Key, int], now: Mapping[Key, int], spec: Spec) -> str | None:
    """What goes on for ever, if a lap of steps has made and used up much, yet changed little."""
    made, used = report.given.copy(), report.drained + report.taken
    for (old, new), cells in report.converted.items():
        used[old] += cells
        made[new] += cells
    renewed = made & used
    shift = sum(abs(made[liquid] - used[liquid]) for liquid in made | used if liquid) + report.converted[0, 0]
    shift += sum(abs(now[key] - before[key]) for key in now.keys() & before.keys())
    if renewed.total() - renewed[0] < _LEAST_RENEWED + _RENEWED_PER_SHIFT * shift:
        return None
    if fed := report.given & renewed:
        return f"a spring keeps giving {spec.liquid(max(fed, key=fed.__getitem__)).name}, and as much is lost"
    if not _has_circle(rules_of(spec).changes, report):
        return None
    names = [spec.liquid(liquid).name for liquid, _ in renewed.most_common(4) if liquid][:3]
    return f"reactions keep making and using up {' and '.join(sorted(names))}"


def _has_circle(changes: Iterable[Change], report: StepReport) -> bool:
    """Among those that happened. A fire renews itself too, but ends with its fuel."""
    origins: TopologicalSorter[Matter] = TopologicalSorter()
    for change in changes:
        if report.converted[change.subject.liquid, change.result.liquid]:
            origins.add(change.result, change.subject)
    try:
        origins.prepare()
    except CycleError:
        return True
    return False
