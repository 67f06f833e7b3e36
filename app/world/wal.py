"""Whether the `-wal` beside a file was written for it, which SQLite itself never asks.

Every commit gives the world a new random mark, and stores it with the one before. So a write-ahead log holds
the mark of each state that its own file can be in, and of no other.
"""

import hashlib
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..errors import StorageError
from .database import connect
from .schema import APPLICATION_ID, version_of

_MARK = "cenote-mark-"
_READING_TRIES = 20
ALONE = "mode=ro&immutable=1"
"""Without its log. Given no mode, SQLite would make an empty file where one has just been moved away."""

T = TypeVar("T")


class Signature(NamedTuple):
    """What the file system says of a file. It changes when the file is written or replaced."""

    inode: tuple[int, int]
    size: int
    changed: int


def signature(path: Path) -> Signature | None:
    try:
        stat = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return Signature((stat.st_dev, stat.st_ino), stat.st_size, stat.st_mtime_ns)


def new_mark() -> str:
    return _MARK + secrets.token_hex(16)


def _mark_of(db: sqlite3.Connection) -> str:
    """Format 1 has none, so its bytes stand in."""
    if version_of(db) < 2:
        return _MARK + hashlib.sha256(db.serialize()).hexdigest()[:32]
    return str((db.execute("SELECT current FROM marks").fetchone() or [""])[0])


def mark_on_disk(path: Path) -> str:
    with closing(connect(path, ALONE)) as alone:
        return _mark_of(alone)


def has_own_wal(path: Path) -> bool:
    """Whether the file has edits waiting beside it."""
    try:
        wal = Path(f"{path}-wal").read_bytes()
    except FileNotFoundError:
        return False
    if not wal:
        return False
    # Through SQLite: on POSIX, closing the file by any other way would drop this process's locks on it.
    with closing(connect(path, ALONE)) as alone:
        alone.execute("PRAGMA writable_schema = ON")  # Which lets in a file that is shorter than it says.
        try:
            if alone.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                return False
        except sqlite3.DatabaseError:
            return False
        if version_of(alone) < 2 and _MARK.encode() not in wal:
            return True  # Both are from a release that left no marks.
        try:
            return _mark_of(alone).encode() in wal
        except sqlite3.DatabaseError:
            return True  # A crash in the middle of a checkpoint has torn the file, and the log mends that.


def drop_foreign_wal(path: Path) -> None:
    """Only the holder of the writer's lock may call this."""
    if not (path.exists() and has_own_wal(path)):
        # Emptied, not removed, since a connection that has it open would still apply it on closing.
        with suppress(FileNotFoundError), Path(f"{path}-wal").open("r+b") as wal:
            wal.truncate()


def read_one_moment(path: Path, read: Callable[[sqlite3.Connection], T]) -> T:
    """Read a world that anyone may be writing, without changing it. `read` may be called again."""
    for _ in range(_READING_TRIES):
        before = signature(path)
        mode = "mode=ro" if has_own_wal(path) else ALONE
        try:
            with closing(connect(path, mode)) as db:
                db.execute("BEGIN")
                result = read(db)
        except sqlite3.Error:
            if signature(path) == before:
                raise
        else:
            # Without the log, nothing holds a checkpoint back.
            if mode == "mode=ro" or signature(path) == before:
                return result
    raise StorageError(f"cannot read {path.name}: it keeps changing; pause the program that writes it")
