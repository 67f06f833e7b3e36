"""The world's SQLite file. It deals in bytes, and knows nothing of cells."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..errors import CenoteError, NotFound, StorageError
from .grid import Key, Rect

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Cnte")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE meta (name TEXT PRIMARY KEY, value NOT NULL);
CREATE TABLE assets (name TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE chunks (plane INTEGER, y INTEGER, x INTEGER, data BLOB NOT NULL, PRIMARY KEY (plane, y, x));
CREATE TABLE receipts (client TEXT PRIMARY KEY, command INTEGER NOT NULL);
CREATE TABLE snapshots (
    name TEXT PRIMARY KEY, taken REAL NOT NULL, step INTEGER NOT NULL, spec BLOB NOT NULL
);
CREATE TABLE snapshot_chunks (
    snapshot TEXT, plane INTEGER, y INTEGER, x INTEGER, data BLOB NOT NULL,
    PRIMARY KEY (snapshot, plane, y, x)
);
"""

_REASONS = {
    sqlite3.SQLITE_READONLY: "the file is read-only",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk refused; it may be full or disconnected",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
    sqlite3.SQLITE_BUSY: "another program has locked the file",
}

Slot = tuple[int, Key]
"""One plane of one chunk."""


class Damaged(StorageError):
    """Part of the file is garbled. Unlike other failures, trying again will not help."""


@contextmanager
def writer_lock(path: Path) -> Iterator[None]:
    """Be the world's one writer. The system frees the lock if the process dies."""
    lock = FileLock(f"{path.resolve()}.lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise CenoteError(
            f"{path.name} is open for writing in another program; close it there, or edit it through that one"
        ) from None
    except OSError as error:
        raise StorageError(f"cannot write to the folder of {path.name}: {error.strerror}") from error
    try:
        yield
    finally:
        # Removed while still held, so that it cannot be another's; filelock never settles for a lock on
        # a removed file. On Windows, releasing removes it.
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


class Store:
    """A writer's changes wait in one transaction until `commit`. A reader sees the file as it was opened."""

    def __init__(self, path: Path, *, writable: bool) -> None:
        if not path.is_file():
            raise NotFound(f"there is no world at {path}")
        self.path = path
        self._writable = writable
        self._db = self._connect()
        self._held = ExitStack()
        try:
            if writable:
                self._held.enter_context(writer_lock(path))
        except CenoteError:
            self._db.close()
            raise

    @staticmethod
    def create(path: Path) -> None:
        try:
            with closing(sqlite3.connect(path)) as db:
                db.executescript(f"BEGIN; {_SCHEMA} COMMIT; PRAGMA journal_mode = WAL;")
        except sqlite3.Error as error:
            raise StorageError(f"cannot create a world in {path.parent}: {_reason(error)}") from error

    def _connect(self) -> sqlite3.Connection:
        # SQLite would otherwise need to put its log beside a file that it may not write.
        sealed = not all(os.access(place, os.W_OK) for place in (self.path, self.path.parent))
        mode = "immutable=1" if sealed and not Path(f"{self.path}-wal").exists() else "mode=rw"
        self._is_stale = sealed
        """Whether to reconnect before writing. A connection stays read-only after its file has changed."""
        with self._failures("open"):
            uri = f"{self.path.resolve().as_uri()}?{mode}"
            db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
            try:
                self._check_format(db)
                db.executescript("PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 8388608;")
                if not self._writable:
                    db.executescript("PRAGMA query_only = ON; BEGIN; SELECT count(*) FROM meta;")
            except BaseException:
                db.close()
                raise
        return db

    def _check_format(self, db: sqlite3.Connection) -> None:
        if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise CenoteError(f"{self.path.name} is not a Cenote world")
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise CenoteError(
                f"{self.path.name} has format version {version}, and this Cenote reads up to "
                f"{FORMAT_VERSION}; upgrade Cenote to open it"
            )

    @contextmanager
    def _failures(self, doing: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if _code(error) == sqlite3.SQLITE_NOTADB:
                raise CenoteError(f"{self.path.name} is not a Cenote world") from error
            self._is_stale = True
            kind = Damaged if _code(error) == sqlite3.SQLITE_CORRUPT else StorageError
            raise kind(f"cannot {doing} {self.path.name}: {_reason(error)}") from error

    def query(self, sql: str, *values: object) -> list[Any]:
        with self._failures("read"):
            return self._db.execute(sql, values).fetchall()

    def change(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self._failures("save"):
            if not self._db.in_transaction:
                if self._is_stale:
                    stale, self._db = self._db, self._connect()
                    stale.close()
                self._db.execute("BEGIN IMMEDIATE")
            self._db.executemany(sql, rows)

    def commit(self) -> None:
        with self._failures("save"):
            self._db.commit()

    def rollback(self) -> None:
        with self._failures("restore"):
            self._db.rollback()

    def meta(self, name: str) -> Any:
        rows = self.query("SELECT value FROM meta WHERE name = ?", name)
        return rows[0][0] if rows else None

    def set_meta(self, name: str, value: int | bytes) -> None:
        self.change("INSERT OR REPLACE INTO meta VALUES (?, ?)", [(name, value)])

    def blob(self, plane: int, key: Key) -> bytes | None:
        rows = self.query("SELECT data FROM chunks WHERE plane = ? AND x = ? AND y = ?", plane, *key)
        return rows[0][0] if rows else None

    def row_of_blobs(self, plane: int, y: int, area: Rect) -> dict[int, bytes]:
        sql = "SELECT x, data FROM chunks WHERE plane = ? AND y = ? AND x >= ? AND x < ?"
        return dict(self.query(sql, plane, y, area.x, area.right))

    def keys(self, plane: int, area: Rect) -> set[Key]:
        """Where damage hides what a row holds, all of it is listed, so that reading it finds the damage."""
        sql = "SELECT x, y FROM chunks WHERE plane = ? AND y = ? AND x >= ? AND x < ?"
        keys: set[Key] = set()
        for y in range(area.y, area.bottom):
            try:
                keys.update(self.query(sql, plane, y, area.x, area.right))
            except Damaged:
                keys.update(area._replace(y=y, height=1).positions())
        return keys

    def put_blobs(self, blobs: dict[Slot, bytes | None]) -> None:
        kept = [(plane, y, x, blob) for (plane, (x, y)), blob in blobs.items() if blob is not None]
        gone = [(plane, y, x) for (plane, (x, y)), blob in blobs.items() if blob is None]
        self.change("INSERT OR REPLACE INTO chunks VALUES (?, ?, ?, ?)", kept)
        self.change("DELETE FROM chunks WHERE plane = ? AND y = ? AND x = ?", gone)

    def copy_to(self, target: Path) -> None:
        """Write a consistent copy as a single file."""
        with self._failures("copy"), closing(sqlite3.connect(target)) as copy:
            self._db.backup(copy)

    def close(self) -> None:
        """What was not committed is dropped."""
        self._db.close()
        self._held.close()


def _code(error: sqlite3.Error) -> int:
    """SQLite's primary result code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _reason(error: sqlite3.Error) -> str:
    return _REASONS.get(_code(error), str(error))
