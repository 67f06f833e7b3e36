"""The worlds folder: which worlds there are, which are open, and the ones deleted."""

import itertools
import shutil
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import CenoteError, NotFound
from ..progress import Progress, silent
from ..world.files import move_world, new_world_file
from ..world.store import Glance, Store, glance
from ..world.world import World
from ..world.writer import writer_lock
from .door import Door
from .live_world import LiveWorld
from .names import checked_name, folded, is_listed, suffixed

ENDING = ".cenote"
IDLE_SECONDS = 60
"""How long a world that nobody is using stays open, with its timeline and its lock."""
LOOK_SECONDS = 0.25
"""How often it is checked that no other program has taken an open world's file."""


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
        self._renamed: dict[str, str] = {}
        """The new name, by identity."""
        self._door = Door()
        self._lock = threading.RLock()
        self._closed = threading.Event()
        threading.Thread(target=self._tend, name="open worlds", daemon=True).start()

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
                if name not in self._open:
                    self._open[name] = LiveWorld(path)
                    with suppress(OSError):  # On a full disk, scripts are refused.
                        self._door.open_to(self._open[name])
            self._open[name].last_used = time.monotonic()
            return self._open[name]

    def find(self, identity: str, name: str) -> LiveWorld:
        """The world of this identity, which was last known as `name`. Copies of a file share theirs."""
        with self._lock:
            for known in (name, self._renamed.get(identity, name)):
                with suppress(NotFound):
                    live = self._open.get(known)
                    if (live.world.store.identity if live else glance(self.path(known)).identity) == identity:
                        return self.live(known)
            if self._with_identity(identity, self._trash.glob(f"*/*{ENDING}")):
                raise NotFound(f"{name} has been deleted; take it back from the trash on the home page")
            if len(found := self._with_identity(identity, self.paths())) != 1:
                raise NotFound(f"the world that was open here as {name!r} is no longer in the folder")
            return self.live(next(iter(found)).stem)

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

    def duplicate(self, name: str, target: Path, progress: Progress = silent) -> None:
        """Copy a world into one with an identity of its own."""
        with new_world_file(target) as draft:
            self.copy(name, draft, progress)
            with closing(Store(draft, writable=True)) as store:
                store.renew_identity()
                store.commit()

    def rescue(self, name: str, new_name: str) -> str:
        """Give a new file to an open world that has lost its own. Its tabs follow."""
        with self._lock:
            live, target = self.live(name), self.new_path(new_name)
            if not live.editor.file.problem:
                raise CenoteError(f"{name} has its file, and all is saved there")
            with new_world_file(target) as draft, live.world.lock:
                live.world.store.copy_to(draft)
            self._renamed[glance(target).identity] = target.stem
            return target.stem

    def rename(self, name: str, new_name: str) -> str:
        with self._lock:
            path, new_name = self.path(name), checked_name(new_name)
            respelled = folded(new_name) == folded(path.stem)
            target = path.with_stem(new_name) if respelled else self.new_path(new_name)
            if target != path:
                with self._to_move(path):
                    move_world(path, target)
                with suppress(CenoteError):
                    self._renamed[glance(target).identity] = target.stem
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
        self._door.close()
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

    def _with_identity(self, identity: str, paths: Iterable[Path]) -> dict[Path, Glance]:
        found = {}
        for path in paths:
            with suppress(CenoteError):
                found[path] = glance(path)
        return {path: seen for path, seen in found.items() if seen.identity == identity}

    def _tend(self) -> None:
        while not self._closed.wait(LOOK_SECONDS):
            with self._lock, suppress(OSError):
                for name, live in list(self._open.items()):
                    is_idle = (
                        not (live.clients or live.busy) and time.monotonic() - live.last_used > IDLE_SECONDS
                    )
                    if is_idle or (live.editor.file.problem and self._has_moved(live)):
                        self._open.pop(name).close()
                    elif live.editor.file.needs_look and not live.busy:
                        live.submit(live.editor.file.look)

    def _has_moved(self, live: LiveWorld) -> bool:
        """Whether a world whose file has gone is in the folder under another name, with all its edits."""
        store = live.world.store
        for path, seen in self._with_identity(store.identity, self.paths()).items():
            if seen.mark == store.mark and path != store.path:
                self._renamed[store.identity] = path.stem
                return True
        return False
