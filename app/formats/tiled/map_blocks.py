"""From a map's gids to blocks: one for each tile, and one more for each flipped tile in use."""

import bisect
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from ...errors import CenoteError
from ...progress import Progress, tracked
from ...tiles.rules import flipped
from ...tiles.sheets import Pixels
from ...world.block_shapes import turned
from ...world.blocks import Block, Sprite
from ...world.grid import Cells
from ..missing import MissingFiles, Search
from ..palette import Palette
from ..reading import Report
from ..sources import Source
from . import model
from .art import TilesetArt, fitted, image_loader
from .flips import flip_letters, flip_of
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
        self._plain: dict[int, int] = {}
        self._used = {0: 0}
        self._gids, self._blocks = np.zeros(1, np.uint32), np.zeros(1, np.uint16)
        self._odd_sized: set[TilesetArt] = set()

    def add_tilesets(self, progress: Progress) -> None:
        """Make every tile paintable. While the gids have no gaps, a tile's block id is its gid."""
        for art in tracked(self._tilesets.arts, "Cutting tiles", progress):
            art.note_losses(self._report)
            if not self._palette.has_room_for(len(art.ids) + len(art.lost)):
                self._report.note(
                    f"Tileset {art.name!r} is very large, so only its tiles in use became blocks."
                )
            elif art.ids:
                self._add_sheet(art)
        for art, sprites in self._sprites.items():
            for block in wang_blocks(art, sprites, self._report):
                self._palette.add(block)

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

    def _add_sheet(self, art: TilesetArt) -> None:
        ids = [*art.ids, *art.lost]
        pixels = np.stack([self._cell(art, art.picture(art.shown(tile_id))) for tile_id in ids])
        sheet = self._palette.add_sheet(art.name, pixels, art.columns)
        self._sprites[art] = {tile_id: Sprite(sheet, index) for index, tile_id in enumerate(ids)}
        for tile_id, sprite in self._sprites[art].items():
            block = Block(0, f"{art.name} {tile_id}", (sprite,), group=art.name)
            block = behaving(block, art, tile_id, self._grid, self._report)
            self._plain[art.first_gid + tile_id] = self._palette.add(block)

    def _block(self, gid: int) -> int:
        if not gid & model.GID_MASK:
            return 0
        art, tile_id = self._tilesets.find(gid)
        flip, picture = flip_of(gid), art.picture(art.shown(tile_id))
        fills_cell = picture.shape[1::-1] == self._grid or art.tileset.tilerendersize == "grid"
        if picture.shape[1] > self._grid[0] or picture.shape[0] > self._grid[1]:
            self._note_oversized(art)
        if art in self._sprites and not flip:
            return self._plain[gid & model.GID_MASK]
        if art in self._sprites and fills_cell:
            sprite = Sprite(self._sprites[art][tile_id].sheet, self._sprites[art][tile_id].index, flip)
        else:
            sprite = self._palette.add_picture(self._cell(art, flipped(picture, flip)).copy())
        name = f"{art.name} {tile_id}" + (f" flipped {flip_letters(gid)}" if flip else "")
        block = Block(0, name, (sprite,), group=f"{art.name}, flipped" if flip else art.name)
        block = behaving(block, art, tile_id, self._grid, self._report)
        return self._palette.add(replace(block, shape=turned(block.shape, flip)))

    def _cell(self, art: TilesetArt, picture: Pixels) -> Pixels:
        return fitted(
            picture, self._grid, self._palette.cell_size, stretch=art.tileset.tilerendersize == "grid"
        )

    def _note_oversized(self, art: TilesetArt) -> None:
        if art not in self._odd_sized and art.tileset.tilerendersize != "grid":
            self._odd_sized.add(art)
            self._report.note(f"Tileset {art.name!r}: oversized tiles were shrunk to fit one cell.")
