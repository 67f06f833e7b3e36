"""A world's cells as its map's gids. What the map has no tile for gets a tileset of its own."""

import math
from xml.etree.ElementTree import Element

import numpy as np
from PIL import Image

from ....tiles.sheets import to_png
from ....world.fields import MAX_BLOCK_ID
from ....world.grid import Cells, Rect
from ....world.liquid_table import Liquid
from ....world.spec import LIQUIDS
from ...writing import Export
from ..flips import flip_bits
from .baseline import Since
from .companions import Companions
from .markup import child
from .properties import edit_properties


class Gids:
    def __init__(self, job: Export, since: Since) -> None:
        self._job, self._since = job, since
        self._plain = np.zeros(MAX_BLOCK_ID + 1, np.uint32)
        """0 for a block whose look must be worked out cell by cell."""
        self._added: dict[int, int] = {}
        """The gid of each tile of the export's sheet that the map lacks."""
        imported = {block.id: gid for block, gid in since.tiles}
        for block in job.spec.blocks:
            if len(block.sprites) == 1 and not block.rules:
                [sprite] = block.sprites
                self._plain[block.id] = imported.get(block.id) or self._known(
                    sprite.sheet, sprite.index, sprite.flip
                )

    def read(self, plane: int, rect: Rect) -> Cells:
        """`rect` may reach outside the world."""
        gids, inside = np.zeros((rect.height, rect.width), np.uint32), rect.clip(self._job.bounds)
        if inside.size:
            cells = self._job.cells(plane, inside)
            found = np.zeros(cells.shape, np.uint32) if plane == LIQUIDS else self._plain[cells]
            if (others := (found == 0) & (cells != 0)).any():
                tiles, places = np.unique(self._job.tiles(plane, inside)[others], return_inverse=True)
                found[others] = np.array([self._of_tile(tile) for tile in tiles.tolist()])[places]
            gids[inside.within(rect)] = found
        return gids

    def _known(self, sheet: int, index: int, flip: int) -> int:
        gid = self._since.sprite_gids.get((sheet, index), 0)
        return gid and gid ^ flip_bits(flip)

    def _of_tile(self, number: int) -> int:
        known = number and self._known(*self._job.sheet.tiles[number - 1].sprite[:3])
        if known or not number:
            return known
        return self._added.setdefault(number, self._since.baseline.free_gid + len(self._added))

    def add_tileset(self, root: Element, size: tuple[int, int], companions: Companions) -> None:
        """If any cell that was read needs it."""
        if not self._added:
            return
        sheet, count = self._job.sheet, len(self._added)
        columns, side, whole = math.ceil(math.sqrt(count)), sheet.cell_size, sheet.image()
        image = Image.new("RGBA", (columns * size[0], math.ceil(count / columns) * size[1]))
        tileset = child(
            Element("map"),
            "tileset",
            firstgid=self._since.baseline.free_gid,
            name="cenote",
            tilewidth=size[0],
            tileheight=size[1],
            tilecount=columns * math.ceil(count / columns),
            columns=columns,
        )
        picture = child(tileset, "image", source="", width=image.width, height=image.height)
        for place, number in enumerate(self._added):
            top, left = (side * part for part in divmod(number - 1, sheet.columns))
            art = whole.crop((left, top, left + side, top + side)).resize(size, Image.Resampling.NEAREST)
            image.paste(art, (place % columns * size[0], place // columns * size[1]))
            of = sheet.tiles[number - 1].of
            tile = child(tileset, "tile", id=place, type=of.name)
            edit_properties(tile, {}, {"liquid" if isinstance(of, Liquid) else "block": of.id})
        picture.set("source", companions.add("added", to_png(np.asarray(image))))
        heads = [
            place
            for place, each in enumerate(root, 1)
            if each.tag in ("editorsettings", "properties", "tileset")
        ]
        root.insert(max(heads, default=0), tileset)
