"""The pictures of a Tiled tileset, whether it is one image or a collection."""

import base64
import re
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageDraw

from ...errors import CenoteError
from ...tiles.sheets import Pixels, read_image
from ...world.fields import MAX_CELL_SIZE
from ...world.looks import MAX_FRAMES
from ..images import image_beside
from ..missing import Search
from ..reading import Report, counted
from ..sources import Source
from . import model
from .documents import load_tileset

ImageLoader = Callable[[Source, str, str], Pixels]


def image_loader() -> ImageLoader:
    """Loads an image by the file that names it, the reference and the transparent colour. It keeps a few."""
    return lru_cache(maxsize=3)(_load_image)


def _load_image(source: Source, reference: str, transparent: str) -> Pixels:
    if reference.startswith("data:"):
        try:
            data = base64.b64decode(reference.partition(",")[2])
        except ValueError as error:
            raise CenoteError(f"an image inside {source.name} is damaged: {error}") from error
        image = read_image(data, f"an image inside {source.name}")
    else:
        image = image_beside(source, reference)
    if found := re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", transparent.lower()):
        keyed = (image == (*bytes.fromhex(found[1]), 255)).all(axis=2, keepdims=True)
        image = np.where(keyed, np.uint8(0), image)
    return image


class TilesetArt:
    def __init__(
        self, tileset: model.Tileset, source: Source, load_image: ImageLoader, report: Report | None = None
    ) -> None:
        """`tileset` is embedded in `source`, or refers to a file beside it."""
        self.first_gid = tileset.firstgid
        if tileset.source:
            source = source.beside(tileset.source, "tileset")
            tileset = load_tileset(source, report)
        self.tileset, self.source, self._load_image = tileset, source, load_image
        self.name = tileset.name[:80] or source.stem[:80]
        listed = tileset.tiles
        by_id = listed if isinstance(listed, dict) else {tile.id: tile for tile in listed}
        self.tiles = {tile_id: replace(tile, id=tile_id) for tile_id, tile in by_id.items()}
        self.columns = self._former_columns = 0
        self.lost = range(0)
        """The tiles that lay beyond the image's present edge when the tileset was saved."""
        self.ids: Sequence[int] = self._grid_ids() if tileset.image else self._collection_ids()

    def _grid_ids(self) -> range:
        tileset = self.tileset
        if not tileset.tilewidth or not tileset.tileheight:
            raise CenoteError(f"tileset {self.name!r} has no tile size")
        height, width = self._image(tileset.image).shape[:2]
        self.columns, rows = self._grid_of(width, height)
        self._former_columns, former_rows = self._grid_of(tileset.imagewidth, tileset.imageheight)
        self.lost = range(self.columns * rows, self._former_columns * former_rows)
        return range(self.columns * rows)

    def _grid_of(self, width: int, height: int) -> tuple[int, int]:
        tileset = self.tileset
        columns, rows = (
            max(0, (side - tileset.margin + tileset.spacing) // (tile + tileset.spacing))
            for side, tile in ((width, tileset.tilewidth), (height, tileset.tileheight))
        )
        return columns, rows

    def _collection_ids(self) -> list[int]:
        search = Search()
        for tile in self.tiles.values():
            if tile.image and not tile.image.startswith("data:"):
                with search.going_on():
                    self.source.beside(tile.image, "image")
        search.refuse_if_failed()
        return sorted(tile.id for tile in self.tiles.values() if tile.image)

    def _image(self, reference: str) -> Pixels:
        return self._load_image(self.source, reference, self.tileset.transparentcolor)

    def whole_image(self) -> Pixels:
        return self._image(self.tileset.image)

    def has(self, tile_id: int) -> bool:
        if self.tileset.image:
            return tile_id in self.ids or tile_id in self.lost
        return tile_id in self.tiles and bool(self.tiles[tile_id].image)

    def picture(self, tile_id: int) -> Pixels:
        tileset = self.tileset
        if tile_id in self.lost:
            return _lost_mark(min(tileset.tilewidth, MAX_CELL_SIZE), min(tileset.tileheight, MAX_CELL_SIZE))
        if tileset.image:
            row, column = divmod(tile_id, self.columns)
            top = tileset.margin + row * (tileset.tileheight + tileset.spacing)
            left = tileset.margin + column * (tileset.tilewidth + tileset.spacing)
            return self._image(tileset.image)[top : top + tileset.tileheight, left : left + tileset.tilewidth]
        tile = self.tiles[tile_id]
        picture = self._image(tile.image)[tile.y :, tile.x :][: tile.height or None, : tile.width or None]
        if not picture.size:
            raise CenoteError(f"tile {tile_id} of tileset {self.name!r} lies outside its image")
        return picture

    def note_losses(self, report: Report) -> None:
        losses = {
            f"an animation keeps only its first {MAX_FRAMES} frames": any(
                len(tile.animation) > MAX_FRAMES for tile in self.tiles.values()
            ),
            "its custom properties are not kept": bool(self.tileset.properties),
            f"its image has shrunk, and a red cross stands for {counted(len(self.lost), 'lost tile')}": bool(
                self.lost
            ),
            "its image has changed width, so its tiles may have moved": self._former_columns
            not in (0, self.columns),
        }
        for loss, applies in losses.items():
            if applies:
                report.note(f"Tileset {self.name!r}: {loss}.")


def _lost_mark(width: int, height: int) -> Pixels:
    mark = Image.new("RGBA", (width, height), "white")
    for ends in ((0, 0, width - 1, height - 1), (0, height - 1, width - 1, 0)):
        ImageDraw.Draw(mark).line(ends, "red", max(1, width // 8))
    return np.asarray(mark)


def fitted(picture: Pixels, grid: tuple[int, int], cell_size: int, *, stretch: bool = False) -> Pixels:
    """A tile as it stands at the bottom left of a cell of `grid`, shrunk if it is larger, made square."""
    height, width = picture.shape[:2]
    if (width, height) == grid == (cell_size, cell_size):
        return picture
    shares = (1.0, 1.0) if stretch else (width / grid[0], height / grid[1])
    across, down = (max(1, round(cell_size * share / max(1, *shares))) for share in shares)
    smoothing = Image.Resampling.BOX if across < width else Image.Resampling.NEAREST
    cell = np.zeros((cell_size, cell_size, 4), np.uint8)
    cell[-down:, :across] = np.asarray(Image.fromarray(picture).resize((across, down), smoothing))
    return cell
