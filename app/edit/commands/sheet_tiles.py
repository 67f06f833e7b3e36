"""Animating a sheet's tiles, and making them larger than a cell."""

from msgspec.structs import replace

from ...errors import CenoteError
from ...tiles.restyle import find_sheet
from ...tiles.tileset import free_name
from ...world.blocks import Block, Sprite
from ...world.fields import MAX_BLOCK_ID
from ...world.looks import Frames, Overhang, SheetTile, TileIndex
from .. import results
from ..command import Edit, command
from ..editor import Editor


@command
class SetTile(Edit, tag="set_tile"):
    """Change how the tile at `index` of a sheet is drawn, by every block that uses it. `frames` animates it:
    each is the `index` of a tile of the sheet, and the `ms` that it shows for. `overhang` (left, top, right,
    bottom) draws that many of its neighbours on the sheet with it. What is left out stays. Answers with the
    plain `block` of the tile, which is added if there is none."""

    sheet: int | str
    index: TileIndex
    frames: Frames | None = None
    overhang: Overhang | None = None

    def label(self) -> str:
        return "Animate tile" if self.frames else "Edit tile"

    def apply(self, editor: Editor) -> results.BlockId:
        spec = editor.world.spec
        sheet, plain = find_sheet(spec, self.sheet), SheetTile(self.index)
        if self.index >= sheet.count:
            raise CenoteError(f"{sheet.name} has tiles 0 to {sheet.count - 1}, and no tile {self.index}")
        tiles = {tile.index: tile for tile in sheet.tiles}
        old = tiles.pop(self.index, plain)
        frames = old.frames if self.frames is None else self.frames
        if (tile := SheetTile(self.index, frames, self.overhang or old.overhang)) != plain:
            tiles[self.index] = tile
        changed = replace(sheet, tiles=tuple(tiles[index] for index in sorted(tiles)))
        sheets = tuple(changed if other is sheet else other for other in spec.sheets)
        sprites, blocks = (Sprite(sheet.id, self.index),), spec.blocks
        block = next((block for block in blocks if block.sprites == sprites and not block.rules), None)
        if block is None:
            if (new_id := max((block.id for block in blocks), default=0) + 1) > MAX_BLOCK_ID:
                raise CenoteError(f"a world holds at most {MAX_BLOCK_ID:,} blocks")
            name = free_name(f"{sheet.name[:100]} {self.index}", {block.name.casefold() for block in blocks})
            blocks += (block := Block(new_id, name, sprites, group=sheet.name),)
        editor.world.set_spec(replace(spec, sheets=sheets, blocks=blocks))
        return {"block": block.id}
