"""The tilesets of a Tiled export: the sheet with its frames, and one for each size of large tile."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...tiles.sheet_tiles import Part, Shown
from ...tiles.sheets import Pixels, nearest, to_png
from ...world.grid import Cells, Rect
from ..sheet import MAX_PIXELS
from ..writing import Export
from .origin import ART_DIGEST, OUR_LARGE_TILES, OUR_TILESET, PROPERTY, art_digest

Json = dict[str, Any]
Picture = tuple[int, ...]
"""The sprite number of each of a tile's cells, row by row."""


class _Set:
    """Tiles of one size. `box` is the cells that one covers, from its own."""

    def __init__(self, box: Rect) -> None:
        self.box = box
        self.places: list[int] = []
        """On the export's sheet, of each tile."""
        self.pictures: list[Picture] = []
        self.frames: dict[int, list[tuple[Picture, int]]] = {}

    def add(self, place: int, frames: list[tuple[Picture, int]], *, moves: bool) -> None:
        if moves:
            self.frames[len(self.places)] = frames
        self.places.append(place)
        self.pictures.append(frames[0][0])

    def add_frames(self) -> dict[int, list[Json]]:
        """Gives each animated tile's frames as Tiled lists them."""
        shown = dict.fromkeys(picture for frames in self.frames.values() for picture, _ in frames)
        ids = {picture: number for number, picture in enumerate(shown, len(self.pictures))}
        self.pictures += shown
        return {
            tile: [{"tileid": ids[picture], "duration": ms} for picture, ms in frames]
            for tile, frames in self.frames.items()
        }


class TiledArt:
    def __init__(self, job: Export, describe: Callable[[int, int, Rect], Json]) -> None:
        """`describe` is given a tile's place on the sheet, its id, and its own cell within its picture."""
        self._job, self._look, self._describe = job, job.sheet.look, describe
        own = Rect(0, 0, 1, 1)
        sets = {own: _Set(own)}
        for place, number in enumerate(job.sheet.sprites.tolist()):
            self._add(sets[own], place, [Part(0, 0, number)])
            if parts := self._look.oversized.get(number):
                xs, ys, _ = zip(*parts, strict=True)
                box = Rect.between(min(xs), min(ys), max(xs) + 1, max(ys) + 1)
                self._add(sets.setdefault(box, _Set(box)), place, parts)
        self._gids = np.arange(len(job.sheet.tiles) + 1, dtype=np.uint32) if len(sets) > 1 else None
        self.tilesets = list(self._written(list(sets.values())))

    def gids(self, plane: int, rect: Rect) -> Cells:
        tiles = self._job.tiles(plane, rect)
        return tiles if self._gids is None else self._gids.take(tiles)

    def _add(self, tiles: _Set, place: int, parts: list[Part]) -> None:
        own = next(part.sprite for part in parts if part[:2] == (0, 0))
        times = [frame.ms for frame in self._look.animations.get(own, [])]
        in_rows = sorted(parts, key=lambda part: (part.dy, part.dx))
        shown = [self._look.animations.get(part.sprite, [Shown(part.sprite, 1)]) for part in in_rows]
        frames = [
            (tuple(each[step % len(each)].sprite for each in shown), ms)
            for step, ms in enumerate(times or [1])
        ]
        tiles.add(place, frames, moves=bool(times))

    def _written(self, sets: list[_Set]) -> Iterator[Json]:
        job, first, (across, down) = self._job, 1, self._job.spec.cell_pixels
        for number, tiles in enumerate(sets):
            animations, box = tiles.add_frames(), tiles.box
            columns = math.ceil(math.sqrt(len(tiles.pictures))) if number else job.sheet.columns
            image, name = self._image(tiles, columns), f"tiles {number + 1}" if number else "tiles"
            with job.open(file := f"{job.out.name}.{name.replace(' ', '')}.png") as out:
                out.write(to_png(image))
            count = columns * len(image) // (box.height * down)
            if self._gids is not None:
                self._gids[np.add(tiles.places, 1)] = np.arange(len(tiles.places)) + first
            described = (
                self._describe(p, i, Rect(-box.x * across, -box.y * down, across, down))
                for i, p in enumerate(tiles.places)
            )
            if number:
                described = (_marked(t, p) for t, p in zip(list(described), tiles.places, strict=True))
            listed = {
                tile: [(f["tileid"], f["duration"]) for f in frames] for tile, frames in animations.items()
            }
            digest = art_digest(listed, image if number else None)
            yield {
                "firstgid": first,
                "name": name,
                "tilewidth": box.width * across,
                "tileheight": box.height * down,
                "tilecount": count,
                "columns": columns,
                "margin": 0,
                "spacing": 0,
                **({"tileoffset": {"x": box.x * across, "y": (box.bottom - 1) * down}} if number else {}),
                "image": file,
                "imagewidth": image.shape[1],
                "imageheight": image.shape[0],
                "tiles": [
                    t | ({"animation": animations[t["id"]]} if t["id"] in animations else {})
                    for t in described
                ],
                "properties": {PROPERTY: OUR_LARGE_TILES if number else OUR_TILESET}
                | ({ART_DIGEST: digest} if digest else {}),
            }
            first += count

    def _image(self, tiles: _Set, columns: int) -> Pixels:
        (across, down), (_, _, width, height) = self._job.spec.cell_pixels, tiles.box
        numbers = np.zeros((max(1, -(-len(tiles.pictures) // columns)) * columns, width * height), np.intp)
        if tiles.frames or tiles.box.size > 1:
            self._job.refuse_over(numbers.size * across * down, 2 * MAX_PIXELS, "pixels of tiles")
        numbers[: len(tiles.pictures)] = np.reshape(tiles.pictures, (-1, width * height))
        cells = nearest(self._look.own_pixels(numbers.ravel()), across, down)
        laid = cells.reshape(-1, columns, height, width, down, across, 4).transpose(0, 2, 4, 1, 3, 5, 6)
        return laid.reshape(-1, columns * width * across, 4)


def _marked(tile: Json, place: int) -> Json:
    """A large tile names its place on the sheet, by which an import knows it."""
    return tile | {"properties": [*tile["properties"], {"name": PROPERTY, "type": "int", "value": place}]}
