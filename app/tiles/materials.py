"""How a cell of liquid, powder or gas looks. static/js/view/inks.js does the same for the page."""

import numpy as np
from PIL import ImageColor

from ..world.grid import CHUNK, Cells, Rect
from ..world.liquid_table import Liquid
from .sheets import Pixels

GRAINS = 4
_FLICKER_STRIDE = 1237
_PLACES = np.arange(CHUNK * CHUNK, dtype=np.uint32)
_GRAIN_AT = (_PLACES ^ _PLACES >> 5 ^ _PLACES * _PLACES) * np.uint32(0x9E3779B1) >> 30

# For each grain, the factors of red, green, blue and opacity.
_TINTS = {
    "powder": [(shade, shade, shade, 1) for shade in (1, 0.86, 1.1, 0.94)],
    "still": [(shade, shade, shade, 1) for shade in (1, 0.94, 1.04, 0.97)],
    "gas": [(1, 1, 1, share) for share in (1, 0.7, 0.85, 0.55)],
}
_FLAMES = [(1, 1, 1, 1), (1, 1.45, 1.3, 1), (1, 1.9, 3, 1), (0.85, 0.55, 0.5, 1)]


def flickers(liquid: Liquid) -> bool:
    return liquid.glow and liquid.fades > 0


def is_grainy(liquid: Liquid) -> bool:
    return liquid.moves != "liquid" or flickers(liquid)


def variants(liquid: Liquid) -> int:
    """A grainy material has a sprite for each grain. A plain one has a body, and then a surface."""
    return GRAINS if is_grainy(liquid) else 2


def grains(rect: Rect, step: int = 0) -> Cells:
    rows, columns = np.arange(rect.y, rect.bottom) % CHUNK, np.arange(rect.x, rect.right) % CHUNK
    return _GRAIN_AT.take(rows[:, None] * CHUNK + columns + step * _FLICKER_STRIDE % CHUNK**2, mode="wrap")


def liquid_colour(liquid: Liquid) -> tuple[int, ...]:
    return (*ImageColor.getrgb(liquid.colour), round(255 * liquid.opacity))


def liquid_sprite(liquid: Liquid, variant: int, size: int) -> Pixels:
    sprite = np.full((size, size, 4), liquid_colour(liquid), np.uint8)
    if is_grainy(liquid):
        tints = np.array(_FLAMES if flickers(liquid) else _TINTS[liquid.moves])
        sprite[:] = np.minimum(255, np.rint(sprite[0, 0] * tints[variant]))
    elif variant:
        line = sprite[: max(1, size // 8)]
        line += (255 - line) // 2
    return sprite
