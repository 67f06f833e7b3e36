"""An export's tiles by size, each whole and with its frames, for formats that have such tiles."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..tiles.look import Look
from ..tiles.sheet_tiles import Part, Shown
from ..tiles.sheets import Pixels, nearest
from ..world.grid import Rect
from .sheet import MAX_PIXELS
from .writing import Export

OWN_CELL = Rect(0, 0, 1, 1)

Picture = tuple[int, ...]
"""The sprite number of each of a tile's cells, row by row."""


class WholeTile(NamedTuple):
    place: int
    """On the export's sheet."""
    pictures: list[Picture]
    times: list[int]
    """Of each picture, in milliseconds. A still tile has none."""


def tile_groups(job: Export) -> dict[Rect, list[WholeTile]]:
    """By the cells that they cover, from their own. The first group has every tile's own cell."""
    look = job.sheet.look
    groups: dict[Rect, list[WholeTile]] = {OWN_CELL: []}
    for place, number in enumerate(job.sheet.sprites.tolist()):
        groups[OWN_CELL].append(_whole(look, place, [Part(0, 0, number)]))
        if parts := look.oversized.get(number):
            xs, ys, _ = zip(*parts, strict=True)
            box = Rect.between(min(xs), min(ys), max(xs) + 1, max(ys) + 1)
            groups.setdefault(box, []).append(_whole(look, place, parts))
    return groups


def group_image(
    job: Export, box: Rect, pictures: Sequence[Picture], columns: int, cell: tuple[int, int]
) -> Pixels:
    across, down = cell
    numbers = np.zeros((max(1, -(-len(pictures) // columns)) * columns, box.size), np.intp)
    job.refuse_over(numbers.size * across * down, 2 * MAX_PIXELS, "pixels of tiles")
    numbers[: len(pictures)] = np.reshape(pictures, (-1, box.size))
    cells = nearest(job.sheet.look.own_pixels(numbers.ravel()), across, down)
    laid = cells.reshape(-1, columns, box.height, box.width, down, across, 4).transpose(0, 2, 4, 1, 3, 5, 6)
    return laid.reshape(-1, columns * box.width * across, 4)


def _whole(look: Look, place: int, parts: list[Part]) -> WholeTile:
    own = next(part.sprite for part in parts if part[:2] == (0, 0))
    times = [frame.ms for frame in look.animations.get(own, [])]
    in_rows = sorted(parts, key=lambda part: (part.dy, part.dx))
    shown = [look.animations.get(part.sprite, [Shown(part.sprite, 1)]) for part in in_rows]
    pictures = [tuple(each[step % len(each)].sprite for each in shown) for step in range(len(times) or 1)]
    return WholeTile(place, pictures, times)
