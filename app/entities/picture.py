"""Draws entities into an RGBA array."""

import numpy as np

from ..world.entity import Entity
from ..world.grid import Cells, Rect
from ..world.world import World
from .art import frames
from .body import MAX_SIDE
from .kinds import KINDS


def draw_entities(picture: Cells, world: World, rect: Rect) -> None:
    """Draw over `picture`, which shows the cells of `rect` at any scale."""
    scale = picture.shape[1] / rect.width
    canvas = Rect(0, 0, picture.shape[1], picture.shape[0])
    for key in rect.grow(int(MAX_SIDE)).clip(world.spec.bounds).chunks().positions():
        for entity in world.entities(key):
            sprite, width, height = _sprite(entity)
            box = Rect(
                round((entity.x - width / 2 - rect.x) * scale),
                round((entity.y - height / 2 - rect.y) * scale),
                max(1, round(width * scale)),
                max(1, round(height * scale)),
            )
            if (seen := box.clip(canvas)).size:
                rows = (np.arange(seen.y, seen.bottom) - box.y + 0.5) * sprite.shape[0] / box.height
                columns = (np.arange(seen.x, seen.right) - box.x + 0.5) * sprite.shape[1] / box.width
                pixels = sprite[np.ix_(rows.astype(int), columns.astype(int))]
                np.copyto(picture[seen.within(canvas)], pixels, where=pixels[..., 3:] > 0)


def _sprite(entity: Entity) -> tuple[Cells, float, float]:
    """Its picture and that picture's size in cells. A marker's stays small, whatever area it marks."""
    if entity.kind == "marker" or entity.kind not in KINDS:
        return frames()["marker"][0], 1.0, 1.0
    strides = frames()[entity.kind]
    sprite = strides[int(entity.x * 2) % len(strides) if entity.vx else 0]
    return sprite[:, :: -1 if entity.facing < 0 else 1], entity.width, entity.height
