"""Each chunk's solid cells, as rows of bits and as merged rectangles, and its cells of other shapes."""

from array import array
from functools import cached_property

import numpy as np

from ..world.block_shapes import SHAPES, Shape
from ..world.grid import CHUNK, Cells, Key, Rect
from ..world.solidity import Solidity, solidity
from ..world.spec import BLOCKS, Spec
from ..world.world import ChunkUpdate, World

MAX_COLLIDERS = 16_384
_SOLID, _PLATFORM = SHAPES["solid"], SHAPES["one_way"]


def rectangles(solid: Cells, x: int = 0, y: int = 0) -> list[Rect]:
    """Rectangles that cover exactly the true cells of a 2D array at (x, y), and do not overlap."""
    packed = np.packbits(solid, axis=1, bitorder="little")
    data, step = packed.tobytes(), max(1, packed.shape[1])
    return _merge([int.from_bytes(data[at : at + step], "little") for at in range(0, len(data), step)], x, y)


def rectangles_of_chunks(solid: Cells) -> Cells:
    """As `rectangles`, for many chunks at once, indexed [chunk, y, x]. A row of the result is a chunk's
    place, then x, y, width and height within it."""
    words = np.packbits(solid, bitorder="little").view("<u8").reshape(-1, CHUNK)
    growing, done = np.zeros((3, 0), np.uint64), []  # Each column is a chunk, a top and a run.
    for y, row in enumerate(np.pad(words, ((0, 0), (0, 1))).T.copy()):
        goes_on = row[growing[0]] & growing[2] == growing[2]
        done.append(np.vstack([growing[:, ~goes_on], np.full(np.count_nonzero(~goes_on), y, np.uint64)]))
        begun = [growing[:, goes_on]]
        np.bitwise_xor.at(row, begun[0][0], begun[0][2])
        while len(chunks := np.flatnonzero(row).astype(np.uint64)):
            left = row[chunks]
            run = left & ~(left + (left & -left))
            row[chunks] ^= run
            begun.append(np.array([chunks, np.full_like(chunks, y), run]))
        growing = np.hstack(begun)
    chunks, top, run, bottom = np.hstack(done)
    x = np.bitwise_count((run & -run) - 1)
    found = np.column_stack([chunks, x, top, np.bitwise_count(run), bottom - top]).astype(np.int32)
    return found[np.lexsort([x, top, chunks])]


def runs(marked: Cells) -> list[Rect]:
    """Each row's runs of true cells, from the top."""
    rows, edges = np.nonzero(np.diff(marked, axis=1, prepend=False, append=False))
    found = zip(edges[::2].tolist(), rows[::2].tolist(), edges[1::2].tolist(), strict=True)
    return [Rect(x, y, end - x, 1) for x, y, end in found]


def _merge(rows: list[int], x: int = 0, y: int = 0) -> list[Rect]:
    """Take each row's runs in turn, and stretch each down as far as it goes. Uses up `rows`."""
    found, height = [], len(rows)
    for top, row in enumerate(rows):
        while row:
            first = row & -row
            run = row & ~(row + first)  # The carry clears exactly the lowest run of ones.
            row ^= run
            bottom = top + 1
            while bottom < height and rows[bottom] & run == run:
                rows[bottom] ^= run
                bottom += 1
            found.append(Rect(x + first.bit_length() - 1, y + top, run.bit_count(), bottom - top))
    return found


class Collider:
    def __init__(self, blocks: Cells, shapes: Solidity) -> None:
        solid = shapes.of_kind("solid", blocks)
        self.rows: array[int] = array("Q", np.packbits(solid, bitorder="little").view("<u8").tolist())
        """Bit x of row y is set where the cell is solid."""
        self.shaped: dict[tuple[int, int], Shape] = {}
        """By x and y within the chunk, the platforms, ladders and polygons."""
        if shapes.shaped:
            for y, x in np.argwhere(~solid & (blocks != 0) & ~shapes.of_kind("none", blocks)).tolist():
                self.shaped[x, y] = shapes.shape(blocks.item(y, x))

    @cached_property
    def rectangles(self) -> bytes:
        """x, y, width and height within the chunk, a byte each."""
        return bytes(number for rect in _merge(self.rows.tolist()) for number in rect)


class Colliders:
    """A collider is built when first needed, and again only after its chunk's blocks change."""

    def __init__(self, world: World, limit: int = MAX_COLLIDERS) -> None:
        self._world = world
        self._limit = limit
        self._built: dict[Key, Collider] = {}
        world.chunk_updated.connect(self._drop)
        self.has_shapes = bool(solidity(world.spec).shaped)
        """False if every block is a solid square."""
        world.reloaded.connect(self._drop_all)
        world.spec_changed.connect(self._follow_spec)

    def __len__(self) -> int:
        return len(self._built)

    def of(self, key: Key) -> Collider:
        with self._world.lock:
            if key not in self._built:
                if len(self._built) >= self._limit:
                    del self._built[next(iter(self._built))]
                self._built[key] = Collider(self._world.cells(BLOCKS, key), solidity(self._world.spec))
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

    def shapes_in(self, left: int, top: int, right: int, bottom: int) -> list[tuple[int, int, Shape]]:
        """The platforms, ladders and polygons in the same cells. A ladder's top is a platform as well."""
        found: list[tuple[int, int, Shape]] = []
        keys = Rect.between(left, top, right + 1, bottom + 1).chunks().positions() if self.has_shapes else ()
        if any((self._built.get(key) or self.of(key)).shaped for key in keys):
            for y in range(top, bottom + 1):
                for x in range(left, right + 1):
                    if shape := self._shape_at(x, y):
                        found.append((x, y, shape))
                        if shape.kind == "ladder" and (self._shape_at(x, y - 1) or _SOLID).kind != "ladder":
                            found.append((x, y, _PLATFORM))
        return found

    def _shape_at(self, x: int, y: int) -> Shape | None:
        key = x // CHUNK, y // CHUNK
        return (self._built.get(key) or self.of(key)).shaped.get((x % CHUNK, y % CHUNK))

    def _follow_spec(self, old: Spec, new: Spec) -> None:
        if solidity(old).shaped != solidity(new).shaped:
            self._drop_all()

    def _drop_all(self) -> None:
        self._built.clear()
        self.has_shapes = bool(solidity(self._world.spec).shaped)

    def _drop(self, update: ChunkUpdate) -> None:
        if update.plane == BLOCKS:
            self._built.pop(update.key, None)
