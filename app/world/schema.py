"""The tables of a world's file, and the migrations that lead to them."""

import sqlite3
import zlib

import msgspec

from ..errors import CenoteError

APPLICATION_ID = int.from_bytes(b"Cnte")
_MIGRATIONS = (
    f"""
    PRAGMA application_id = {APPLICATION_ID};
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
    )
    """,
    """
    ALTER TABLE meta ADD COLUMN seal;
    UPDATE meta SET seal = seal(name, value);
    ALTER TABLE receipts ADD COLUMN seal;
    UPDATE receipts SET seal = seal(client, command);
    ALTER TABLE snapshots ADD COLUMN seal;
    UPDATE snapshots SET seal = seal(name, taken, step, spec);
    CREATE TABLE entries (id INTEGER PRIMARY KEY, data BLOB NOT NULL, seal);
    CREATE TABLE patches (id INTEGER PRIMARY KEY, data BLOB NOT NULL, seal);
    CREATE TABLE marks (previous TEXT NOT NULL, current TEXT NOT NULL, seal)
    """,
)
FORMAT_VERSION = len(_MIGRATIONS)
SEALED = {
    "meta": "name, value",
    "receipts": "client, command",
    "snapshots": "name, taken, step, spec",
    "entries": "id, data",
    "patches": "id, data",
    "marks": "previous, current",
}
"""The columns that each table's `seal` is the checksum of. Chunks and assets bring their own."""


def seal(*values: object) -> int:
    return zlib.crc32(msgspec.msgpack.encode(values))


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def check_format(db: sqlite3.Connection, name: str) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise CenoteError(f"{name} is not a Cenote world")
    if (version := version_of(db)) > FORMAT_VERSION:
        raise CenoteError(
            f"{name} has format version {version}, and this Cenote reads up to "
            f"{FORMAT_VERSION}; upgrade Cenote to open it"
        )


def migrate(db: sqlite3.Connection, version: int = FORMAT_VERSION) -> None:
    """Bring an older or an empty file up to date, inside the caller's transaction."""
    for script in _MIGRATIONS[version_of(db) : version]:
        for statement in script.split(";"):
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {version}")
