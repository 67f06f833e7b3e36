"""A world open for editing: where commands are applied and saved."""

from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager
from typing import Protocol

from ..errors import CenoteError, StorageError
from ..lab.run import Run
from ..progress import Progress, silent
from ..world.checkup import faults
from ..world.clip import Clip
from ..world.database import Damaged
from ..world.grid import Key
from ..world.history import History
from ..world.spec import traced
from ..world.watch import FileWatch
from ..world.world import World
from .landings import Landings
from .results import Result


class Work(Protocol):
    """What the editor needs of a command."""

    @property
    def op(self) -> str: ...

    @property
    def only_reads(self) -> bool: ...

    def perform(self, editor: "Editor") -> Result: ...


class Rebuilt(StorageError):
    """The file was too damaged to write to, and has been mended. What was refused may be tried again."""


class Editor:
    """One thread at a time uses an editor."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.history = History(world)
        self.history.progress = lambda label, share: self.progress(label, share)
        self.run = Run(world, self.history)
        self.file = FileWatch(world)
        self.applying: Work | None = None
        self.progress: Progress = silent
        """Where the command being applied reports."""
        self.active: Set[Key] | None = None
        """The chunks in which the command being applied may run the simulation. None is all of them."""
        self.client: str | None = None
        """Who sent the command being applied."""
        self.group: tuple[str, str] | None = None
        """The label and stroke that make all edits one undo step, while a script's transaction lasts."""
        self.clipboard: Clip | None = None
        self.landings = Landings()
        self.snapshot_changes = 0
        """Lets a feed see that the list has changed without reading the file after every step."""

    def apply(self, command: Work) -> Result:
        """Apply a command in memory. The caller commits."""
        self.applying = command
        try:
            return command.perform(self)
        finally:
            self.applying = None

    def execute(
        self, command: Work, client: str | None = None, before_commit: Callable[[], None] = lambda: None
    ) -> Result:
        """Apply a command and save it. If the file refuses, the world is as the file has it."""
        self.client = client
        if command.only_reads:
            return command.perform(self)

        def attempt() -> Result:
            with self.saving():
                result = self.apply(command)
                before_commit()
            return result

        try:
            return attempt()
        except Rebuilt:
            return attempt()

    @contextmanager
    def editing(self, label: str, stroke: str | None = None) -> Iterator[None]:
        """Make what happens inside one undo step."""
        with self.history.edit(*self.group or (label, stroke), self.client, is_group=bool(self.group)):
            before = self.world.spec
            yield
            self.world.set_spec(traced(before, self.world.spec))

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Commit what happens inside."""
        self.file.insist()
        with self.guarded():
            yield
            self.world.commit()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """If the file refuses what happens inside, return to what it has."""
        try:
            yield
        except StorageError as error:
            self.world.rollback()
            if isinstance(error, Damaged) and faults(self.world):
                from ..world.repair import rebuild  # Slow to import, and seldom needed.

                rebuild(self.world, self.progress)
                raise Rebuilt(f"{self.world.store.path.name} was damaged and is mended; try again") from error
            raise

    def writable_plane(self, layer: str) -> int:
        """The plane that a command may paint on, by the layer's name."""
        plane = self.world.spec.plane(layer)
        if any(other.id == plane and other.locked for other in self.world.spec.layers):
            raise CenoteError(f"the layer {layer!r} is locked")
        return plane

    def paintable_plane(self, layer: str) -> int:
        """A writable plane that has cells."""
        plane = self.writable_plane(layer)
        if stand_in := next((other.stand_in for other in self.world.spec.layers if other.id == plane), None):
            raise CenoteError(f"the layer {layer!r} is {stand_in}, and has no cells to paint")
        return plane
