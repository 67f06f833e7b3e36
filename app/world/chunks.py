"""Chunks in memory: loaded on demand, unloaded under a bound, and written back in batches."""

from collections import OrderedDict

from .codec import Content, decode, encode
from .database import Damaged
from .grid import CHUNK, Key, Rect
from .store import Slot, Store

DEFAULT_MEMORY = 32 * 2**20
_PLANE_BYTES = 2 * CHUNK * CHUNK
_MAX_UNSAVED = 2048

Chunk = dict[int, Content]
"""The planes of a chunk that have been read so far."""


class Chunks:
    """Not thread-safe: `World` holds its lock around every call."""

    def __init__(self, store: Store, memory: int) -> None:
        self._store = store
        self._max_planes = max(1, memory // _PLANE_BYTES)
        self._planes_held = 0
        self.loaded: OrderedDict[Key, Chunk] = OrderedDict()
        self.damaged: set[Slot] = set()
        # Kept apart from `loaded`, so that reading can always unload a chunk without writing.
        self._unsaved: dict[Slot, Content] = {}
        self._stored_rows: set[tuple[int, int]] | None = None
        """If it is known: each plane and row of chunks of which the file may hold something."""

    def start_empty(self) -> None:
        """The file is new and nobody else's, so it need not be asked for what was never put there."""
        self._stored_rows = set()

    def get(self, plane: int, key: Key) -> Content:
        chunk = self.loaded.get(key)
        if chunk is not None and plane in chunk:
            self.loaded.move_to_end(key)
            return chunk[plane]
        content = self._unsaved[plane, key] if (plane, key) in self._unsaved else self._read(plane, key)
        self._hold(plane, key, content)
        return content

    def put(self, plane: int, key: Key, content: Content) -> None:
        if len(self._unsaved) >= max(_MAX_UNSAVED, self._max_planes // 2):
            self.flush()
        self._unsaved[plane, key] = content
        self.damaged.discard((plane, key))
        self._hold(plane, key, content)

    def blob(self, plane: int, key: Key) -> bytes | None:
        if (plane, key) in self._unsaved:
            return encode(plane, self._unsaved[plane, key])
        blob = self._store.blob(plane, key)
        return blob if isinstance(blob, bytes) else None

    def row(self, plane: int, y: int, area: Rect) -> list[tuple[Key, Content]]:
        """The chunks of one row that hold something, without loading them."""
        columns = range(area.x, area.right)
        try:
            blobs = self._store.row_of_blobs(plane, y, area)
            found = {x: self._decode(plane, (x, y), blob) for x, blob in blobs.items()}
        except Damaged:
            found = {x: self._read(plane, (x, y)) for x in columns}
        if self._unsaved:
            found |= {x: self._unsaved[plane, (x, y)] for x in columns if (plane, (x, y)) in self._unsaved}
        return [((x, y), found[x]) for x in sorted(found) if found[x] is not None]

    def keys(self, plane: int, area: Rect) -> set[Key]:
        keys = self._store.keys(plane, area)
        for (other, key), content in self._unsaved.items():
            if other == plane and area.contains(*key):
                (keys.discard if content is None else keys.add)(key)
        return keys

    def flush(self) -> None:
        """Move changes into the store's open transaction."""
        if self._unsaved:
            if self._stored_rows is not None:
                self._stored_rows.update((plane, y) for plane, (_, y) in self._unsaved)
            self._store.put_blobs({slot: encode(slot[0], content) for slot, content in self._unsaved.items()})
            self._unsaved.clear()

    def forget(self) -> None:
        self.loaded.clear()
        self._unsaved.clear()
        self.damaged.clear()
        self._planes_held = 0

    def _hold(self, plane: int, key: Key, content: Content) -> None:
        chunk = self.loaded.setdefault(key, {})
        self._planes_held += plane not in chunk
        chunk[plane] = content
        self.loaded.move_to_end(key)
        while self._planes_held > self._max_planes:
            self._planes_held -= len(self.loaded.popitem(last=False)[1])

    def _read(self, plane: int, key: Key) -> Content:
        if self._stored_rows is not None and (plane, key[1]) not in self._stored_rows:
            return None
        try:
            return self._decode(plane, key, self._store.blob(plane, key))
        except Damaged:
            self.damaged.add((plane, key))
            return None

    def _decode(self, plane: int, key: Key, blob: bytes | None) -> Content:
        try:
            return decode(plane, blob)
        except ValueError:
            self.damaged.add((plane, key))
            return None
