"""Named copies of a whole world, kept in its own file.

Chunks are copied and compared as stored blobs, inside SQLite. Assets are shared with the world.
"""

import time
from typing import Any, NamedTuple

from ..errors import CenoteError, NotFound, StorageError
from ..progress import Progress, silent, tracked
from .grid import Key
from .patch import Patch, displays_of
from .spec import Spec
from .world import World, decode_spec, encode_spec

MAX_SNAPSHOTS = 200

_ADD = "INSERT INTO snapshots VALUES (?1, ?2, ?3, ?4, seal(?1, ?2, ?3, ?4))"
_COPY_ROW = "INSERT INTO snapshot_chunks SELECT ?, plane, y, x, data FROM chunks WHERE plane = ? AND y = ?"
_ROWS_OF_EITHER = "SELECT plane, y FROM chunks UNION SELECT plane, y FROM snapshot_chunks WHERE snapshot = ?"
_DIFFERENCES_IN_ROW = """
SELECT x, kept.data FROM snapshot_chunks AS kept LEFT JOIN chunks USING (plane, y, x)
    WHERE snapshot = ? AND plane = ? AND y = ? AND kept.data IS NOT chunks.data
UNION ALL
SELECT x, NULL FROM chunks
    WHERE x NOT IN (SELECT x FROM snapshot_chunks WHERE snapshot = ? AND plane = ? AND y = ?)
    AND plane = ? AND y = ?
"""


class Snapshot(NamedTuple):
    name: str
    taken: float
    """In seconds since 1970."""
    step: int


def snapshots(world: World) -> list[Snapshot]:
    """Newest first."""
    rows = _query(world, "SELECT name, taken, step FROM snapshots ORDER BY rowid DESC")
    return [Snapshot(*row) for row in rows]


def take(world: World, name: str, progress: Progress = silent) -> None:
    """Keep the world as it is now, unsaved steps included. The caller commits."""
    name, others = name.strip(), snapshots(world)
    if not name:
        raise CenoteError("a snapshot needs a name")
    if any(other.name.casefold() == name.casefold() for other in others):
        raise CenoteError(f"there is already a snapshot called {name!r}")
    if len(others) >= MAX_SNAPSHOTS:
        raise CenoteError(f"a world has at most {MAX_SNAPSHOTS} snapshots; delete one first")
    _flush(world)
    try:
        for row in tracked(
            _query(world, "SELECT DISTINCT plane, y FROM chunks"), "Taking a snapshot", progress
        ):
            _change(world, _COPY_ROW, name, *row)
    except StorageError:
        raise  # The caller rolls the whole transaction back.
    except BaseException:
        _remove(world, name)
        raise
    record = (name, time.time(), world.step, encode_spec(world.spec))
    _change(world, _ADD, *record)


def restore(world: World, name: str, progress: Progress = silent) -> list[Key]:
    """Make the world as it was, changing only the chunks that differ.

    Returns the chunks that are damaged in the snapshot. What they lost comes back empty.
    """
    snapshot, damaged = _find(world, name), set()
    ((stored_spec,),) = _query(world, "SELECT spec FROM snapshots WHERE name = ?", snapshot.name)
    try:
        spec = decode_spec(stored_spec)
    except StorageError:
        raise CenoteError(
            f"the tables of the snapshot {snapshot.name!r} are damaged; choose another"
        ) from None
    _flush(world)
    Patch(step=snapshot.step, spec=spec, displays=displays_of(spec)).apply(world)
    for row in tracked(_query(world, _ROWS_OF_EITHER, snapshot.name), "Restoring a snapshot", progress):
        plane, y = row
        blobs = _query(world, _DIFFERENCES_IN_ROW, snapshot.name, *row, snapshot.name, *row, *row)
        Patch({(plane, (x, y)): blob for x, blob in blobs}).apply(world)
        damaged |= {(x, y) for x, blob in blobs if blob is not None and world.content(plane, (x, y)) is None}
    return sorted(damaged)


def delete(world: World, name: str) -> None:
    """The file does not shrink, but later edits and snapshots reuse the room."""
    _remove(world, _find(world, name).name)


def copy(source: World, snapshot: Snapshot, target: World, name: str) -> Spec:
    """Into another world, but for its assets. Returns its spec, which names them."""
    ((spec,),) = _query(source, "SELECT spec FROM snapshots WHERE name = ?", snapshot.name)
    rows = _query(
        source, "SELECT ?, plane, y, x, data FROM snapshot_chunks WHERE snapshot = ?", name, snapshot.name
    )
    with target.lock:
        target.store.change("INSERT INTO snapshot_chunks VALUES (?, ?, ?, ?, ?)", rows)
    _change(target, _ADD, name, snapshot.taken, snapshot.step, spec)
    return decode_spec(spec)


def specs(world: World) -> list[Spec]:
    return [decode_spec(blob) for (blob,) in _query(world, "SELECT spec FROM snapshots")]


def _find(world: World, name: str) -> Snapshot:
    for snapshot in snapshots(world):
        if snapshot.name.casefold() == name.strip().casefold():
            return snapshot
    raise NotFound(f"there is no snapshot called {name!r}")


def _remove(world: World, name: str) -> None:
    _change(world, "DELETE FROM snapshot_chunks WHERE snapshot = ?", name)
    _change(world, "DELETE FROM snapshots WHERE name = ?", name)


# The lock is held for one statement at a time, so that tiles are still served meanwhile.


def _flush(world: World) -> None:
    with world.lock:
        world.chunks.flush()


def _query(world: World, sql: str, *values: object) -> list[Any]:
    with world.lock:
        return world.store.query(sql, *values)


def _change(world: World, sql: str, *values: object) -> None:
    with world.lock:
        world.store.change(sql, [values])
