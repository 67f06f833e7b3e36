"""A user's sprite sheet as a tileset: plain tiles, or one terrain for each copy of a layout."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ..errors import CenoteError
from ..world.blocks import Block, Sprite
from ..world.grid import Cells
from .cutting import MAX_SPRITES, Cutting, Grid, likeliest, possible_grids
from .layouts import ARRANGEMENTS, SHAPES, UNUSED, Layout, Terrain, terrain_rules
from .shapes import read_shapes
from .sheets import Pixels
from .tileset import Tileset

_MAX_LOOSE_CELLS = 80
"""A sheet of up to this many cells may be one terrain, arranged in any way."""

Variants = dict[int, list[Sprite]]
"""One terrain's sprites, by shape."""


def read_sheet(
    image: Pixels, file_name: str, name: str, cutting: Cutting, world_cell: int
) -> tuple[Tileset, Cutting]:
    """The tileset, and the cutting with its guesses filled in."""
    if not image[..., 3].any():
        raise CenoteError(f"{file_name} is wholly transparent")
    grids = possible_grids(image, cutting)
    grid, layout, terrains = _recognised(image, grids, cutting.layout) or _assumed(
        image, grids, file_name, cutting, world_cell
    )
    cells = grid.cut(image)
    sprites = cells.reshape(-1, *cells.shape[2:])
    blocks = _plain_blocks(name, sprites) if layout == "plain" else _terrain_blocks(name, layout, terrains)
    return Tileset(name, sprites, cells.shape[1], tuple(blocks)), Cutting(*grid, layout)


def _recognised(
    image: Pixels, grids: list[Grid], wanted: Layout | None
) -> tuple[Grid, Layout, list[Variants]] | None:
    """A grid and layout under which the art itself shows every shape."""
    # A terrain's sprites reach their edges, so a gap of one colour around all of them is a real gap.
    for grid in sorted(grids, key=lambda grid: -grid.spacing):
        for layout in (layout for layout in SHAPES if wanted in (None, layout)):
            for panels in _panellings(grid.shape(image), layout):
                if terrains := _read_panels(grid.cut(image), panels, layout):
                    return grid, layout, terrains
    return None


def _read_panels(cells: Pixels, panels: Cells, layout: Terrain) -> list[Variants]:
    terrains = []
    for panel in panels:
        sprites = cells[np.divmod(panel, cells.shape[1])]
        if sprites[..., 3].any():
            if not (shapes := read_shapes(sprites, layout) or _by_gaps(sprites, layout)):
                return []
            terrains.append(_variants(panel, shapes))
    return terrains


def _by_gaps(sprites: Pixels, layout: Terrain) -> Sequence[int]:
    """The arrangement whose unused cells are just the blank ones."""
    blank = [not sprite[..., 3].any() for sprite in sprites]
    known = (arrangement.shapes for arrangement in ARRANGEMENTS[layout])
    return next((shapes for shapes in known if any(blank) and blank == [s == UNUSED for s in shapes]), ())


def _assumed(
    image: Pixels, grids: list[Grid], name: str, cutting: Cutting, world_cell: int
) -> tuple[Grid, Layout, list[Variants]]:
    """Plain tiles or, if the user named a layout, its usual arrangement."""
    layout = cutting.layout or "plain"
    if layout == "plain":
        return likeliest(image, grids, name, cutting, world_cell), layout, []
    arrangements = ARRANGEMENTS[layout]
    fits = [
        (rows * columns // len(arrangement.shapes), grid, arrangement)
        for grid in grids
        for rows, columns in [grid.shape(image)]
        for arrangement in arrangements
        if not rows % arrangement.rows and not columns % arrangement.columns
    ]
    if not fits:
        rows, columns = likeliest(image, grids, name, cutting, world_cell).shape(image)
        sizes = " or ".join(f"{arrangement.columns} x {arrangement.rows}" for arrangement in arrangements)
        raise CenoteError(f"{name} is {columns} x {rows} cells, but the {layout} layout takes {sizes}")
    _, grid, arrangement = min(fits, key=lambda fit: fit[0])
    drawn = grid.cut(image)[..., 3].any(axis=(2, 3))
    panels = _panels(grid.shape(image), arrangement.rows, arrangement.columns)
    return grid, layout, [_variants(panel, arrangement.shapes) for panel in panels if drawn.take(panel).any()]


def _panellings(shape: tuple[int, int], layout: Terrain) -> Iterator[Cells]:
    """The ways in which copies of a layout might fill a sheet."""
    rows, columns = shape
    if rows * columns <= _MAX_LOOSE_CELLS and layout != "3x3":
        yield _panels(shape, rows, columns)
    for arrangement in ARRANGEMENTS[layout] if rows * columns <= MAX_SPRITES else ():
        if not rows % arrangement.rows and not columns % arrangement.columns:
            yield _panels(shape, arrangement.rows, arrangement.columns)


def _panels(shape: tuple[int, int], rows: int, columns: int) -> Cells:
    """The sprite indices of each `rows` x `columns` part of a sheet."""
    indices = np.arange(shape[0] * shape[1]).reshape(-1, rows, shape[1] // columns, columns)
    return indices.swapaxes(1, 2).reshape(-1, rows * columns)


def _variants(indices: Cells, shapes: Sequence[int]) -> Variants:
    variants: Variants = {}
    for index, shape in zip(indices.tolist(), shapes, strict=True):
        if shape != UNUSED:
            variants.setdefault(shape, []).append(Sprite(0, index))
    return variants


def _terrain_blocks(name: str, layout: Terrain, terrains: list[Variants]) -> Iterable[Block]:
    for number, variants in enumerate(terrains, 1):
        inside = tuple(variants[max(variants)])
        yield Block(number, _numbered(name, number, len(terrains)), inside, terrain_rules(layout, variants))


def _plain_blocks(name: str, sprites: Pixels) -> Iterable[Block]:
    for index in np.flatnonzero(sprites[..., 3].any(axis=(1, 2))).tolist():
        yield Block(index + 1, _numbered(name, index, len(sprites)), (Sprite(0, index),))


def _numbered(name: str, number: int, count: int) -> str:
    return name if count == 1 else f"{name[:100]} {number}"
