"""Writing an export again whenever its world's file changes, whichever program changes it."""

import time
from pathlib import Path

from ..errors import CenoteError
from ..world.store import glance
from ..world.wal import signature
from ..world.world import World
from .exporting import export_world
from .remembered import Remembered

POLL_SECONDS = 0.05
_RETRY_SECONDS = 2


class Watch:
    def __init__(self, export: Remembered, path: Path) -> None:
        self.export, self.path = export, path
        self.error: str | None = None
        """Why the last try failed. It is tried again until it works."""
        self._seen: object = None
        self._mark = ""
        """Of the commit that was last exported."""
        self._retry_at = 0.0

    def refresh(self) -> bool:
        """Export if the world has changed. Returns whether there is news: a new main file, or a new error."""
        out, real = Path(self.export.out), self.path.resolve()
        # Taken before the world is read, so that an edit made during the export is not missed.
        wal = signature(Path(f"{real}-wal"))
        now = signature(real), wal if wal and wal.size else None  # A reader may leave an empty log.
        if now == self._seen and not (self.error and time.monotonic() > self._retry_at):
            return False
        self._seen, before = now, (signature(out), self.error)
        try:
            # A checkpoint changes the files, but not the world.
            if self.error or not (now[0] and self._mark) or glance(self.path).mark != self._mark:
                with World(self.path, writable=False) as world:
                    self._check(world)
                    self._mark = world.store.mark
                    export_world(world, out, self.export.format, self.export.options)
            self.error = None
        except (CenoteError, OSError) as error:
            self.error, self._retry_at = str(error), time.monotonic() + _RETRY_SECONDS
        return (signature(out), self.error) != before

    def _check(self, world: World) -> None:
        if self.export.linked and world.store.identity != self.export.identity:
            raise CenoteError(f"{self.path.name} is now another world")
