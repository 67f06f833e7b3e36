"""How a world looks: which sprite each cell shows, and that sprite's pixels."""

from functools import partial
from weakref import WeakValueDictionary

import numpy as np

from ..world.blocks import Sheet
from ..world.grid import Cells, Rect
from ..world.liquid_table import Liquid
from ..world.looks import UNTINTED
from ..world.spec import BLOCKS, LIQUIDS, Spec
from ..world.world import World
from .border import with_proxies
from .chooser import NOTHING, Chooser, SpriteKey
from .cuts import CUT_SHEET, Cuts, cut_pixels
from .materials import flickers, grains, is_grainy, liquid_colour, liquid_sprite, variants
from .rule_matcher import Matcher
from .rule_plan import planned, sprites_of
from .rules import flipped
from .sheet_tiles import animations, oversized, spread
from .sheets import Pixels, averaged, scaled, stored_sprites

__all__ = ["LIQUID_SHEET", "NOTHING", "Look", "appearance", "liquid_colour", "liquid_sprites"]

LIQUID_SHEET = -1
"""The sheet of the sprites that stand for liquids."""
_PAIRS = 2 * 256

_decoded: WeakValueDictionary[tuple[str, int], Pixels] = WeakValueDictionary()
"""Sheets by asset, which is a hash, and cell size. While one look holds a sheet, no other decodes it."""


