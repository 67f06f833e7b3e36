"""Cell and chunk coordinates. x grows right, y grows down, and (0, 0) is the top left cell."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from numpy.typing import NDArray

CHUNK = 64
MAX_SIDE = 32_768

Key = tuple[int, int]
"""A chunk's position: column, row."""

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
        left, top = max(self.x, other.x), max(self.y, other.y)
        return Rect.between(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    def union(self, other: "Rect") -> "Rect":
        """The smallest rectangle that holds both."""
        left, top = min(self.x, other.x), min(self.y, other.y)
        return Rect.between(left, top, max(self.right, other.right), max(self.bottom, other.bottom))

    def grow(self, margin: int) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def chunks(self) -> "Rect":
        """The area of the chunks that these cells touch."""
        if not self.size:
            return Rect(0, 0, 0, 0)
        return Rect.between(
            self.x // CHUNK, self.y // CHUNK, -(-self.right // CHUNK), -(-self.bottom // CHUNK)
        )

    def positions(self) -> Iterator[Key]:
        """Every (x, y) inside, row by row."""
        return ((x, y) for y in range(self.y, self.bottom) for x in range(self.x, self.right))

    def within(self, outer: "Rect") -> tuple[slice, slice]:
        """Where this rectangle lies in an array that holds `outer`."""
        top, left = self.y - outer.y, self.x - outer.x
        return slice(top, top + self.height), slice(left, left + self.width)


def chunk_at(x: float, y: float) -> Key:
    return int(x // CHUNK), int(y // CHUNK)


def chunk_rect(key: Key) -> Rect:
    return Rect(key[0] * CHUNK, key[1] * CHUNK, CHUNK, CHUNK)
