"""A board that grows to wherever its liquid goes."""

from collections.abc import Collection, Set

import numpy as np

from ..progress import Progress
from ..world.grid import Key
from ..world.world import World
from .board import Board
from .layout import Numbers
from .level import ROUND
from .reach import Reach
from .report import StepReport
from .step import take_step

_SURVEY_SIDE = 16


class Stage:
    def __init__(self, world: World, active: Set[Key] | None) -> None:
        self.board = Board(world)
        self.reach = Reach(world, active)
        self.covered = np.zeros(1, np.bool_)
        """For each slot, whether the board has all that a stir there could disturb."""
        self._wakefulness = np.zeros(1, np.int64)
        """For each slot, how many more steps must pass without a stir before it sleeps."""
        self.patience = ROUND if world.spec.model == "level" else 1

    def wake(self, keys: Collection[Key]) -> None:
        """Take in chunks that have changed in the world."""
        self.board.load([key for key in keys if key in self.board.layout.slots])
        self._cover(keys)
        self._wakefulness[self._slots(keys)] = self.patience

    def prepare(self) -> None:
        """Make room for the consequences of the last step."""
        if (slots := np.flatnonzero((self._wakefulness > 0) & ~self.covered)).size:
            self._cover(self._keys(slots))

    def step(self, step: int, report: StepReport) -> None:
        stirred = take_step(self.board, step, report)
        self._wakefulness = np.where(stirred, self.patience, (self._wakefulness - 1).clip(0))
        if report.trace:
            report.trace.keys = frozenset(self._keys(np.flatnonzero(stirred)))

    def awake(self) -> frozenset[Key]:
        return frozenset(self._keys(np.flatnonzero(self._wakefulness)))

    def awake_count(self) -> int:
        return int(np.count_nonzero(self._wakefulness))

    def _slots(self, keys: Collection[Key]) -> list[int]:
        slots = self.board.layout.slots
        return [slots[key] for key in keys if key in slots]

    def _keys(self, slots: Numbers) -> list[Key]:
        return [self.board.layout.keys[slot] for slot in slots.tolist()]

    def _cover(self, keys: Collection[Key]) -> None:
        if further := self.reach.extend(keys):
            self.board.load(further)
            self.covered = np.append(self.covered, [False] * len(further))
            self._wakefulness = np.append(self._wakefulness, [0] * len(further))
        self.covered[self._slots(keys)] = True


def survey(world: World, active: Set[Key] | None, wet: Set[Key], progress: Progress) -> set[Key]:
    """Find where liquid can move among many chunks, by trying a step on a few at a time."""
    squares: dict[Key, set[Key]] = {}
    for x, y in wet:
        squares.setdefault((y // _SURVEY_SIDE, x // _SURVEY_SIDE), set()).add((x, y))
    stirred: set[Key] = set()
    tried: set[Key] = set()
    for done, square in enumerate(sorted(squares)):
        progress("Looking for liquid that can move", done / len(squares))
        if keys := squares[square] - tried:
            stage = Stage(world, active)
            stage.wake(keys)
            for step in range(stage.patience):
                stage.step(step, StepReport())
            stirred |= stage.awake()
            if world.spec.model == "level":
                tried |= stage.reach.followed  # Whole bodies were on the board, however large.
    return stirred
