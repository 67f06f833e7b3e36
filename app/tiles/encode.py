"""Pictures as PNG, quickly: a tile is encoded while its painter waits."""

import functools
import io
import struct

import numpy as np
from PIL import Image

from ..deflate import zlib
from ..world.grid import Cells
from .picture import gather
from .repeats import deflate_cells
from .sheets import Pixels

_RGBA, _PALETTE = 6, 3
_LONG_LINE = 64
"""From this many bytes in a sprite's line, writing out the repeats is faster than compressing."""


def encode_cells(sprites: Pixels, places: Cells) -> bytes:
    """The picture in which each cell shows `sprites[place]`, with a palette if the colours allow."""
    height, width = (side * sprites.shape[1] for side in places.shape)
    if not sprites.any():
        return _blank(width, height)
    palette = _palette(sprites)
    if palette is not None:
        sprites = _indices(sprites, palette)
    if sprites[0, 0].size >= _LONG_LINE:
        return _png(width, height, palette, deflate_cells(sprites, places))
    return _compressed(gather(sprites, places), palette)


def encode_pixels(pixels: Pixels) -> bytes:
    return _compressed(pixels, None) if pixels.any() else _blank(pixels.shape[1], pixels.shape[0])


def with_section(png: bytes, kind: bytes, content: bytes) -> bytes:
    """With one more section, just before its end."""
    return b"".join([png[:-12], *_section(kind, [content]), png[-12:]])


@functools.lru_cache(maxsize=32)
def _blank(width: int, height: int) -> bytes:
    out = io.BytesIO()
    Image.new("P", (width, height)).save(out, "PNG", transparency=0, bits=1)
    return out.getvalue()


def _palette(sprites: Pixels) -> Cells | None:
    """The colours as sorted 32-bit words, if there are at most 256."""
    counted = Image.fromarray(sprites.reshape(-1, sprites.shape[2], 4)).getcolors(256)
    if counted is None:
        return None
    return np.sort(np.array([colour for _, colour in counted], np.uint8).view(np.uint32).ravel())


def _indices(sprites: Pixels, palette: Cells) -> Cells:
    return np.searchsorted(palette, sprites.view(np.uint32)[..., 0]).astype(np.uint8)


def _compressed(picture: Cells, palette: Cells | None) -> bytes:
    height, width = picture.shape[:2]
    scanlines = np.zeros((height, 1 + picture[0].size), np.uint8)  # Each starts with 0, for no filter.
    scanlines[:, 1:] = picture.reshape(height, -1)
    return _png(width, height, palette, [zlib.compress(scanlines.data, 1)])


def _png(width: int, height: int, palette: Cells | None, stream: list[bytes | memoryview]) -> bytes:
    header = struct.pack(">IIBBBBB", width, height, 8, _RGBA if palette is None else _PALETTE, 0, 0, 0)
    parts = [b"\x89PNG\r\n\x1a\n", *_section(b"IHDR", [header])]
    if palette is not None:
        colours = palette.view(np.uint8).reshape(-1, 4)
        parts += _section(b"PLTE", [colours[:, :3].tobytes()]) + _section(b"tRNS", [colours[:, 3].tobytes()])
    return b"".join([*parts, *_section(b"IDAT", stream), *_section(b"IEND", [])])


def _section(kind: bytes, parts: list[bytes | memoryview]) -> list[bytes | memoryview]:
    crc = functools.reduce(lambda crc, part: zlib.crc32(part, crc), parts, zlib.crc32(kind))
    return [struct.pack(">I", sum(map(len, parts))), kind, *parts, struct.pack(">I", crc)]
