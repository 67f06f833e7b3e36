"""One image of all the pictures that an export's kinds, enums and entities use."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..entities.images import Pictures, pictures_of
from ..errors import CenoteError
from ..world.entity import Entity
from ..world.grid import Cells, Rect
from ..world.kinds import Picture
from ..world.spec import Spec
from ..world.values import checked_value
from .sheet import MAX_PIXELS
from .writing import Export

_LEAST_WIDTH = 256


def fitting_values(entity: Entity, spec: Spec) -> dict[str, Any]:
    """Its properties as a game may trust them: a field whose value is not of its type is empty."""
    values = dict(entity.properties)
    for field in kind.fields if (kind := spec.all_kinds.get(entity.kind)) else ():
        try:
            values[field.name] = checked_value(field, values.get(field.name), spec)
        except CenoteError:
            values[field.name] = None
    return values


def used_pictures(job: Export) -> dict[Picture, Cells]:
    """With their pixels. One whose sheet is gone is left out."""
    pixels, pictures = Pictures(job.world), dict.fromkeys(filter(None, _mentioned(job)))
    return {picture: found for picture in pictures if (found := pixels(picture)) is not None}


def _mentioned(job: Export) -> Iterator[Picture | None]:
    spec = job.spec
    yield from (kind.sprite for kind in spec.kinds)
    yield from (choice.icon for enum in spec.enums for choice in enum.values)
    for entity in job.entities:
        yield from pictures_of(entity, spec.all_kinds)


def packed(pictures: Sequence[Cells]) -> tuple[Cells, list[Rect]]:
    """In rows, the tallest first, with a clear pixel between them. Gives the image and each one's place."""
    area = sum((each.shape[0] + 1) * (each.shape[1] + 1) for each in pictures)
    width = max(_LEAST_WIDTH, int(area**0.5), *(each.shape[1] for each in pictures))
    places: dict[int, Rect] = {}
    left = top = bottom = 0
    for number in sorted(range(len(pictures)), key=lambda number: -len(pictures[number])):
        down, across, _ = pictures[number].shape
        if left + across > width:
            left, top = 0, bottom + 1
        places[number] = Rect(left, top, across, down)
        left, bottom = left + across + 1, max(bottom, top + down)
    if width * bottom > MAX_PIXELS:
        raise CenoteError(f"the entities' pictures do not fit an image of {MAX_PIXELS:,} pixels")
    image = np.zeros((bottom, width, 4), np.uint8)
    for number, place in places.items():
        image[place.y : place.bottom, place.x : place.right] = pictures[number]
    return image, [places[number] for number in range(len(pictures))]
