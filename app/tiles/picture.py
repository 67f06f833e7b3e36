"""From sprite numbers to pixels, and from planes to one picture."""

from collections.abc import Iterable

import numpy as np
from PIL import Image, ImageColor

from ..world.grid import Cells
from ..world.looks import UNTINTED
from ..world.spec import BLOCKS, LIQUIDS, Spec
from .sheets import Pixels


def drawn_planes(spec: Spec) -> list[int]:
    """The visible layers and the liquids, back to front."""
    planes = []
    for layer in spec.layers:
        planes += [LIQUIDS] * (layer.id == BLOCKS) + [layer.id] * layer.visible
    return planes


def distinct(numbers: Cells) -> tuple[Cells, Cells]:
    """The sprite numbers in use, and each cell's place among them."""
    in_use = np.zeros(int(numbers.max(initial=0)) + 1, bool)
    in_use[numbers] = True
    used, places = np.flatnonzero(in_use), np.empty(len(in_use), np.intp)
    places[used] = np.arange(len(used))
    return used, places.take(numbers)


def gather(sprites: Cells, places: Cells) -> Cells:
    """One image in which each cell shows `sprites[place]`. A sprite may hold colours or palette indices."""
    count, size = sprites.shape[:2]
    rows, columns = places.shape
    # A sprite's row of pixels is copied as one item.
    lines = np.ascontiguousarray(sprites).reshape(count * size, -1)
    wanted = places[:, None, :] * size + np.arange(size)[:, None]
    picture: Cells = lines.take(wanted, axis=0, mode="clip")
    return picture.reshape(rows * size, columns * size, *sprites.shape[3:])


def tinted(pixels: Pixels, tint: str) -> Pixels:
    if tint == UNTINTED:
        return pixels
    factors = np.array([*ImageColor.getrgb(tint), 255], np.uint16)
    return np.asarray((pixels * factors + 127) // 255, np.uint8)


def flatten(spec: Spec, size: tuple[int, int], pictures: Iterable[tuple[int, Pixels]]) -> Pixels:
    """Pictures of planes, laid over each other with their layers' tints and opacities."""
    opacities = {layer.id: layer.opacity for layer in spec.layers}
    tints = {layer.id: layer.tint for layer in spec.layers}
    result = Image.new("RGBA", size)
    for plane, pixels in pictures:
        pixels = tinted(pixels, tints.get(plane, UNTINTED))
        if (opacity := opacities.get(plane, 1)) < 1:
            pixels = np.dstack([pixels[..., :3], np.rint(pixels[..., 3] * opacity).astype(np.uint8)])
        result = Image.alpha_composite(result, Image.fromarray(pixels))
    return np.asarray(result)
