"""Flood fill, a chunk at a time.

A chunk's cells are the 4,096 bits of one integer, row after row, so that one shift moves them all.
"""

import functools
from collections import deque
from collections.abc import Callable, Iterator, KeysView

import numpy as np
from numpy.typing import NDArray

from ..progress import Progress, silent
from .grid import CHUNK, Key, Rect, chunk_at, chunk_rect

Mask = NDArray[np.bool_]
Passable = Callable[[Key], Mask]

_CELLS = CHUNK * CHUNK
_ALL = (1 << _CELLS) - 1
_TOP = (1 << CHUNK) - 1
_LEFT = _ALL // _TOP
_RIGHT = _LEFT << (CHUNK - 1)


class Region:
    """A set of cells."""

    def __init__(self) -> None:
        self.count = 0
        self._bits: dict[Key, int] = {}

    @property
    def keys(self) -> KeysView[Key]:
        return self._bits.keys()

    def mask(self, key: Key) -> Mask:
        packed = np.frombuffer(self._bits.get(key, 0).to_bytes(_CELLS // 8, "little"), np.uint8)
        return np.unpackbits(packed, bitorder="little").view(np.bool_).reshape(CHUNK, CHUNK)

    def masks(self) -> Iterator[tuple[Key, Mask]]:
        return ((key, self.mask(key)) for key in self._bits)

    def runs(self) -> NDArray[np.int64]:
        """Rows of (y, x, length) in reading order, joined across chunks."""
        width = CHUNK * (max((x for x, _ in self._bits), default=0) + 2)
        edges = [np.empty(0, np.int64)]
        for (column, row), mask in self.masks():
            y, x = np.nonzero(np.diff(mask, prepend=False, append=False))
            edges.append((y + row * CHUNK) * width + x + column * CHUNK)
        # A run that crosses a border ends and starts again at the same place.
        places, uses = np.unique(np.concatenate(edges), return_counts=True)
        starts, ends = places[uses == 1].reshape(-1, 2).T
        return np.column_stack((starts // width, starts % width, ends - starts))

    def gather(
        self, start: tuple[int, int], passable: Passable, bounds: Rect, *, upward: bool
    ) -> Iterator[None]:
        """Grow from `start` as `flood` does, pausing after each chunk so that the caller may stop."""
        open_cells = functools.cache(lambda key: _open_cells(key, passable, bounds))
        seeds = {chunk_at(*start): 1 << (start[1] % CHUNK * CHUNK + start[0] % CHUNK)}
        queue = deque(seeds)
        while queue:
            key = queue.popleft()
            known = self._bits.get(key, 0)
            room = open_cells(key) & ~known
            if found := seeds.pop(key) & room:
                found = _spread(found, room, upward)
                self._bits[key] = known | found
                self.count += found.bit_count()
                for neighbour, entering in _crossings(key, found, upward):
                    if neighbour not in seeds:
                        queue.append(neighbour)
                    seeds[neighbour] = seeds.get(neighbour, 0) | entering
                yield


def flood(
    start: tuple[int, int],
    passable: Passable,
    bounds: Rect,
    *,
    limit: int | None = None,
    upward: bool = True,
    progress: Progress = silent,
) -> Region | None:
    """The passable cells within `bounds` that can be reached from `start`, or None if over `limit`."""
    region = Region()
    most = bounds.size if limit is None else min(limit, bounds.size)
    for _ in region.gather(start, passable, bounds, upward=upward):
        if region.count > most:
            return None
        progress("Filling", region.count / most)
    return region


def _open_cells(key: Key, passable: Passable, bounds: Rect) -> int:
    whole = chunk_rect(key)
    part = whole.clip(bounds)
    if not part.size:
        return 0
    bits = int.from_bytes(np.packbits(passable(key), bitorder="little").tobytes(), "little")
    if part != whole:
        columns = _LEFT * (((1 << part.width) - 1) << (part.x - whole.x))
        rows = ((1 << part.height * CHUNK) - 1) << (part.y - whole.y) * CHUNK
        bits &= columns & rows
    return bits


def _spread(found: int, room: int, upward: bool) -> int:
    """All of `room` that `found` leads to within one chunk."""
    while True:
        before = found
        found = _slide(found, room & ~_LEFT, 1)
        found = _slide(found, room & ~_RIGHT, -1)
        found = _slide(found, room, CHUNK)
        if upward:
            found = _slide(found, room, -CHUNK)
        if found in (before, room):
            return found


def _slide(found: int, room: int, stride: int) -> int:
    """Extend in one direction as far as there is room, doubling the stride each time."""
    shift = int.__lshift__ if stride > 0 else int.__rshift__
    stride = abs(stride)
    while (further := found | shift(found, stride) & room) != found:
        found = further
        room &= shift(room, stride)
        stride *= 2
    return found


def _crossings(key: Key, found: int, upward: bool) -> list[tuple[Key, int]]:
    """The cells of neighbouring chunks that touch `found`."""
    x, y = key
    sides = [
        ((x, y + 1), found >> (_CELLS - CHUNK)),
        ((x - 1, y), (found & _LEFT) << (CHUNK - 1)),
        ((x + 1, y), (found & _RIGHT) >> (CHUNK - 1)),
        ((x, y - 1), (found & _TOP) << (_CELLS - CHUNK) if upward else 0),
    ]
    return [side for side in sides if side[1]]
