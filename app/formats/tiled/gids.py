"""A tile layer's data as arrays of gids, decoded a band at a time so that a bomb never unpacks."""

import base64
import gzip
import io
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import msgspec
import numpy as np
import zstandard

from ...errors import CenoteError
from ...world.grid import CHUNK, Cells, Rect
from . import model

_BLOCK_BYTES = 2**20
_NUMBER_ROOM = 4096
_NUMBER_CHARACTERS = b"0123456789, \t\r\n"


class Piece(NamedTuple):
    """A whole layer of a finite map, or one chunk of an infinite one."""

    rect: Rect
    data: msgspec.Raw


def pieces_of(layer: model.Layer, tiled_map: model.Map) -> list[Piece]:
    if layer.chunks is not None:
        pieces = [Piece(Rect(c.x, c.y, c.width, c.height), c.data) for c in layer.chunks]
    elif tiled_map.infinite and len(layer.data) <= len("null"):
        pieces = []
    else:
        width = tiled_map.width if layer.width is None else layer.width
        height = tiled_map.height if layer.height is None else layer.height
        pieces = [Piece(Rect(0, 0, max(width, 0), max(height, 0)), layer.data)]
    return sorted((piece for piece in pieces if piece.rect.size), key=lambda p: (p.rect.y, p.rect.x))


def bands_of(layer: model.Layer, pieces: list[Piece]) -> Iterator[tuple[Rect, Cells]]:
    """The layer's gids, flip bits included. Small chunks that lie side by side come as one band."""
    try:
        for run in _runs(pieces):
            for parts in zip(*(_rows(piece, layer.compression or "") for piece in run), strict=True):
                first, gids = parts[0][0], np.hstack([part for _, part in parts])
                yield first._replace(width=gids.shape[1]), gids
    except CenoteError as error:
        raise CenoteError(f"layer {layer.name!r} {error}") from error
    except (ValueError, EOFError, zlib.error, gzip.BadGzipFile, zstandard.ZstdError) as error:
        raise CenoteError(f"layer {layer.name!r} has damaged or truncated data: {error}") from error


def _runs(pieces: list[Piece]) -> Iterator[list[Piece]]:
    run: list[Piece] = []
    for piece in pieces:
        x, y, _, height = piece.rect
        if run and (len(run) >= CHUNK or (x, y, height) != (run[-1].rect.right, *run[-1].rect[1::2])):
            yield run
            run = []
        run.append(piece)
    if run:
        yield run


def _rows(piece: Piece, compression: str) -> Iterator[tuple[Rect, Cells]]:
    rect = piece.rect
    blocks = _blocks(piece.data, compression.lower())
    waiting = bytearray()
    for top in range(0, rect.height, CHUNK):
        band = Rect(rect.x, rect.y + top, rect.width, min(CHUNK, rect.height - top))
        while len(waiting) < 4 * band.size:
            if (block := next(blocks, None)) is None:
                found = top * rect.width + len(waiting) // 4
                raise CenoteError(f"is truncated: it has {found:,} of {rect.width} x {rect.height} cells")
            waiting += block
        yield band, np.frombuffer(waiting[: 4 * band.size], "<u4").reshape(band.height, band.width)
        del waiting[: 4 * band.size]
    if waiting or any(blocks):
        raise CenoteError(f"has more data than its {rect.width} x {rect.height} cells")


def _blocks(data: msgspec.Raw, compression: str) -> Iterator[bytes]:
    """Little-endian gids, in blocks of bounded size."""
    view = memoryview(data)
    if (opening := bytes(view[:1])) == b"[":
        return _parsed(view[1:-1])
    if opening != b'"':
        raise CenoteError("has no data")
    packed = base64.b64decode("".join(msgspec.json.decode(data, type=str).split()), validate=True)
    if compression == "zlib":
        return _inflated(packed)
    stream: io.BytesIO | gzip.GzipFile | zstandard.ZstdDecompressionReader = io.BytesIO(packed)
    if compression == "gzip":
        stream = gzip.GzipFile(fileobj=io.BytesIO(packed))
    elif compression == "zstd":
        stream = zstandard.ZstdDecompressor().stream_reader(packed)
    elif compression:
        raise CenoteError(f"has the unknown compression {compression!r}")
    return iter(lambda: stream.read(_BLOCK_BYTES), b"")


def _inflated(packed: bytes) -> Iterator[bytes]:
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)
    for start in range(0, len(packed), _BLOCK_BYTES):
        rest = packed[start : start + _BLOCK_BYTES]
        while not inflater.eof and (block := inflater.decompress(rest, _BLOCK_BYTES)):
            yield block
            rest = inflater.unconsumed_tail
    if not inflater.eof:
        raise CenoteError("is truncated: its compressed data ends early")


def _parsed(text: memoryview) -> Iterator[bytes]:
    """Numbers between commas."""
    unfinished = b""
    for start in range(0, len(text), _BLOCK_BYTES):
        block = unfinished + text[start : start + _BLOCK_BYTES]
        if stray := block.translate(None, _NUMBER_CHARACTERS):
            raise CenoteError(f"has {stray[:1].decode('latin-1')!r} where a tile id should be")
        end = len(block) if start + _BLOCK_BYTES >= len(text) else len(block.rstrip(b"0123456789"))
        block, unfinished = block[:end].replace(b",", b" ").strip(), block[end:]
        gids = np.fromstring(block, np.uint64, sep=" ") if block else np.zeros(0, np.uint64)
        if len(unfinished) > _NUMBER_ROOM or gids.max(initial=0) >= 2**32:
            raise CenoteError("has a tile id out of range: ids have at most 32 bits")
        yield gids.astype("<u4").tobytes()
