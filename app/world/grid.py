"""Cell and chunk coordinates. x grows right, y grows down, and (0, 0) is the top left cell."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from numpy.typing import NDArray

CHUNK = 64
MAX_SIDE = 32_768

Key = tuple[int, int]
"""A chunk's position: column, row."""

Window = tuple[slice, slice]

Cells = NDArray[Any]
"""Ids indexed [y, x]: uint16 in a tile layer, uint8 for liquids, 0 for empty."""


class Rect(NamedTuple):
    """A rectangle of cells or, where it is called an area, of chunks."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def between(cls, left: int, top: int, right: int, bottom: int) -> "Rect":
        """From its edges; `right` and `bottom` are just outside."""
        return cls(left, top, max(0, right - left), max(0, bottom - top))

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def size(self) -> int:
        return self.width * self.height

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def clip(self, other: "Rect") -> "Rect":
        # Written out, since nearly every read and write of cells comes through here.
        x, y, width, height = self
        left, top, across, down = other
        right = x + width if x + width < left + across else left + across
        bottom = y + height if y + height < top + down else top + down
        x, y = x if x > left else left, y if y > top else top
        return Rect(x, y, right - x if right > x else 0, bottom - y if bottom > y else 0)

    def union(self, other: "Rect") -> "Rect":
        """The smallest rectangle that holds both."""
        left, top = min(self.x, other.x), min(self.y, other.y)
        return Rect.between(left, top, max(self.right, other.right), max(self.bottom, other.bottom))

    def grow(self, margin: int) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def chunks(self) -> "Rect":
        """The area of the chunks that these cells touch."""
        x, y, width, height = self
        if width <= 0 or height <= 0:
            return Rect(0, 0, 0, 0)
        left, top = x // CHUNK, y // CHUNK
        return Rect(left, top, -(-(x + width) // CHUNK) - left, -(-(y + height) // CHUNK) - top)

    def positions(self) -> Iterator[Key]:
        """Every (x, y) inside, row by row."""
        return ((x, y) for y in range(self.y, self.bottom) for x in range(self.x, self.right))

    def pieces(self, outer: "Rect") -> Iterator[tuple[Key, Window, Window]]:
        """Each chunk that it touches, and where their cells lie in the chunk and in an array of `outer`."""
        x, y, width, height = self
        columns = _spans(x, x + width, outer.x)
        for row, rows, outer_rows in _spans(y, y + height, outer.y):
            for column, own_columns, outer_columns in columns:
                yield (column, row), (rows, own_columns), (outer_rows, outer_columns)

    def within(self, outer: "Rect") -> Window:
        """Where this rectangle lies in an array that holds `outer`."""
        top, left = self.y - outer.y, self.x - outer.x
        return slice(top, top + self.height), slice(left, left + self.width)


def _spans(start: int, stop: int, origin: int) -> list[tuple[int, slice, slice]]:
    spans = []
    while start < stop:
        number, inside = divmod(start, CHUNK)
        length = min(CHUNK - inside, stop - start)
        spans.append((number, slice(inside, inside + length), slice(start - origin, start - origin + length)))
        start += length
    return spans


def chunk_at(x: float, y: float) -> Key:
    return int(x // CHUNK), int(y // CHUNK)


def chunk_rect(key: Key) -> Rect:
    return Rect(key[0] * CHUNK, key[1] * CHUNK, CHUNK, CHUNK)
