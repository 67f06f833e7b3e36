"""Running a world until its liquids are at rest."""

from collections.abc import Callable, Set
from typing import NamedTuple

from ..progress import Progress, silent
from ..world.grid import Key
from .flow import Flow
from .kernel.models import MODELS
from .report import StepReport

STEP_LIMIT = 100_000
QUIET_STEPS = 200


class Settled(NamedTuple):
    at_rest: bool
    """False if the step limit came first."""
    report: StepReport


def settle(
    flow: Flow,
    active: Set[Key] | None = None,
    limit: int = STEP_LIMIT,
    quiet: int = QUIET_STEPS,
    progress: Progress = silent,
    each_step: Callable[[int], None] | None = None,
) -> Settled:
    """Run until nothing moves. Under `classic`, whose surfaces jitter for ever, it is enough that nothing
    has fallen, drained or reacted for `quiet` steps."""
    rest = _Rest(flow, quiet)
    report = flow.run(
        limit,
        active,
        lambda label, share: progress("Settling", max(share, rest.share)),
        rest.is_reached,
        each_step or (lambda step: None),
    )
    return Settled(rest.reached, report)


class _Rest:
    """Watches the steps of a run for the one that ends it."""

    def __init__(self, flow: Flow, quiet: int) -> None:
        self._flow, self._quiet_needed, self._quiet = flow, quiet, 0
        self.reached = False
        self._busiest = 0
        self.share = 0.0

    def is_reached(self, report: StepReport) -> bool:
        has_pressure = MODELS[self._flow.world.spec.model].has_pressure
        events = report.moved - report.drifted if has_pressure else report.fell + report.rose
        events += report.pending + report.converted.total()
        events += report.drained.total() + report.given.total() + report.taken.total()
        self._quiet = 0 if events else self._quiet + 1
        # Nobody knows how many steps are left, but movement dies away about exponentially.
        self._busiest = max(self._busiest, events)
        self.share = max(self.share, 1 - (events + 1).bit_length() / (self._busiest + 1).bit_length())
        self.reached = self._flow.is_asleep or self._quiet >= self._quiet_needed
        return self.reached
