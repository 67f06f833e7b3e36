"""Draws entities into an RGBA array."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from ..world.entity import Entity
from ..world.grid import Cells, Rect
from ..world.kinds import Kind, Picture
from ..world.world import World
from .art import frames
from .body import MAX_SIDE
from .geometry import in_world, outline_of
from .images import Pictures

PixelsOf = Callable[[Picture], Cells | None]


def draw_entities(picture: Cells, world: World, rect: Rect) -> None:
    """Draw those on visible layers over `picture`, which shows the cells of `rect` at any scale."""
    depths = {layer.id: depth for depth, layer in enumerate(world.spec.entity_layers) if layer.visible}
    keys = rect.grow(int(MAX_SIDE)).clip(world.spec.bounds).chunks().positions()
    near = [entity for key in keys for entity in world.entities(key) if entity.layer in depths]
    draw_over(
        picture,
        rect,
        sorted(near, key=lambda entity: depths[entity.layer]),
        world.spec.all_kinds,
        Pictures(world),
    )


def draw_over(
    picture: Cells, rect: Rect, entities: Iterable[Entity], kinds: Mapping[str, Kind], pixels_of: PixelsOf
) -> None:
    scale = picture.shape[1] / rect.width
    for entity in entities:
        kind = kinds.get(entity.kind, kinds["marker"])
        sprite, width, height = _sprite(entity, kind, pixels_of)
        if sprite is None:
            _draw_outline(picture, rect, entity, kind)
            continue
        # Each pixel of the upright box round it is looked up in the sprite.
        cos, sin = np.cos(np.radians(entity.turn)).round(9), np.sin(np.radians(entity.turn)).round(9)
        across, down = width * abs(cos) + height * abs(sin), width * abs(sin) + height * abs(cos)
        box = Rect(
            round((entity.x - across / 2 - rect.x) * scale),
            round((entity.y - down / 2 - rect.y) * scale),
            max(1, round(across * scale)),
            max(1, round(down * scale)),
        )
        canvas = Rect(0, 0, picture.shape[1], picture.shape[0])
        if (seen := box.clip(canvas)).size and width and height:
            x = ((np.arange(seen.x, seen.right) - box.x + 0.5) / box.width - 0.5) * across
            y = ((np.arange(seen.y, seen.bottom) - box.y + 0.5) / box.height - 0.5)[:, None] * down
            u, v = (x * cos + y * sin) / width + 0.5, (y * cos - x * sin) / height + 0.5
            mirrored = sprite[:: -1 if entity.flip_y else 1, :: -1 if entity.facing < 0 else 1]
            rows, columns = (
                (share * side).astype(int).clip(0, side - 1)
                for share, side in zip((v, u), sprite.shape, strict=False)
            )
            pixels, inside = mirrored[rows, columns], (abs(u - 0.5) <= 0.5) & (abs(v - 0.5) <= 0.5)
            np.copyto(picture[seen.within(canvas)], pixels, where=(inside & (pixels[..., 3] > 0))[..., None])


def _sprite(entity: Entity, kind: Kind, pixels_of: PixelsOf) -> tuple[Cells | None, float, float]:
    """Its picture and that picture's size in cells. A marker's stays small, whatever area it marks."""
    if (own := entity.sprite or kind.sprite) and not entity.points:
        return pixels_of(own), entity.width, entity.height
    if kind.id > 0 or entity.points:
        return None, 0, 0
    if kind.name == "marker":
        return frames()["marker"][0], 1.0, 1.0
    strides = frames()[kind.name]
    return strides[int(entity.x * 2) % len(strides) if entity.vx else 0], entity.width, entity.height


def _draw_outline(picture: Cells, rect: Rect, entity: Entity, kind: Kind) -> None:
    scale = picture.shape[1] / rect.width
    shape = entity.shape or kind.shape
    places = (in_world(entity, *point) for point in outline_of(entity, shape))
    corners = np.array([((x - rect.x) * scale, (y - rect.y) * scale) for x, y in places]).round().astype(int)
    canvas = Rect(0, 0, picture.shape[1], picture.shape[0])
    if (
        seen := Rect(*corners.min(axis=0).tolist(), *(np.ptp(corners, axis=0) + 1).tolist()).clip(canvas)
    ).size:
        line = np.vstack([corners, corners[: shape != "path"]]) - (seen.x, seen.y)
        ImageDraw.Draw(mask := Image.new("1", seen[2:])).line(line.ravel().tolist(), fill=1)
        picture[seen.within(canvas)][np.asarray(mask)] = (*ImageColor.getrgb(kind.colour), 255)
