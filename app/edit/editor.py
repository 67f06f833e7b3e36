"""A world open for editing: where commands are applied."""

from collections.abc import Callable, Set
from typing import Any, TypeVar

from ..errors import CenoteError
from ..lab.run import Run
from ..progress import Progress, silent
from ..world.grid import Key
from ..world.history import History
from ..world.spec import traced
from ..world.world import World
from .command import Command, Edit, Query, Result

T = TypeVar("T")


class Editor:
    """One thread at a time uses an editor."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.history = History(world)
        self.run = Run(world, self.history)
        self.progress: Progress = silent
        """Where the command being applied reports."""
        self.active: Set[Key] | None = None
        """The chunks in which the command being applied may run the simulation. None is all of them."""
        self.applying: Command | None = None
        """The command that `execute` has in hand."""
        self._state: dict[Callable[[], Any], Any] = {}

    def apply(self, command: Command) -> Result:
        """Apply a command in memory. The caller commits."""
        if not isinstance(command, Edit):
            return command.apply(self)
        with self.history.edit(command.label(), command.stroke):
            before = self.world.spec
            result = command.apply(self)
            self.world.set_spec(traced(before, self.world.spec))
            return result

    def execute(self, command: Command, before_commit: Callable[[], None] = lambda: None) -> Result:
        """Apply a command and save it. If the file refuses, the world is as the file has it."""
        if isinstance(command, Query):
            return command.apply(self)
        with self.history.kept_on_rollback():
            self.applying = command
            try:
                result = self.apply(command)
            finally:
                self.applying = None
            before_commit()
            self.world.commit()
        return result

    def writable_plane(self, layer: str) -> int:
        """The plane that a command may paint on, by the layer's name."""
        plane = self.world.spec.plane(layer)
        if any(other.id == plane and other.locked for other in self.world.spec.layers):
            raise CenoteError(f"the layer {layer!r} is locked")
        return plane

    def state(self, kind: Callable[[], T]) -> T:
        """This editor's one instance of `kind`, for what commands keep between calls, such as a clipboard."""
        if kind not in self._state:
            self._state[kind] = kind()
        instance: T = self._state[kind]
        return instance
