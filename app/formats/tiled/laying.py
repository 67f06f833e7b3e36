"""A Tiled tileset's pictures as a sheet of cells, on which an oversized tile takes several."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...tiles.rules import flipped
from ...tiles.sheets import MAX_SHEET_PIXELS, Pixels, nearest
from ...world.looks import MAX_FRAMES, MAX_MS, MAX_OVERHANG, Frame, Overhang, SheetTile
from .art import TilesetArt, fitted

_OWN_CELL = (0, 0, 0, 0)


class Laid(NamedTuple):
    sprites: Pixels
    columns: int
    tiles: tuple[SheetTile, ...]
    indices: dict[int, int]
    """By tile id, the cell of the sheet that it stands on."""


class Laying:
    """As in Tiled, a tile stands on the bottom left corner of its cell, also once it is flipped."""

    def __init__(
        self, art: TilesetArt, ids: Sequence[int], grid: tuple[int, int], size: int, flip: int = 0
    ) -> None:
        """Their frames come too. `grid` is the map's cell in its own pixels, and `size` the world's."""
        self._art, self._grid, self._size, self._flip = art, grid, size, flip
        self._frames = {tile_id: frames for tile_id in ids if (frames := _frames(art, tile_id))}
        ids = list(dict.fromkeys([*ids, *(shown for own in self._frames.values() for shown, _ in own)]))
        alike = self._overhang(ids[0]) if art.tileset.image else None
        self._overhangs = {tile_id: alike or self._overhang(tile_id) for tile_id in ids}
        self._share_overhangs()
        most = MAX_OVERHANG if max(grid) <= size else 0  # Cells that are scaled down keep to themselves.
        self.shrinks = max(map(max, self._overhangs.values())) > most
        """Whether tiles too large to be drawn whole are shrunk to a cell."""
        self._overhangs = {i: _OWN_CELL if max(o) > most else o for i, o in self._overhangs.items()}
        self._place()
        self.is_crowded = self.cells * size**2 > MAX_SHEET_PIXELS and self._is_large()
        if self.is_crowded:
            self.shrinks, self._overhangs = True, dict.fromkeys(ids, _OWN_CELL)
            self._place()

    def laid(self) -> Laid:
        sprites = np.zeros((self.cells, self._size, self._size, 4), np.uint8)
        tiles = []
        for tile_id, index in self._indices.items():
            left, top, right, bottom = overhang = self._overhangs[tile_id]
            steps = np.arange(-top, bottom + 1)[:, None] * self._columns + np.arange(-left, right + 1)
            sprites[index + steps.ravel()] = self._cut(tile_id)
            frames = tuple(Frame(self._indices[shown], ms) for shown, ms in self._frames.get(tile_id, ()))
            if frames or any(overhang):
                tiles.append(SheetTile(index, frames, overhang))
        return Laid(sprites, self._columns, tuple(sorted(tiles, key=lambda tile: tile.index)), self._indices)

    def _is_large(self) -> bool:
        return any(map(any, self._overhangs.values()))

    def _corner(self, height: int) -> tuple[int, int]:
        """Of a picture, from that of its cell."""
        offset = self._art.tileset.tileoffset
        return round(offset.x), self._grid[1] - height + round(offset.y)

    def _overhang(self, tile_id: int) -> Overhang:
        if self._art.tileset.tilerendersize == "grid":
            return _OWN_CELL
        height, width = flipped(self._art.picture(tile_id), self._flip).shape[:2]
        (x, y), (across, down) = self._corner(height), self._grid
        reach = (-(x // across), -(y // down), (x + width - 1) // across, (y + height - 1) // down)
        left, top, right, bottom = (max(0, cells) for cells in reach)
        return left, top, right, bottom

    def _share_overhangs(self) -> None:
        """A tile and its frames reach equally far."""
        groups = [[tile_id, *(shown for shown, _ in frames)] for tile_id, frames in self._frames.items()]
        while uneven := [group for group in groups if len({self._overhangs[i] for i in group}) > 1]:
            for group in uneven:
                left, top, right, bottom = map(max, zip(*(self._overhangs[i] for i in group), strict=True))
                self._overhangs |= dict.fromkeys(group, (left, top, right, bottom))

    def _place(self) -> None:
        """In rows, which are the tileset's own if it is one image."""
        sides = [
            (left + 1 + right, top + 1 + bottom) for left, top, right, bottom in self._overhangs.values()
        ]
        widest, is_whole = max(width for width, _ in sides), len(sides) >= len(self._art.ids)
        square = math.ceil(math.sqrt(sum(width * height for width, height in sides)))
        self._columns = self._art.columns * widest * is_whole or max(widest, square)
        self._indices: dict[int, int] = {}
        x = y = tallest = 0
        for (tile_id, (left, top, _, _)), (width, height) in zip(self._overhangs.items(), sides, strict=True):
            if x + width > self._columns:
                x, y, tallest = 0, y + tallest, 0
            self._indices[tile_id] = (y + top) * self._columns + x + left
            x, tallest = x + width, max(tallest, height)
        self.cells = (y + tallest) * self._columns if self._is_large() else len(sides)

    def _cut(self, tile_id: int) -> Pixels:
        picture, (across, down) = flipped(self._art.picture(tile_id), self._flip), self._grid
        left, top, right, bottom = self._overhangs[tile_id]
        if picture.shape[:2] == self._grid == (self._size,) * 2 and not any(self._overhangs[tile_id]):
            return picture[None]
        stretch = self._art.tileset.tilerendersize == "grid"
        is_shrunk = self.shrinks and any(self._overhang(tile_id)) and not any(self._overhangs[tile_id])
        if stretch or is_shrunk or max(self._grid) > self._size:
            return fitted(np.ascontiguousarray(picture), self._grid, self._size, stretch=stretch)[None]
        height, width = picture.shape[:2]
        x, y = np.add(self._corner(height), (left * across, top * down))
        canvas = np.zeros(((top + 1 + bottom) * down, (left + 1 + right) * across, 4), np.uint8)
        canvas[y : y + height, x : x + width] = picture
        cells = (
            canvas.reshape(-1, down, left + 1 + right, across, 4).swapaxes(1, 2).reshape(-1, down, across, 4)
        )
        return nearest(cells, self._size, self._size)


def _frames(art: TilesetArt, tile_id: int) -> list[tuple[int, int]]:
    frames = art.tiles[tile_id].animation[:MAX_FRAMES] if tile_id in art.tiles else []
    return [(each.tileid, min(max(each.duration, 1), MAX_MS)) for each in frames if art.has(each.tileid)]
