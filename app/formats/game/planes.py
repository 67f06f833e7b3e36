"""A plane's chunks as records: runs of cells, or entities as JSON."""

import struct
from collections.abc import Iterable, Mapping
from itertools import pairwise

import msgspec
import numpy as np

from ...world.entity import Entity
from ...world.grid import CHUNK, Cells, Key
from .envelope import damaged, section

KEEP = 1 << 16
"""In place of an id, in the live link's edits: the cell stays as the game has it."""

_RUN = np.dtype([("length", "u1"), ("id", "<u2")])
_KEEP_BIT = 128
_COUNTS = struct.Struct("<iI")


def cell_records(chunks: Cells) -> list[bytes]:
    """The runs of each of a stack of chunks, indexed [chunk, y, x]."""
    cells = chunks.reshape(-1)
    is_start = np.empty(cells.size, bool)
    np.not_equal(cells[1:], cells[:-1], out=is_start[1:])
    is_start[::CHUNK] = True
    starts = np.flatnonzero(is_start)
    ids = cells.take(starts).astype(np.uint32)
    runs = np.empty(len(starts), _RUN)
    runs["id"], runs["length"] = ids, np.diff(starts, append=cells.size) + _KEEP_BIT * (ids == KEEP)
    data, edges = runs.tobytes(), np.searchsorted(starts, np.arange(len(chunks) + 1) * CHUNK**2)
    return [data[start:end] for start, end in pairwise((edges * _RUN.itemsize).tolist())]


def cells_of(record: bytes) -> Cells:
    if not record:
        return np.zeros((CHUNK, CHUNK), np.uint16)
    runs = np.frombuffer(record, _RUN, len(record) // _RUN.itemsize)
    if runs["length"].sum() != CHUNK**2:
        raise damaged("a chunk's runs do not cover it")
    return np.repeat(runs["id"], runs["length"]).reshape(CHUNK, CHUNK)


def entity_record(entities: Iterable[Entity]) -> bytes:
    return msgspec.json.encode([msgspec.structs.asdict(entity) for entity in entities])


def plane_section(plane: int, records: Mapping[Key, bytes], columns: int) -> bytes:
    """`columns` is the world's width in chunks."""
    numbered = sorted((y * columns + x, record) for (x, y), record in records.items())
    numbers, parts = [number for number, _ in numbered], [record for _, record in numbered]
    index = np.concatenate([numbers, np.cumsum([0, *map(len, parts)])]).astype("<u4")
    return section(b"PLAN", b"".join([_COUNTS.pack(plane, len(parts)), index.tobytes(), *parts]))


def read_plane(content: bytes, columns: int) -> tuple[int, dict[Key, bytes]]:
    """The inverse of `plane_section`, given the section's content."""
    try:
        plane, count = _COUNTS.unpack_from(content)
        index = np.frombuffer(content, "<u4", 2 * count + 1, _COUNTS.size).tolist()
    except (struct.error, ValueError) as error:
        raise damaged("a plane is cut short") from error
    first = _COUNTS.size + 4 * len(index)
    edges = [first + edge for edge in index[count:]]
    if edges != sorted(edges):
        raise damaged("a plane's records overlap")
    return plane, {
        (number % columns, number // columns): content[start:end]
        for number, (start, end) in zip(index[:count], pairwise(edges), strict=True)
    }
