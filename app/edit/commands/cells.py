"""Writing a rectangle of cells at once."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from ...errors import CenoteError
from ...world.fields import Name, Point
from ...world.grid import MAX_SIDE, Rect
from ..command import Edit, command
from ..editor import Editor


@command
class SetCells(Edit, tag="set_cells"):
    """Write rows of `width` ids from the cell `at` on. `cells` is little-endian uint16, in base64."""

    cells: bytes
    width: Annotated[int, Meta(ge=1, le=MAX_SIDE)]
    layer: Name = "blocks"
    at: Point = (0, 0)

    def apply(self, editor: Editor) -> None:
        plane = editor.paintable_plane(self.layer)
        if len(self.cells) % (2 * self.width):
            raise CenoteError(
                f"{len(self.cells):,} bytes are not whole rows of {self.width:,} two-byte cells"
            )
        cells = np.frombuffer(self.cells, "<u2").reshape(-1, self.width)
        for value in np.flatnonzero(np.bincount(cells.ravel())):
            editor.world.spec.value(plane, int(value))
        editor.world.write(plane, Rect(*self.at, self.width, len(cells)), cells)

    def label(self) -> str:
        return f"Set cells of {self.layer}"
