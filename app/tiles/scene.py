"""A world's picture layer by layer, for art that does not keep to a grid of squares. Parallax is left out."""

import io
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from ..world.grid import Rect
from ..world.looks import UNTINTED, LayerImage
from ..world.spec import Layer, Spec
from .cell_pictures import CellPictures
from .look import Look
from .picture import flatten
from .sheets import Pixels, nearest


def keeps_to_grid(look: Look) -> bool:
    """Whether each cell of the picture is a square that holds one sprite of each layer."""
    spec = look.spec
    loose = any(layer.stand_in or any(layer.offset) for layer in spec.layers)
    return not (loose or look.oversized or spec.cell_pixels != (spec.cell_size, spec.cell_size))


class Scene:
    """Its rectangles are in the picture's pixels, of which a cell has `spec.cell_pixels`."""

    def __init__(self, look: Look, planes: Sequence[int]) -> None:
        self._look, self._spec = look, look.spec
        by_id = {layer.id: layer for layer in look.spec.layers}
        self._layers = [by_id.get(plane, Layer(plane, "liquids")) for plane in planes]
        self._images = {
            layer.id: np.asarray(Image.open(io.BytesIO(look.world.asset(layer.image.asset))).convert("RGBA"))
            for layer in self._layers
            if layer.image
        }

    def picture(self, rect: Rect) -> Pixels:
        return flatten(self._spec, (rect.width, rect.height), self._pictures(rect))

    def of_layer(self, cells: Rect, size: tuple[int, int]) -> Pixels:
        """Its first layer over some cells, at any size, before that is tinted or faded."""
        (across, down), (width, height) = self._spec.cell_pixels, size
        rows = []
        for y in range(cells.y, cells.bottom):  # One at a time, as they may be far larger than wanted.
            _, row = next(self._pictures(Rect(cells.x * across, y * down, cells.width * across, down)))
            rows.append(nearest(row[None], width, height // cells.height)[0])
        return np.vstack(rows)

    def _pictures(self, rect: Rect) -> Iterator[tuple[int, Pixels]]:
        for layer in self._layers:
            own = rect._replace(x=rect.x - round(layer.offset[0]), y=rect.y - round(layer.offset[1]))
            if layer.image:
                yield layer.id, _repeated(self._images[layer.id], layer.image, own)
            else:
                yield layer.id, self._tiles(layer.id, own)

    def _tiles(self, plane: int, rect: Rect) -> Pixels:
        across, down = self._spec.cell_pixels
        cells = cells_under(self._spec, rect)
        pictures = CellPictures(self._look, self._look.stack(plane, cells), None, UNTINTED)
        sprites = nearest(pictures.sprites, across, down)
        picture = sprites[pictures.places].swapaxes(1, 2).reshape(cells.height * down, -1, 4)
        return picture[rect.within(Rect(cells.x * across, cells.y * down, 0, 0))]


def cells_under(spec: Spec, rect: Rect) -> Rect:
    across, down = spec.cell_pixels
    return Rect.between(rect.x // across, rect.y // down, -(-rect.right // across), -(-rect.bottom // down))


def _repeated(pixels: Pixels, image: LayerImage, rect: Rect) -> Pixels:
    xs, ys = np.arange(rect.x, rect.right), np.arange(rect.y, rect.bottom)
    picture: Pixels = pixels.take(ys, axis=0, mode="wrap").take(xs, axis=1, mode="wrap")
    picture[:, ((xs < 0) | (xs >= image.width)) & (not image.repeat_x)] = 0
    picture[((ys < 0) | (ys >= image.height)) & (not image.repeat_y)] = 0
    return picture
