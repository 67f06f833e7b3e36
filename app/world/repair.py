"""Copying all that can be read of a damaged world into a sound file."""

import io
import itertools
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PIL import Image

from ..errors import CenoteError, NotFound, StorageError
from ..progress import Progress, silent
from .blocks import Sheet
from .codec import decode
from .database import failures, private_copy
from .files import new_world_file, scratch_beside
from .grid import CHUNK
from .salvage import Salvaged, salvage
from .schema import SEALED, check_format, seal, version_of
from .spec import ENTITIES, Spec
from .store import Store
from .wal import read_one_moment
from .world import World, asset_name, decode_spec, encode_spec

_UNREADABLE = b"unreadable"
_STAND_IN_COLOUR = "#ff00ff"


def repair(source: Path, target: Path, progress: Progress = silent) -> list[str]:
    """Returns what was left out. The source is only read."""
    with new_world_file(target) as draft:
        return _copy(source, draft, progress, keeps_damage=False)


def rebuild(world: World, progress: Progress = silent) -> None:
    """Make a damaged file writable again, and keep it as it was beside itself.

    Chunks that cannot be read stay so, until they are painted or restored.
    """
    path = world.store.path.resolve()
    with scratch_beside(path) as folder:
        _copy(path, folder / path.name, progress, keeps_damage=True)
        names = (Path(f"{path}-damaged{number or ''}") for number in itertools.count())
        with world.lock:
            world.store.disconnect()
            try:
                shutil.copyfile(path, next(name for name in names if not name.exists()))
                (folder / path.name).replace(path)
            except OSError as error:
                raise StorageError(
                    f"{path.name} is damaged, and cannot be rebuilt: {error.strerror}"
                ) from error
            finally:
                world.reload()


def _copy(source: Path, target: Path, progress: Progress, *, keeps_damage: bool) -> list[str]:
    def copied(db: sqlite3.Connection) -> sqlite3.Connection:
        db.execute("PRAGMA writable_schema = ON")  # Which lets in a file that has been cut short.
        check_format(db, source.name)
        return private_copy(db)

    if not source.is_file():
        raise NotFound(f"there is no world at {source}")
    with failures("repair", source.name), closing(read_one_moment(source.resolve(), copied)) as db:
        db.execute("PRAGMA writable_schema = ON")
        Store.create(target)
        with closing(Store(target, writable=True)) as store:
            losses = list(_Repair(db, store, source.name, keeps_damage).run(progress))
            store.commit()
    return losses