class Look:
    """Every distinct (sheet, index, flip) is a small *sprite number*; 0 is nothing.

    It keeps the spec that the world had when it was made, and any thread may use it.
    """

    def __init__(self, world: World, spec: Spec | None = None) -> None:
        self.world, self.spec = world, spec or world.spec
        self.cell_size = self.spec.cell_size
        self.chooser = Chooser(self.spec.blocks)
        ruled = {layer.id: layer.rules for layer in self.spec.layers if layer.rules}
        for sprite in (sprite for rules in ruled.values() for sprite in sprites_of(rules)):
            self.chooser.number(sprite)
        self.oversized = oversized(self.spec.sheets, self.chooser)
        self.animations = animations(self.spec.sheets, self.chooser)
        self._cuts = Cuts(self.chooser, self.cell_size, self.oversized, self.animations)
        self.matchers = {
            plane: Matcher(planned(rules, self.spec, self._cuts)) for plane, rules in ruled.items()
        }
        """Of the rule layers."""
        self.overhang = max(
            (max(abs(p.dx), abs(p.dy)) for parts in self.oversized.values() for p in parts), default=0
        )
        self.sprites = list(self.chooser.numbers)
        self._first_numbers = np.zeros(256, np.int32)
        self._grainy, self._flickering, self._airy = np.zeros((3, 256), bool)
        self._airy[0] = True
        for liquid in self.spec.liquids:
            self._first_numbers[liquid.id] = len(self.sprites)
            self._grainy[liquid.id], self._flickering[liquid.id] = is_grainy(liquid), flickers(liquid)
            self._airy[liquid.id] = liquid.moves == "gas"
            self.sprites += liquid_sprites(liquid)
        self._keys = np.array(self.sprites)
        self._first_frames = np.arange(len(self.sprites))
        self._first_frames[list(self.animations)] = [frames[0].sprite for frames in self.animations.values()]
        self.sheets_held: dict[int, Pixels] = {}

    def resolve(self, plane: int, rect: Rect) -> Cells:
        """The sprite number of each cell of any rectangle. Outside the world it is 0."""
        numbers = np.zeros((rect.height, rect.width), np.int32)
        if (inside := rect.clip(self.spec.bounds)).size:
            bordered = with_proxies(self.world, plane, inside)
            if plane == LIQUIDS:
                found = self._resolve_liquids(bordered, inside)
            else:
                found = self.chooser.choose(bordered, inside.x, inside.y)
            numbers[inside.within(rect)] = found
        return numbers

    def stack(self, plane: int, rect: Rect) -> list[Cells]:
        """All the sprite numbers that show in each cell, back to front."""
        if matcher := self.matchers.get(plane):
            return matcher.stack(partial(self.world.read, matcher.plan.source), rect)
        if not self.oversized or plane == LIQUIDS:
            return [self.resolve(plane, rect)]
        stack = spread(self.resolve(plane, rect.grow(self.overhang)), self.oversized, self.overhang)
        if (inside := rect.clip(self.spec.bounds)) == rect:
            return stack
        within = np.zeros((rect.height, rect.width), bool)
        within[inside.within(rect)] = bool(inside.size)
        return [numbers * within for numbers in stack]

    def tint(self, plane: int) -> str:
        return next((layer.tint for layer in self.spec.layers if layer.id == plane), UNTINTED)

    def _resolve_liquids(self, bordered: Cells, rect: Rect) -> Cells:
        ids, roofs = bordered[1:-1, 1:-1], self.world.read(BLOCKS, rect._replace(y=rect.y - 1))
        variant = self._airy.take(bordered[:-2, 1:-1]) & (roofs == 0)
        if self._grainy.any():
            variant = np.where(self._grainy.take(ids), grains(rect), variant)
            variant = np.where(self._flickering.take(ids), grains(rect, self.world.step), variant)
        first = self._first_numbers.take(ids)
        numbers: Cells = first + variant * (first != 0)
        return numbers

    def pixels(self, numbers: Cells, size: int | None = None) -> Pixels:
        """The sprites with these numbers, at the world's cell size unless told another."""
        return self.own_pixels(self._first_frames.take(numbers), size)

    def own_pixels(self, numbers: Cells, size: int | None = None) -> Pixels:
        """As they lie on their sheets: an animated tile is not replaced by its first frame."""
        size = size or self.cell_size
        resize = averaged if size < self.cell_size else scaled
        pixels = np.zeros((len(numbers), size, size, 4), np.uint8)
        sheets, indices, flips = self._keys[numbers].T
        for sheet, flip in set(zip(sheets.tolist(), flips.tolist(), strict=True)):
            these = (sheets == sheet) & (flips == flip)
            if sheet == LIQUID_SHEET:
                pixels[these] = [
                    liquid_sprite(
                        self.spec.liquid(index % _PAIRS // 2), index // _PAIRS * 2 + index % 2, size
                    )
                    for index in indices[these].tolist()
                ]
            elif sheet == CUT_SHEET:
                cuts = [self._cuts.listed[index] for index in indices[these].tolist()]
                pixels[these] = resize(
                    cut_pixels(self.own_pixels(np.array([c.sprite for c in cuts])), cuts), size
                )
            elif sheet != NOTHING.sheet:
                sprites = resize(self.sheet(sheet)[indices[these]], size)
                pixels[these] = flipped(sprites.transpose(1, 2, 0, 3), flip).transpose(2, 0, 1, 3)
        return pixels

    def sheet(self, sheet_id: int) -> Pixels:
        """A sheet's sprites at their own size."""
        if sheet_id not in self.sheets_held:
            sheet = next(sheet for sheet in self.spec.sheets if sheet.id == sheet_id)
            self.sheets_held[sheet_id] = sheet_sprites(self.world, sheet)
        return self.sheets_held[sheet_id]


def sheet_sprites(world: World, sheet: Sheet) -> Pixels:
    key = sheet.asset, sheet.cell_size
    if (sprites := _decoded.get(key)) is None:
        sprites = _decoded[key] = stored_sprites(world.asset(sheet.asset), sheet.cell_size)
    return sprites


def appearance(spec: Spec) -> tuple[object, ...]:
    """All that the layers' tiles depend on, besides their cells. The look has changed when this has."""
    sheets = sorted((sheet.id, sheet.asset, sheet.cell_size, sheet.tiles) for sheet in spec.sheets)
    blocks = sorted(
        (block.id, block.sprites, block.rules, block.connects, block.turned) for block in spec.blocks
    )
    layers = sorted((row.id, row.tint, row.rules) for row in spec.layers if row.rules or row.tint != UNTINTED)
    return spec.width, spec.height, spec.cell_size, sheets, blocks, layers


def liquid_sprites(liquid: Liquid) -> list[SpriteKey]:
    """Variants 0 and 1 are at 2 * id and the next, as exported maps have them. The rest follow."""
    indices = (variant // 2 * _PAIRS + 2 * liquid.id + variant % 2 for variant in range(variants(liquid)))
    return [SpriteKey(LIQUID_SHEET, index, 0) for index in indices]
