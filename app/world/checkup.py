"""Looking for damage in all of a world's file but its own chunks, which are checked as they are read."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing

from ..errors import StorageError
from ..progress import Progress, silent, tracked
from . import snapshots
from .codec import decode
from .database import connect
from .log import Log
from .schema import SEALED, migrate
from .world import World, asset_name

_PARTS = {
    "meta": "the world's settings",
    "receipts": "the receipts of resent commands",
    "snapshots": "the list of snapshots",
    "entries": "the history",
    "patches": "the history",
    "marks": "the file's mark",
}
_LAYOUT = "SELECT type, name, tbl_name, sql FROM sqlite_master"


def faults(world: World, progress: Progress = silent) -> list[str]:
    """Each names a part of the file that is damaged."""
    checks: dict[str, Callable[[World], Iterator[str]]] = {
        "the file's tables": _tables,
        "the file's checksums": _seals,
        "the history": _history,
        "the sheets and stamps": _assets,
        "the snapshots": _snapshots,
    }
    found: list[str] = []
    for part, check in tracked(checks.items(), "Checking the file", progress):
        try:
            with world.lock:
                found.extend(check(world))
        except StorageError:
            found.append(part)
    return list(dict.fromkeys(found))


def _tables(world: World) -> Iterator[str]:
    with closing(connect(None)) as sound:
        migrate(sound, world.store.version)
        layout = _words(sound.execute(_LAYOUT))
    if world.store.query("PRAGMA integrity_check") != [("ok",)] or not layout <= _words(
        world.store.query(_LAYOUT)
    ):
        yield "the file's tables"


def _words(rows: Iterable[tuple[object, ...]]) -> set[str]:
    return {" ".join(" ".join(map(str, row)).split()) for row in rows}


def _seals(world: World) -> Iterator[str]:
    for table, columns in SEALED.items() if world.store.version > 1 else ():
        if world.store.query(f"SELECT 1 FROM {table} WHERE seal IS NOT seal({columns}) LIMIT 1"):
            yield _PARTS[table]


def _history(world: World) -> Iterator[str]:
    if Log(world).is_damaged:
        yield "the history"


def _assets(world: World) -> Iterator[str]:
    stored = [name for (name,) in world.store.query("SELECT name FROM assets")]
    sound = {name for name in stored if asset_name(world.asset(name)) == name}
    spec = world.spec
    imported = [spec.imported] if spec.imported else []
    for kind, rows in (
        ("sheet", spec.sheets),
        ("stamp", spec.stamps),
        ("image", spec.images),
        ("imported map", imported),
    ):
        yield from (f"the {kind} {row.name!r}" for row in rows if row.asset not in sound)
    pictured = (layer for layer in world.spec.layers if layer.image and layer.image.asset not in sound)
    yield from (f"the picture of the layer {layer.name!r}" for layer in pictured)
    named = {row.asset for rows in (spec.sheets, spec.stamps, spec.images, imported) for row in rows}
    if (
        ({*stored, *spec.assets} - sound)
        - named
        - {layer.image.asset for layer in spec.layers if layer.image}
    ):
        yield "an asset of a snapshot, a conflict, the recipe or the history"


def _snapshots(world: World) -> Iterator[str]:
    snapshots.specs(world)
    rows = "SELECT DISTINCT snapshot, plane, y FROM snapshot_chunks"
    blobs = "SELECT data FROM snapshot_chunks WHERE snapshot = ? AND plane = ? AND y = ?"
    for name, plane, y in world.store.query(rows):
        try:
            for (blob,) in world.store.query(blobs, name, plane, y):
                decode(plane, blob)
        except ValueError:
            yield f"the snapshot {name!r}"
