"""What one or more steps did."""

from dataclasses import dataclass

from .kernel.step import Counts
from .trace import Trace


@dataclass
class StepReport(Counts):
    steps: int = 0
    trace: Trace | None = None

    @property
    def reacted(self) -> int:
        return self.converted.total() - self.faded

    def add(self, later: "StepReport") -> None:
        self.steps += later.steps
        self.moved += later.moved
        self.fell += later.fell
        self.rose += later.rose
        self.drifted += later.drifted
        self.faded += later.faded
        self.pending += later.pending
        for tally in ("drained", "given", "taken", "converted"):
            for key, cells in getattr(later, tally).items():
                getattr(self, tally)[key] += cells
