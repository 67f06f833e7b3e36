"""The one sheet that an export draws from.

Each tile stands for exactly one block or liquid, in one shape, so other programs can tell what a cell is.
Turned and mirrored sprites are drawn out, because not every engine can flip a tile. Game code names tiles by
their numbers and places, so what is added to a world goes at the sheet's end.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..errors import CenoteError
from ..tiles.border import with_proxies
from ..tiles.chooser import SpriteKey
from ..tiles.look import NOTHING, Look, liquid_sprites
from ..tiles.rules import NEIGHBOURS, NO_RULE, compile_rules, then
from ..tiles.sheets import join
from ..world.blocks import Block
from ..world.fields import MAX_BLOCK_ID
from ..world.grid import Cells, Rect
from ..world.liquid_table import Liquid
from ..world.spec import LIQUIDS
from ..world.world import World

MAX_SIDE = 8192
MAX_PIXELS = MAX_SIDE**2
BITS = {offset: 1 << bit for bit, offset in enumerate(NEIGHBOURS)}
EDGES = BITS[0, -1] | BITS[-1, 0] | BITS[1, 0] | BITS[0, 1]
EDGES_AND_CORNERS = 255
_FIRST_LIQUID = MAX_BLOCK_ID + 1
_SEVERAL = 2**32 - 1


def _shape(mask: int) -> int:
    """One of the 47 blob shapes: a corner counts only when both its edges do."""
    return sum(
        bit for (x, y), bit in BITS.items() if all(mask & BITS.get(o, bit) for o in ((x, y), (x, 0), (0, y)))
    )


_SHAPES = np.array([_shape(mask) for mask in range(256)], np.uint8)


class Tile(NamedTuple):
    of: Block | Liquid
    sprite: SpriteKey
    shape: int = 0
    weight: float = 1.0


def sides_that_matter(block: Block) -> int:
    """None, EDGES or EDGES_AND_CORNERS: the neighbours that the block's look depends on."""
    by_mask = compile_rules(block).by_mask if block.rules else np.zeros(256)
    return next(s for s in (0, EDGES, EDGES_AND_CORNERS) if (by_mask == by_mask[np.arange(256) & s]).all())


class TileSheet:
    """Tiles are numbered from 1, row by row. 0 is an empty cell."""

    def __init__(self, world: World) -> None:
        self.look = Look(world)
        self.cell_size = self.look.cell_size
        arrivals = self._list_tiles(world)
        self.tiles = [tile for _, tile in arrivals]
        firsts = sum(arrival == 0 for arrival, _ in arrivals)
        self.columns = 2 ** math.ceil(math.log2(max(1, firsts)) / 2)
        while len(self.tiles) > self.columns * max(self.columns, MAX_SIDE // self.cell_size):
            self.columns *= 2
        self.rows = max(1, -(-len(self.tiles) // self.columns))
        self.width, self.height = self.columns * self.cell_size, self.rows * self.cell_size

        numbers = {key: number for number, key in enumerate(self.look.sprites)}
        self.sprites = np.array([numbers[tile.sprite] for tile in self.tiles], np.int64)
        self._sides = np.zeros(MAX_BLOCK_ID + 1, np.uint8)
        for block in world.spec.blocks:
            self._sides[block.id] = sides_that_matter(block)
        owners = np.array([t.of.id + _FIRST_LIQUID * isinstance(t.of, Liquid) for t in self.tiles], np.int64)
        keys = np.append(0, _key(owners, np.array([t.shape for t in self.tiles], np.int64), self.sprites))
        self._order = np.argsort(keys).astype(np.uint32)
        self._keys = keys[self._order]
        self._only_tile = np.zeros(len(numbers), np.uint32)
        self._only_tile[self.sprites] = np.arange(1, len(self.tiles) + 1)
        self._only_tile[np.bincount(self.sprites, minlength=len(numbers)) > 1] = _SEVERAL
        if self._only_tile[0]:
            self._only_tile[0] = _SEVERAL  # A block that shows nothing looks like an empty cell.

    def _list_tiles(self, world: World) -> list[tuple[int, Tile]]:
        """Each with the arrival of its block or liquid, and in that order."""
        spec = world.spec
        blocks, liquids = (
            spec.lineage.identities("block", spec.blocks),
            spec.lineage.identities("liquid", spec.liquids),
        )
        tiles = [(blocks[row.id].arrival, tile) for row in spec.blocks for tile in _block_tiles(row)]
        wet = [
            (liquids[row.id].arrival, Tile(row, key)) for row in spec.liquids for key in liquid_sprites(row)
        ]
        if len(tiles + wet) * self.cell_size**2 > MAX_PIXELS:
            used = _blocks_in_use(world)
            tiles = [(arrival, tile) for arrival, tile in tiles if used[tile.of.id]]
        tiles = sorted(tiles + wet, key=lambda entry: entry[0])
        if len(tiles) * self.cell_size**2 > MAX_PIXELS:
            raise CenoteError(
                f"the {len(tiles):,} tiles of the blocks in use do not fit a sheet of {MAX_PIXELS:,} pixels; "
                "give the world a smaller cell size"
            )
        return tiles

    def resolve(self, plane: int, rect: Rect) -> Cells:
        """The tile of each cell of a rectangle inside the world."""
        numbers = self.look.resolve(plane, rect)
        tiles: Cells = self._only_tile.take(numbers)
        if (shared := tiles == _SEVERAL).any():
            bordered = with_proxies(self.look.world, plane, rect)
            owners, sprites = bordered[1:-1, 1:-1][shared].astype(np.int64), numbers[shared]
            if plane == LIQUIDS:
                keys = _key(owners + _FIRST_LIQUID, np.zeros_like(owners), sprites)
            else:
                shapes = _SHAPES.take(self.look.chooser.masks(bordered)[shared]) & self._sides.take(owners)
                keys = _key(owners, shapes.astype(np.int64), sprites)
            places = np.searchsorted(self._keys, keys, "right") - 1
            tiles[shared] = self._order.take(places) * (self._keys.take(places) == keys)
        return tiles

    def image(self) -> Image.Image:
        return Image.fromarray(
            join(self.look.pixels(self.sprites if self.tiles else np.zeros(1, int)), self.columns)
        )


def _key(owners: Cells, shapes: Cells, sprites: Cells) -> Cells:
    keys: Cells = (owners << 8 | shapes) << 32 | sprites
    return keys


def _block_tiles(block: Block) -> Sequence[Tile]:
    table, sides = compile_rules(block), sides_that_matter(block)
    tiles: dict[tuple[int, SpriteKey], Tile] = {}
    # A shape's own mask comes first. Sprites that only its other masks give are never picked by a brush.
    for mask in range(sides + 1):
        shape, (rule, flip) = int(_SHAPES[mask]) & sides, table.match(mask)
        sprites = block.sprites if rule == NO_RULE else block.rules[rule].sprites
        variants = [(SpriteKey(s.sheet, s.index, then(s.flip, flip)), s.weight) for s in sprites]
        for key, weight in variants or [(NOTHING, 1.0)]:
            tiles.setdefault((shape, key), Tile(block, key, shape, weight * (mask == shape)))
    return list(tiles.values())


def _blocks_in_use(world: World) -> Cells:
    used = np.zeros(MAX_BLOCK_ID + 1, bool)
    for layer in world.spec.layers:
        for _, cells in world.scan(layer.id):
            used[cells] = True
    return used
