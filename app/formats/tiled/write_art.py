"""The tilesets of a Tiled export: the sheet with its frames, and one for each size of large tile."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ...tiles.sheets import to_png
from ...world.grid import Cells, Rect
from ..tile_groups import OWN_CELL, Picture, WholeTile, group_image, tile_groups
from ..writing import Export
from .origin import ART_DIGEST, OUR_LARGE_TILES, OUR_TILESET, PROPERTY, art_digest

Json = dict[str, Any]


class TiledArt:
    def __init__(self, job: Export, describe: Callable[[int, int, Rect], Json]) -> None:
        """`describe` is given a tile's place on the sheet, its id, and its own cell within its picture."""
        self._job, self._describe = job, describe
        self._gids = np.arange(len(job.sheet.tiles) + 1, dtype=np.uint32)
        self.tilesets: list[Json] = []
        first = 1
        for box, tiles in tile_groups(job).items():
            self._gids[[tile.place + 1 for tile in tiles]] = np.arange(len(tiles)) + first
            self.tilesets.append({"firstgid": first} | self._written(box, tiles))
            first += self.tilesets[-1]["tilecount"]

    def gids(self, plane: int, rect: Rect) -> Cells:
        tiles = self._job.tiles(plane, rect)
        return self._gids.take(tiles) if len(self.tilesets) > 1 else tiles

    def _written(self, box: Rect, tiles: list[WholeTile]) -> Json:
        job, is_large, (across, down) = self._job, box != OWN_CELL, self._job.spec.cell_pixels
        pictures, animations = _with_frames(tiles)
        columns = math.ceil(math.sqrt(len(pictures))) if is_large else job.sheet.columns
        image = group_image(job, box, pictures, columns, (across, down))
        name = f"tiles{len(self.tilesets) + 1}" if is_large else "tiles"
        with job.open(file := f"{job.out.name}.{name}.png") as out:
            out.write(to_png(image))
        cell = Rect(-box.x * across, -box.y * down, across, down)
        described = [self._describe(tile.place, number, cell) for number, tile in enumerate(tiles)]
        for number, frames in animations.items():
            described[number]["animation"] = [{"tileid": shown, "duration": ms} for shown, ms in frames]
        for fields, tile in zip(described, tiles, strict=True) if is_large else ():
            fields["properties"].append({"name": PROPERTY, "type": "int", "value": tile.place})
        digest = art_digest(animations, image if is_large else None)
        marks = {PROPERTY: OUR_LARGE_TILES if is_large else OUR_TILESET, ART_DIGEST: digest}
        return {
            "name": name,
            "tilewidth": box.width * across,
            "tileheight": box.height * down,
            "tilecount": columns * len(image) // (box.height * down),
            "columns": columns,
            "margin": 0,
            "spacing": 0,
            **({"tileoffset": {"x": box.x * across, "y": (box.bottom - 1) * down}} if is_large else {}),
            "properties": {name: mark for name, mark in marks.items() if mark},
            "image": file,
            "imagewidth": image.shape[1],
            "imageheight": image.shape[0],
            "tiles": described,
        }


def _with_frames(tiles: list[WholeTile]) -> tuple[list[Picture], dict[int, list[tuple[int, int]]]]:
    """The tiles' pictures and then their frames; and by tile id, the id and time of each frame."""
    moving = {number: tile for number, tile in enumerate(tiles) if tile.times}
    frames = dict.fromkeys(picture for tile in moving.values() for picture in tile.pictures)
    ids = {picture: number for number, picture in enumerate(frames, len(tiles))}
    animations = {
        number: [(ids[picture], ms) for picture, ms in zip(tile.pictures, tile.times, strict=True)]
        for number, tile in moving.items()
    }
    return [*(tile.pictures[0] for tile in tiles), *frames], animations
