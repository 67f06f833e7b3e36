"""Restyles an open world when the file of one of its linked sheets is saved."""

import threading
import time
from contextlib import suppress
from weakref import WeakKeyDictionary

from ..edit.linked_sheets import FollowFile, file_of, is_current
from ..errors import CenoteError
from .live_world import LiveWorld

_LOOK_SECONDS = 0.25

_Stamp = tuple[int, int] | None
"""A file's time and size, or None if it is missing."""

_watched: set[LiveWorld] = set()
_lock = threading.Lock()
problems: WeakKeyDictionary[LiveWorld, dict[int, str]] = WeakKeyDictionary()
"""By sheet, why its file could not be followed."""


def watch_sheets(live: LiveWorld) -> None:
    """For as long as the world has clients. Only a server that answers this machine alone may call it."""
    with _lock:
        if live not in _watched:
            _watched.add(live)
            threading.Thread(target=_Watcher(live).run, name="linked sheets", daemon=True).start()


class _Watcher:
    def __init__(self, live: LiveWorld) -> None:
        self._live = live
        self._seen: dict[tuple[int, str], _Stamp] = {}
        self._followed: dict[tuple[int, str], _Stamp] = {}

    def run(self) -> None:
        while self._is_wanted():
            for sheet in self._live.world.spec.sheets:
                if sheet.link:
                    self._look(sheet.id, sheet.link.path)
            time.sleep(_LOOK_SECONDS)

    def _is_wanted(self) -> bool:
        with _lock:
            if not self._live.clients:
                _watched.discard(self._live)
            return self._live in _watched

    def _look(self, sheet_id: int, path: str) -> None:
        key, stamp = (sheet_id, path), None
        with suppress(CenoteError, OSError, ValueError, RuntimeError):
            facts = file_of(self._live.world, path).stat()
            stamp = facts.st_mtime_ns, facts.st_size
        # A file that is still being written differs at each look.
        is_steady, self._seen[key] = self._seen.get(key, ()) == stamp, stamp
        if is_steady and self._followed.get(key, ()) != stamp:
            self._followed[key] = stamp
            self._live.submit(lambda: self._follow(sheet_id))

    def _follow(self, sheet_id: int) -> None:
        live = self._live
        found = {other: why for other, why in problems.get(live, {}).items() if other != sheet_id}
        link = next((sheet.link for sheet in live.world.spec.sheets if sheet.id == sheet_id), None)
        try:
            if link and not is_current(live.world, link):
                live.editor.execute(FollowFile(sheet=sheet_id, path=link.path))
        except (CenoteError, OSError, ValueError, RuntimeError) as error:
            found[sheet_id] = str(error)
        problems[live] = found
