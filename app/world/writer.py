"""The one writer's hold on a world's file: its lock, its checkpoints, and whether the file is still there."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import CenoteError, StorageError
from .database import connect
from .schema import check_format
from .wal import ALONE, drop_foreign_wal, has_own_wal, signature

CHECKPOINT_SECONDS = 0.25
"""A commit reaches the file itself at once, or this long after the last one did."""


class FileChanged(StorageError):
    """Another program has replaced, moved or deleted the file."""


class Busy(CenoteError):
    """Another program is the world's writer."""


def door_file(path: Path) -> Path:
    """Where a writer that is a server says how scripts can reach it. It lasts no longer than the lock."""
    return Path(f"{path.resolve()}-door")


@contextmanager
def writer_lock(path: Path) -> Iterator[None]:
    """Be the world's one writer. The system frees the lock if the process dies."""
    lock = FileLock(f"{path.resolve()}.lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise Busy(
            f"{path.name} is open for writing in another program; close it there, or edit it through that one"
        ) from None
    except OSError as error:
        raise StorageError(f"cannot write to the folder of {path.name}: {error.strerror}") from error
    door = door_file(path)
    try:
        door.unlink(missing_ok=True)
        yield
    finally:
        # Removed while still held, so that it cannot be another's; filelock never settles for a lock on
        # a removed file. On Windows, releasing removes it.
        with suppress(OSError):
            door.unlink(missing_ok=True)
            Path(lock.lock_file).unlink()
        lock.release()


class Writer:
    """The caller holds the writer's lock.

    A commit goes to SQLite's write-ahead log, which takes one sync. A thread then copies it into the file,
    and nothing else ever writes there, so any other change to the file is another program's.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._timer: threading.Timer | None = None
        self._checkpointed = 0.0
        self._closed = False
        self.is_read_only = not os.access(path, os.W_OK)
        drop_foreign_wal(path)
        self._signature, is_behind = signature(path), has_own_wal(path)
        # SQLite would otherwise make a log as read-only as the file, and that would outlast it.
        mode = ALONE if self.is_read_only and not is_behind else "mode=rw"
        # A second connection can checkpoint while the first is in the middle of a long edit.
        self.db, self._checkpointer = connect(path, mode), connect(path, mode)
        try:
            for db in (self.db, self._checkpointer):
                check_format(db, path.name)
                db.executescript("PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 0;")
                db.execute("PRAGMA journal_size_limit = 0")
            self._checkpointer.execute("PRAGMA busy_timeout = 0")
            self._has_log = self.db.execute("PRAGMA journal_mode").fetchone()[0] == "wal"
        except BaseException:
            self.db.close()
            self._checkpointer.close()
            raise
        if is_behind:
            self._checkpoint_soon()

    def has_lost_file(self) -> bool:
        with self._lock:
            return signature(self._path) != self._signature

    def begin(self) -> None:
        with self._lock:
            self._refuse_if_lost()
            if not self._has_log:
                # Another SQLite program may have switched it off. Switching it on writes to the file.
                self.db.execute("PRAGMA journal_mode = WAL")
                self._has_log, self._signature = True, signature(self._path)
            self.db.execute("BEGIN IMMEDIATE")

    def commit(self) -> None:
        with self._lock:
            self._refuse_if_lost()
            self.db.commit()
            self._checkpoint_soon()

    def vacuum(self) -> None:
        with self._lock:
            self._refuse_if_lost()
            self.db.execute("VACUUM")
            self._checkpoint_soon()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._timer:
                self._timer.cancel()
            with suppress(sqlite3.Error):
                self.db.rollback()
            now = signature(self._path)
            if self._is_overwritten():
                drop_foreign_wal(self._path)
            else:
                self._copy_log()  # A file that has been moved still gets its last edits.
            self._checkpointer.close()
            self.db.close()
            if self._signature and (not now or now.inode != self._signature.inode):
                for ending in ("-wal", "-shm"):
                    Path(f"{self._path}{ending}").unlink(missing_ok=True)

    def _refuse_if_lost(self) -> None:
        if (now := signature(self._path)) != self._signature:
            raise FileChanged(lost(self._path, is_gone=now is None))

    def _is_overwritten(self) -> bool:
        now, ours = signature(self._path), self._signature
        return bool(now and ours and now != ours and now.inode == ours.inode)

    def _checkpoint_soon(self) -> None:
        if not self._timer:
            wait = self._checkpointed + CHECKPOINT_SECONDS - time.monotonic()
            self._timer = threading.Timer(wait, self._checkpoint)
            self._timer.daemon = True
            self._timer.start()

    def _checkpoint(self) -> None:
        with self._lock:
            self._timer = None
            if not (self._closed or self._is_overwritten()):
                is_ours = signature(self._path) == self._signature
                is_done = self._copy_log()
                now = signature(self._path)
                if is_ours and now and self._signature and now.inode == self._signature.inode:
                    self._signature = now
                self._checkpointed = time.monotonic()
                if not is_done:
                    self._checkpoint_soon()

    def _copy_log(self) -> bool:
        """It leaves the log empty, so that it holds no mark of an earlier version of the file."""
        try:
            return not self._checkpointer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.Error:
            return False  # The disk may be full. The log keeps the edits meanwhile.


def lost(path: Path, *, is_gone: bool) -> str:
    return f"{path.name} has been {'moved or deleted' if is_gone else 'replaced by another program'}"
