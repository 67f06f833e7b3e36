"""Each chunk's solid cells, as rows of bits to test against and as merged rectangles."""

from functools import cached_property

import numpy as np

from ..world.grid import CHUNK, Cells, Key, Rect
from ..world.spec import BLOCKS
from ..world.world import ChunkUpdate, World

MAX_COLLIDERS = 16_384


def rectangles(solid: Cells) -> list[Rect]:
    """Rectangles that cover exactly the true cells of a 2D array, and do not overlap."""
    packed = np.packbits(solid, axis=1, bitorder="little")
    return _merge([int.from_bytes(row.tobytes(), "little") for row in packed])


def _merge(rows: list[int]) -> list[Rect]:
    """Take each row's runs in turn, and stretch each down as far as it goes. Uses up `rows`."""
    found = []
    for top, row in enumerate(rows):
        while row:
            first = row & -row
            run = row & ~(row + first)  # The carry clears exactly the lowest run of ones.
            row ^= run
            bottom = top + 1
            while bottom < len(rows) and rows[bottom] & run == run:
                rows[bottom] ^= run
                bottom += 1
            found.append(Rect(first.bit_length() - 1, top, run.bit_count(), bottom - top))
    return found


class Collider:
    def __init__(self, blocks: Cells) -> None:
        self.rows: list[int] = np.packbits(blocks != 0, bitorder="little").view("<u8").tolist()
        """Bit x of row y is set where the cell is solid."""

    @cached_property
    def rectangles(self) -> bytes:
        """x, y, width and height within the chunk, a byte each."""
        return bytes(number for rect in _merge(self.rows.copy()) for number in rect)


class Colliders:
    """A collider is built when first needed, and again only after its chunk's blocks change."""

    def __init__(self, world: World, limit: int = MAX_COLLIDERS) -> None:
        self._world = world
        self._limit = limit
        self._built: dict[Key, Collider] = {}
        world.chunk_updated.connect(self._drop)
        world.reloaded.connect(self._built.clear)

    def __len__(self) -> int:
        return len(self._built)

    def of(self, key: Key) -> Collider:
        with self._world.lock:
            if key not in self._built:
                if len(self._built) >= self._limit:
                    del self._built[next(iter(self._built))]
                self._built[key] = Collider(self._world.cells(BLOCKS, key))
            return self._built[key]

    def touch(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Whether any cell from (left, top) to (right, bottom), both included, is solid or off the world."""
        spec = self._world.spec
        if left < 0 or top < 0 or right >= spec.width or bottom >= spec.height:
            return True
        key = column, row = left // CHUNK, top // CHUNK
        if right // CHUNK != column:
            border = (column + 1) * CHUNK
            return self.touch(left, top, border - 1, bottom) or self.touch(border, top, right, bottom)
        if bottom // CHUNK != row:
            border = (row + 1) * CHUNK
            return self.touch(left, top, right, border - 1) or self.touch(left, border, right, bottom)
        rows = (self._built.get(key) or self.of(key)).rows
        span = (2 << right % CHUNK) - (1 << left % CHUNK)
        if top == bottom:
            return rows[top % CHUNK] & span != 0
        return any(bits & span for bits in rows[top % CHUNK : bottom % CHUNK + 1])

    def _drop(self, update: ChunkUpdate) -> None:
        if update.plane == BLOCKS:
            self._built.pop(update.key, None)
