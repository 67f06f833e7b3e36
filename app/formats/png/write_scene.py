"""The picture of a world with oversized tiles, images, offsets or cells that are not square."""

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from ...progress import tracked
from ...tiles.look import Look
from ...tiles.scene import Scene
from ...tiles.sheets import Pixels
from ...world.grid import Rect
from ..writing import Export

_STRIP_PIXELS = 2**22


def scaled_cell(look: Look, size: int) -> tuple[int, int]:
    """A cell's width and height, when its longer side is `size` pixels."""
    across, down = (max(1, round(side * size / look.cell_size)) for side in look.spec.cell_pixels)
    return across, down


def scene_strips(job: Export, look: Look, planes: Sequence[int], size: int) -> Iterator[Pixels]:
    scene, region = Scene(look, planes), job.region
    (across, down), (wide, tall) = look.spec.cell_pixels, scaled_cell(look, size)
    rows = max(1, _STRIP_PIXELS // (region.width * max(across * down, wide * tall)))
    step = max(1, _STRIP_PIXELS // (region.width * wide))
    for top in tracked(range(region.y, region.bottom, rows), "Drawing", job.progress):
        count = min(rows, region.bottom - top)
        strip = scene.picture(Rect(region.x * across, top * down, region.width * across, count * down))
        shown = job.within_parts(
            np.ones((count, region.width), np.uint8), Rect(0, top - region.y, region.width, count)
        )
        if not shown.all():
            strip = strip * shown.repeat(down, axis=0).repeat(across, axis=1)[..., None]
        if size < look.cell_size:
            yield np.asarray(
                Image.fromarray(strip).resize((region.width * wide, count * tall), Image.Resampling.BOX)
            )
        elif size == look.cell_size:
            yield strip
        else:
            ys = (2 * np.arange(count * tall) + 1) * down // (2 * tall)
            xs = (2 * np.arange(region.width * wide) + 1) * across // (2 * wide)
            for first in range(0, len(ys), step):
                yield strip.take(ys[first : first + step], axis=0).take(xs, axis=1)
