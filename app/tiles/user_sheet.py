"""A user's sprite sheet as a tileset: plain tiles, or one terrain for each copy of a layout."""

import math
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
    image: Pixels, file_name: str, name: str, cutting: Cutting
) -> tuple[Tileset, Cutting, list[str]]:
    """The tileset, the cutting with its guesses filled in, and notes for the user."""
    if not image[..., 3].any():
        raise CenoteError(f"{file_name} is wholly transparent")
    grids = possible_grids(image, cutting, file_name)
    grid, layout, terrains = _recognised(image, grids, cutting.layout) or _assumed(
        image, grids, file_name, cutting
    )
    cells = grid.cut(image)
    sprites = cells.reshape(-1, *cells.shape[2:])
    blocks = _plain_blocks(name, sprites) if layout == "plain" else _terrain_blocks(name, layout, terrains)
    return (
        Tileset(name, sprites, cells.shape[1], tuple(blocks)),
        Cutting(*grid, layout),
        grid.leftovers(image),
    )


def read_autotile(
    sprites: Pixels, indices: Cells, sheet: int, wanted: Terrain | None
) -> tuple[Terrain, list[Variants], bool]:
    """The terrains in a rectangle of a sheet's sprite indices, and whether the art showed their layout."""
    cells, shape = sprites[indices], (indices.shape[0], indices.shape[1])
    if not cells[..., 3].any():
        raise CenoteError("that patch of the sheet is blank")
    found = _terrains_in(cells, wanted)
    layout, terrains = found or _in_usual_order(shape, wanted)
    on_sheet = [
        {key: [Sprite(sheet, int(indices.flat[one.index])) for one in own] for key, own in variants.items()}
        for variants in terrains
    ]
    return layout, on_sheet, found is not None


def terrain_block(number: int, name: str, layout: Terrain, variants: Variants) -> Block:
    return Block(number, name, tuple(variants[max(variants)]), terrain_rules(layout, variants))


def _in_usual_order(shape: tuple[int, int], wanted: Terrain | None) -> tuple[Terrain, list[Variants]]:
    """One terrain, in the arrangement that has this many rows and columns."""
    known = [(layout, one) for layout in SHAPES if wanted in (None, layout) for one in ARRANGEMENTS[layout]]
    for layout, arrangement in known:
        if (arrangement.rows, arrangement.columns) == shape:
            return layout, [_variants(np.arange(len(arrangement.shapes)), arrangement.shapes)]
    sizes = ", ".join(f"{one.columns} x {one.rows}" for _, one in reversed(known))
    raise CenoteError(
        f"no autotile was found in those {shape[1]} x {shape[0]} cells; take a patch of {sizes}"
    )


def _recognised(
    image: Pixels, grids: list[Grid], wanted: Layout | None
) -> tuple[Grid, Layout, list[Variants]] | None:
    """A grid and layout under which the art itself shows every shape."""
    # A terrain's sprites reach their edges, so a gap of one colour around all of them is a real gap.
    for grid in sorted(grids, key=lambda grid: -grid.spacing):
        if math.prod(grid.shape(image)) <= MAX_SPRITES and (found := _terrains_in(grid.cut(image), wanted)):
            return grid, *found
    return None


def _terrains_in(cells: Pixels, wanted: Layout | None) -> tuple[Terrain, list[Variants]] | None:
    for layout in (layout for layout in SHAPES if wanted in (None, layout)):
        for panels in _panellings((cells.shape[0], cells.shape[1]), layout):
            if terrains := _read_panels(cells, panels, layout):
                return layout, terrains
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
    image: Pixels, grids: list[Grid], name: str, cutting: Cutting
) -> tuple[Grid, Layout, list[Variants]]:
    """Plain tiles or, if the user named a layout, its usual arrangement."""
    layout = cutting.layout or "plain"
    if layout == "plain":
        # An autotile that is wanted as plain tiles still shows its cell size best by its shapes.
        autotile = cutting.layout and _recognised(image, grids, None)
        return autotile[0] if autotile else likeliest(image, grids, name, cutting), layout, []
    arrangements = ARRANGEMENTS[layout]
    fits = [
        (rows * columns // len(arrangement.shapes), grid, arrangement)
        for grid in grids
        for rows, columns in [grid.shape(image)]
        for arrangement in arrangements
        if not rows % arrangement.rows and not columns % arrangement.columns
    ]
    if not fits:
        rows, columns = likeliest(image, grids, name, cutting).shape(image)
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
    for arrangement in ARRANGEMENTS[layout]:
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
        yield terrain_block(number, _numbered(name, number, len(terrains)), layout, variants)


def _plain_blocks(name: str, sprites: Pixels) -> Iterable[Block]:
    for index in np.flatnonzero(sprites[..., 3].any(axis=(1, 2))).tolist():
        yield Block(index + 1, _numbered(name, index, len(sprites)), (Sprite(0, index),))


def _numbered(name: str, number: int, count: int) -> str:
    return name if count == 1 else f"{name[:100]} {number}"
