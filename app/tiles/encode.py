"""Pictures as PNG, quickly: a tile is encoded while its painter waits."""

import functools
import io

import numpy as np
from PIL import Image

from ..deflate import zlib
from ..world.grid import Cells
from . import png
from .picture import gather
from .repeats import deflate_cells
from .sheets import Pixels

_LONG_LINE = 64
"""From this many bytes in a sprite's line, writing out the repeats is faster than compressing."""


def encode_cells(sprites: Pixels, places: Cells) -> bytes:
    """The picture in which each cell shows `sprites[place]`, with a palette if the colours allow."""
    height, width = (side * sprites.shape[1] for side in places.shape)
    if not sprites.any():
        return _blank(width, height)
    palette = palette_of(sprites)
    if palette is not None:
        sprites = indices_in(sprites, palette)
    if sprites[0, 0].size >= _LONG_LINE:
        return _png(width, height, palette, deflate_cells(sprites, places))
    return _compressed(gather(sprites, places), palette)


def encode_pixels(pixels: Pixels) -> bytes:
    return _compressed(pixels, None) if pixels.any() else _blank(pixels.shape[1], pixels.shape[0])


@functools.lru_cache(maxsize=32)
def _blank(width: int, height: int) -> bytes:
    out = io.BytesIO()
    Image.new("P", (width, height)).save(out, "PNG", transparency=0, bits=1)
    return out.getvalue()


def palette_of(sprites: Pixels) -> Cells | None:
    """The colours as sorted 32-bit words, if there are at most 256."""
    counted = Image.fromarray(sprites.reshape(-1, sprites.shape[2], 4)).getcolors(256)
    if counted is None:
        return None
    return np.sort(np.array([colour for _, colour in counted], np.uint8).view(np.uint32).ravel())


def indices_in(sprites: Pixels, palette: Cells) -> Cells:
    return np.searchsorted(palette, sprites.view(np.uint32)[..., 0]).astype(np.uint8)


def _compressed(picture: Cells, palette: Cells | None) -> bytes:
    return _png(picture.shape[1], len(picture), palette, [zlib.compress(png.scanlines(picture), 1)])


def _png(width: int, height: int, palette: Cells | None, stream: list[bytes | memoryview]) -> bytes:
    return b"".join([png.head(width, height, palette), *png.section(b"IDAT", *stream), png.END])
