"""What the cells of the layer `blocks` stop. Liquids, bodies, colliders and exports all ask here.

An id that is no block's is solid.
"""

import numpy as np
from numpy.typing import NDArray

from .block_shapes import SHAPES, Kind, Shape, shape_of
from .blocks import Block
from .fields import MAX_BLOCK_ID
from .grid import Cells
from .spec import Spec

_KEPT = 16
_known: dict[int, "Solidity"] = {}


class Solidity:
    def __init__(self, blocks: tuple[Block, ...]) -> None:
        self._blocks = blocks  # Held, so that no other tuple takes its `id`.
        shapes = ((block.id, shape_of(block)) for block in blocks)
        self.shaped: dict[int, Shape] = {id_: shape for id_, shape in shapes if shape != SHAPES["solid"]}
        """The blocks that are not plain solid squares. In most worlds there is none."""
        self._kinds: dict[Kind, NDArray[np.bool_]] = {}
        self._passable = [id_ for id_, shape in self.shaped.items() if not shape.stops_liquid]
        self._stops = ~_table([0, *self._passable])

    def shape(self, block: int) -> Shape:
        return self.shaped.get(block) or SHAPES["solid" if block else "none"]

    def stops_liquid(self, cells: Cells) -> NDArray[np.bool_]:
        stopped: NDArray[np.bool_] = self._stops.take(cells) if self._passable else cells != 0
        return stopped

    def of_kind(self, kind: Kind, cells: Cells) -> NDArray[np.bool_]:
        """Where cells hold a block of this kind."""
        if not self.shaped:
            return np.not_equal(cells, 0) if kind == "solid" else np.zeros(cells.shape, np.bool_)
        if kind not in self._kinds:
            table = _table([]) | (kind == "solid")
            table[[0, *self.shaped]] = [False, *(shape.kind == kind for shape in self.shaped.values())]
            self._kinds[kind] = table
        return self._kinds[kind].take(cells)

    def platforms(self, cells: Cells) -> NDArray[np.bool_]:
        """Where a body can land from above only. The first row is read as what lies above, and left out."""
        ladders = self.of_kind("ladder", cells)
        return self.of_kind("one_way", cells[1:]) | (ladders[1:] & ~ladders[:-1])


def solidity(spec: Spec) -> Solidity:
    if (known := _known.get(id(spec.blocks))) is None:
        if len(_known) >= _KEPT:
            _known.clear()
        known = _known[id(spec.blocks)] = Solidity(spec.blocks)
    return known


def stops_liquid(spec: Spec, cells: Cells) -> NDArray[np.bool_]:
    return solidity(spec).stops_liquid(cells)


def _table(ids: list[int]) -> NDArray[np.bool_]:
    table = np.zeros(MAX_BLOCK_ID + 1, np.bool_)
    table[ids] = True
    return table
