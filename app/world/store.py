"""The world's SQLite file. It deals in bytes, and knows nothing of cells."""

import hashlib
import secrets
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import NotFound, StorageError
from .database import Damaged, connect, failures, private_copy
from .grid import Key, Rect
from .schema import FORMAT_VERSION, check_format, migrate, version_of
from .wal import mark_on_disk, new_mark, read_one_moment, signature
from .writer import FileChanged, Writer, lost, writer_lock

Slot = tuple[int, Key]
"""One plane of one chunk."""


class Store:
    """A writer's changes wait in one transaction until `commit`.

    A reader has a private copy of the moment at which it was opened. So it holds back no checkpoint, however
    long it lives, and what it changes goes nowhere.
    """

    def __init__(self, path: Path, *, writable: bool) -> None:
        if not path.is_file():
            raise NotFound(f"there is no world at {path}")
        self.path, self._real_path = path, path.resolve()
        self._writable = writable
        self._writer: Writer | None = None
        self._held = ExitStack()
        self._db = connect(None)
        try:
            if writable:
                self._held.enter_context(writer_lock(path))
            self.reopen()
        except BaseException:
            self.close()
            raise

    @staticmethod
    def create(path: Path) -> None:
        with failures("create", path.name), closing(connect(path.resolve(), "mode=rwc")) as db:
            db.execute("BEGIN")
            migrate(db)
            _start_format(db, "", secrets.token_hex(16))
            db.commit()
            db.execute("PRAGMA journal_mode = WAL")

    def reopen(self) -> None:
        """Take the file that is at the path now. What was not committed is dropped."""

        def copied(db: sqlite3.Connection) -> sqlite3.Connection:
            check_format(db, self.path.name)
            return private_copy(db)

        self.disconnect()
        with self._failures("open"):
            if self._writable:
                self._writer = Writer(self._real_path)
            self._db = self._writer.db if self._writer else read_one_moment(self._real_path, copied)
            self.version = version_of(self._db)
        self.identity = _identity(self.meta("identity"), self._real_path)
        """Of the world, whatever its file is called."""
        self.mark = _stored_mark(self._db)
        """Of the last commit. Two files with one mark hold the same; format 1's is empty."""

    # When another program takes the file

    @property
    def is_lost(self) -> bool:
        """Whether the file has been replaced, moved or deleted since it was opened for writing."""
        return self._writable and (not self._writer or self._writer.has_lost_file())

    def let_go(self) -> None:
        """Go on reading from a private copy of a file that has gone. Changes are refused."""
        if self._writer:
            with self._failures("keep"):
                self._db.rollback()
                copy = private_copy(self._db)
            self.disconnect()
            self._db = copy

    # Statements

    def query(self, sql: str, *values: object) -> list[Any]:
        with self._failures("read"):
            return self._db.execute(sql, values).fetchall()

    def change(self, sql: str, rows: Iterable[Sequence[object]] = ((),)) -> None:
        with self._failures("save"):
            if not self._db.in_transaction:
                self._begin()
            self._db.executemany(sql, rows)

    def commit(self) -> None:
        if self._db.in_transaction:
            with self._failures("save"):
                sql = "UPDATE marks SET previous = current, current = ?1, seal = seal(current, ?1)"
                self._db.execute(sql, [mark := new_mark()])
                (self._writer or self._db).commit()
            self.mark = mark

    def rollback(self) -> None:
        with self._failures("restore"):
            self._db.rollback()
            self.version = version_of(self._db)

    def vacuum(self) -> None:
        """Give the room that is not in use back to the disk."""
        if self._writer:
            with self._failures("shrink"):
                self._writer.vacuum()

    def _begin(self) -> None:
        if self._writer and self._writer.is_read_only and not self.is_lost:
            self.reopen()  # It may have been made writable since.
        if self._writer:
            self._writer.begin()
        elif self._writable:
            raise FileChanged(lost(self.path, is_gone=not self.path.exists()))
        else:
            self._db.execute("BEGIN")
        if self.version < FORMAT_VERSION:
            mark = mark_on_disk(self._real_path) if self._writer else ""
            migrate(self._db)
            _start_format(self._db, mark, self.identity)
            self.version = FORMAT_VERSION

    def _failures(self, doing: str) -> AbstractContextManager[None]:
        return failures(doing, self.path.name)

    # Rows

    def meta(self, name: str) -> Any:
        rows = self.query("SELECT value FROM meta WHERE name = ?", name)
        return rows[0][0] if rows else None

    def set_meta(self, name: str, value: int | str | bytes) -> None:
        self.change(_SET_META, [(name, value)])

    def renew_identity(self) -> None:
        """Make a copy a world of its own. The caller commits."""
        self.set_meta("identity", secrets.token_hex(16))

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
        self.change(_PUT_CHUNK, kept)
        self.change("DELETE FROM chunks WHERE plane = ? AND y = ? AND x = ?", gone)

    def copy_to(self, target: Path) -> None:
        """Write a consistent copy as a single file."""
        with self._failures("copy"), closing(sqlite3.connect(target)) as copy:
            self._db.backup(copy)

    def close(self) -> None:
        """What was not committed is dropped."""
        try:
            self.disconnect()
        finally:
            self._held.close()

    def disconnect(self) -> None:
        """Leave the file alone until `reopen`, but stay its one writer."""
        writer, self._writer = self._writer, None
        with self._failures("close"):
            (writer or self._db).close()


# Updating a row in place leaves its index alone, which is a page less to sync.
_PUT_CHUNK = (
    "INSERT INTO chunks VALUES (?, ?, ?, ?) ON CONFLICT (plane, y, x) DO UPDATE SET data = excluded.data"
)
_SET_META = """INSERT INTO meta VALUES (?1, ?2, seal(?1, ?2))
    ON CONFLICT (name) DO UPDATE SET value = excluded.value, seal = excluded.seal"""


class Glance(NamedTuple):
    spec: bytes
    identity: str
    mark: str


def glance(path: Path) -> Glance:
    """At a cost that does not grow with the file."""

    def read(db: sqlite3.Connection) -> Glance:
        check_format(db, path.name)
        meta = dict(db.execute("SELECT name, value FROM meta WHERE name IN ('spec', 'identity')"))
        return Glance(meta.get("spec", b""), _identity(meta.get("identity"), path), _stored_mark(db))

    with failures("open", path.name):
        return read_one_moment(path.resolve(), read)


def _stored_mark(db: sqlite3.Connection) -> str:
    try:
        return str((db.execute("SELECT current FROM marks").fetchone() or [""])[0])
    except (sqlite3.Error, UnicodeDecodeError):
        return ""


def _start_format(db: sqlite3.Connection, mark: str, identity: str) -> None:
    db.execute("INSERT INTO marks VALUES ('', ?1, seal('', ?1))", [mark or new_mark()])
    db.execute(_SET_META, ["identity", identity])


def _identity(stored: object, path: Path) -> str:
    """Format 1 has none. Until its first write stores this one, the file's own number stands in."""
    if isinstance(stored, str):
        return stored
    if (file := signature(path)) is None:
        raise StorageError(lost(path, is_gone=True))
    return hashlib.sha256(repr(file.inode).encode()).hexdigest()[:32]
