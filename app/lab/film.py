"""Pictures of one region of a changing world, drawing again only the squares that change."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from ..entities.picture import draw_entities
from ..tiles.backdrop import backdrop
from ..tiles.cell_pictures import CellPictures
from ..tiles.look import Look
from ..tiles.picture import drawn_planes, flatten
from ..tiles.scene import Scene
from ..world.grid import Cells, Rect
from ..world.looks import UNTINTED
from ..world.spec import BLOCKS
from ..world.world import World

_SQUARE = 32


class Film:
    def __init__(self, world: World, region: Rect, scale: int) -> None:
        self._world, self._region, self._scale = world, region, scale
        self._look = Look(world)
        self._moved: dict[int, Cells] = {}
        """The pictures of the layers that are images or have an offset."""
        self._shown: dict[int, Cells] = {}
        # Entities go between these: the planes up to the blocks, and those in front.
        self._behind, self._front = np.zeros((2, region.height * scale, region.width * scale, 4), np.uint8)

    def frame(self) -> Cells:
        """The region as it is now, as opaque RGBA."""
        spec = self._world.spec
        if self._look.spec is not spec:
            self._look, self._shown = Look(self._world), {}
        planes = drawn_planes(spec)
        order = [layer.id for layer in spec.layers]
        front = [plane for plane in planes if plane in order[order.index(BLOCKS) + 1 :]]
        numbers = {plane: np.array(self._look.stack(plane, self._region)) for plane in planes}
        squares = list(self._changed(numbers))
        if self._redraw_moved(numbers):
            squares = [Rect(0, 0, self._region.width, self._region.height)]
        for square in squares:
            self._draw(square, numbers, front)
        self._shown = numbers
        picture = self._behind.copy()
        draw_entities(picture, self._world, self._region)
        if front:
            return np.asarray(Image.alpha_composite(Image.fromarray(picture), Image.fromarray(self._front)))
        return picture

    def _redraw_moved(self, numbers: dict[int, Cells]) -> bool:
        """Returns whether any had to be."""
        spec, size = self._look.spec, (self._region.width * self._scale, self._region.height * self._scale)
        loose = [
            layer.id for layer in spec.layers if layer.id in numbers and (layer.image or any(layer.offset))
        ]
        self._moved = self._moved if self._shown else {}
        stale = [plane for plane in loose if not np.array_equal(numbers[plane], self._shown.get(plane, ()))]
        for plane in stale:
            self._moved[plane] = Scene(self._look, [plane]).of_layer(self._region, size)
        return bool(stale)

    def _changed(self, numbers: dict[int, Cells]) -> Iterator[Rect]:
        whole = Rect(0, 0, self._region.width, self._region.height)
        if not self._shown or any(len(numbers[plane]) != len(self._shown[plane]) for plane in numbers):
            yield whole
            return
        changed = np.logical_or.reduce(
            [(numbers[plane] != self._shown[plane]).any(axis=0) for plane in numbers]
        )
        for top in range(0, whole.height, _SQUARE):
            for left in range(0, whole.width, _SQUARE):
                rows, columns = changed[top : top + _SQUARE, left : left + _SQUARE].nonzero()
                if len(rows):
                    corner = int(columns.max()) + left + 1, int(rows.max()) + top + 1
                    yield Rect.between(int(columns.min()) + left, int(rows.min()) + top, *corner)

    def _draw(self, square: Rect, numbers: dict[int, Cells], front: list[int]) -> None:
        pixels = Rect(*(side * self._scale for side in square))
        rows = self._region.y + np.arange(pixels.y, pixels.bottom) // self._scale
        behind = [(0, backdrop(self._look.spec, rows, pixels.width))]
        before: list[tuple[int, Cells]] = []
        for plane, sprites in numbers.items():
            stack = sprites[:, *square.within(Rect(0, 0, 0, 0))]
            if plane in self._moved:
                picture = self._moved[plane][pixels.within(Rect(0, 0, 0, 0))]
            else:
                picture = CellPictures(self._look, stack, self._scale, UNTINTED).picture()
            (before if plane in front else behind).append((plane, picture))
        for target, pictures in ((self._behind, behind), (self._front, before)):
            target[pixels.within(Rect(0, 0, 0, 0))] = flatten(self._look.spec, pixels[2:], pictures)
