"""Reading cells."""

from ...errors import CenoteError
from ...world.fields import Box, Point
from ...world.grid import Rect
from .. import results
from ..command import Query, command
from ..editor import Editor

MAX_CELLS_READ = 2**20


@command
class Cell(Query, tag="cell"):
    """Answers with `cell`: the id at `at` in each layer and in `liquids`."""

    at: Point

    def apply(self, editor: Editor) -> results.CellValues:
        world, rect = editor.world, Rect(*self.at, 1, 1)
        return {"cell": {name: world.read(plane, rect).item() for name, plane in world.spec.planes.items()}}


@command
class Read(Query, tag="read"):
    """Answers with `cells`: the rows of ids in `rect`, which is x, y, width and height."""

    rect: Box
    layer: str = "blocks"

    def apply(self, editor: Editor) -> results.CellRows:
        rect = Rect(*self.rect)
        if rect.size > MAX_CELLS_READ:
            raise CenoteError(f"read takes at most {MAX_CELLS_READ:,} cells at a time, not {rect.size:,}")
        return {"cells": editor.world.read(editor.world.spec.plane(self.layer), rect).tolist()}
