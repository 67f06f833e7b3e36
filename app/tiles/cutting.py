"""Where a sheet's cells are: what the user says, and a guess from the picture for the rest."""

import math
import re
from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

from ..errors import CenoteError
from ..world.fields import Record
from .layouts import Layout
from .sheets import Pixels, cells_along, cut

MIN_CELL, MAX_CELL, MAX_GAP = 4, 128, 64
MAX_SPRITES = 65_535
_USUAL_CELLS = (16, 32, 8, 24, 48, 64)
_USUAL_GAPS = ((0, 0), (1, 1), (0, 1), (1, 2), (2, 2), (0, 2), (1, 0), (2, 1), (2, 4), (4, 4))
_CLEAR_GRID = 1.6

SheetCell = Annotated[int, Meta(ge=MIN_CELL, le=MAX_CELL)]
Gap = Annotated[int, Meta(ge=0, le=MAX_GAP)]


class Cutting(Record, frozen=True):
    """What is left out is guessed."""

    cell_size: SheetCell | None = None
    margin: Gap | None = None
    spacing: Gap | None = None
    layout: Layout | None = None


class Grid(NamedTuple):
    cell_size: int
    margin: int
    spacing: int

    def shape(self, image: Pixels) -> tuple[int, int]:
        """Rows and columns; a 0 where the cells do not fill that side."""
        return cells_along(image.shape[0], *self), cells_along(image.shape[1], *self)

    def cut(self, image: Pixels) -> Pixels:
        cells = cut(image, *self)
        if (count := cells.shape[0] * cells.shape[1]) > MAX_SPRITES:
            raise CenoteError(
                f"the sheet has {count:,} cells of {self.cell_size} px; the most is {MAX_SPRITES:,}"
            )
        return cells


def possible_grids(image: Pixels, cutting: Cutting) -> list[Grid]:
    """The grids that fill the sheet and agree with what is given. A guessed gap must be of one colour."""
    sizes = [cutting.cell_size] if cutting.cell_size else range(MIN_CELL, MAX_CELL + 1)
    gaps = dict.fromkeys(
        (
            margin if cutting.margin is None else cutting.margin,
            spacing if cutting.spacing is None else cutting.spacing,
        )
        for margin, spacing in _USUAL_GAPS
    )
    given = next(iter(gaps))
    grids = (Grid(size, *gap) for gap in gaps for size in sizes)
    return [
        grid for grid in grids if all(grid.shape(image)) and (grid[1:] == given or _has_gutters(image, grid))
    ]


def without_spare(image: Pixels, cutting: Cutting) -> tuple[Pixels, list[str]]:
    """The image less the strip that its cells leave over, and a note if there is one.

    A size that fits neither side is likelier a mistake, unless the margin and spacing are given with it.
    """
    if not cutting.cell_size or possible_grids(image, cutting):
        return image, []
    grid = Grid(cutting.cell_size, cutting.margin or 0, cutting.spacing or 0)
    pitch, sides = grid.cell_size + grid.spacing, image.shape[:2]
    spare = [0 if cells_along(side, *grid) else (side - grid.margin + grid.spacing) % pitch for side in sides]
    if (all(spare) and None in (cutting.margin, cutting.spacing)) or min(
        sides
    ) < grid.margin + grid.cell_size:
        return image, []
    strips = (
        f"{size} px at the {edge}" for size, edge in zip(spare, ("bottom", "right"), strict=True) if size
    )
    note = f"Left out, as less than a cell: {' and '.join(strips)}."
    return image[: sides[0] - spare[0], : sides[1] - spare[1]], [note]


def likeliest(image: Pixels, grids: list[Grid], name: str, cutting: Cutting, world_cell: int) -> Grid:
    """The size given or in the file's name, else the one that the picture shows, else a usual one."""
    named = [int(number) for number in re.findall(r"(?<!\d)(\d{1,3})(?:x\1(?!\d)|px)", name.lower())]
    grids = [grid for grid in grids if math.prod(grid.shape(image)) <= MAX_SPRITES] or grids

    def by_likelihood() -> Iterator[Grid]:
        yield from (grid for size in (cutting.cell_size, *named) for grid in grids if grid.cell_size == size)
        yield from _visible(image, [grid for grid in grids if grid[1:] == grids[0][1:]])
        usual = [grid for size in (world_cell, *_USUAL_CELLS) for grid in grids if grid.cell_size == size]
        yield from sorted(usual, key=lambda grid: grid[1:] != grids[0][1:])

    if grid := next(by_likelihood(), None):
        return grid
    height, width = image.shape[:2]
    cells = f"{cutting.cell_size} px cells" if cutting.cell_size else "cells of any usual size"
    raise CenoteError(
        f"{name} is {width} x {height} pixels, which does not divide into {cells}; "
        "give its cell size, margin and spacing"
    )


def _has_gutters(image: Pixels, grid: Grid) -> bool:
    """Whether its gaps are all of one colour, and some cell's edge is not."""
    words = np.ascontiguousarray(image).view("<u4")[..., 0]
    gaps: list[Pixels] = []
    edges: list[Pixels] = []
    for lines in (words, words.T):
        place = np.arange(len(lines)) - grid.margin
        in_cell = np.where(place < 0, grid.cell_size, place % (grid.cell_size + grid.spacing))
        gaps += [lines[at] for at in np.flatnonzero(in_cell >= grid.cell_size)]
        edges += [lines[at] for at in np.flatnonzero(np.isin(in_cell, (0, grid.cell_size - 1)))]
    if not gaps:
        return False

    def is_like_a_gap(line: Pixels) -> bool:
        colour = gaps[0][0]
        return bool((line == colour).all() if colour >> 24 else not (line >> 24).any())

    return all(map(is_like_a_gap, gaps)) and not all(map(is_like_a_gap, edges))


def _visible(image: Pixels, grids: list[Grid]) -> list[Grid]:
    """The finest grid at whose lines the picture changes about as sharply as at any other's."""
    changes = [_changes(image), _changes(image.swapaxes(0, 1))]
    sharpness = {}
    for grid in grids:
        pitch = grid.cell_size + grid.spacing
        lines = np.concatenate([side[grid.margin + pitch - 1 :: pitch] for side in changes])
        if len(lines):
            sharpness[grid] = float(np.quantile(lines, 0.25))
    bar = max(_CLEAR_GRID, 0.6 * max(sharpness.values(), default=0))
    return [grid for grid in sharpness if sharpness[grid] >= bar][:1]


def _changes(image: Pixels) -> Pixels:
    """How much each row differs from the next, against the mean. A wide sheet is sampled."""
    sample = image[:, :: -(-image.shape[1] // 509)].astype(np.int16)
    sample *= sample[..., 3:] > 0
    changes = np.abs(np.diff(sample, axis=0)).sum(axis=(1, 2))
    return np.asarray(changes * len(changes) / max(1, changes.sum()))
