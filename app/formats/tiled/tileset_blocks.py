"""A Tiled tileset on its own, as art to add to a world."""

from msgspec.structs import replace

from ...errors import CenoteError
from ...tiles.sheets import MAX_SHEET_PIXELS
from ...tiles.tileset import Tileset
from ...world.blocks import Block, Sprite
from ...world.fields import MAX_CELL_SIZE
from ..palette import MAX_PAINTABLE_TILES
from ..reading import Report
from ..sources import Source
from .art import TilesetArt, image_loader
from .documents import load_tileset
from .laying import Laying
from .tile_behaviour import behaving
from .wang import wang_blocks


def read_tileset(source: Source, report: Report | None = None) -> Tileset:
    """From a .tsx or .tsj file: a rule-tile block for each Wang colour, then each tile as a plain block."""
    report = report or Report()
    art = TilesetArt(load_tileset(source), source, image_loader())
    if not art.ids:
        raise CenoteError(f"{source.name} has no tiles")
    grid = (art.tileset.tilewidth or MAX_CELL_SIZE, art.tileset.tileheight or MAX_CELL_SIZE)
    cell_size = min(max(grid), MAX_CELL_SIZE)
    if len(art.ids) > MAX_PAINTABLE_TILES or len(art.ids) * cell_size**2 > MAX_SHEET_PIXELS:
        raise CenoteError(
            f"{source.name} is too large: a sheet has at most {MAX_PAINTABLE_TILES:,} tiles "
            f"and {MAX_SHEET_PIXELS:,} pixels"
        )
    art.note_losses(report)
    laying = Laying(art, art.ids, grid, cell_size)
    if laying.shrinks:
        report.note("Tiles too large to draw whole were shrunk to one cell.")
    laid = laying.laid()
    sprites = {tile_id: Sprite(0, index) for tile_id, index in laid.indices.items()}
    special = {tile.index for tile in laid.tiles}
    plain = [
        behaving(Block(0, f"{art.name} {tile_id}", (s,)), art, tile_id, grid, report)
        for tile_id, s in sprites.items()
        if s.index in special or laid.sprites[s.index].any()
    ]
    blocks = [*wang_blocks(art, sprites, report), *plain]
    numbered = tuple(replace(block, id=place + 1) for place, block in enumerate(blocks))
    return Tileset(
        art.name, laid.sprites, laid.columns, numbered, laid.tiles, grid if grid[0] != grid[1] else (1, 1)
    )
