"""Working with a sheet as it is laid out: which block lies where, and making an autotile of a patch."""

import numpy as np
from msgspec.structs import replace

from ...errors import CenoteError
from ...tiles.layouts import Terrain
from ...tiles.look import sheet_sprites
from ...tiles.restyle import find_sheet, sprites_in
from ...tiles.tileset import free_name
from ...tiles.user_sheet import read_autotile, terrain_block
from ...world.fields import MAX_BLOCK_ID, Box, Name
from ...world.grid import Rect
from .. import results
from ..command import Edit, Query, command
from ..editor import Editor


@command
class SheetBlocks(Query, tag="sheet_blocks"):
    """For each cell of a sheet, in `rows`, the block that draws it: a plain one if there is one, and 0 if
    none does. `autotiles` lists the blocks with rules that draw from the sheet."""

    sheet: int | str

    def apply(self, editor: Editor) -> results.SheetLayout:
        spec = editor.world.spec
        sheet = find_sheet(spec, self.sheet)
        ids = np.zeros(sheet.count + -sheet.count % sheet.columns, int)
        autotiles = []
        unturned = (block for block in spec.blocks if not block.turned)
        for block in sorted(unturned, key=lambda block: len(sprites_in(block))):
            own = [sprite.index for sprite in sprites_in(block) if sprite.sheet == sheet.id]
            ids[[index for index in own if not ids[index]]] = block.id
            if own and block.rules:
                autotiles.append(block.id)
        return {"rows": ids.reshape(-1, sheet.columns).tolist(), "autotiles": sorted(autotiles)}


@command
class MakeAutotile(Edit, tag="make_autotile"):
    """Add a block with rules from a `box` (column, row, width, height) of a sheet's cells, or one for each
    copy of a layout there. Answers with the `blocks`, the `layout`, and whether it was `recognised` from
    the pixels; if not, the patch is read in the order of the template of its size."""

    sheet: int | str
    box: Box
    layout: Terrain | None = None
    name: Name | None = None

    def apply(self, editor: Editor) -> results.Autotiles:
        world, spec = editor.world, editor.world.spec
        sheet, box = find_sheet(spec, self.sheet), Rect(*self.box)
        sprites = sheet_sprites(world, sheet)
        indices = np.arange(len(sprites)).reshape(-1, sheet.columns)
        whole = Rect(0, 0, sheet.columns, len(indices))
        if not box.size or box.clip(whole) != box:
            raise CenoteError(f"the box must lie within {sheet.name}'s {whole.width} x {whole.height} cells")
        layout, terrains, recognised = read_autotile(
            sprites, indices[box.within(whole)], sheet.id, self.layout
        )
        first = max((block.id for block in spec.blocks), default=0) + 1
        if first + len(terrains) - 1 > MAX_BLOCK_ID:
            raise CenoteError(f"a world holds at most {MAX_BLOCK_ID:,} blocks")
        taken, blocks = {block.name.casefold() for block in spec.blocks}, []
        for number, variants in enumerate(terrains, first):
            name = free_name((self.name or f"{sheet.name[:100]} autotile")[:110], taken)
            taken.add(name.casefold())
            blocks.append(replace(terrain_block(number, name, layout, variants), group=sheet.name))
        world.set_spec(replace(spec, blocks=(*spec.blocks, *blocks)))
        return {"blocks": [block.id for block in blocks], "layout": layout, "recognised": recognised}
