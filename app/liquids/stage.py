"""A board that grows to wherever its liquid goes."""

from collections.abc import Collection, Set

import numpy as np

from ..progress import Progress
from ..world.grid import Key
from ..world.world import World
from .board import Board
from .layout import Numbers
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
        self._stirred = self.covered.copy()

    def wake(self, keys: Collection[Key]) -> None:
        """Take in chunks that have changed in the world."""
        self.board.load([key for key in keys if key in self.board.layout.slots])
        self._cover(keys)

    def prepare(self) -> None:
        """Make room for the consequences of the last step."""
        if (slots := np.flatnonzero(self._stirred > self.covered[: len(self._stirred)])).size:
            self._cover(self._keys(slots))

    def step(self, step: int, report: StepReport) -> None:
        self._stirred = take_step(self.board, step, report)

    def stirred(self) -> frozenset[Key]:
        """The chunks in which the last step did something."""
        return frozenset(self._keys(np.flatnonzero(self._stirred)))

    def stirred_count(self) -> int:
        return np.count_nonzero(self._stirred)

    def _keys(self, slots: Numbers) -> list[Key]:
        return [self.board.layout.keys[slot] for slot in slots.tolist()]

    def _cover(self, keys: Collection[Key]) -> None:
        if further := self.reach.extend(keys):
            self.board.load(further)
            self.covered = np.append(self.covered, [False] * len(further))
        self.covered[[self.board.layout.slots.get(key, 0) for key in keys]] = True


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
            stage.step(world.step, StepReport())
            stirred |= stage.stirred()
            if world.spec.model == "level":
                tried |= stage.reach.followed  # Whole bodies were on the board, however large.
    return stirred
