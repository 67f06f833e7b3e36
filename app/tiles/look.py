"""How a world looks: which sprite each cell shows, and that sprite's pixels."""

from weakref import WeakValueDictionary

import numpy as np
from PIL import ImageColor

from ..world.grid import Cells, Rect
from ..world.liquid_table import Liquid
from ..world.spec import BLOCKS, LIQUIDS
from ..world.world import World
from .border import with_proxies
from .chooser import NOTHING, Chooser, SpriteKey
from .rules import flipped
from .sheets import Pixels, averaged, scaled, stored_sprites

__all__ = ["LIQUID_SHEET", "NOTHING", "Look", "liquid_colour"]

LIQUID_SHEET = -1
"""The sheet of the sprites that stand for liquids. Index 2 * id is a body, and the next its surface."""

_decoded: WeakValueDictionary[tuple[str, int], Pixels] = WeakValueDictionary()
"""Sheets by asset, which is a hash, and cell size. While one look holds a sheet, no other decodes it."""


class Look:
    """Every distinct (sheet, index, flip) is a small *sprite number*; 0 is nothing.

    It keeps the spec that the world had when it was made, and any thread may use it.
    """

    def __init__(self, world: World) -> None:
        self.world, self.spec = world, world.spec
        self.cell_size = self.spec.cell_size
        self.chooser = Chooser(self.spec.blocks)
        self.sprites = list(self.chooser.numbers)
        self._liquid_numbers = np.zeros((256, 2), np.int32)
        for liquid in self.spec.liquids:
            self._liquid_numbers[liquid.id] = len(self.sprites), len(self.sprites) + 1
            self.sprites += [SpriteKey(LIQUID_SHEET, 2 * liquid.id + surface, 0) for surface in (0, 1)]
        self._keys = np.array(self.sprites)
        self.sheets_held: dict[int, Pixels] = {}

    def resolve(self, plane: int, rect: Rect) -> Cells:
        """The sprite number of each cell of any rectangle. Outside the world it is 0."""
        numbers = np.zeros((rect.height, rect.width), np.int32)
        if (inside := rect.clip(self.spec.bounds)).size:
            bordered = with_proxies(self.world, plane, inside)
            if plane == LIQUIDS:
                above = bordered[:-2, 1:-1] | self.world.read(BLOCKS, inside._replace(y=inside.y - 1))
                found = self._liquid_numbers[bordered[1:-1, 1:-1], (above == 0).view(np.uint8)]
            else:
                found = self.chooser.choose(bordered, inside.x, inside.y)
            numbers[inside.within(rect)] = found
        return numbers

    def pixels(self, numbers: Cells, size: int | None = None) -> Pixels:
        """The sprites with these numbers, at the world's cell size unless told another."""
        size = size or self.cell_size
        resize = averaged if size < self.cell_size else scaled
        pixels = np.zeros((len(numbers), size, size, 4), np.uint8)
        sheets, indices, flips = self._keys[numbers].T
        for sheet, flip in set(zip(sheets.tolist(), flips.tolist(), strict=True)):
            these = (sheets == sheet) & (flips == flip)
            if sheet == LIQUID_SHEET:
                pixels[these] = [
                    _liquid_sprite(self.spec.liquid(index // 2), size, surface=index % 2 == 1)
                    for index in indices[these].tolist()
                ]
            elif sheet != NOTHING.sheet:
                sprites = resize(self.sheet(sheet)[indices[these]], size)
                pixels[these] = flipped(sprites.transpose(1, 2, 0, 3), flip).transpose(2, 0, 1, 3)
        return pixels

    def sheet(self, sheet_id: int) -> Pixels:
        """A sheet's sprites at their own size."""
        if sheet_id not in self.sheets_held:
            sheet = next(sheet for sheet in self.spec.sheets if sheet.id == sheet_id)
            key = sheet.asset, sheet.cell_size
            if (sprites := _decoded.get(key)) is None:
                sprites = _decoded[key] = stored_sprites(self.world.asset(sheet.asset), sheet.cell_size)
            self.sheets_held[sheet_id] = sprites
        return self.sheets_held[sheet_id]


def liquid_colour(liquid: Liquid) -> tuple[int, ...]:
    return (*ImageColor.getrgb(liquid.colour), round(255 * liquid.opacity))


def _liquid_sprite(liquid: Liquid, size: int, *, surface: bool) -> Pixels:
    sprite = np.full((size, size, 4), liquid_colour(liquid), np.uint8)
    if surface:
        line = sprite[: max(1, size // 8)]
        line += (255 - line) // 2
    return sprite
