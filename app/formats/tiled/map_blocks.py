"""From a map's gids to blocks: one for each tile, and one more for each flipped tile in use."""

import bisect
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from ...errors import CenoteError
from ...progress import Progress, tracked
from ...tiles.rules import flipped
from ...tiles.turning import turned_block
from ...world.block_shapes import turned
from ...world.blocks import Block, Sprite
from ...world.grid import Cells
from ..missing import MissingFiles, Search
from ..palette import Palette
from ..reading import Report
from ..sources import Source
from . import model
from .art import TilesetArt, image_loader
from .flips import FLIP_BITS, flip_letters, flip_of
from .laying import Laying
from .tile_behaviour import behaving
from .wang import wang_blocks

MAX_TILESETS = 1000


class Tilesets:
    """A map's tilesets, in the order of their gids. One may lack its files as long as nothing uses it."""

    def __init__(
        self,
        tilesets: Sequence[model.Tileset],
        source: Source,
        progress: Progress,
        report: Report | None = None,
    ) -> None:
        if len(tilesets) > MAX_TILESETS:
            raise CenoteError(f"it has more than {MAX_TILESETS:,} tilesets")
        load_image, ordered = image_loader(), sorted(tilesets, key=lambda tileset: tileset.firstgid)
        self.search = Search()
        self._first_gids = [tileset.firstgid for tileset in ordered]
        self._found: dict[int, TilesetArt] = {}
        for place, tileset in enumerate(tracked(ordered, "Reading tilesets", progress)):
            with self.search.going_on():
                self._found[place] = TilesetArt(tileset, source, load_image, report)
        self.arts = list(self._found.values())
        ends = (art.first_gid + max([*art.ids[-1:], *art.lost[-1:], *art.tiles, 0]) for art in self.arts)
        self.free_gid = max([0, *self._first_gids, *ends]) + 1
        """The first after all the tilesets'."""

    def find(self, gid: int) -> tuple[TilesetArt, int]:
        """The tileset of a gid, and the tile's id in it."""
        gid &= model.GID_MASK
        place = bisect.bisect_right(self._first_gids, gid) - 1
        if place >= 0 and place not in self._found:
            self.search.refuse_if_failed()
        if place < 0 or not self._found[place].has(gid - self._first_gids[place]):
            raise CenoteError(f"the tile id {gid} is out of range: no tileset has it")
        return self._found[place], gid - self._first_gids[place]

    def note_missing(self, report: Report) -> None:
        for failure in self.search.failures:
            report.note(f"A tileset that nothing uses was left out: {MissingFiles(failure.files)}.")


class MapBlocks:
    def __init__(self, tilesets: Tilesets, grid: tuple[int, int], palette: Palette, report: Report) -> None:
        self._tilesets, self._grid, self._palette, self._report = tilesets, grid, palette, report
        self._sprites: dict[TilesetArt, dict[int, Sprite]] = {}
        self._plain: dict[int, Block] = {}
        self._used = {0: 0}
        self._gids, self._blocks = np.zeros(1, np.uint32), np.zeros(1, np.uint16)

    def add_tilesets(self, progress: Progress) -> None:
        """Make every tile paintable. While the gids have no gaps, a tile's block id is its gid."""
        for art in tracked(self._tilesets.arts, "Cutting tiles", progress):
            art.note_losses(self._report)
            if art.ids and not self._add_sheet(art):
                self._report.note(
                    f"Tileset {art.name!r} is very large, so only its tiles in use became blocks."
                )
        for art, sprites in self._sprites.items():
            for block in wang_blocks(art, sprites, self._report):
                self._palette.add(block)

    @property
    def gids(self) -> dict[int, int]:
        """By block."""
        pairs = sorted(
            ({gid: block.id for gid, block in self._plain.items()} | self._used).items(), reverse=True
        )
        return {block: gid & (model.GID_MASK | FLIP_BITS) for gid, block in pairs if block}

    @property
    def free_gid(self) -> int:
        return self._tilesets.free_gid

    def blocks_for(self, gids: Cells) -> Cells:
        places = np.searchsorted(self._gids, gids, side="right") - 1
        new = gids[self._gids[places] != gids]
        if not len(new):
            blocks: Cells = self._blocks[places]
            return blocks
        self._used |= {gid: self._block(gid) for gid in np.unique(new).tolist()}
        self._gids, self._blocks = np.array(sorted(self._used.items()), np.uint32).T
        self._gids, self._blocks = self._gids.copy(), self._blocks.astype(np.uint16)
        return self.blocks_for(gids)

    def _add_sheet(self, art: TilesetArt) -> bool:
        """Returns whether there was room."""
        ids = [*art.ids, *art.lost] if self._palette.has_room_for(len(art.ids) + len(art.lost)) else []
        laying = Laying(art, ids, self._grid, self._palette.cell_size) if ids else None
        # Its tiles in use may still fit whole.
        if not laying or laying.is_crowded or not self._palette.has_room_for(len(ids), laying.cells):
            return False
        self._sprites[art] = self._lay(art, laying, art.name)
        for tile_id in ids:
            block = self._tile(art, tile_id, self._sprites[art][tile_id])
            self._plain[art.first_gid + tile_id] = replace(block, id=self._palette.add(block))
        return True

    def _lay(self, art: TilesetArt, laying: Laying, name: str) -> dict[int, Sprite]:
        if laying.shrinks:
            self._report.note(f"Tileset {art.name!r}: tiles too large to draw whole were shrunk to one cell.")
        laid = laying.laid()
        if len(laid.sprites) == 1 and not laid.tiles and name != art.name:
            return dict.fromkeys(laid.indices, self._palette.add_picture(laid.sprites[0]))
        sheet = self._palette.add_sheet(name, laid.sprites, laid.columns, laid.tiles)
        return {tile_id: Sprite(sheet, index) for tile_id, index in laid.indices.items()}

    def _tile(self, art: TilesetArt, tile_id: int, sprite: Sprite) -> Block:
        block = Block(0, f"{art.name} {tile_id}", (sprite,), group=art.name)
        return behaving(block, art, tile_id, self._grid, self._report)

    def _block(self, gid: int) -> int:
        if not gid & model.GID_MASK:
            return 0
        art, tile_id = self._tilesets.find(gid)
        flip, plain = flip_of(gid), self._plain.get(gid & model.GID_MASK)
        if plain and not flip:
            return plain.id
        if plain and self._flips_in_place(art, tile_id, flip):
            return self._palette.add(turned_block(plain, flip))
        name = f"{art.name} {tile_id}" + (f" flipped {flip_letters(gid)}" if flip else "")
        laying = Laying(art, [tile_id], self._grid, self._palette.cell_size, flip)
        block = self._tile(art, tile_id, self._lay(art, laying, name)[tile_id])
        group = f"{art.name}, flipped" if flip else art.name
        return self._palette.add(replace(block, name=name, group=group, shape=turned(block.shape, flip)))

    def _flips_in_place(self, art: TilesetArt, tile_id: int, flip: int) -> bool:
        """Tiled flips a tile within its own picture, and a world about its cell."""
        offset, picture = art.tileset.tileoffset, art.picture(tile_id)
        fills = picture.shape[1::-1] == flipped(picture, flip).shape[1::-1] == self._grid
        return art.tileset.tilerendersize == "grid" or (fills and not (offset.x or offset.y))
