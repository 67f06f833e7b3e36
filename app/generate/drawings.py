"""Structures drawn as text."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..errors import CenoteError
from ..world.cargo import Cargo
from ..world.grid import Cells
from ..world.spec import BLOCKS, LIQUIDS, Spec
from .noise import Mask
from .recipe import MAX_SHAPE_SIDE, Structure, Symbol
from .walls import wall_plane

MAX_DRAWN_CELLS = 2_000_000


class Shape(NamedTuple):
    """A structure ready to place: for each plane, its cells and which of them are written."""

    planes: dict[int, tuple[Cells, Mask]]
    mask: Mask
    cargo: Cargo = Cargo()
    is_mirrored: bool = False
    """The cells are, and the cargo is yet to be."""

    def mirrored(self) -> "Shape":
        planes = {plane: (cells[:, ::-1], mask[:, ::-1]) for plane, (cells, mask) in self.planes.items()}
        return Shape(planes, self.mask[:, ::-1], self.cargo, not self.is_mirrored)


def check_drawings(structures: Sequence[Structure]) -> None:
    cells = 0
    for number, structure in enumerate(structures):
        _check_structure(structure, f"structures[{number}]")
        cells += sum(len(rows) * max(map(len, rows)) for rows in map(_rows, structure.drawings))
        if cells > MAX_DRAWN_CELLS:
            raise CenoteError(f"a recipe's drawings cover at most {MAX_DRAWN_CELLS:,} cells in all")


def _check_structure(structure: Structure, where: str) -> None:
    if bool(structure.drawings) == bool(structure.stamp):
        raise CenoteError(f"{where}: needs either drawings or a stamp")
    for key, symbol in structure.legend.items():
        if len(key) != 1 or key.isspace():
            raise CenoteError(f"{where}.legend: {key!r} must be one character, and not a space")
        if symbol.block and symbol.liquid:
            raise CenoteError(f"{where}.legend: {key!r} cannot be both a block and a liquid")
    for number, drawing in enumerate(structure.drawings):
        if problem := _problem_with(_rows(drawing), structure):
            raise CenoteError(f"{where}.drawings[{number}]: {problem}")


def drawn_shape(drawing: str, legend: dict[str, Symbol], spec: Spec) -> Shape:
    rows = _rows(drawing)
    width = max(map(len, rows))
    characters = np.array([list(row.ljust(width)) for row in rows])
    mask = characters != " "
    blocks, walls, liquids = np.zeros((3, *mask.shape), np.uint16)
    walled = np.zeros_like(mask)
    for key in set(drawing) & legend.keys():
        here, symbol = characters == key, legend[key]
        blocks[here], liquids[here] = spec.value(BLOCKS, symbol.block), spec.value(LIQUIDS, symbol.liquid)
        if symbol.wall is not None:
            walls[here], walled[here] = spec.value(BLOCKS, symbol.wall), True
    return Shape(
        {BLOCKS: (blocks, mask), wall_plane(spec): (walls, walled), LIQUIDS: (liquids, liquids != 0)}, mask
    )


def _rows(drawing: str) -> list[str]:
    """Without the indentation and the empty lines around it."""
    lines = "\n".join(line.rstrip() for line in drawing.splitlines())
    return textwrap.dedent(lines).strip("\n").splitlines()


def _problem_with(rows: list[str], structure: Structure) -> str | None:
    if not rows:
        return "is empty"
    if max(len(rows), *map(len, rows)) > MAX_SHAPE_SIDE:
        return f"is more than {MAX_SHAPE_SIDE} cells a side"
    for number, row in enumerate(rows, 1):
        if unknown := set(row) - {" ", *structure.legend}:
            return f"row {number} has {min(unknown)!r}, which is not in the legend"
    return None
