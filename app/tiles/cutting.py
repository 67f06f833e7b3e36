"""Where a sheet's cells are: what the user says, and a guess from the picture for the rest."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from ..errors import CenoteError
from ..world.fields import Record
from .layouts import Layout
from .sheets import MAX_SHEET_PIXELS, Pixels, cells_along, cut, join, nearest

MIN_CELL, MAX_CELL, MAX_GAP = 4, 128, 64
MAX_SPRITES = 65_535
_SIZES = range(MIN_CELL, MAX_CELL + 1)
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
    cell_height: SheetCell | None = None
    """Only for cells that are not square, of which `cell_size` is then the width."""


class Grid(NamedTuple):
    cell_size: int
    margin: int
    spacing: int

    def shape(self, image: Pixels) -> tuple[int, int]:
        """Rows and columns of whole cells."""
        rows, columns = (
            cells_along(side, *self) or max(0, (side - self.margin + self.spacing) // self.pitch)
            for side in image.shape[:2]
        )
        return rows, columns

    @property
    def pitch(self) -> int:
        return self.cell_size + self.spacing

    def fills(self, image: Pixels) -> bool:
        return all(cells_along(side, *self) for side in image.shape[:2])

    def covered(self, image: Pixels) -> Pixels:
        """The sheet up to the far edges of its last cells."""
        height, width = (self.margin + count * self.pitch - self.spacing for count in self.shape(image))
        return image[:height, :width]

    def leftovers(self, image: Pixels) -> list[str]:
        """A note of the pixels that make no whole cell, if there are any."""
        sides = zip(image.shape, self.covered(image).shape, ("bottom", "right"), strict=False)
        spare = [
            f"{side - used} px at the {edge}" for side, used, edge in sides if not cells_along(side, *self)
        ]
        return [f"Left out, as less than a cell: {' and '.join(spare)}."] if spare else []

    def cut(self, image: Pixels) -> Pixels:
        cells = cut(self.covered(image), *self)
        if (count := cells.shape[0] * cells.shape[1]) > MAX_SPRITES:
            raise CenoteError(
                f"the sheet has {count:,} cells of {self.cell_size} px; the most is {MAX_SPRITES:,}"
            )
        return cells


def squared(image: Pixels, cutting: Cutting, name: str) -> tuple[Pixels, Cutting]:
    """A sheet whose cells are not square with each stretched to a square, and the cutting of that."""
    width, height = cutting.cell_size, cutting.cell_height
    if not height or height == width:
        return image, replace(cutting, cell_height=None)
    if not width:
        raise CenoteError("a cell's height needs its width too; give the cell size")
    margin, spacing, side = cutting.margin or 0, cutting.spacing or 0, max(width, height)
    if image.shape[0] < margin + height or image.shape[1] < margin + width:
        raise CenoteError(f"{name} is too small for a cell of {width} x {height} px")
    windows = np.lib.stride_tricks.sliding_window_view(image[margin:, margin:], (height, width), (0, 1))
    cells = windows[:: height + spacing, :: width + spacing].transpose(0, 1, 3, 4, 2)
    if cells.shape[0] * cells.shape[1] * side**2 > MAX_SHEET_PIXELS:
        raise CenoteError(f"{name} is too large: as squares, its cells pass {MAX_SHEET_PIXELS:,} pixels")
    sprites = nearest(cells.reshape(-1, height, width, 4), side, side)
    return join(sprites, cells.shape[1]), Cutting(side, 0, 0, cutting.layout)


def possible_grids(image: Pixels, cutting: Cutting, name: str, expected: int | None = None) -> list[Grid]:
    """The grids that agree with what is given. A guessed gap must be of one colour.

    A grid may leave pixels over only if its size is given or in the file's name or, when no grid fills the
    sheet, is the `expected` one or shows in the picture.
    """
    gaps = dict.fromkeys(
        (
            margin if cutting.margin is None else cutting.margin,
            spacing if cutting.spacing is None else cutting.spacing,
        )
        for margin, spacing in _USUAL_GAPS
    )
    given = next(iter(gaps))

    def fitting(sizes: Iterable[int], *, exactly: bool) -> list[Grid]:
        grids = (Grid(size, *gap) for gap in gaps for size in sizes)
        return [
            grid
            for grid in grids
            if (grid.fills(image) if exactly else all(grid.shape(image)))
            and (grid[1:] == given or _has_gutters(image if exactly else grid.covered(image), grid))
        ]

    if cutting.cell_size:
        return fitting([cutting.cell_size], exactly=True) or fitting([cutting.cell_size], exactly=False)
    grids = fitting(_SIZES, exactly=True)
    named = [size for size in _sizes_in(name) if all(grid.cell_size != size for grid in grids)]
    if grids := grids + fitting(named, exactly=False):
        return grids
    several = [grid for size in _SIZES if min((grid := Grid(size, *given)).shape(image)) > 1]
    usual = [grid for grid in several if grid.cell_size in _USUAL_CELLS]
    return (
        fitting([expected] if expected else [], exactly=False)
        or _visible(image, usual)
        or _visible(image, several)
    )


def likeliest(image: Pixels, grids: list[Grid], name: str, cutting: Cutting) -> Grid:
    """The size given or in the file's name, else the one that the picture shows, else a usual one."""
    named = _sizes_in(name)
    grids = [grid for grid in grids if math.prod(grid.shape(image)) <= MAX_SPRITES] or grids

    def by_likelihood() -> Iterator[Grid]:
        yield from (grid for size in (cutting.cell_size, *named) for grid in grids if grid.cell_size == size)
        yield from _visible(image, [grid for grid in grids if grid[1:] == grids[0][1:]])
        usual = [grid for size in _USUAL_CELLS for grid in grids if grid.cell_size == size]
        yield from sorted(usual, key=lambda grid: grid[1:] != grids[0][1:])

    if grid := next(by_likelihood(), None):
        return grid
    height, width = image.shape[:2]
    if cutting.cell_size:
        raise CenoteError(f"{name} is {width} x {height} pixels, too small for a {cutting.cell_size} px cell")
    raise CenoteError(
        f"{name} is {width} x {height} pixels, which does not divide into cells of any usual size; "
        "give its cell size, margin and spacing"
    )


def _sizes_in(name: str) -> list[int]:
    numbers = re.findall(r"(?<!\d)(\d{1,3})(?:x\1(?!\d)|px)", name.lower())
    return [size for size in map(int, numbers) if size in _SIZES]


def _has_gutters(image: Pixels, grid: Grid) -> bool:
    """Whether its gaps are all of one colour, and some cell's edge is not."""
    words = np.ascontiguousarray(image).view("<u4")[..., 0]
    gaps: list[Pixels] = []
    edges: list[Pixels] = []
    for lines in (words, words.T):
        place = np.arange(len(lines)) - grid.margin
        in_cell = np.where(place < 0, grid.cell_size, place % grid.pitch)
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
        lines = np.concatenate([side[grid.margin + grid.pitch - 1 :: grid.pitch] for side in changes])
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
