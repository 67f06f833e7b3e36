"""Animated and oversized tiles as tables of sprite numbers, and laying tiles over their neighbours."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..world.blocks import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Sheet, Sprite
from ..world.grid import Cells
from ..world.looks import Frame, Overhang
from .chooser import Chooser
from .picture import distinct

MAX_DEPTH = 32
"""Of more tiles than this over one cell, those at the back are left out."""


class Part(NamedTuple):
    dx: int
    dy: int
    sprite: int


class Shown(NamedTuple):
    """A frame of an animation."""

    sprite: int
    ms: int


def oversized(sheets: Sequence[Sheet], chooser: Chooser) -> dict[int, list[Part]]:
    """The parts of each oversized sprite in use, which get numbers too. A flip turns it about its cell."""
    large = {(s.id, tile.index): (s, tile) for s in sheets for tile in s.tiles if any(tile.overhang)}
    parts = {}
    for (sheet_id, index, flip), number in list(chooser.numbers.items()) if large else ():
        if (sheet_id, index) in large:
            sheet, tile = large[sheet_id, index]
            parts[number] = [
                Part(
                    *_turned(x, y, flip),
                    chooser.number(Sprite(sheet_id, index + y * sheet.columns + x, flip)),
                )
                for x, y in _around(tile.overhang)
            ]
    return parts


def animations(sheets: Sequence[Sheet], chooser: Chooser) -> dict[int, list[Shown]]:
    """The frames of each animated sprite in use, which get numbers too."""
    frames = {(sheet.id, index): own for sheet in sheets for index, own in frames_by_index(sheet).items()}
    return {
        number: [
            Shown(chooser.number(Sprite(sheet, frame.index, flip)), frame.ms)
            for frame in frames[sheet, index]
        ]
        for (sheet, index, flip), number in (list(chooser.numbers.items()) if frames else ())
        if (sheet, index) in frames
    }


def frames_by_index(sheet: Sheet) -> dict[int, tuple[Frame, ...]]:
    """Each part of an oversized tile moves through the same part of its frames."""
    animated = [tile for tile in sheet.tiles if tile.frames]
    parts = {
        tile.index + step: tuple(Frame(frame.index + step, frame.ms) for frame in tile.frames)
        for tile in animated
        for step in (y * sheet.columns + x for x, y in _around(tile.overhang))
    }
    return parts | {tile.index: tile.frames for tile in animated}


def spread(numbers: Cells, parts: Mapping[int, Sequence[Part]], border: int) -> list[Cells]:
    """What the cells inside the border show, back to front. Tiles are laid row by row, as in Tiled."""
    height, width = (side - 2 * border for side in numbers.shape)
    used, places = distinct(numbers)
    if parts.keys().isdisjoint(used.tolist()):
        return [numbers[border:, border:][:height, :width]]
    by_offset = {(0, 0): used.astype(np.int32)}
    for place, number in enumerate(used.tolist()):
        for dx, dy, sprite in parts.get(number, ()):
            by_offset.setdefault((dy, dx), np.zeros(len(used), np.int32))[place] = sprite
    stack = [np.zeros((height, width), np.int32)]
    depths = np.zeros((height, width), np.intp)
    for dy, dx in sorted(by_offset):  # The front first.
        sprites = by_offset[dy, dx].take(places[border - dy :, border - dx :][:height, :width])
        waiting = (sprites != 0) & (depths < MAX_DEPTH)
        for depth in np.unique(depths[waiting]).tolist():
            if depth == len(stack):
                stack.append(np.zeros_like(stack[0]))
            np.copyto(stack[depth], sprites, where=waiting & (depths == depth))
        depths += waiting
    return stack[::-1]


def _around(overhang: Overhang) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = overhang
    return ((x, y) for y in range(-top, bottom + 1) for x in range(-left, right + 1))


def _turned(x: int, y: int, flip: int) -> tuple[int, int]:
    x, y = (y, x) if flip & FLIP_DIAGONAL else (x, y)
    return -x if flip & FLIP_X else x, -y if flip & FLIP_Y else y
