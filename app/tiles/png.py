"""The PNG container, for the pictures that Pillow would write too slowly, or only from memory whole."""

import functools
import struct

import numpy as np

from ..deflate import zlib
from ..world.grid import Cells

_RGBA, _PALETTE = 6, 3


def section(kind: bytes, *parts: bytes | memoryview) -> list[bytes | memoryview]:
    """In pieces, so that large parts are not copied."""
    crc = functools.reduce(lambda crc, part: zlib.crc32(part, crc), parts, zlib.crc32(kind))
    return [struct.pack(">I", sum(map(len, parts))), kind, *parts, struct.pack(">I", crc)]


END = b"".join(section(b"IEND"))


def head(width: int, height: int, palette: Cells | None = None) -> bytes:
    """All that comes before the pixels. A palette has each RGBA colour as one 32-bit word."""
    header = struct.pack(">IIBB3x", width, height, 8, _RGBA if palette is None else _PALETTE)
    parts = [b"\x89PNG\r\n\x1a\n", *section(b"IHDR", header)]
    if palette is not None:
        colours = palette.view(np.uint8).reshape(-1, 4)
        parts += section(b"PLTE", colours[:, :3].tobytes()) + section(b"tRNS", colours[:, 3].tobytes())
    return b"".join(parts)


def scanlines(picture: Cells) -> memoryview:
    """Each row after its filter, which is 0: tiles repeat best as they are."""
    rows = np.empty((len(picture), 1 + picture[0].size), np.uint8)
    rows[:, 0], rows[:, 1:] = 0, picture.reshape(len(picture), -1)
    return rows.ravel().data


def with_section(png: bytes, kind: bytes, content: bytes) -> bytes:
    """With one more section, just before its end."""
    return b"".join([png.removesuffix(END), *section(kind, content), END])
