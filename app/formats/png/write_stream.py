"""A PNG file written strip by strip, so that the picture is never whole in memory."""

from collections.abc import Iterable
from typing import BinaryIO

from ...ahead import worked_ahead
from ...deflate import zlib
from ...tiles import png
from ...world.grid import Cells


def write_strips(
    file: BinaryIO, size: tuple[int, int], strips: Iterable[Cells], palette: Cells | None
) -> None:
    """Strips hold RGBA pixels or places in the palette. One is compressed while the next is drawn."""
    compressor = zlib.compressobj(2)

    def compressed(strip: Cells) -> list[bytes | memoryview]:
        return png.section(b"IDAT", compressor.compress(png.scanlines(strip)))

    file.write(png.head(*size, palette))
    for section in worked_ahead(compressed, strips):
        file.writelines(section)
    file.writelines([*png.section(b"IDAT", compressor.flush()), png.END])
