"""The picture of each cell of a layer: its stack of sprites, blended and tinted, and how that moves."""

import math
from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np
from PIL import Image

from ..world.grid import Cells
from .encode import encode_cells
from .look import Look
from .picture import distinct, gather, tinted
from .png import with_section
from .sheets import Pixels, join, to_png

MOTION_SECTION = b"moVe"
"""A private section of a tile's PNG, which other readers skip. docs/scripting.md has its form."""
_SMALLEST_MOVING = 4


class CellPictures:
    """A stack that recurs is blended only once. A cell shows `sprites[place]`."""

    def __init__(self, look: Look, stack: Sequence[Cells] | Cells, size: int | None, tint: str) -> None:
        self._look, self._size, self._tint = look, size or look.cell_size, tint
        self.stacks, self.places = _distinct_stacks(stack)
        sprites = look.pixels(self.stacks[0], self._size)
        for numbers in self.stacks[1:]:
            over = np.flatnonzero(numbers)
            pair = (sprites[over], look.pixels(numbers[over], self._size))
            blended = Image.alpha_composite(*(Image.fromarray(p.reshape(-1, self._size, 4)) for p in pair))
            sprites[over] = np.asarray(blended).reshape(pair[0].shape)
        self.sprites = tinted(sprites, tint)

    def picture(self) -> Pixels:
        return gather(self.sprites, self.places)

    def moving(self) -> list[int]:
        """The places whose picture is animated, unless it is too small for that to show."""
        if not self._look.animations or self._size < _SMALLEST_MOVING:
            return []
        moves = np.isin(self.stacks, list(self._look.animations)).any(axis=0)
        return [int(place) for place in np.flatnonzero(moves)]

    def png(self) -> bytes:
        """With all that the page needs to play its animations, so that it asks for nothing more."""
        png, moving = encode_cells(self.sprites, self.places), self.moving()
        return with_section(png, MOTION_SECTION, msgspec.json.encode(self._motion(moving))) if moving else png

    def _motion(self, moving: list[int]) -> dict[str, Any]:
        on_sheet: dict[int, int] = {}

        def frames(number: int) -> list[tuple[int, int]]:
            shown = self._look.animations.get(number, [(number, 1)])
            return [(on_sheet.setdefault(sprite, len(on_sheet)), ms) for sprite, ms in shown]

        runs = _runs(self.places, moving)
        stacks = [
            {"tiles": [frames(n) for n in self.stacks[:, place].tolist() if n], "runs": runs[place]}
            for place in moving
        ]
        sprites = self._look.own_pixels(np.array(list(on_sheet)), self._size)
        sheet = join(tinted(sprites, self._tint), math.isqrt(len(sprites)))
        return {"size": self._size, "sheet": to_png(sheet), "stacks": stacks}


def _distinct_stacks(stack: Sequence[Cells] | Cells) -> tuple[Cells, Cells]:
    """The stacks in use, indexed [depth, place], and each cell's place among them."""
    used, places = distinct(stack[0])
    stacks = used[None]
    for numbers in stack[1:]:
        if span := int(numbers.max()):
            pairs, places = np.unique(places * (span + 1) + numbers, return_inverse=True)
            stacks = np.vstack([stacks[:, pairs // (span + 1)], pairs % (span + 1)])
    return stacks, places.reshape(stack[0].shape)


def _runs(places: Cells, wanted: list[int]) -> dict[int, list[tuple[int, int, int]]]:
    """For each wanted place, the stretches of a row that show it: x, y and length."""
    cells, width = places.ravel(), places.shape[1]
    is_start = np.diff(cells, prepend=-1) != 0
    is_start[::width] = True
    starts = np.flatnonzero(is_start)
    found = np.column_stack(
        [cells[starts], starts % width, starts // width, np.diff(starts, append=cells.size)]
    )
    runs: dict[int, list[tuple[int, int, int]]] = {place: [] for place in wanted}
    for place, x, y, length in found[np.isin(found[:, 0], wanted)].tolist():
        runs[place].append((x, y, length))
    return runs
