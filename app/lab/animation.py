"""Writing frames as a GIF or an animated PNG, one at a time. Each frame holds only what changed."""

import itertools
import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

import numpy as np
from PIL import GifImagePlugin, Image

from ..tiles import png
from ..world.grid import Cells

_GIF_COLOURS = 255


class _Difference(NamedTuple):
    x: int
    y: int
    pixels: Cells
    """RGBA, clear where the frame before shows the same."""


def _differences(frames: Iterable[Cells]) -> Iterator[_Difference]:
    """From opaque RGBA frames."""
    shown = None
    for frame in frames:
        colours = np.ascontiguousarray(frame).view(np.uint32)[..., 0]
        changed = np.ones(colours.shape, bool) if shown is None else colours != shown
        shown = colours
        rows, columns = (np.flatnonzero(changed.any(axis)) if changed.any() else [0] for axis in (1, 0))
        box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        yield _Difference(int(columns[0]), int(rows[0]), frame[box] * changed[box][..., None])


def write_gif(file: BinaryIO, frames: Iterable[Cells], count: int, rate: int) -> None:
    # A GIF counts hundredths of a second, so the delays vary a little to keep the rate on average.
    delays = (round(100 * (n + 1) / rate) - round(100 * n / rate) for n in range(count))
    for number, (difference, delay) in enumerate(zip(_differences(frames), delays, strict=True)):
        image, clear = _indexed(difference.pixels)
        if number == 0:
            file.writelines(GifImagePlugin.getheader(image.copy(), info={"loop": 0})[0])
        options = {"duration": 10 * delay, "transparency": clear, "disposal": 1, "include_color_table": True}
        file.writelines(GifImagePlugin.getdata(image, (difference.x, difference.y), **options))
    file.write(b";")


def _indexed(pixels: Cells) -> tuple[Image.Image, int]:
    """A palette image, and its clear index. Colours are exact unless there are more than a GIF holds."""
    opaque = pixels[..., 3] > 0
    colours, places = np.unique(pixels[opaque].view(np.uint32)[:, 0], return_inverse=True)
    palette = colours.view(np.uint8).reshape(-1, 4)[:, :3]
    if len(palette) > _GIF_COLOURS:
        fewer = Image.fromarray(palette[None, places]).quantize(_GIF_COLOURS, Image.Quantize.MAXCOVERAGE)
        palette, places = np.array(fewer.getpalette(), np.uint8).reshape(-1, 3), np.asarray(fewer)[0]
    clear = min(len(palette), _GIF_COLOURS)
    indices = np.full(opaque.shape, clear, np.uint8)
    indices[opaque] = places
    image = Image.fromarray(indices)
    image.putpalette(palette[:clear].tobytes() + bytes(3))
    return image, clear


def write_apng(file: BinaryIO, frames: Iterable[Cells], count: int, rate: int) -> None:
    sequence = itertools.count()
    for number, (x, y, pixels) in enumerate(_differences(frames)):
        height, width, _ = pixels.shape
        if number == 0:
            file.write(png.head(width, height))
            file.writelines(png.section(b"acTL", struct.pack(">II", count, 0)))
        keep, blend = 0, int(number > 0)
        file.writelines(
            png.section(
                b"fcTL", struct.pack(">5I2H2B", next(sequence), width, height, x, y, 1, rate, keep, blend)
            )
        )
        data = zlib.compress(png.scanlines(pixels))
        if number == 0:
            file.writelines(png.section(b"IDAT", data))
        else:
            file.writelines(png.section(b"fdAT", struct.pack(">I", next(sequence)) + data))
    file.write(png.END)
