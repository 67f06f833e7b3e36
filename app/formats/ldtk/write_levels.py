"""Cutting a world into LDtk's levels: its level areas, and a grid over whatever they leave."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from ...entities.colliders import rectangles
from ...tiles.scene import Scene
from ...world.entity import Entity
from ...world.grid import Rect
from ...world.kinds import LEVEL_KIND
from ..writing import Export, distinct
from .write_defaults import Json, identifier, iid

MAX_LEVEL_PIXELS = 4096
_GRID_SIDE = 256


class Level(NamedTuple):
    name: str
    iid: str
    rect: Rect
    area: Entity | None


class Levels:
    def __init__(self, job: Export) -> None:
        self._job, self._most = job, MAX_LEVEL_PIXELS // job.spec.cell_size
        self.entities = [entity for entity in job.entities if entity.kind != LEVEL_KIND]
        self.areas = [entity for entity in job.entities if entity.kind == LEVEL_KIND]
        self._owners = np.full((job.bounds.height, job.bounds.width), -1, np.int32)
        found: list[Level] = []
        # What the areas leave is known only once they have all taken their cells.
        for levels in (self._named, self._unnamed):
            for level in list(levels()):
                self._owners[level.rect.within(job.bounds)] = len(found)
                found.append(level)
        names = distinct((level.name for level in found), identifier)
        self.all = [level._replace(name=name) for level, name in zip(found, names, strict=True)]
        self._edges = np.array([(r.x, r.y, r.right, r.bottom) for _, _, r, _ in found]).T
        images = [layer.id for layer in job.spec.layers if layer.image and layer.visible]
        self._backdrop = Scene(job.sheet.look, images) if images else None

    def holding(self, entity: Entity) -> Level:
        return self.all[int(self._owners[int(entity.y), int(entity.x)])]

    def neighbours(self, rect: Rect) -> list[Json]:
        left, top, right, bottom = self._edges
        beside, over = (top < rect.bottom) & (bottom > rect.y), (left < rect.right) & (right > rect.x)
        sides = {
            "n": over & (bottom == rect.y),
            "s": over & (top == rect.bottom),
            "w": beside & (right == rect.x),
            "e": beside & (left == rect.right),
        }
        return [
            {"dir": side, "levelIid": self.all[place].iid}
            for side, touches in sides.items()
            for place in np.flatnonzero(touches)
        ]

    def background(self, level: Level) -> Json:
        """Writes what the image layers show in a level, and gives the fields that name that file."""
        job, rect = self._job, self._job.in_world(level.rect)
        if self._backdrop is None:
            return {}
        (across, down), size = job.spec.cell_pixels, job.spec.cell_size
        pixels = self._backdrop.picture(
            Rect(rect.x * across, rect.y * down, rect.width * across, rect.height * down)
        )
        if not pixels[..., 3].any():
            return {}
        name, whole = (
            f"{job.out.name}.{level.name[:60]}.{level.iid[:8]}.png",
            (rect.width * size, rect.height * size),
        )
        with job.open(name) as file:
            Image.fromarray(pixels).resize(whole, Image.Resampling.NEAREST).save(file, "PNG")
        place = {"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, *whole]}
        return {"bgRelPath": name, "bgPos": "Unscaled", "__bgPos": place}

    def _named(self) -> Iterator[Level]:
        for area in self.areas:
            x, y = round(area.x - area.width / 2), round(area.y - area.height / 2)
            rect = Rect(x, y, round(area.width), round(area.height)).clip(self._job.bounds)
            for key, part in _cut(rect, self._most):
                yield Level(area.name or "Level", iid("area", area.id, key), part, area)

    def _unnamed(self) -> Iterator[Level]:
        """Beside level areas, only where there is something to keep."""
        job, side = self._job, min(_GRID_SIDE, self._most)
        if (free := self._owners < 0).all():
            parts = list(_cut(job.bounds, side))
        else:
            used = np.logical_or.reduce([job.cells(plane, job.bounds) for plane in job.spec.planes.values()])
            for entity in self.entities:
                used[int(entity.y), int(entity.x)] = True
            pieces = (part for rect in rectangles(free) for _, part in _cut(rect, side))
            parts = [((part.x, part.y), part) for part in pieces if used[part.within(job.bounds)].any()]
        return (Level(f"Level_{x}_{y}", iid("level", (x, y)), part, None) for (x, y), part in parts)


def _cut(rect: Rect, side: int) -> Iterator[tuple[tuple[int, int], Rect]]:
    for x, y in Rect(0, 0, -(-rect.width // side), -(-rect.height // side)).positions():
        yield (x, y), Rect(rect.x + x * side, rect.y + y * side, side, side).clip(rect)
