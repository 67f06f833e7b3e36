"""Keeps the linked exports of a library's worlds up to date, on a thread of its own."""

import logging
import threading
from contextlib import suppress
from pathlib import Path

from ..errors import CenoteError
from ..formats.remembered import Remembered, memory_file, note_move, recall
from ..formats.watching import POLL_SECONDS, Watch
from ..world.store import glance
from ..world.wal import signature
from .library import Library

_IDLE_SECONDS = 0.25
_PAUSE_SECONDS = 5

log = logging.getLogger(__name__)


class LinkedFolders:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._watches: dict[Remembered, Watch] = {}
        self._seen: object = None
        self.turn = threading.Lock()
        """Held while exports are written."""
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._work, name="linked folders", daemon=True)
        self._thread.start()

    def error_of(self, export: Remembered) -> str | None:
        return watch.error if (watch := self._watches.get(export)) else None

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _work(self) -> None:
        told = ""
        while not self._closed.wait(POLL_SECONDS if self._watches else _IDLE_SECONDS):
            try:
                with self.turn:
                    self._survey()
                    for watch in self._watches.values():
                        watch.refresh()
            except Exception as error:
                is_fault = not isinstance(error, CenoteError | OSError)
                if str(error) != told:
                    log.warning("linked folders are not being written: %s", error, exc_info=is_fault)
                told = str(error)
                self._closed.wait(_PAUSE_SECONDS)

    def _survey(self) -> None:
        """Match links to worlds, once either has changed."""
        files = ((path, signature(path)) for path in self._library.paths())
        now = signature(memory_file()), [(path, file and file.inode) for path, file in files]
        if now == self._seen:
            return
        links = [export for export in recall().exports if export.linked]
        found: dict[Remembered, Watch] = {}
        for identity, path in self._worlds() if links else ():
            for link in links:
                if link not in found and link.is_of(identity, path):
                    found[link] = self._watches.get(link) or Watch(link, path)
                    if Path(link.world) != path:
                        note_move(link, path)
        self._seen, self._watches = now, found

    def _worlds(self) -> list[tuple[str, Path]]:
        worlds = []
        for path in self._library.paths():
            with suppress(CenoteError):
                worlds.append((glance(path).identity, path.resolve()))
        return worlds
