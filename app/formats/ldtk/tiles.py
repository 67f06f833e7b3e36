"""The tiles of LDtk's tile layers and auto layers."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from ...errors import CenoteError
from ...tiles.rules import flipped
from ...tiles.sheets import Pixels
from ...world.block_shapes import turned
from ...world.blocks import Block, Sprite
from ...world.grid import Cells
from ..images import image_beside
from ..palette import MAX_ART_PIXELS, Palette
from ..reading import Report
from ..sources import Source
from . import model
from .mosaic import Mosaic
from .tile_behaviour import TileFacts

_FLIP_NAMES = ("", " flipped x", " flipped y", " flipped xy")


class TileArt:
    """One tileset. If its tiles are cell-sized, each becomes a block, used or not."""

    def __init__(self, tileset: model.TilesetDef, image: Pixels, mosaic: Mosaic, facts: TileFacts) -> None:
        self._tileset, self._image, self._mosaic, self._facts = tileset, image, mosaic, facts
        self.name, self.size = tileset.identifier[:80], tileset.tile_grid_size
        self._plain: dict[tuple[int, int], Sprite] = {}
        self.sheet = self.columns = 0
        """0 unless its tiles have become blocks."""
        self.opaque = np.zeros(0, bool)

    def add_blocks(self, palette: Palette) -> None:
        tileset = self._tileset
        lefts, tops = (
            range(tileset.padding, side - tileset.padding, self.size + tileset.spacing)
            for side in self._image.shape[1::-1]
        )
        if not (lefts and tops and palette.has_room_for(len(lefts) * len(tops))):
            return
        corners = [(x, y) for y in tops for x in lefts]
        pictures = np.stack([self._cut(*corner) for corner in corners])
        self.sheet, self.columns = palette.add_sheet(self.name, pictures, len(lefts)), len(lefts)
        self.opaque = (pictures[..., 3] == 255).all(axis=(1, 2))
        for index in np.flatnonzero(pictures[..., 3].any(axis=(1, 2))).tolist():
            sprite = self._plain[corners[index]] = Sprite(self.sheet, index)
            block = Block(0, f"{self.name} {index}", (sprite,), group=self.name)
            self._mosaic.know(pictures[index], palette.add(self._facts.behaving(block, index)))

    def arts(self, tiles: Sequence[model.Tile]) -> tuple[list[Pixels], Cells]:
        """The distinct pictures of some tiles, and a row (x, y, place among them) for each tile."""
        looks: dict[tuple[tuple[int, int], int, float], int] = {}
        rows = [(*tile.px, looks.setdefault((tile.src, tile.f, tile.a), len(looks))) for tile in tiles]
        if len(looks) * self.size**2 > MAX_ART_PIXELS // 2:
            raise CenoteError(f"it uses too many different tiles of tileset {self.name!r}")
        return [self._art(*look) for look in looks], np.array(rows, np.int64)

    def _art(self, corner: tuple[int, int], flip: int, alpha: float) -> Pixels:
        height, width = self._image.shape[:2]
        if corner[0] >= width or corner[1] >= height:
            raise CenoteError(
                f"a tile at {corner} is out of range: tileset {self.name!r} is {width} x {height}"
            )
        art = flipped(self._cut(*corner), flip)
        if alpha < 1:
            art[..., 3] = np.rint(art[..., 3] * max(alpha, 0))
        elif flip and (sprite := self._plain.get(corner)):
            name = f"{self.name} {sprite.index}{_FLIP_NAMES[flip]}"
            block = Block(0, name, (replace(sprite, flip=flip),), group=f"{self.name}, flipped")
            block = self._facts.behaving(block, sprite.index)
            self._mosaic.offer(art, replace(block, shape=turned(block.shape, flip)))
        return art

    def _cut(self, x: int, y: int) -> Pixels:
        part = self._image[y : y + self.size, x : x + self.size]
        picture = np.zeros((self.size, self.size, 4), np.uint8)
        picture[: part.shape[0], : part.shape[1]] = part
        return picture


def load_image(tileset: model.TilesetDef, source: Source, report: Report) -> Pixels | None:
    """None, with a note, where LDtk itself supplies the image."""
    name = tileset.identifier
    if not tileset.rel_path:
        report.note(f"Tileset {name!r} has no image file of its own, so its tiles were left out.")
        return None
    return image_beside(source, tileset.rel_path)
