"""A small picture of a whole world, for thumbnails, previews and the minimap."""

import math

import numpy as np
from PIL import Image

from ..world.grid import CHUNK, Rect
from ..world.spec import LIQUIDS
from ..world.world import World
from .colours import block_colours, from_afar, liquid_colours, shrunk
from .look import Look
from .picture import drawn_planes, flatten
from .sheets import Pixels

MAX_CHUNKS_READ = 16_384
"""Over all planes. A world that has more is sampled, so that the time stays bounded."""


def overview(world: World, size: int, look: Look | None = None) -> Pixels:
    """Visible layers and liquids, at most `size` pixels a side and one a cell. Empty cells are clear."""
    spec = world.spec
    planes = drawn_planes(spec)
    scale = min(1, size / max(spec.width, spec.height))
    stride = math.ceil(math.sqrt(spec.area.size * len(planes) / MAX_CHUNKS_READ))
    chunk_pixels = 2 ** max(0, math.ceil(math.log2(CHUNK * scale)))
    shown = look or Look(world)
    blocks, liquids = block_colours(shown), liquid_colours(spec)
    target = max(1, round(spec.width * scale)), max(1, round(spec.height * scale))

    def picture(plane: int) -> Pixels:
        plane, colours = from_afar(shown, plane, liquids if plane == LIQUIDS else blocks)
        if stride == 1:
            pixels, zoom = shrunk(world, plane, spec.area, colours, chunk_pixels), chunk_pixels / CHUNK
        else:
            pixels, zoom = _sampled(world, plane, colours, stride), 1 / (CHUNK * stride)
        box = (0, 0, spec.width * zoom, spec.height * zoom)
        return np.asarray(Image.fromarray(pixels).resize(target, Image.Resampling.BILINEAR, box))

    return flatten(spec, target, ((plane, picture(plane)) for plane in planes))


def _sampled(world: World, plane: int, colours: Pixels, stride: int) -> Pixels:
    """A pixel for every `stride`th chunk each way."""
    area = world.spec.area
    rows, columns = range(0, area.height, stride), range(0, area.width, stride)
    picked = np.zeros((len(rows), 8, len(columns), 8), np.uint16)
    for row, y in enumerate(rows):
        for x, _ in world.keys(plane, Rect(0, y, area.width, 1)):
            if x % stride == 0:
                for _, cells in world.scan(plane, Rect(x, y, 1, 1)):
                    picked[row, :, x // stride] = cells[4::8, 4::8]
    return np.asarray(Image.fromarray(colours[picked.reshape(8 * len(rows), -1)]).reduce(8))
