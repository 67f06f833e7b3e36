"""Following a world's file when another program, such as git or a file manager, takes it."""

from contextlib import suppress

from ..errors import CenoteError, StorageError
from .wal import Signature, signature
from .world import World
from .writer import FileChanged, lost


class FileWatch:
    """Used on the thread that changes the world."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.replacements = 0
        """How often the world has become what another program put in its file."""
        self.problem: str | None = None
        """Why there is no file to save to. The world is in memory meanwhile."""
        self._seen: Signature | None = None
        self._is_tried = False
        self._is_seen = False

    @property
    def needs_look(self) -> bool:
        """Any thread may ask."""
        store = self._world.store
        return store.is_lost and not (self._is_tried and signature(store.path) == self._seen)

    def look(self, *, at_once: bool = False) -> None:
        """Unless `at_once`, it waits until two looks see the same, since the file may be half written."""
        if not self.needs_look:
            return
        now = signature(self._world.store.path)
        is_steady = self._is_seen and now == self._seen
        self._seen, self._is_seen, self._is_tried = now, True, is_steady or at_once
        if self._is_tried:
            self._follow(is_gone=now is None)

    def insist(self) -> None:
        """Refuse an edit unless the file is the one that it was meant for."""
        replacements = self.replacements
        self.look(at_once=True)
        if self.problem or self.replacements > replacements:
            raise FileChanged(self.problem or lost(self._world.store.path, is_gone=False))

    def _follow(self, *, is_gone: bool) -> None:
        world, store = self._world, self._world.store
        mark = store.mark
        try:
            World(store.path, writable=False).close()  # What is in memory is kept unless this opens.
            world.reload()
        except CenoteError as error:
            self.problem = lost(store.path, is_gone=is_gone) + ("" if is_gone else f", and {error}")
            with world.lock, suppress(StorageError):
                store.let_go()
                world.rollback()
        else:
            self.problem, self._is_seen, self._is_tried = None, False, False
            self.replacements += not mark or store.mark != mark
