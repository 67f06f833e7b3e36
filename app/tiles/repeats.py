"""A zlib stream for a picture made of repeated sprites, written without ever searching for repeats.

A compressor spends its time finding out what we already know: that this run of a scanline equals the one
some cells to the left. All the scanlines of a row of cells repeat in the same places, so one template of
back-references serves them all, and only each sprite's first use in the row is copied into it. See RFC 1951.
"""

import functools
import struct

import numpy as np

from ..world.grid import Cells

_WINDOW, _LONGEST_MATCH, _ADLER = 32_768, 256, 65_521

Bits = tuple[int, int]
"""A value and its length, with the first bit of the stream lowest."""


def deflate_cells(sprites: Cells, places: Cells) -> list[bytes | memoryview]:
    """The scanlines of `gather(sprites, places)`, each after a PNG filter byte of 0, compressed in parts."""
    lines = sprites.reshape(*sprites.shape[:2], -1)
    size, length = lines.shape[1:]
    # A sprite's line of pixels is copied as one item, to any byte of a scanline.
    items = np.ascontiguousarray(lines).view(f"V{length}")[..., 0]
    parts: list[bytes | memoryview] = [b"\x78\x01"]
    for row, backs in zip(places, _cells_back(places), strict=True):
        template, columns, starts = _template(backs.tobytes(), length)
        scanlines = template * size
        holes = np.ndarray((len(template) - length, size), items.dtype, scanlines, 0, (1, len(template)))
        holes[starts] = items[row[columns]]
        parts.append(memoryview(scanlines))
    return [*parts, b"\x01\x00\x00\xff\xff", struct.pack(">I", _checksum(lines, places))]


def _cells_back(places: Cells) -> Cells:
    """How far to the left each cell's sprite was last used in its row, or 0."""
    order = np.argsort(places, axis=1, kind="stable")
    is_repeat = np.diff(np.take_along_axis(places, order, axis=1)) == 0
    backs = np.zeros(places.shape, np.uint32)
    np.put_along_axis(backs, order[:, 1:], np.diff(order) * is_repeat, axis=1)
    return backs


# An edit leaves most rows of its tile as they were.
@functools.lru_cache(maxsize=512)
def _template(backs: bytes, length: int) -> tuple[bytearray, Cells, Cells]:
    """One scanline's blocks, and the column and start of a hole for each sprite not copied from the left."""
    matches = _matches(length)
    hole = struct.pack("<HH", length, length ^ 0xFFFF) + bytes(length)
    template, columns, starts = bytearray(), [], []
    bits, count = 0b00001100_010, 11  # A block of fixed codes opens, with the filter byte.
    for column, match in enumerate(map(matches.get, memoryview(backs).cast("I"))):
        if match:
            bits |= match[0] << count
            count += match[1]
        else:
            template += _closed(bits, count) + hole
            columns.append(column)
            starts.append(len(template) - length)
            bits, count = 0b010, 3
    return template + _closed(bits, count) + b"\x00\x00\xff\xff", np.array(columns), np.array(starts)


def _closed(bits: int, count: int) -> bytes:
    """Ten zeros end a block of fixed codes and open a stored one, which starts on a whole byte."""
    return bits.to_bytes((count + 10 + 7) // 8, "little")


@functools.lru_cache(maxsize=16)
def _matches(length: int) -> dict[int, Bits]:
    """The codes that copy a sprite's line of `length` bytes, by how many cells back it is."""
    pieces = -(-length // _LONGEST_MATCH)
    runs = [(length + piece) // pieces for piece in range(pieces)]
    return {
        back: _joined([code for run in runs for code in _length_code(run) + _distance_code(back * length)])
        for back in range(1, _WINDOW // length + 1)
    }


def _length_code(length: int) -> list[Bits]:
    extra = max(0, (length - 3).bit_length() - 3)
    symbol = 257 + 4 * extra + ((length - 3) >> extra)
    code = _huffman(symbol - 256, 7) if symbol < 280 else _huffman(symbol - 280 + 0b11000000, 8)
    return [code, ((length - 3) % 2**extra, extra)]


def _distance_code(distance: int) -> list[Bits]:
    extra = max(0, (distance - 1).bit_length() - 2)
    return [_huffman(2 * extra + ((distance - 1) >> extra), 5), ((distance - 1) % 2**extra, extra)]


def _huffman(code: int, count: int) -> Bits:
    return int(f"{code:0{count}b}"[::-1], 2), count


def _joined(codes: list[Bits]) -> Bits:
    return functools.reduce(lambda left, right: (left[0] | right[0] << left[1], left[1] + right[1]), codes)


def _checksum(lines: Cells, places: Cells) -> int:
    """Adler-32 is a sum of the bytes and a sum weighted by position, so it adds up sprite by sprite."""
    (rows, columns), (size, length) = places.shape, lines.shape[1:]
    stride = 1 + columns * length
    total = rows * size * stride
    by_line, by_byte = lines.sum(axis=2, dtype=np.uint32), lines.sum(axis=1, dtype=np.uint32)
    sums = (by_line.sum(axis=1, dtype=np.int64) % _ADLER)[places]
    moments = (by_line @ (np.arange(size) * stride) + by_byte @ np.arange(length)) % _ADLER
    starts = np.arange(rows)[:, None] * size * stride + 1 + np.arange(columns) * length
    weighted = total + int(((total - starts) % _ADLER * sums - moments[places]).sum())
    return int(weighted % _ADLER) << 16 | (1 + int(sums.sum())) % _ADLER
