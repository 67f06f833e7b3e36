"""A set of cells of any shape, kept as bits chunk by chunk."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import CenoteError
from ..progress import Progress, silent
from .grid import CHUNK, Cells, Key, Rect, chunk_rect

Edges = NDArray[np.int64]
"""Rectangles, one a row: left, top, right, bottom. Right and bottom are just outside."""

MAX_PIECES = 2**26
"""The most cells of a path, or chunk-wide pieces of rows, that one shape may be made of."""
FULL = 2 ** (CHUNK * CHUNK) - 1
LEFT = FULL // (2**CHUNK - 1)
"""A whole chunk, and its first column."""
_BATCH = 2**17
_FIRST_BITS = np.array([2**count - 1 for count in range(CHUNK + 1)], "<u8")


def check_work(pieces: int) -> None:
    if pieces > MAX_PIECES:
        raise CenoteError("this shape is too long or intricate for one command; send it in parts")


def numbered(counts: NDArray[np.int64]) -> Iterator[tuple[NDArray[np.int64], NDArray[np.int64], float]]:
    """In batches, every (i, j) with j < counts[i], and the share done before the batch."""
    ends = np.cumsum(counts)
    total = int(counts.sum())
    check_work(total)
    for start in range(0, total, _BATCH):
        numbers = np.arange(start, min(start + _BATCH, total))
        owners = np.searchsorted(ends, numbers, side="right")
        yield owners, numbers - (ends - counts)[owners], start / total


def edges_of(boxes: ArrayLike) -> Edges:
    """From rows of x, y, width, height."""
    edges = np.array(boxes, np.int64).reshape(-1, 4)
    edges[:, 2:] += edges[:, :2]
    return edges


def bits_of(mask: Cells) -> int:
    """A chunk's true cells, as a region keeps them."""
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


class Region:
    """Each chunk's part is one integer, whose bit 64 y + x is the cell (x, y). No part is 0."""

    def __init__(self, parts: dict[Key, int] | None = None) -> None:
        self.parts = parts or {}

    @classmethod
    def covering(cls, edges: Edges, bounds: Rect, progress: Progress = silent) -> "Region":
        """The cells of `bounds` that lie in any of the rectangles."""
        clipped = np.clip(edges, [bounds.x, bounds.y] * 2, [bounds.right, bounds.bottom] * 2)
        left, top, right, bottom = clipped.T
        across = np.where(right > left, (right - 1) // CHUNK - left // CHUNK + 1, 0)
        region = cls()
        for owner, number, share in numbered(across * np.maximum(bottom - top, 0)):
            if share:
                progress("Tracing the shape", share)
            y = top[owner] + number // across[owner]
            column = left[owner] // CHUNK + number % across[owner]
            start, stop = (np.clip(edge[owner] - column * CHUNK, 0, CHUNK) for edge in (left, right))
            codes, places = np.unique(y // CHUNK << 16 | column, return_inverse=True)
            rows = np.zeros((len(codes), CHUNK), "<u8")
            np.bitwise_or.at(rows, (places, y % CHUNK), _FIRST_BITS[stop] ^ _FIRST_BITS[start])
            for code, chunk in zip(codes.tolist(), rows, strict=True):
                region.add_bits((code & 0xFFFF, code >> 16), int.from_bytes(chunk.tobytes(), "little"))
        return region

    @classmethod
    def of_mask(cls, mask: Cells) -> "Region":
        """The true cells of an array whose top left cell is (0, 0)."""
        padded = np.pad(mask, [(0, -side % CHUNK) for side in mask.shape])
        whole, region = Rect(0, 0, padded.shape[1], padded.shape[0]), cls()
        for key in whole.chunks().positions():
            region.add_mask(key, padded[chunk_rect(key).within(whole)])
        return region

    def add_bits(self, key: Key, bits: int) -> None:
        if bits := bits | self.parts.get(key, 0):
            self.parts[key] = FULL if bits == FULL else bits  # Full chunks share one integer.

    def add_mask(self, key: Key, mask: Cells) -> None:
        self.add_bits(key, bits_of(mask))

    def add(self, other: "Region") -> None:
        shared = {key: self.parts[key] for key in self.parts.keys() & other.parts.keys()}
        self.parts.update(other.parts)
        for key, bits in shared.items():
            self.add_bits(key, bits)

    def subtract(self, other: "Region") -> None:
        for key, bits in other.parts.items():
            self.add_bits(key, self.parts.pop(key, 0) & ~bits)

    def __and__(self, other: "Region") -> "Region":
        shared = Region()
        for key in self.parts.keys() & other.parts.keys():
            shared.add_bits(key, self.parts[key] & other.parts[key])
        return shared

    def __len__(self) -> int:
        return sum(CHUNK**2 if bits is FULL else bits.bit_count() for bits in self.parts.values())

    def mask(self, key: Key) -> Cells:
        packed = self.parts.get(key, 0).to_bytes(CHUNK * CHUNK // 8, "little")
        return (
            np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").view(bool).reshape(CHUNK, CHUNK)
        )

    def read(self, rect: Rect) -> Cells:
        """Which cells of a rectangle belong to it."""
        inside = np.zeros((rect.height, rect.width), bool)
        for key in rect.chunks().positions():
            if key in self.parts:
                part = rect.clip(chunk_rect(key))
                inside[part.within(rect)] = self.mask(key)[part.within(chunk_rect(key))]
        return inside

    def bounds(self) -> Rect:
        """The smallest rectangle around a region that has cells."""
        extents = []
        for axis in (0, 1):
            places = [key[axis] for key in self.parts]
            outermost = (min(places), max(places))
            cells = np.concatenate(
                [
                    np.flatnonzero(self.mask(key).any(axis=axis)) + key[axis] * CHUNK
                    for key in self.parts
                    if key[axis] in outermost
                ]
            )
            extents.append((int(cells.min()), int(cells.max()) + 1))
        (left, right), (top, bottom) = extents
        return Rect.between(left, top, right, bottom)

    def runs(self) -> Iterator[NDArray[np.int64]]:
        """For each row of chunks, its runs of cells in reading order, as rows of y, left, right."""
        for y, chunks in sorted(self._flips().items()):
            across = sorted(chunks)
            packed = b"".join(chunks[x].to_bytes(CHUNK * CHUNK // 8, "little") for x in across)
            by_row = np.frombuffer(packed, "<u8").reshape(-1, CHUNK).T.copy()
            flips = np.flatnonzero(np.unpackbits(by_row.view(np.uint8), bitorder="little").view(bool))
            rows, places = np.divmod(flips, len(across) * CHUNK)
            xs = np.take(across, places // CHUNK) * CHUNK + places % CHUNK
            yield np.column_stack([rows[::2] + y * CHUNK, xs[::2], xs[1::2]])

    def _flips(self) -> dict[int, dict[int, int]]:
        """By chunk row and column, the cells that differ from the one on their left."""
        flips: dict[int, dict[int, int]] = defaultdict(dict)
        for (x, y), bits in self.parts.items():
            left = self.parts.get((x - 1, y), 0)
            if bits is not FULL or left is not FULL:
                flips[y][x] = bits ^ (bits << 1 & (FULL ^ LEFT) | left >> (CHUNK - 1) & LEFT)
            if (x + 1, y) not in self.parts:
                flips[y][x + 1] = bits >> (CHUNK - 1) & LEFT
        return flips
