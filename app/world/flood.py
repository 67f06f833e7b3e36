"""Flood fill, a chunk at a time.

A chunk's cells are the 4,096 bits of one integer, row after row, so that one shift moves them all.
"""

import functools
from collections import deque
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from ..progress import Progress, silent
from .grid import CHUNK, Key, Rect, chunk_at, chunk_rect
from .region import Region

Mask = NDArray[np.bool_]
Passable = Callable[[Key], Mask]

_CELLS = CHUNK * CHUNK
_ALL = (1 << _CELLS) - 1
_TOP = (1 << CHUNK) - 1
_LEFT = _ALL // _TOP
_RIGHT = _LEFT << (CHUNK - 1)


def gather(
    region: Region, start: tuple[int, int], passable: Passable, bounds: Rect, *, upward: bool
) -> Iterator[int]:
    """Grow an empty region as `flood` does, giving its size after each chunk so that the caller may stop."""
    # Chunks are revisited soon or not at all, so a few rows of them are enough to remember.
    open_cells = functools.lru_cache(4096)(lambda key: _open_cells(key, passable, bounds))
    seeds = {chunk_at(*start): 1 << (start[1] % CHUNK * CHUNK + start[0] % CHUNK)}
    queue, count = deque(seeds), 0
    while queue:
        key = queue.popleft()
        room = open_cells(key) & ~region.parts.get(key, 0)
        if found := seeds.pop(key) & room:
            found = _spread(found, room, upward)
            region.add_bits(key, found)
            count += found.bit_count()
            for neighbour, entering in _crossings(key, found, upward):
                if neighbour not in seeds:
                    queue.append(neighbour)
                seeds[neighbour] = seeds.get(neighbour, 0) | entering
            yield count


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
    for count in gather(region, start, passable, bounds, upward=upward):
        if count > most:
            return None
        progress("Filling", count / most)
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
