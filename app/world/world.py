"""A world: its cells, entities, spec and step number, backed by one file."""

import hashlib
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

import msgspec
import numpy as np

from ..errors import CenoteError, StorageError
from .chunks import DEFAULT_MEMORY, Chunks
from .codec import Content, dtype_of, pack, unpack
from .entity import Entity
from .files import new_world_file
from .grid import CHUNK, Cells, Key, Rect, chunk_at
from .signal import Signal
from .solidity import stops_liquid
from .spec import BLOCKS, ENTITIES, LIQUIDS, Spec, check_spec
from .store import Store

_NO_TILES = np.frombuffer(bytes(2 * CHUNK * CHUNK), dtype_of(BLOCKS)).reshape(CHUNK, CHUNK)
_NO_LIQUID = np.frombuffer(bytes(CHUNK * CHUNK), dtype_of(LIQUIDS)).reshape(CHUNK, CHUNK)

T = TypeVar("T")


class ChunkUpdate(NamedTuple):
    """The "chunk updated" event. `before` and `after` are None where the plane is empty."""

    plane: int
    key: Key
    before: Content
    after: Content


def encode_spec(spec: Spec) -> bytes:
    return pack(msgspec.json.encode(spec))


def decode_spec(blob: bytes) -> Spec:
    return _decoded(blob, Spec)


class _Size(msgspec.Struct):
    width: int
    height: int


def size_in(blob: bytes) -> tuple[int, int]:
    """Of a stored spec, without the cost of reading its tables."""
    size = _decoded(blob, _Size)
    return size.width, size.height


