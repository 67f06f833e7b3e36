"""Gathering marked cells into places that a person can look at."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..world.grid import CHUNK, Cells, Key, Rect

_GAP = 8
"""Cells of neighbouring chunks that are nearer than this are one place."""


class Place(NamedTuple):
    box: Rect
    keys: list[Key]


def places(masks: Mapping[Key, Cells]) -> list[Place]:
    """From the top down. All of one chunk's cells are in one place."""
    boxes = {key: _box(key, mask) for key, mask in masks.items() if mask.any()}
    found = []
    for start in sorted(boxes, key=lambda key: key[::-1]):
        if start in boxes:
            whole = boxes.pop(start)
            joined = [(start, whole)]
            for key, box in joined:
                whole = whole.union(box)
                near = (other for other in Rect(*key, 1, 1).grow(1).positions() if other in boxes)
                joined += [
                    (other, boxes.pop(other)) for other in near if box.grow(_GAP).clip(boxes[other]).size
                ]
            found.append(Place(whole, [key for key, _ in joined]))
    return found


def _box(key: Key, mask: Cells) -> Rect:
    rows, columns = (np.flatnonzero(mask.any(axis)).tolist() for axis in (1, 0))
    x, y = key[0] * CHUNK, key[1] * CHUNK
    return Rect.between(x + columns[0], y + rows[0], x + columns[-1] + 1, y + rows[-1] + 1)


def where(box: Rect) -> str:
    if box.size == 1:
        return f"at ({box.x}, {box.y})"
    return f"from ({box.x}, {box.y}) to ({box.right - 1}, {box.bottom - 1})"
