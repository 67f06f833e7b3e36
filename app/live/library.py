"""The worlds folder: which worlds there are, which are open, and the ones deleted."""

import itertools
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import CenoteError, NotFound
from ..progress import Progress, silent
from ..world.files import move_world, new_world_file
from ..world.store import writer_lock
from ..world.world import World
from .live_world import LiveWorld
from .names import checked_name, folded, is_listed, suffixed

ENDING = ".cenote"
IDLE_SECONDS = 60
"""How long a world that nobody is using stays open, with its history and its lock."""


class Deleted(NamedTuple):
    id: str
    name: str
    deleted_at: float


class Library:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder.resolve()
        self._trash = self.folder / ".trash"
        self._open: dict[str, LiveWorld] = {}
        self._lock = threading.RLock()
        self._closed = threading.Event()
        threading.Thread(target=self._close_idle_worlds, name="idle worlds", daemon=True).start()

    def paths(self) -> list[Path]:
        files = (path for path in self.folder.iterdir() if path.suffix.lower() == ENDING and path.is_file())
        return sorted(path for path in files if is_listed(path.name))

    def path(self, name: str) -> Path:
        """An existing world's file. It is looked up, never built, so no name can lead elsewhere."""
        matches = [path for path in self.paths() if folded(path.stem) == folded(name)]
        if not matches:
            raise NotFound(f"there is no world called {name!r}")
        return min(matches, key=lambda path: path.stem != name)

    def new_path(self, name: str) -> Path:
        """Where a world of this name would go. Refuses a name that is unsafe or taken."""
        name = checked_name(name)
        if self._is_taken(name):
            raise CenoteError(f"there is already a world called {name!r}")
        return self.folder / f"{name}{ENDING}"

    def free_name(self, name: str, suffix: str = "") -> str:
        """`name` and `suffix`, with a number after them if that is taken."""
        numbers = itertools.chain([""], (f" {number}" for number in itertools.count(2)))
        candidates = (suffixed(name, suffix + number) if suffix or number else name for number in numbers)
        return next(candidate for candidate in candidates if not self._is_taken(candidate))

    def live(self, name: str) -> LiveWorld:
        """The open world, which is opened if need be."""
        with self._lock:
            if name not in self._open:
                path = self.path(name)
                name = path.stem
                self._open[name] = self._open.get(name) or LiveWorld(path)
            self._open[name].last_used = time.monotonic()
            return self._open[name]

    def read(self, name: str) -> World:
        """A read-only world, fixed at this moment, that holds nobody up. The caller closes it."""
        path = self.path(name)
        live = self._open.get(path.stem)
        if live and live.clock.playing and not live.busy:
            # If its latest steps cannot be saved, the file is still whole.
            with suppress(CenoteError):
                live.submit(live.save).result()
        return World(path, writable=False)

    def copy(self, name: str, target: Path, progress: Progress = silent) -> None:
        """Write a consistent copy of a world, even one in use, as one new file."""
        with self.read(name) as world, new_world_file(target) as draft:
            progress("Copying", 0)
            world.store.copy_to(draft)
            progress("Copying", 1)

    def rename(self, name: str, new_name: str) -> str:
        with self._lock:
            path, new_name = self.path(name), checked_name(new_name)
            respelled = folded(new_name) == folded(path.stem)
            target = path.with_stem(new_name) if respelled else self.new_path(new_name)
            if target != path:
                with self._to_move(path):
                    move_world(path, target)
            return target.stem

    def delete(self, name: str) -> str:
        """Move a world to the trash, and return its id there."""
        with self._lock, self._to_move(path := self.path(name)):
            folder = self._trash / str(time.time_ns())
            folder.mkdir(parents=True)
            move_world(path, folder / f"{path.stem}{ENDING}")
            return folder.name

    def deleted(self) -> list[Deleted]:
        """Newest first."""
        paths = sorted(self._trash.glob(f"*/*{ENDING}"), reverse=True)
        paths = [path for path in paths if path.parent.name.isdecimal() and is_listed(path.name)]
        return [Deleted(path.parent.name, path.stem, int(path.parent.name) / 1e9) for path in paths]

    def restore(self, deleted_id: str) -> str:
        """Take a deletion back, and return the world's name, which changes if the old one is taken."""
        with self._lock:
            path = self._in_trash(deleted_id)
            target = self.folder / f"{self.free_name(path.stem)}{ENDING}"
            move_world(path, target)
            shutil.rmtree(path.parent)
            return target.stem

    def purge(self, deleted_id: str) -> None:
        """Remove a deleted world for good."""
        shutil.rmtree(self._in_trash(deleted_id).parent)

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            while self._open:
                self._open.popitem()[1].close()

    def _is_taken(self, name: str) -> bool:
        return any(folded(path.stem) == folded(name) for path in self.paths())

    def _in_trash(self, deleted_id: str) -> Path:
        for deleted in self.deleted():
            if deleted.id == deleted_id:
                return self._trash / deleted.id / f"{deleted.name}{ENDING}"
        raise NotFound("that world is no longer in the trash")

    @contextmanager
    def _to_move(self, path: Path) -> Iterator[None]:
        if live := self._open.pop(path.stem, None):
            live.close()
        with writer_lock(path):
            yield

    def _close_idle_worlds(self) -> None:
        while not self._closed.wait(IDLE_SECONDS / 10):
            with self._lock:
                for name, live in list(self._open.items()):
                    if (
                        not live.clients
                        and not live.busy
                        and time.monotonic() - live.last_used > IDLE_SECONDS
                    ):
                        self._open.pop(name).close()