def _decoded(blob: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(unpack(blob), type=kind)
    except ValueError as error:
        raise StorageError("the world's settings are damaged; try `cenote repair`") from error


def asset_name(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


class World:
    """One thread changes a world; any thread may read it.

    A chunk's arrays are read-only, and a change replaces them, so a reader may keep what it was given.
    Cells of an edge chunk that lie outside the world are always 0.
    """

    def __init__(self, path: Path, *, writable: bool = True, memory: int = DEFAULT_MEMORY) -> None:
        self.lock = threading.RLock()
        """Held while events are raised. Hold it, briefly, to make or see several changes as one."""
        self.chunk_updated: Signal[[ChunkUpdate]] = Signal()
        self.spec_changed: Signal[[Spec, Spec]] = Signal()
        """Raised with the old spec and the new."""
        self.reloaded: Signal[[]] = Signal()
        """Raised after a rollback, or when the file has been replaced: anything may have changed."""
        self.committing: Signal[[]] = Signal()
        self.store = Store(path, writable=writable)
        self.chunks = Chunks(self.store, memory)
        try:
            self._read_meta()
        except CenoteError:
            self.close()
            raise

    @classmethod
    @contextmanager
    def create(cls, path: Path, spec: Spec, memory: int = DEFAULT_MEMORY // 4) -> Iterator[Self]:
        """Build a new world. Its file appears only if the `with` block ends well."""
        check_spec(spec)
        with new_world_file(path) as draft:
            Store.create(draft)
            store = Store(draft, writable=True)
            try:
                store.set_meta("spec", encode_spec(spec))
                store.commit()
            finally:
                store.close()
            with cls(draft, memory=memory) as world:
                world.chunks.start_empty()
                yield world
                world.commit()

    def _read_meta(self) -> None:
        self.spec = decode_spec(self.store.meta("spec"))
        step, last_entity_id = (self.store.meta(name) or 0 for name in ("step", "last_entity_id"))
        if not (isinstance(step, int) and isinstance(last_entity_id, int)):
            raise StorageError("the world's step number is damaged; `cenote repair` can copy the rest")
        self.step: int = step
        self._last_entity_id: int = last_entity_id
        self._saved = (self.spec, self.step, self._last_entity_id)

    def set_spec(self, spec: Spec) -> None:
        if spec is not self.spec:
            check_spec(spec)
            with self.lock:
                old, self.spec = self.spec, spec
                self.spec_changed.emit(old, spec)

    # One chunk at a time

    def content(self, plane: int, key: Key) -> Content:
        """What a chunk holds in a plane, or None."""
        with self.lock:
            return self.chunks.get(plane, key)

    def blob(self, plane: int, key: Key) -> bytes | None:
        with self.lock:
            return self.chunks.blob(plane, key)

    def cells(self, plane: int, key: Key) -> Cells:
        cells: Cells | None = self.content(plane, key)
        if cells is None:
            return _NO_LIQUID if plane == LIQUIDS else _NO_TILES
        return cells

    def replace(self, plane: int, key: Key, content: Content) -> None:
        """Swap a plane of a chunk, taking over the array. The caller keeps liquid out of solid cells."""
        if plane == ENTITIES:
            content = content or None
        elif content is not None:
            content = np.ascontiguousarray(content, dtype_of(plane)) if np.count_nonzero(content) else None
        with self.lock:
            before = self.chunks.get(plane, key)
            if _same(before, content) and (plane, key) not in self.chunks.damaged:
                return
            if isinstance(content, np.ndarray):
                # A view would keep the whole of a larger array alive, and could change under its readers.
                content = content.copy() if isinstance(content.base, np.ndarray) else content
                content.flags.writeable = False
            self.chunks.put(plane, key, content)
            self.chunk_updated.emit(ChunkUpdate(plane, key, before, content))

    def put(self, plane: int, key: Key, cells: Cells) -> None:
        """Like `replace`, but no cell comes to hold both liquid and a block that stops it."""
        with self.lock:
            if plane == LIQUIDS and (blocks := self.content(BLOCKS, key)) is not None:
                cells = cells * ~stops_liquid(self.spec, blocks)
            if plane == BLOCKS and (liquids := self.content(LIQUIDS, key)) is not None:
                self.replace(LIQUIDS, key, liquids * ~stops_liquid(self.spec, cells))
            self.replace(plane, key, cells)

    # Rectangles

    def read(self, plane: int, rect: Rect) -> Cells:
        """A copy of any rectangle. Outside the world it is 0."""
        cells = np.zeros((rect.height, rect.width), dtype_of(plane))
        for key, own, place in rect.clip(self.spec.bounds).pieces(rect):
            if (source := self.content(plane, key)) is not None:
                cells[place] = source[own]
        return cells

    def write(self, plane: int, rect: Rect, values: Cells | int, mask: Cells | None = None) -> None:
        """Set a rectangle, or its cells where `mask` is true, clipped to the world."""
        for key, own, source in rect.clip(self.spec.bounds).pieces(rect):
            if mask is None or np.count_nonzero(mask[source]):
                new = values[source] if isinstance(values, np.ndarray) else values
                if mask is None and isinstance(new, np.ndarray) and new.shape == (CHUNK, CHUNK):
                    cells = new.astype(dtype_of(plane))
                else:
                    cells = self.cells(plane, key).copy()
                    np.copyto(cells[own], new, casting="unsafe", where=True if mask is None else mask[source])
                self.put(plane, key, cells)

    # Many chunks

    def keys(self, plane: int, area: Rect | None = None) -> set[Key]:
        """The chunks that hold something in a plane."""
        with self.lock:
            return self.chunks.keys(plane, self.spec.area if area is None else area)

    def scan(self, plane: int, area: Rect | None = None) -> Iterator[tuple[Key, Content]]:
        """Row by row, the chunks that hold something in a plane. It loads none, so it suits big areas."""
        area = self.spec.area if area is None else area.clip(self.spec.area)
        for y in range(area.y, area.bottom):
            with self.lock:
                row = self.chunks.row(plane, y, area)
            yield from row

    def damaged(self) -> list[Key]:
        """The chunks found unreadable so far. Their damaged planes read as empty until written."""
        with self.lock:
            return sorted({key for _, key in self.chunks.damaged})

    # Entities and assets

    def entities(self, key: Key) -> tuple[Entity, ...]:
        return self.content(ENTITIES, key) or ()

    def all_entities(self, area: Rect | None = None) -> Iterator[Entity]:
        return (entity for _, entities in self.scan(ENTITIES, area) for entity in entities)

    def add_entities(self, entities: Iterable[Entity]) -> list[Entity]:
        """Add entities, giving an id to each whose id is 0. Their centres must be inside the world."""
        added = []
        by_chunk: dict[Key, list[Entity]] = {}
        for entity in entities:
            if not self.spec.bounds.contains(entity.x, entity.y):
                raise CenoteError(f"({entity.x:g}, {entity.y:g}) is outside the world")
            entity = entity if entity.id else msgspec.structs.replace(entity, id=self._last_entity_id + 1)
            self._last_entity_id = max(self._last_entity_id, entity.id)
            by_chunk.setdefault(chunk_at(entity.x, entity.y), []).append(entity)
            added.append(entity)
        for key, arrivals in by_chunk.items():
            self.replace(ENTITIES, key, (*self.entities(key), *arrivals))
        return added

    def asset(self, name: str) -> bytes:
        with self.lock:
            rows = self.store.query("SELECT data FROM assets WHERE name = ?", name)
        if not rows:
            raise StorageError(f"the world's asset {name} is missing")
        return bytes(rows[0][0])

    def add_asset(self, data: bytes) -> str:
        """Store a sheet or stamp, and return its name, which is the hash of its bytes."""
        name = asset_name(data)
        with self.lock:
            # Replacing, so that adding a sheet again mends a damaged copy of it.
            self.store.change("INSERT OR REPLACE INTO assets VALUES (?, ?)", [(name, data)])
        return name

    # The file

    def commit(self) -> None:
        with self.lock:
            spec, step, last_entity_id = self._saved
            self.chunks.flush()
            self.committing.emit()
            if self.spec is not spec:
                self.store.set_meta("spec", encode_spec(self.spec))
            if self.step != step:
                self.store.set_meta("step", self.step)
            if self._last_entity_id != last_entity_id:
                self.store.set_meta("last_entity_id", self._last_entity_id)
            self.store.commit()
            self._saved = (self.spec, self.step, self._last_entity_id)

    def rollback(self) -> None:
        """Return to the last commit."""
        with self.lock:
            self.store.rollback()
            self.chunks.forget()
            self.spec, self.step, self._last_entity_id = self._saved
            self.reloaded.emit()

    def reload(self) -> None:
        """Become the world that is in the file now, which another program may have put there."""
        with self.lock:
            self.store.reopen()
            self.chunks.forget()
            self._read_meta()
            self.reloaded.emit()

    def close(self) -> None:
        """What was not committed is dropped."""
        with self.lock:
            self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _same(one: Content, other: Content) -> bool:
    if isinstance(one, np.ndarray) and isinstance(other, np.ndarray):
        return one.tobytes() == other.tobytes()
    return type(one) is type(other) and bool(one == other)
