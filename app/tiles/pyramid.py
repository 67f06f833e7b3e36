"""One tile of the zoom pyramid. A level-n tile covers 2^n x 2^n chunks."""

from collections.abc import Iterable

import numpy as np

from ..world.grid import CHUNK, Key, Rect, chunk_rect
from .cell_pictures import CellPictures
from .colours import from_afar, shrunk
from .encode import encode_pixels
from .look import Look
from .picture import tinted
from .sheets import Pixels

LEVELS = 10


def tile_area(level: int, x: int, y: int) -> Rect:
    return Rect(x << level, y << level, 1 << level, 1 << level)


def chunk_pixels(cell_size: int, level: int) -> int:
    """How wide a chunk is in a tile of this level. Coarse tiles of big cells are kept small."""
    if level == 0:
        return CHUNK * cell_size
    side = min(max(CHUNK * 2 ** (cell_size - 1).bit_length(), 512), 2048 if level == 1 else 1024)
    return min(side >> level, CHUNK * cell_size)


class SpriteTile:
    """A tile near enough to show sprites. It keeps its cells' stacks of sprite numbers."""

    def __init__(self, look: Look, plane: int, area: Rect, sprite_size: int) -> None:
        self._look, self._plane, self._sprite_size = look, plane, sprite_size
        self._rect = Rect(*(side * CHUNK for side in area))
        self.kept = np.array(look.stack(plane, self._rect))

    def redraw(self, keys: Iterable[Key]) -> None:
        for rect in map(chunk_rect, keys):
            stack = self._look.stack(self._plane, rect)
            if len(stack) > len(self.kept):
                self.kept = np.pad(self.kept, ((0, len(stack) - len(self.kept)), (0, 0), (0, 0)))
            part = self.kept[:, *rect.within(self._rect)]
            part[: len(stack)], part[len(stack) :] = stack, 0

    def png(self) -> bytes:
        return CellPictures(self._look, self.kept, self._sprite_size, self._look.tint(self._plane)).png()


class ColourTile:
    """A tile in which a cell is a pixel or less. It matches no rules, and keeps its pixels."""

    def __init__(self, look: Look, plane: int, area: Rect, chunk_pixels: int, colours: Pixels) -> None:
        self._plane, colours = from_afar(look, plane, colours)
        self._world, self._area = look.world, area
        self._chunk_pixels, self._colours = chunk_pixels, tinted(colours, look.tint(plane))
        self.kept = np.zeros((area.height * chunk_pixels, area.width * chunk_pixels, 4), np.uint8)
        self._draw(area.clip(look.spec.area))

    def redraw(self, keys: Iterable[Key]) -> None:
        for key in keys:
            self._draw(Rect(*key, 1, 1))

    def png(self) -> bytes:
        return encode_pixels(self.kept)

    def _draw(self, part: Rect) -> None:
        inner, outer = (Rect(*(side * self._chunk_pixels for side in area)) for area in (part, self._area))
        self.kept[inner.within(outer)] = shrunk(
            self._world, self._plane, part, self._colours, self._chunk_pixels
        )
