"""What one or more steps did."""

from collections import Counter
from dataclasses import dataclass, field

from .trace import Trace


@dataclass
class StepReport:
    steps: int = 0
    moved: int = 0
    """Every move, falls included."""
    fell: int = 0
    """Moves down: falls, slides and swaps with something lighter."""
    rose: int = 0
    """Moves of gas upward."""
    drifted: int = 0
    """Moves of gas sideways, and of the liquid that made way for it. These never end."""
    faded: int = 0
    pending: int = 0
    """Events that only a chance, a rate or viscosity put off, not counting aimless moves sideways."""
    drained: Counter[int] = field(default_factory=Counter)
    """Cells by liquid."""
    given: Counter[int] = field(default_factory=Counter)
    """Cells that springs filled, by liquid."""
    taken: Counter[int] = field(default_factory=Counter)
    """Cells that sinks emptied, by liquid."""
    converted: Counter[tuple[int, int]] = field(default_factory=Counter)
    """Cells that reacted or faded, by the liquid before and after. 0 is a block, or nothing."""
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
        self.given.update(later.given)
        self.taken.update(later.taken)
        self.drained.update(later.drained)
        self.converted.update(later.converted)
