"""A world's run: its liquids and entities, stepped together."""

from collections.abc import Set

from ..progress import Progress, silent
from ..world.grid import Key
from ..world.history import History
from ..world.world import World


class Run:
    def __init__(self, world: World, history: History) -> None:
        self.world = world
        self.history = history

    def advance(self, count: int, active: Set[Key] | None, progress: Progress = silent) -> str | None:
        """Take up to `count` steps in the active chunks. Returns why it stopped early, if it did."""
        raise NotImplementedError
