"""Where an entity's points lie, and giving it another size or outline."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from ..world.entity import Entity
from ..world.kinds import Shape

Spot = tuple[float, float]

_ELLIPSE_CORNERS = 32
_DIGITS = 9
"""Enough for any use, and few enough that a quarter turn is exact."""


def usual_points(shape: Shape, width: float, height: float) -> tuple[Spot, ...]:
    across, down = width / 2, height / 2
    if shape == "polygon":
        return (-across, -down), (across, -down), (across, down), (-across, down)
    return ((-across, down), (across, -down)) if shape == "path" else ()


def with_shape(entity: Entity, shape: Shape) -> Entity:
    """With points if the shape has any: its own, unless they are too few."""
    usual = usual_points(shape, entity.width, entity.height)
    is_enough = len(entity.points) >= (3 if shape == "polygon" else 2)
    return replace(entity, points=entity.points if usual and is_enough else usual)


def in_world(entity: Entity, x: float, y: float) -> Spot:
    """Where a point lies that is (x, y) from its centre before it is mirrored and turned."""
    x, y = -x if entity.facing < 0 else x, -y if entity.flip_y else y
    cos, sin = math.cos(math.radians(entity.turn)), math.sin(math.radians(entity.turn))
    return entity.x + round(x * cos - y * sin, _DIGITS), entity.y + round(x * sin + y * cos, _DIGITS)


def resized(entity: Entity, width: float, height: float, pivot: Spot = (0.5, 0.5)) -> Entity:
    """Its pivot stays in place, and its outline stretches."""
    x, y = in_world(
        entity, (pivot[0] - 0.5) * (entity.width - width), (pivot[1] - 0.5) * (entity.height - height)
    )
    across, down = width / (entity.width or 1), height / (entity.height or 1)
    points = tuple((px * across, py * down) for px, py in entity.points)
    return replace(entity, x=x, y=y, width=width, height=height, points=points)


def outlined(entity: Entity, points: Sequence[Spot]) -> Entity:
    """With these points, and with the centre and size of the box round them."""
    if not points:
        return replace(entity, points=())
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
    across, down = (left + right) / 2, (top + bottom) / 2
    x, y = in_world(entity, across, down)
    centred = tuple((px - across, py - down) for px, py in points)
    return replace(entity, x=x, y=y, width=right - left, height=bottom - top, points=centred)


def outline_of(entity: Entity, shape: Shape) -> Sequence[Spot]:
    """From its centre, before it is mirrored and turned."""
    if shape == "ellipse":
        angles = (math.tau * step / _ELLIPSE_CORNERS for step in range(_ELLIPSE_CORNERS))
        return [(entity.width / 2 * math.cos(angle), entity.height / 2 * math.sin(angle)) for angle in angles]
    return entity.points or usual_points(
        "path" if shape == "path" else "polygon", entity.width, entity.height
    )
