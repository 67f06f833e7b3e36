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
    drained: Counter[int] = field(default_factory=Counter)
    """Cells by liquid."""
    converted: Counter[tuple[int, int]] = field(default_factory=Counter)
    """Cells by the liquid that they were and the one that they became, which is 0 for a block."""
    trace: Trace | None = None

    @property
    def reacted(self) -> int:
        return self.converted.total()

    def add(self, later: "StepReport") -> None:
        self.steps += later.steps
        self.moved += later.moved
        self.fell += later.fell
        self.drained.update(later.drained)
        self.converted.update(later.converted)
