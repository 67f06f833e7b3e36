"""A PNG file written strip by strip, so that the picture is never whole in memory."""

import os
import struct
import zlib
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import BinaryIO

import numpy as np

from ...world.grid import Cells

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_INDEXED, _RGBA = 3, 6
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_WORKERS = min(4, os.cpu_count() or 1)


def write_strips(
    file: BinaryIO, size: tuple[int, int], strips: Iterable[Cells], palette: Cells | None
) -> None:
    """Strips hold RGBA pixels or, given a palette of RGBA rows, places in it."""
    file.write(_SIGNATURE)
    _chunk(file, b"IHDR", struct.pack(">IIBB3x", *size, 8, _RGBA if palette is None else _INDEXED))
    if palette is not None:
        _chunk(file, b"PLTE", palette[:, :3].tobytes())
        _chunk(file, b"tRNS", palette[:, 3].tobytes())
    _chunk(file, b"IDAT", _ZLIB_HEADER)
    checksum = zlib.adler32(b"")
    waiting: deque[Future[bytes]] = deque()
    with ThreadPoolExecutor(_WORKERS) as pool:
        for strip in strips:
            # Each row starts with its filter, which is 0: tiles repeat best as they are.
            rows = np.pad(strip.reshape(len(strip), -1), ((0, 0), (1, 0))).data
            checksum = zlib.adler32(rows, checksum)
            waiting.append(pool.submit(_deflate, rows))
            if len(waiting) > _WORKERS:
                _chunk(file, b"IDAT", waiting.popleft().result())
        for piece in waiting:
            _chunk(file, b"IDAT", piece.result())
    _chunk(file, b"IDAT", _LAST_BLOCK + checksum.to_bytes(4))
    _chunk(file, b"IEND", b"")


def _deflate(rows: memoryview) -> bytes:
    """Pieces that end on a byte and are not marked as last can be made apart, and joined into one stream."""
    compressor = zlib.compressobj(level=2, wbits=-zlib.MAX_WBITS)
    return compressor.compress(rows) + compressor.flush(zlib.Z_SYNC_FLUSH)


def _chunk(file: BinaryIO, kind: bytes, data: bytes) -> None:
    file.writelines((len(data).to_bytes(4), kind, data, zlib.crc32(data, zlib.crc32(kind)).to_bytes(4)))
