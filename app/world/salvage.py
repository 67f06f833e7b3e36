"""Reading what is left of a damaged SQLite table."""

import sqlite3
from contextlib import suppress
from typing import Any, NamedTuple

_FAILURES = (sqlite3.Error, UnicodeDecodeError, MemoryError)
_LAST_ROW = 2**62

Key = tuple[Any, ...]


class Salvaged(NamedTuple):
    rows: dict[Key, tuple[Any, ...]]
    """The values of each key."""
    lost: set[Key]
    """Keys that the table's index has, and whose rows could not be read."""
    is_complete: bool
    """False if rows may be missing whose keys are unknown too."""


def salvage(db: sqlite3.Connection, table: str, keys: str, values: str) -> Salvaged:
    """A table and its index each hold every key, so one can make up for the other."""
    indexed, is_index_whole = _indexed(db, table, keys)
    numbers, is_table_whole = _row_numbers(db, table)
    width, found = keys.count(",") + 1, {}
    for number in sorted(numbers | indexed.keys()):
        with suppress(*_FAILURES):
            sql = f"SELECT {keys}, {values} FROM {table} NOT INDEXED WHERE rowid = ?"
            if row := db.execute(sql, [number]).fetchone():
                found[number] = row[:width], row[width:]
    rows = {key: rest for number, (key, rest) in found.items() if indexed.get(number, key) == key}
    disputed = [(key, indexed[n], rest) for n, (key, rest) in found.items() if indexed.get(n, key) != key]
    for key, other, rest in disputed:
        rows.setdefault(key if other in rows else other, rest)
    lost = {key for number, key in indexed.items() if number not in found} - rows.keys()
    return Salvaged(
        rows, lost, not disputed and (is_index_whole or (is_table_whole and numbers <= found.keys()))
    )


def _indexed(db: sqlite3.Connection, table: str, keys: str) -> tuple[dict[int, Key], bool]:
    """Read from both ends, as far as the damage."""
    found = {}
    for way in ("ASC", "DESC"):
        order = ", ".join(f"{key} {way}" for key in keys.split(","))
        with suppress(*_FAILURES):
            sql = f"SELECT rowid, {keys} FROM {table} INDEXED BY sqlite_autoindex_{table}_1 ORDER BY {order}"
            for number, *key in db.execute(sql):
                if isinstance(number, int):
                    found[number] = tuple(key)
            return found, True
    return found, False


def _row_numbers(db: sqlite3.Connection, table: str) -> tuple[set[int], bool]:
    """Leap over damage in growing strides, and then walk back to its far side."""
    nearest = f"SELECT {{}}(rowid) FROM {table} NOT INDEXED WHERE rowid {{}} ?"
    found: set[int] = set()
    at, stride, is_whole = 0, 1, True
    while at < _LAST_ROW:
        try:
            (number,) = db.execute(nearest.format("min", ">"), [at]).fetchone()
        except _FAILURES:
            number = at
        if number is not None and number <= at:
            at, stride, is_whole = at + stride, 2 * stride, False
            continue
        back = number or _LAST_ROW
        with suppress(*_FAILURES):
            while stride > 1 and (back := db.execute(nearest.format("max", "<"), [back]).fetchone()[0]):
                if back in found:
                    break
                found.add(back)
        if number is None:
            break
        found.add(number)
        at, stride = number, 1
    return found, is_whole
