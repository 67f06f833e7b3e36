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
        if len(self.stacks) == 1:
            sprites = look.pixels(self.stacks[0], self._size)
        else:
            sprites = _blended(look, self.stacks, self._size)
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


def _blended(look: Look, stacks: Cells, size: int) -> Pixels:
    used, places = distinct(stacks)
    pixels = look.pixels(used, size)
    sprites: Pixels = pixels.take(places[0], axis=0)
    for numbers, among_used in zip(stacks[1:], places[1:], strict=True):
        if len(over := np.flatnonzero(numbers)):
            pair = sprites.take(over, axis=0), pixels.take(among_used[over], axis=0)
            blended = Image.alpha_composite(*(Image.fromarray(p.reshape(-1, size, 4)) for p in pair))
            sprites[over] = np.asarray(blended).reshape(pair[0].shape)
    return sprites


def _distinct_stacks(stack: Sequence[Cells] | Cells) -> tuple[Cells, Cells]:
    """The stacks in use, indexed [depth, place], and each cell's place among them."""
    used, places = distinct(stack[0])
    if len(stack) == 1:
        return used[None], places
    # As many depths as fit go into one number, since sorting is what takes time.
    codes, room = places.ravel().astype(np.int64), len(used)
    for numbers in stack[1:]:
        span = int(numbers.max()) + 1
        if room * span >= 2**63:
            codes, room = np.unique(codes, return_inverse=True)[1], len(codes)
        codes, room = codes * span + numbers.ravel(), room * span
    codes, places = np.unique(codes, return_inverse=True)
    examples = np.zeros(len(codes), np.intp)
    examples[places] = np.arange(len(places))
    return np.array([numbers.take(examples) for numbers in stack]), places.reshape(stack[0].shape)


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
