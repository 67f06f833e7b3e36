"""Flood fill, a chunk at a time.

A chunk's cells are the 4,096 bits of one integer, row after row, so that one shift moves them all.
"""

import functools
from collections import deque
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ..progress import Progress, silent
from .grid import CHUNK, Key, Rect, chunk_at, chunk_rect
from .region import FULL, LEFT, Region, bits_of

Mask = NDArray[np.bool_]
Passable = Callable[[Key], Mask]

_CELLS = CHUNK * CHUNK
_TOP = (1 << CHUNK) - 1
_BOTTOM = _TOP << (_CELLS - CHUNK)
_RIGHT = LEFT << (CHUNK - 1)
_NOT_LEFT, _NOT_RIGHT = FULL ^ LEFT, FULL ^ _RIGHT


def gather(
    region: Region,
    start: tuple[int, int],
    passable: Passable,
    bounds: Rect,
    *,
    upward: bool,
    clear: Sequence[int] = (),
) -> Iterator[int]:
    """Grow an empty region as `flood` does, giving its size after each chunk so that the caller may stop."""
    # Chunks are revisited soon or not at all, so a few rows of them are enough to remember.
    open_cells = functools.lru_cache(4096)(lambda key: open_bits(key, passable, bounds))
    return gather_bits(region, start, open_cells, upward=upward, clear=clear)


def gather_bits(
    region: Region, start: Key, open_cells: Callable[[Key], int], *, upward: bool, clear: Sequence[int] = ()
) -> Iterator[int]:
    """As `gather`, for a caller that keeps each chunk's `open_bits` between floods."""
    seeds = {chunk_at(*start): 1 << (start[1] % CHUNK * CHUNK + start[0] % CHUNK)}
    queue, count = deque(seeds), 0
    clearings = _Clearings(clear) if clear else None
    while queue:
        key = queue.popleft()
        entered = seeds.pop(key)
        if clearings and (run := clearings.take(key)):
            region.parts.update(dict.fromkeys(((x, key[1]) for x in run), FULL))
            count += len(run) * _CELLS
            crossings = clearings.crossings(run, key[1])
        elif found := entered & (room := open_cells(key) & (FULL ^ region.parts.get(key, 0))):
            found = _spread(found, room, upward)
            region.add_bits(key, found)
            count += found.bit_count()
            crossings = _crossings(key, found, upward)
        else:
            continue
        for neighbour, entering in crossings:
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
    clear: Sequence[int] = (),
    progress: Progress = silent,
) -> Region | None:
    """The passable cells within `bounds` that can be reached from `start`, or None if over `limit`.

    For a flood that may go upward, `clear` can name the chunks that are passable all over, so that they are
    never looked at: it has an integer for each row of chunks, with a bit for each chunk.
    """
    region = Region()
    most = bounds.size if limit is None else min(limit, bounds.size)
    for count in gather(region, start, passable, bounds, upward=upward, clear=clear):
        if count > most:
            return None
        progress("Filling", count / most)
    return region


class _Clearings:
    """The clear chunks, which are taken a whole run along their row at a time."""

    def __init__(self, rows: Sequence[int]) -> None:
        self._clear, self._waiting = dict(enumerate(rows)), dict(enumerate(rows))

    def take(self, key: Key) -> range:
        """The columns of the run that holds a chunk. Empty if that is not clear, or is taken."""
        x, y = key
        row = self._waiting.get(y, 0)
        if x < 0 or not row >> x & 1:
            return range(0)
        end = (row ^ (row + (1 << x))).bit_length() - 1
        first = (~row & ((1 << x) - 1)).bit_length()
        self._waiting[y] ^= (1 << end) - (1 << first)
        return range(first, end)

    def crossings(self, run: range, y: int) -> list[tuple[Key, int]]:
        """The cells that touch a run. Of another clear run, one chunk is enough."""
        sides = [((run.start - 1, y), _RIGHT), ((run.stop, y), LEFT)]
        span = (1 << run.stop) - (1 << run.start)
        for row, edge in ((y - 1, _BOTTOM), (y + 1, _TOP)):
            waiting = span & self._waiting.get(row, 0)
            touching = span & ~self._clear.get(row, 0) | waiting & ~(waiting << 1)
            while touching:
                x = touching.bit_length() - 1
                touching ^= 1 << x
                sides.append(((x, row), edge))
        return sides


def open_bits(key: Key, passable: Passable, bounds: Rect) -> int:
    whole = chunk_rect(key)
    part = whole.clip(bounds)
    if not part.size:
        return 0
    bits = bits_of(passable(key))
    if part != whole:
        columns = LEFT * (((1 << part.width) - 1) << (part.x - whole.x))
        rows = ((1 << part.height * CHUNK) - 1) << (part.y - whole.y) * CHUNK
        bits &= columns & rows
    return bits


def _spread(found: int, room: int, upward: bool) -> int:
    """All of `room` that `found` leads to within one chunk."""
    rightward, leftward, downward = room & _NOT_LEFT, [room & _NOT_RIGHT], [room]
    skyward = [room] if upward else None
    while True:
        # A sum's carry runs along each stretch of room.
        entering = found << 1 & rightward
        found |= entering | (entering + rightward ^ rightward) & rightward
        before = found = _slide_back(found, leftward, 1)
        found = _slide_on(found, downward, CHUNK)
        found = _slide_back(found, skyward, CHUNK) if skyward else found
        if found in (before, room):
            return found


def _slide_on(found: int, rooms: list[int], stride: int) -> int:
    """Extend to higher bits while there is room, doubling the stride. `rooms` keeps each stride's room."""
    for room in rooms:  # It grows meanwhile.
        if (further := found | found << stride & room) == found:
            break
        if room is rooms[-1]:
            rooms.append(room & room << stride)
        found, stride = further, 2 * stride
    return found


def _slide_back(found: int, rooms: list[int], stride: int) -> int:
    """Likewise, to lower bits."""
    for room in rooms:
        if (further := found | found >> stride & room) == found:
            break
        if room is rooms[-1]:
            rooms.append(room & room >> stride)
        found, stride = further, 2 * stride
    return found


def touching(key: Key, bits: int) -> list[tuple[Key, int]]:
    """The cells that share a side with some cells of a chunk, in it and in its neighbours."""
    inside = bits << 1 & _NOT_LEFT | bits >> 1 & _NOT_RIGHT | bits << CHUNK & FULL | bits >> CHUNK
    return [(key, inside), *_crossings(key, bits, upward=True)]


def _crossings(key: Key, found: int, upward: bool) -> list[tuple[Key, int]]:
    """The cells of neighbouring chunks that touch `found`."""
    x, y = key
    sides = [
        ((x, y + 1), found >> (_CELLS - CHUNK)),
        ((x - 1, y), (found & LEFT) << (CHUNK - 1)),
        ((x + 1, y), (found & _RIGHT) >> (CHUNK - 1)),
        ((x, y - 1), (found & _TOP) << (_CELLS - CHUNK) if upward else 0),
    ]
    return [side for side in sides if side[1]]
