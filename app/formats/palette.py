"""The sheets and blocks that an import adds to its world."""

import math

import numpy as np
from msgspec.structs import replace

from ..errors import CenoteError
from ..tiles.sheets import MAX_SHEET_PIXELS, Pixels
from ..tiles.tileset import Tileset, add_sheet
from ..world.blocks import Block, Sprite
from ..world.fields import MAX_BLOCK_ID
from ..world.looks import SheetTile
from ..world.world import World
from .naming import Names

MAX_ART_PIXELS = 8 * MAX_SHEET_PIXELS
MAX_PAINTABLE_TILES = 32_768
"""Up to this many, unused tiles become blocks too. The other ids are kept for the tiles in use."""


class Palette:
    """Adds to whatever the world has already. Nothing shows in its spec until `save`."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.cell_size = world.spec.cell_size
        self._sheets = list(world.spec.sheets)
        self._blocks = list(world.spec.blocks)
        self._sheet_names = Names(sheet.name for sheet in self._sheets)
        self._block_names = Names(block.name for block in self._blocks)
        self._last_sheet = max((sheet.id for sheet in self._sheets), default=0)
        self._last_block = max((block.id for block in self._blocks), default=0)
        self._pixels = 0
        self._loose: list[Pixels] = []
        self._loose_sheet = 0

    def has_room_for(self, tiles: int, cells: int = 0) -> bool:
        """Whether a whole tileset can be added and leave room for what is really used. Its tiles may
        take more `cells` of a sheet than one each."""
        pixels = max(tiles, cells) * self.cell_size**2
        fits = pixels <= MAX_SHEET_PIXELS and self._pixels + pixels <= MAX_ART_PIXELS // 2
        return fits and len(self._blocks) + tiles <= MAX_PAINTABLE_TILES

    def add_sheet(self, name: str, sprites: Pixels, columns: int, tiles: tuple[SheetTile, ...] = ()) -> int:
        self._count_pixels(len(sprites))
        self._last_sheet += 1
        self._store(self._last_sheet, name, sprites, columns, tiles)
        return self._last_sheet

    def add_picture(self, picture: Pixels) -> Sprite:
        """A cell-sized picture that is on no sheet yet."""
        self._count_pixels(1)
        if not self._loose:
            self._loose_sheet = self._last_sheet = self._last_sheet + 1
        self._loose.append(picture)
        sprite = Sprite(self._loose_sheet, len(self._loose) - 1)
        if (len(self._loose) + 1) * self.cell_size**2 > MAX_SHEET_PIXELS:
            self._store_loose()
        return sprite

    def add_colour(self, rgb: tuple[int, ...]) -> Sprite:
        return self.add_picture(np.full((self.cell_size, self.cell_size, 4), (*rgb, 255), np.uint8))

    def add(self, block: Block) -> int:
        """Add a block under a free name, and return its id. If that is 0, it gets the next."""
        block_id = block.id or self._last_block + 1
        if block_id > MAX_BLOCK_ID:
            raise CenoteError(f"it uses more different tiles than the {MAX_BLOCK_ID:,} blocks of a world")
        self._last_block = max(self._last_block, block_id)
        self._blocks.append(replace(block, id=block_id, name=self._block_names.claim(block.name)))
        return block_id

    def save(self) -> None:
        self._store_loose()
        self._world.set_spec(
            replace(self._world.spec, sheets=tuple(self._sheets), blocks=tuple(self._blocks))
        )

    def _store_loose(self) -> None:
        if self._loose:
            self._store(self._loose_sheet, "imported", np.stack(self._loose), 0)
            self._loose = []

    def _store(
        self, sheet_id: int, name: str, sprites: Pixels, columns: int, tiles: tuple[SheetTile, ...] = ()
    ) -> None:
        columns = columns or math.ceil(math.sqrt(len(sprites)))
        tileset = Tileset(self._sheet_names.claim(name), sprites, columns, (), tiles)
        self._sheets.append(add_sheet(self._world, tileset, sheet_id))

    def _count_pixels(self, sprites: int) -> None:
        self._pixels += sprites * self.cell_size**2
        if self._pixels > MAX_ART_PIXELS:
            raise CenoteError(f"its tiles come to more than the limit of {MAX_ART_PIXELS:,} pixels")
