"""A picture of what has changed: the newer version, dimmed where it is as it was."""

from functools import reduce

import numpy as np
from PIL import Image, ImageDraw

from ..lab.film import Film
from ..tiles.overview import overview
from ..world.grid import Cells, Rect, chunk_rect
from ..world.world import World
from .changes import Changes

_MARGIN = 16
_USUAL_SIDE = 2048
_OUTLINE = "#ffd34d"
_SAME, _CHANGED, _ADDED, _ERASED = range(4)
_TINTS = np.array([(0, 0, 0, 150), (255, 200, 60, 90), (60, 255, 120, 90), (255, 60, 60, 150)], np.uint8)


def picture_of(old: World, new: World, changes: Changes) -> Image.Image:
    """Of the part that holds the changes. Added cells are green, erased ones red, and others amber."""
    bounds = new.spec.bounds
    region = reduce(Rect.union, changes.boxes).grow(_MARGIN).clip(bounds) if changes.boxes else bounds
    scale = min(new.spec.cell_size, _USUAL_SIDE // max(region.width, region.height, 1))
    if scale and region.size:
        picture = Image.fromarray(Film(new, region, scale).frame())
    else:
        region, small = bounds, Image.fromarray(overview(new, _USUAL_SIDE))
        picture = Image.alpha_composite(Image.new("RGBA", small.size, new.spec.background), small)
    zoom = picture.width / region.width
    marks = _marks(old, new, changes, region, max(1, round(1 / zoom)))
    tints = Image.fromarray(_TINTS[marks]).resize(picture.size, Image.Resampling.NEAREST)
    picture = Image.alpha_composite(picture, tints)
    pen = ImageDraw.Draw(picture)
    for box in changes.boxes:
        left, top = (box.x - region.x) * zoom, (box.y - region.y) * zoom
        pen.rectangle(
            (left - 2, top - 2, left + box.width * zoom + 1, top + box.height * zoom + 1), None, _OUTLINE
        )
    return picture.convert("RGB")


def _marks(old: World, new: World, changes: Changes, region: Rect, stride: int) -> Cells:
    """One for each square of `stride` cells."""
    marks = np.full((-(-region.height // stride), -(-region.width // stride)), _SAME, np.uint8)
    for box in changes.entity_boxes:
        rows, columns = box.clip(region).within(region)
        marks[
            rows.start // stride : rows.stop // stride, columns.start // stride : columns.stop // stride
        ] = _CHANGED
    for plane, masks in changes.masks.items():
        for key, mask in masks.items():
            if (part := chunk_rect(key).clip(region)).size:
                inside = part.within(chunk_rect(key))
                rows_, columns_ = mask[inside].nonzero()
                was, now = (world.cells(plane, key)[inside][rows_, columns_] for world in (old, new))
                at = (rows_ + part.y - region.y) // stride, (columns_ + part.x - region.x) // stride
                marks[at] = np.select([was == 0, now == 0], [_ADDED, _ERASED], _CHANGED)
    return marks
