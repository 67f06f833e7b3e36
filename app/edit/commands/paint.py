"""Painting one layer: brush, spray, rectangle, ellipse, bucket and replace."""

from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from ...errors import CenoteError
from ...progress import tracked
from ...tiles.rules import flipped
from ...tiles.turning import with_turned
from ...world.fields import Box, Name, Point, Seed, Share
from ...world.grid import CHUNK, Cells, Key, Rect
from ...world.region import Region
from ...world.spec import LIQUIDS
from ...world.world import World
from .. import shapes
from ..command import Edit, Travel, command
from ..editor import Editor
from ..personal import own_edits, take_back
from ..selection import Selection, holding, joined, like, selected

MAX_BRUSH = 256
MAX_POINTS = 100_000
MAX_MOTIF = 4096

BrushSize = Annotated[int, Meta(ge=1, le=MAX_BRUSH)]
_Row = Annotated[list[int | Name], Meta(min_length=1, max_length=MAX_MOTIF)]
Motif = Annotated[list[_Row], Meta(min_length=1, max_length=MAX_MOTIF)]


class Painting(Edit, kw_only=True):
    """Sets some cells of a layer to one value, or to a motif of them. A subclass says which."""

    value: int | Name | Motif
    layer: Name = "blocks"
    only: int | Name | None = None
    selection: Selection | None = None
    origin: Point = (0, 0)
    flip: Annotated[int, Meta(ge=0, le=7)] = 0

    def region(self, editor: Editor, plane: int, selection: Region | None) -> Region:
        raise NotImplementedError

    def apply(self, editor: Editor) -> None:
        world = editor.world
        plane = editor.paintable_plane(self.layer)
        values = self._values(world, plane)
        only = None if self.only is None else world.spec.value(plane, self.only)
        selection = None if self.selection is None else selected(world, self.selection, editor.progress)
        region = self.region(editor, plane, selection)
        if selection is not None:
            region &= selection
        for key in tracked(region.parts, "Painting", editor.progress):
            cells, mask = world.cells(plane, key), region.mask(key)
            ink = self._repeated(values, key)
            if isinstance(self.value, list):
                mask = mask & (ink != 0)
            world.put(plane, key, np.where(mask if only is None else mask & (cells == only), ink, cells))

    def _values(self, world: World, plane: int) -> Cells:
        """As rows of ids, flipped."""
        rows = self.value if isinstance(self.value, list) else [[self.value]]
        if len(set(map(len, rows))) > 1:
            raise CenoteError("the rows of a value must be equally long")
        ids = {value: world.spec.value(plane, value) for value in {value for row in rows for value in row}}
        if self.flip and plane != LIQUIDS:
            spec, becomes = with_turned(world, world.spec, ids.values(), self.flip)
            world.set_spec(spec)
            ids = {value: becomes.get(own, own) for value, own in ids.items()}
        return flipped(np.array([[ids[value] for value in row] for row in rows]), self.flip)

    def _repeated(self, values: Cells, key: Key) -> Cells | int:
        if values.size == 1:
            return int(values.item())
        xs, ys = (
            np.arange(CHUNK) + place * CHUNK - start for place, start in zip(key, self.origin, strict=True)
        )
        return np.asarray(values[ys[:, None] % values.shape[0], xs % values.shape[1]])

    def label(self) -> str:
        verb = super().label()
        return f"{'Erase' if verb == 'Paint' and self.value == 0 else verb} on {self.layer}"


@command
class Paint(Painting, tag="paint", kw_only=True):
    """Draw with a brush through the `points`, joined by lines; `value` 0 erases. Like every painting
    command, it stays inside the `selection` and changes `only` cells that hold that value, if given.
    `value` may be rows of values, which repeat from the cell `origin`; a 0 among them paints nothing. `flip`
    mirrors or turns the rows and each plain tile: it is the sum of 1 (x), 2 (y) and 4 (diagonal, first)."""

    points: Annotated[list[Point], Meta(min_length=1, max_length=MAX_POINTS)]
    size: BrushSize = 1
    shape: shapes.Shape = "round"

    def region(self, editor: Editor, plane: int, selection: Region | None) -> Region:
        return shapes.stroke(self.points, self.size, self.shape, editor.world.spec.bounds, editor.progress)


@command
class Spray(Paint, tag="spray", kw_only=True):
    """Like `paint`, but it hits only a `density` share of the cells. The `seed` fixes which."""

    size: BrushSize = 9
    density: Share = 0.15
    seed: Seed = 0

    def region(self, editor: Editor, plane: int, selection: Region | None) -> Region:
        covered, hit = super().region(editor, plane, selection), Region()
        for key in tracked(covered.parts, "Spraying", editor.progress):
            hit.add_mask(key, covered.mask(key) & shapes.scatter(key, self.seed, self.density))
        return hit


@command
class Rectangle(Painting, tag="rectangle", kw_only=True):
    """Fill a `box` (x, y, width, height), or draw only its rim, `outline` cells thick."""

    shape: ClassVar[shapes.Shape] = "square"
    box: Box
    outline: Annotated[int, Meta(ge=0, le=MAX_BRUSH)] = 0

    def region(self, editor: Editor, plane: int, selection: Region | None) -> Region:
        edges = shapes.figure(Rect(*self.box), self.shape, self.outline)
        return Region.covering(edges, editor.world.spec.bounds, editor.progress)


@command
class Ellipse(Rectangle, tag="ellipse"):
    """Fill the ellipse inside a `box` (x, y, width, height), or draw only its rim, `outline` cells thick."""

    shape: ClassVar[shapes.Shape] = "round"


@command
class Fill(Painting, tag="fill", kw_only=True):
    """Bucket fill: paint the cells that are like the one `at`, and joined to it by their sides."""

    at: Point

    def region(self, editor: Editor, plane: int, selection: Region | None) -> Region:
        return joined(editor.world, plane, self.at, editor.progress, selection)


@command
class Replace(Painting, tag="replace", kw_only=True):
    """Paint every cell of the layer that holds `old`, or else is like the one `at`, joined or not."""

    old: int | Name | None = None
    at: Point | None = None

    def region(self, editor: Editor, plane: int, selection: Region | None) -> Region:
        world = editor.world
        if self.at is not None and self.old is None:
            return like(world, plane, self.at, editor.progress, selection)
        if self.old is not None and self.at is None:
            return holding(world, plane, world.spec.value(plane, self.old), editor.progress, selection)
        raise CenoteError('replace takes one of "old" and "at"')


@command
class CancelStroke(Travel, tag="cancel_stroke"):
    """Undo this socket's last edit if it belongs to this `stroke`, and otherwise do nothing."""

    stroke: Name

    def apply(self, editor: Editor) -> None:
        standing = own_edits(editor.history, editor.client)[0]
        if standing and standing[-1].stroke == self.stroke:
            take_back(editor.world, editor.history, standing[-1])