class _Repair:
    """Each of its steps copies a part of the file, and yields what it had to leave out."""

    def __init__(self, db: sqlite3.Connection, store: Store, name: str, keeps_damage: bool) -> None:
        self._db, self._store, self._name, self._keeps_damage = db, store, name, keeps_damage
        self._is_sealed = version_of(db) > 1
        self._assets: set[str] = set()
        self._fits_history = True

    def run(self, progress: Progress) -> Iterator[str]:
        progress("Copying the art", 0)
        for (name,), (data,) in salvage(self._db, "assets", "name", "data").rows.items():
            if isinstance(data, bytes) and asset_name(data) == name:
                self._add_asset(data)
        meta, snapshots = self._sealed("meta"), self._sealed("snapshots")
        specs = {name: spec for (name,), row in snapshots.rows.items() if (spec := _spec_in(row[2]))}
        if not (spec := _spec_in(*meta.rows.get(("spec",), [None]))):
            if not specs:
                raise CenoteError(f"{self._name} has lost its size and tables, and has no snapshot with them")
            name, spec = list(specs.items())[-1]
            self._fits_history = False
            yield f"the size, layers, tables and settings; those of the snapshot {name!r} stand in"
        yield from self._lost_art(spec)
        self._store.set_meta("spec", encode_spec(self._mended(spec)))
        progress("Copying the chunks", 0.1)
        yield from self._chunks(spec, meta)
        progress("Copying the snapshots", 0.5)
        yield from self._snapshots(snapshots, specs)
        progress("Copying the history", 0.9)
        yield from self._history(meta)
        receipts = [(*key, *row) for key, row in self._sealed("receipts").rows.items()]
        self._store.change("INSERT INTO receipts VALUES (?1, ?2, seal(?1, ?2))", receipts)

    def _sealed(self, table: str) -> Salvaged:
        key, values = SEALED[table].split(",", 1)
        if not self._is_sealed:
            return salvage(self._db, table, key, values)
        rows, lost, is_complete = salvage(self._db, table, key, f"{values}, seal")
        sound = {key: row[:-1] for key, row in rows.items() if row[-1] == seal(*key, *row[:-1])}
        return Salvaged(sound, lost | rows.keys() - sound.keys(), is_complete)

    def _add_asset(self, data: bytes) -> str:
        self._assets.add(name := asset_name(data))
        self._store.change("INSERT OR IGNORE INTO assets VALUES (?, ?)", [(name, data)])
        return name

    def _stand_in(self, width: int, height: int) -> str:
        Image.new("RGBA", (width, height), _STAND_IN_COLOUR).save(png := io.BytesIO(), "PNG")
        return self._add_asset(png.getvalue())

    def _lost_art(self, spec: Spec) -> Iterator[str]:
        for sheet in spec.sheets:
            if sheet.asset not in self._assets:
                yield f"the pixels of the sheet {sheet.name!r}; it is magenta until you replace it"
        yield from (f"the stamp {stamp.name!r}" for stamp in spec.stamps if stamp.asset not in self._assets)
        for layer in spec.layers:
            if layer.image and layer.image.asset not in self._assets:
                yield f"the picture of the layer {layer.name!r}"
        yield from (f"the image {image.name!r}" for image in spec.images if image.asset not in self._assets)
        if spec.imported and spec.imported.asset not in self._assets:
            yield f"the copy of {spec.imported.name}, which `--as-imported` needs"
        yield from (
            f"conflict {each.id}" for each in spec.conflicts if {each.asset, *each.art} - self._assets
        )
        if spec.recipe and spec.recipe not in self._assets:
            yield "the recipe that made it"

    def _mended(self, spec: Spec) -> Spec:
        sheets = tuple(
            sheet if sheet.asset in self._assets else replace(sheet, asset=self._stand_in(*_size_of(sheet)))
            for sheet in spec.sheets
        )
        stamps = tuple(stamp for stamp in spec.stamps if stamp.asset in self._assets)
        layers = tuple(
            replace(layer, image=None) if layer.image and layer.image.asset not in self._assets else layer
            for layer in spec.layers
        )
        images = tuple(
            image
            if image.asset in self._assets
            else replace(image, asset=self._stand_in(image.width, image.height))
            for image in spec.images
        )
        imported = spec.imported if spec.imported and spec.imported.asset in self._assets else None
        mended = replace(spec, sheets=sheets, stamps=stamps, layers=layers, images=images, imported=imported)
        conflicts = tuple(each for each in spec.conflicts if {each.asset, *each.art} <= self._assets)
        mended = replace(
            mended, conflicts=conflicts, recipe=spec.recipe if spec.recipe in self._assets else ""
        )
        self._fits_history &= mended == spec
        return mended

    def _chunks(self, spec: Spec, meta: Salvaged) -> Iterator[str]:
        chunks = salvage(self._db, "chunks", "plane, y, x", "data")
        rows, lost = self._readable(chunks, spec)
        self._store.change("INSERT INTO chunks VALUES (?, ?, ?, ?)", rows)
        names = {plane: name for name, plane in spec.planes.items()} | {ENTITIES: "entities"}
        for plane, y, x in lost:
            yield f"{names[plane]} of chunk ({x}, {y}), from cell ({x * CHUNK}, {y * CHUNK})"
        if not chunks.is_complete:
            yield "perhaps more chunks, whose places are unknown"
        kept = {name: value for (name,), (value,) in meta.rows.items() if name not in ("spec", "history")}
        if ("step",) in meta.lost or not isinstance(kept.get("step", 0), int):
            kept["step"], self._fits_history = 0, False
            yield "the step number, which is now 0"
        if not isinstance(kept.get("last_entity_id"), int):
            held = (
                decode(plane, blob)
                for plane, y, x, blob in rows
                if plane == ENTITIES and (plane, y, x) not in lost
            )
            kept["last_entity_id"] = max((entity.id for chunk in held for entity in chunk), default=0)
        for name, value in kept.items():
            if name != "identity" or self._keeps_damage:
                self._store.set_meta(name, value)

    def _readable(self, chunks: Salvaged, spec: Spec) -> tuple[list[tuple[Any, ...]], list[tuple[Any, ...]]]:
        """The rows to store, and the keys of those that are damaged."""
        planes, rows, lost = {ENTITIES, *spec.planes.values()}, [], []
        for key, (blob,) in (chunks.rows | dict.fromkeys(chunks.lost, (_UNREADABLE,))).items():
            plane, y, x = key[-3:]
            if plane in planes and isinstance(x, int) and isinstance(y, int) and spec.area.contains(x, y):
                try:
                    is_sound = decode(plane, blob) is not None
                except ValueError:
                    is_sound = False
                lost += [] if is_sound else [key]
                rows += [(*key, blob or _UNREADABLE)] if is_sound or self._keeps_damage else []
        return rows, sorted(lost)

    def _snapshots(self, snapshots: Salvaged, specs: dict[str, Spec]) -> Iterator[str]:
        chunks = salvage(self._db, "snapshot_chunks", "snapshot, plane, y, x", "data")
        for (name,) in snapshots.lost | snapshots.rows.keys() - {(name,) for name in specs}:
            yield f"the snapshot {name!r}"
        for name, spec in specs.items():
            own = {key: row for key, row in chunks.rows.items() if key[0] == name}
            rows, lost = self._readable(Salvaged(own, {k for k in chunks.lost if k[0] == name}, True), spec)
            record = (name, *snapshots.rows[name,][:2], encode_spec(self._mended(spec)))
            self._store.change(
                "INSERT INTO snapshots VALUES (?1, ?2, ?3, ?4, seal(?1, ?2, ?3, ?4))", [record]
            )
            self._store.change("INSERT INTO snapshot_chunks VALUES (?, ?, ?, ?, ?)", rows)
            if lost:
                yield f"{len(lost):,} of the chunks of the snapshot {name!r}"
        if not (snapshots.is_complete and chunks.is_complete):
            yield "perhaps parts of the snapshots"

    def _history(self, meta: Salvaged) -> Iterator[str]:
        """Each entry leads on from the one before, so the history is kept whole or not at all."""
        tables = {}
        if ("history",) in meta.rows:
            with suppress(sqlite3.Error, UnicodeDecodeError):
                tables = {
                    name: self._db.execute(f"SELECT * FROM {name}").fetchall()
                    for name in ("entries", "patches")
                }
        rows = [row for table in tables.values() for row in table]
        if rows and self._fits_history and all(row[2] == seal(*row[:2]) for row in rows):
            self._store.set_meta("history", *meta.rows["history",])
            for name, table in tables.items():
                self._store.change(f"INSERT OR IGNORE INTO {name} VALUES (?, ?, ?)", table)
        elif ("history",) in {*meta.rows, *meta.lost}:
            yield "the history"


def _spec_in(blob: Any) -> Spec | None:
    try:
        return decode_spec(blob)
    except StorageError:
        return None


def _size_of(sheet: Sheet) -> tuple[int, int]:
    return sheet.columns * sheet.cell_size, -(-sheet.count // sheet.columns) * sheet.cell_size
