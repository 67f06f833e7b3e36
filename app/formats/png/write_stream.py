"""A PNG file written strip by strip, so that the picture is never whole in memory."""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import BinaryIO

from ...deflate import zlib
from ...tiles import png
from ...world.grid import Cells

_STRIPS_WAITING = 4


def write_strips(
    file: BinaryIO, size: tuple[int, int], strips: Iterable[Cells], palette: Cells | None
) -> None:
    """Strips hold RGBA pixels or places in the palette. One is compressed while the next is drawn."""
    compressor = zlib.compressobj(2)

    def write(strip: Cells) -> None:
        file.writelines(png.section(b"IDAT", compressor.compress(png.scanlines(strip))))

    file.write(png.head(*size, palette))
    waiting: deque[Future[None]] = deque()
    with ThreadPoolExecutor(1) as writer:
        for strip in strips:
            waiting.append(writer.submit(write, strip))
            if len(waiting) > _STRIPS_WAITING:
                waiting.popleft().result()
        for each in waiting:
            each.result()
    file.writelines([*png.section(b"IDAT", compressor.flush()), png.END])
