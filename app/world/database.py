"""Connecting to SQLite, and putting its failures into words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from ..errors import CenoteError, StorageError
from .schema import seal

_REASONS = {
    sqlite3.SQLITE_READONLY: "the file is read-only",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk refused; it may be full or disconnected",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
    sqlite3.SQLITE_BUSY: "another program has locked the file",
}


class Damaged(StorageError):
    """Part of the file is garbled. Unlike other failures, trying again will not help."""


def uri_of(path: PurePath) -> str:
    """Not `as_uri`, which makes a Windows share's server the host, and SQLite takes no host."""
    place = path.as_posix()
    return "file://" + quote(os.fsencode(place if place.startswith("/") else f"/{place}"), safe="/:")


def connect(path: Path | None, mode: str = "mode=rw") -> sqlite3.Connection:
    """With no path, a database of the connection's own, which spills to the temporary folder."""
    uri = f"{uri_of(path)}?{mode}" if path else ""
    db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
    db.create_function("seal", -1, seal, deterministic=True)
    return db


def private_copy(db: sqlite3.Connection) -> sqlite3.Connection:
    copy = connect(None)
    try:
        db.backup(copy)
    except BaseException:
        copy.close()
        raise
    return copy


@contextmanager
def failures(doing: str, name: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            raise CenoteError(f"{name} is not a Cenote world") from error
        # Our statements are sound, so one that makes no sense has met a garbled table.
        is_garbled = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
        if is_garbled or (not code and not isinstance(error, sqlite3.ProgrammingError)):
            raise Damaged(f"cannot {doing} {name}: the file is damaged") from error
        raise StorageError(f"cannot {doing} {name}: {_REASONS.get(code, error)}") from error
