"""A board that is kept in step with a world, and grows to wherever its drops go."""

from collections.abc import Collection, Iterator, Sequence, Set

import numpy as np

from ..progress import Progress, silent, tracked
from ..world.grid import CHUNK, Key
from ..world.spec import BLOCKS, LIQUIDS
from ..world.world import World
from .cavity import is_damaged
from .kernel.board import Board
from .kernel.journal import Journal
from .kernel.models import MODELS
from .kernel.step import Counts
from .kernel.stepping import take_step
from .reach import Reach
from .rules import Rules

MANY_CHUNKS = 512
_SURVEY_SIDE = 16
_BATCH = 32
"""How many chunks are packed or unpacked at once; few enough to stay in the processor's cache."""


class Workspace:
    def __init__(self, world: World, rules: Rules, active: Set[Key] | None) -> None:
        self._world = world
        self._model = MODELS[rules.model]
        self.board = Board(rules)
        self._reach = Reach(world, active, self._model)
        # These three are by seat.
        self._is_covered = np.zeros(1, np.bool_)
        """Whether the board has all that a stir there could disturb."""
        self._is_unsaved = np.zeros(1, np.bool_)
        self._steps_to_sleep = np.zeros(1, np.int64)

    def wake(self, keys: Collection[Key], progress: Progress = silent) -> None:
        """Take in chunks that have changed in the world."""
        self._load([key for key in keys if key in self.board.layout.seats], progress)
        self._cover(keys, progress)
        self._steps_to_sleep[self.board.layout.seats_of(keys)] = self._model.steps_to_sleep

    def prepare(self) -> None:
        """Make room for the consequences of the last step."""
        (seats,) = ((self._steps_to_sleep > 0) > self._is_covered).nonzero()
        if seats.size:
            self._cover(self.board.layout.keys(seats))

    def step(self, number: int, counts: Counts, journal: Journal | None = None) -> None:
        take_step(self.board, number, counts, journal)
        self._is_unsaved |= self.board.stirred
        self._steps_to_sleep -= self._steps_to_sleep > 0
        self._steps_to_sleep[self.board.stirred] = self._model.steps_to_sleep

    def awake(self) -> frozenset[Key]:
        """Any thread may ask."""
        seats = np.flatnonzero(self._steps_to_sleep)  # First, since the layout may grow meanwhile.
        return frozenset(self.board.layout.keys(seats))

    @property
    def awake_share(self) -> float:
        """Of the chunks for whose sake the board is as large as it is."""
        return int(np.count_nonzero(self._steps_to_sleep)) / max(1, int(np.count_nonzero(self._is_covered)))

    def save(self) -> None:
        """Write the changed chunks to the world."""
        layout = self.board.layout
        for keys in _batches(layout.keys(np.flatnonzero(self._is_unsaved))):
            for key, cells in zip(keys, self.board.liquids(layout.seats_of(keys)), strict=True):
                if not is_damaged(self._world, key):
                    self._world.replace(LIQUIDS, key, cells)
        self._is_unsaved[:] = False
        self._save_blocks()

    def _save_blocks(self) -> None:
        chunks = {}
        for xs, ys, block in self.board.new_blocks:
            for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
                if (key := (x // CHUNK, y // CHUNK)) not in chunks:
                    chunks[key] = self._world.cells(BLOCKS, key).copy()
                chunks[key][y % CHUNK, x % CHUNK] = block
        self.board.new_blocks.clear()
        for key, cells in chunks.items():
            self._world.replace(BLOCKS, key, cells)

    def _cover(self, keys: Collection[Key], progress: Progress = silent) -> None:
        if further := self._reach.extend(keys):
            reseated = self.board.extend(further)
            self._is_covered, self._is_unsaved = reseated(self._is_covered), reseated(self._is_unsaved)
            self._steps_to_sleep = reseated(self._steps_to_sleep)
            self._load(further, progress)
        self._is_covered[self.board.layout.seats_of(keys)] = True

    def _load(self, keys: Sequence[Key], progress: Progress) -> None:
        world = self._world
        for done, batch in enumerate(_batches(keys)):
            if len(keys) > MANY_CHUNKS:
                progress("Reading the liquids", done * _BATCH / len(keys))
            blocks, liquids = (
                np.array([world.cells(plane, key) for key in batch]) for plane in (BLOCKS, LIQUIDS)
            )
            self.board.load(batch, blocks, liquids)
            for key in batch:
                if is_damaged(world, key):
                    self.board.wall_off(key)


def survey(
    world: World, rules: Rules, active: Set[Key] | None, suspects: Set[Key], progress: Progress
) -> set[Key]:
    """Find where anything can happen among many chunks, by trying a step on a few at a time.

    That is no use under pressure, where pools chain the chunks together and a few soon become all.
    """
    squares: dict[Key, set[Key]] = {}
    for x, y in suspects:
        squares.setdefault((y // _SURVEY_SIDE, x // _SURVEY_SIDE), set()).add((x, y))
    stirred: set[Key] = set()
    for square in tracked(sorted(squares), "Looking for liquid that can move", progress):
        trial = Workspace(world, rules, active)
        trial.wake(squares[square])
        trial.step(0, Counts())
        stirred |= trial.awake()
    return stirred


def _batches(keys: Sequence[Key]) -> Iterator[Sequence[Key]]:
    return (keys[start : start + _BATCH] for start in range(0, len(keys), _BATCH))
