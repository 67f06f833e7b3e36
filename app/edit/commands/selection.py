"""What can be done with a selection: copy, cut, delete, move, flip, rotate and paste."""

from typing import Annotated, Literal

from msgspec import Meta

from ...world.fields import Name, Point
from ...world.spec import MAX_LAYERS
from ..clips import Clipboard, chosen_clip, clear, lift, readable_planes, writable_planes
from ..command import Edit, Query, Result, command
from ..editor import Editor
from ..landing import land, take_off
from ..selection import Selection, boxes_of, selected

Layers = Annotated[list[Name], Meta(min_length=1, max_length=MAX_LAYERS + 1)]
Turns = Annotated[int, Meta(ge=-3, le=3)]


@command
class Select(Query, tag="select"):
    """Answer with the `count` and the `boxes` of a selection's cells, looking only `within` another if given.
    A selection is a list of parts, each a `box`, a `wand` or `like` point, or a value that cells are
    `holding`, and each added unless it says `subtract`."""

    selection: Selection
    within: Selection | None = None

    def apply(self, editor: Editor) -> Result:
        within = None if self.within is None else selected(editor.world, self.within, editor.progress)
        region = selected(editor.world, self.selection, editor.progress, within)
        return {"count": len(region), "boxes": boxes_of(region, editor.progress)}


@command
class Copy(Query, tag="copy"):
    """Put the selection on the clipboard, with all layers and liquids unless `layers` names some.
    The answer's `clip` can be pasted into another world."""

    selection: Selection
    layers: Layers | None = None

    def apply(self, editor: Editor) -> Result:
        region = selected(editor.world, self.selection, editor.progress)
        clip, _ = lift(editor, region, readable_planes(editor.world.spec, self.layers))
        editor.state(Clipboard).clip = clip
        return {"clip": clip.to_bytes()}


class OnSelection(Edit, kw_only=True):
    selection: Selection
    layers: Layers | None = None


@command
class Cut(OnSelection, tag="cut"):
    """Copy the selection, then delete it."""

    def apply(self, editor: Editor) -> Result:
        region = selected(editor.world, self.selection, editor.progress)
        planes = writable_planes(editor, self.layers)
        clip, _ = lift(editor, region, planes)
        clear(editor, region, planes)
        editor.state(Clipboard).clip = clip
        return {"clip": clip.to_bytes()}


@command
class Delete(OnSelection, tag="delete"):
    """Empty the selection, in the liquids and every unlocked layer unless `layers` names some."""

    def apply(self, editor: Editor) -> None:
        region = selected(editor.world, self.selection, editor.progress)
        clear(editor, region, writable_planes(editor, self.layers))


@command
class Move(OnSelection, tag="move", kw_only=True):
    """Move the selected cells `by` (x, y), first flipped and given clockwise `turns` about their centre.
    If `transparent`, their empty cells leave what is underneath. With `again`, a piece that has just been
    moved or pasted gives back what it covered."""

    by: Point = (0, 0)
    flip_x: bool = False
    flip_y: bool = False
    turns: Turns = 0
    transparent: bool = False
    again: bool = False

    def apply(self, editor: Editor) -> None:
        region = selected(editor.world, self.selection, editor.progress)
        planes = writable_planes(editor, self.layers)
        clip, rect = lift(editor, region, planes)
        clear(editor, region, planes)
        if self.again:
            clip, rect = take_off(editor, clip, rect, planes)
        clip = clip.turned(self.flip_x, self.flip_y, self.turns)
        # Rounding towards 0 brings a piece back to its place after two turns.
        x = rect.x + self.by[0] + int((rect.width - clip.width) / 2)
        y = rect.y + self.by[1] + int((rect.height - clip.height) / 2)
        land(editor, clip, (x, y), planes, self.transparent)

    def label(self) -> str:
        if any(self.by):
            return "Move"
        return "Flip" if self.flip_x or self.flip_y else "Rotate"


@command
class Flip(OnSelection, tag="flip", kw_only=True):
    """Mirror the selected cells in place. `axis` x swaps left and right; y swaps top and bottom."""

    axis: Literal["x", "y"] = "x"

    def apply(self, editor: Editor) -> None:
        flip_x, flip_y = self.axis == "x", self.axis == "y"
        Move(selection=self.selection, layers=self.layers, flip_x=flip_x, flip_y=flip_y).apply(editor)


@command
class Rotate(OnSelection, tag="rotate", kw_only=True):
    """Turn the selected cells about their centre by quarter `turns`, clockwise if positive."""

    turns: Turns = 1

    def apply(self, editor: Editor) -> None:
        Move(selection=self.selection, layers=self.layers, turns=self.turns).apply(editor)


@command
class Paste(Edit, tag="paste"):
    """Put down a `clip`, a `stamp` or else the clipboard, with its top left cell `at`. Blocks, liquids and
    layers are matched by name; the answer lists as `missing` those that this world lacks. A clip of one
    tile layer goes on whichever one `layers` names."""

    at: Point
    clip: bytes | None = None
    stamp: Name | None = None
    layers: Layers | None = None
    flip_x: bool = False
    flip_y: bool = False
    turns: Turns = 0
    transparent: bool = False

    def apply(self, editor: Editor) -> Result:
        clip = chosen_clip(editor, self.clip, self.stamp, self.layers)
        clip = clip.turned(self.flip_x, self.flip_y, self.turns)
        return land(editor, clip, self.at, writable_planes(editor, self.layers), self.transparent)

    def label(self) -> str:
        return f"Stamp {self.stamp}" if self.stamp else "Paste"
