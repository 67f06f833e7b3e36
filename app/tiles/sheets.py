"""Sprite sheets as arrays: reading a user's image, cutting it into sprites, and packing sprites to store.

Pillow is imported where it is used, since making or stepping a world needs none of it and should start soon.
"""

import io
import warnings
from typing import TYPE_CHECKING

import numpy as np

from ..errors import CenoteError
from ..world.grid import Cells

if TYPE_CHECKING:
    from PIL import Image

MAX_SHEET_SIDE = 8192
MAX_SHEET_PIXELS = 4096 * 4096
MAX_SHEET_BYTES = 40 * 2**20

Pixels = Cells
"""RGBA bytes indexed [y, x, channel] or, for several sprites, [sprite, y, x, channel]."""


def read_image(
    data: bytes, name: str, *, max_side: int = MAX_SHEET_SIDE, max_pixels: int = MAX_SHEET_PIXELS
) -> Pixels:
    """A user's image, in any colour mode."""
    from PIL import Image, UnidentifiedImageError

    too_large = CenoteError(
        f"{name} is too large: a sheet is at most {max_side:,} pixels a side, "
        f"{max_pixels:,} pixels in all and {MAX_SHEET_BYTES // 2**20} MB"
    )
    if len(data) > MAX_SHEET_BYTES:
        raise too_large
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(data), formats=("PNG", "GIF", "BMP", "JPEG", "WEBP"))
        if max(image.size) > max_side or image.width * image.height > max_pixels:
            raise too_large
        return as_rgba(image)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise CenoteError(f"{name} is not an image; save the sheet as a PNG") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise CenoteError(f"{name} is a damaged image: {error}") from error


def as_rgba(image: "Image.Image") -> Pixels:
    if not image.mode.startswith("I"):
        return np.asarray(image.convert("RGBA"))
    # Pillow would clip 16-bit grey to white, not scale it.
    deep = np.asarray(image)
    alpha = np.where(deep == image.info.get("transparency", -1), 0, 255)
    return np.dstack([deep >> 8] * 3 + [alpha]).astype(np.uint8)


def cells_along(length: int, cell_size: int, margin: int, spacing: int) -> int:
    """How many cells fill one side of a sheet, or 0 if they do not. The far margin may be left off."""
    count, rest = divmod(length - margin + spacing, cell_size + spacing)
    if rest in (0, margin, spacing):
        return max(count, 0)
    count, rest = divmod(length - 2 * margin + spacing, cell_size + spacing)
    return 0 if rest else max(count, 0)


def cut(image: Pixels, cell_size: int, margin: int = 0, spacing: int = 0) -> Pixels:
    """The sheet's sprites, indexed [row, column, y, x, channel]."""
    height, width = image.shape[:2]
    rows, columns = (cells_along(side, cell_size, margin, spacing) for side in (height, width))
    if not rows or not columns:
        gaps = f" with a margin of {margin} and spacing of {spacing}" if margin or spacing else ""
        raise CenoteError(
            f"a sheet of {width} x {height} pixels does not divide into {cell_size} px cells{gaps}"
        )
    windows = np.lib.stride_tricks.sliding_window_view(
        image[margin:, margin:], (cell_size, cell_size), (0, 1)
    )
    pitch = cell_size + spacing
    return windows[::pitch, ::pitch][:rows, :columns].transpose(0, 1, 3, 4, 2)


def join(sprites: Pixels, columns: int) -> Pixels:
    """Sprites in rows of `columns`, as one image with no gaps."""
    size = sprites.shape[1]
    padded = np.pad(sprites, ((0, -len(sprites) % columns), (0, 0), (0, 0), (0, 0)))
    return padded.reshape(-1, columns, size, size, 4).swapaxes(1, 2).reshape(-1, columns * size, 4)


def to_png(image: Pixels) -> bytes:
    from PIL import Image

    out = io.BytesIO()
    Image.fromarray(image).save(out, "PNG", compress_level=3)
    return out.getvalue()


def stored_sprites(png: bytes, cell_size: int) -> Pixels:
    """The sprites of a sheet that a world holds."""
    from PIL import Image

    image = np.asarray(Image.open(io.BytesIO(png), formats=("PNG",)).convert("RGBA"))
    return cut(image, cell_size).reshape(-1, cell_size, cell_size, 4)


def scaled(sprites: Pixels, size: int) -> Pixels:
    """Nearest neighbour."""
    return nearest(sprites, size, size)


def nearest(sprites: Pixels, width: int, height: int) -> Pixels:
    """Stretched and then squeezed back, a sprite is what it was."""
    for axis, side in ((1, height), (2, width)):
        if sprites.shape[axis] != side:
            sprites = sprites.take((2 * np.arange(side) + 1) * sprites.shape[axis] // (2 * side), axis=axis)
    return sprites


def averaged(sprites: Pixels, size: int) -> Pixels:
    """Each pixel is the mean of those that it covers, weighted by their alpha."""
    from PIL import Image

    strip = Image.fromarray(sprites.reshape(-1, sprites.shape[2], 4))
    return np.asarray(strip.resize((size, size * len(sprites)), Image.Resampling.BOX)).reshape(
        -1, size, size, 4
    )
