"""Tiles that are faded, or that lie between cells, as sprites that each fill one cell."""

from typing import NamedTuple

import numpy as np

from ..world.blocks import Sprite
from .chooser import Chooser
from .sheet_tiles import Part, Shown
from .sheets import Pixels

CUT_SHEET = -3
"""The sheet of the sprites that are cuts."""


class Cut(NamedTuple):
    """What stays in its cell of a sprite that is moved by some pixels."""

    sprite: int
    x: int
    y: int
    opacity: float


class Cuts:
    """Gives them sprite numbers. The cut of an animated tile joins the animations."""

    def __init__(
        self, chooser: Chooser, size: int, oversized: dict[int, list[Part]], moving: dict[int, list[Shown]]
    ) -> None:
        self._chooser, self.size, self._oversized, self._moving = chooser, size, oversized, moving
        self._numbers: dict[Cut, int] = {}
        self.listed: list[Cut] = []
        """By their index on the sheet."""

    def parts(self, sprite: Sprite, x: int, y: int, opacity: float) -> list[Part]:
        """A sprite that lies x and y pixels from a cell, in the one to four cells that each part touches."""
        number, size = self._chooser.number(sprite), self.size
        (column, left), (row, top) = divmod(x, size), divmod(y, size)
        return [
            Part(dx + column + across, dy + row + down, self._shown(cut))
            for dx, dy, whole in self._oversized.get(number) or [Part(0, 0, number)]
            for down in range(1 + bool(top))
            for across in range(1 + bool(left))
            for cut in [Cut(whole, left - across * size, top - down * size, opacity)]
        ]

    def _shown(self, cut: Cut) -> int:
        number = self._number(cut)
        if number not in self._moving and (frames := self._moving.get(cut.sprite)):
            self._moving[number] = [Shown(self._number(cut._replace(sprite=s)), ms) for s, ms in frames]
        return number

    def _number(self, cut: Cut) -> int:
        if cut[1:] == (0, 0, 1):
            return cut.sprite
        if cut not in self._numbers:
            self._numbers[cut] = self._chooser.number(Sprite(CUT_SHEET, len(self.listed)))
            self.listed.append(cut)
        return self._numbers[cut]


def cut_pixels(wholes: Pixels, cuts: list[Cut]) -> Pixels:
    count, size = wholes.shape[:2]
    _, x, y, opacity = np.array(cuts).T
    rows, columns = (np.arange(size) - shift.astype(np.intp)[:, None] for shift in (y, x))
    kept = ((rows >= 0) & (rows < size))[:, :, None] & ((columns >= 0) & (columns < size))[:, None, :]
    places = ((np.arange(count)[:, None] * size + rows) * size)[:, :, None] + columns[:, None, :]
    pixels: Pixels = (wholes.view(np.uint32).take(places, mode="clip") * kept)[..., None].view(np.uint8)
    faded = np.flatnonzero(opacity < 1)
    pixels[faded, ..., 3] = np.rint(pixels[faded, ..., 3] * opacity[faded, None, None])
    return pixels
