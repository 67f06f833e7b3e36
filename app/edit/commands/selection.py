"""What can be done with a selection: copy, cut, delete, move, flip, rotate and paste."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from ...entities import references
from ...entities.placement import Placement
from ...entities.shipping import placed, taken_in, unpack
from ...entities.typed import check_room
from ...tiles.turning import flip_of
from ...world.entity import Entity
from ...world.fields import Name, Point
from ...world.grid import Rect
from ...world.region import Region
from ...world.spec import BLOCKS, MAX_LAYERS
from .. import results
from ..clips import chosen_clip, clear, copy_of, copy_to_clipboard, lift, written
from ..command import Edit, Query, command
from ..editor import Editor
from ..landing import land, take_off
from ..passengers import carry, company_of, entities_in
from ..reach import Reach, holds_any
from ..selection import Selection, boxes_of, selected
from ..turning import with_tiles_turned

Layers = Annotated[list[Name], Meta(min_length=1, max_length=MAX_LAYERS + 1)]
Turns = Annotated[int, Meta(ge=-3, le=3)]


@command
class Select(Query, tag="select"):
    """Answer with the `count` and the `boxes` of a selection's cells, looking only `within` another if given.
    A selection is a list of parts, each a `box`, a `wand` or `like` point, or a value that cells are
    `holding`, and each added unless it says `subtract`."""

    selection: Selection
    within: Selection | None = None

    def apply(self, editor: Editor) -> results.Selected:
        within = None if self.within is None else selected(editor.world, self.within, editor.progress)
        region = selected(editor.world, self.selection, editor.progress, within)
        return {"count": len(region), "boxes": boxes_of(region, editor.progress)}


@command
class Copy(Query, tag="copy"):
    """Put the selection on the clipboard, with all layers, liquids and entities unless `layers` names some.
    The answer's `clip` can be pasted into another world."""

    selection: Selection
    layers: Layers | None = None

    def apply(self, editor: Editor) -> results.Copied:
        region = selected(editor.world, self.selection, editor.progress)
        return {"clip": copy_to_clipboard(editor, copy_of(editor, region, self.layers))}


class OnSelection(Edit, kw_only=True):
    selection: Selection
    layers: Layers | None = None
    skip_hidden: bool = False

    def target(self, editor: Editor) -> tuple[Region, Reach, Callable[[int], bool], list[Entity]]:
        """The selected cells, the layers that may change, whether a plane holds any, and the entities."""
        region = selected(editor.world, self.selection, editor.progress)
        reach, holds = Reach(editor, self.layers, self.skip_hidden), partial(holds_any, editor.world, region)
        entities = reach.admit(entities_in(editor.world, region))
        reach.check(holds)
        return region, reach, holds, entities


@command
class Cut(OnSelection, tag="cut"):
    """Copy what `delete` would remove, then delete it."""

    def apply(self, editor: Editor) -> results.Copied:
        region, reach, holds, entities = self.target(editor)
        clip, _ = lift(editor, region, reach.planes, entities)
        clear(editor, region, reach.planes)
        references.delete(editor.world, entities)
        return {"clip": copy_to_clipboard(editor, clip), **reach.skipped(holds)}


@command
class Delete(OnSelection, tag="delete"):
    """Empty the selection, in the liquids and every unlocked layer of tiles or entities unless `layers` names
    some. The answer's `skipped`
    names each layer that was left out, and why. With `skip_hidden`, hidden layers are left out
    too, and it is refused if that leaves nothing. `cut`, `move`, `flip`, `rotate` and `paste` do the same."""

    def apply(self, editor: Editor) -> results.Skipped:
        region, reach, holds, entities = self.target(editor)
        clear(editor, region, reach.planes)
        references.delete(editor.world, entities)
        return reach.skipped(holds)


@command
class Move(OnSelection, tag="move", kw_only=True):
    """Move the selected cells `by` (x, y), first flipped and given clockwise `turns` about their centre.
    Plain tiles turn too, entities go along, and so do points that name those cells.
    If `transparent`, their empty cells leave what is underneath. With `again`,
    a piece that has just been moved or pasted gives back what it covered."""

    by: Point = (0, 0)
    flip_x: bool = False
    flip_y: bool = False
    turns: Turns = 0
    transparent: bool = False
    again: bool = False

    def apply(self, editor: Editor) -> results.Skipped:
        world = editor.world
        region, reach, holds, entities = self.target(editor)
        clip, rect = lift(editor, region, reach.planes)
        clear(editor, region, reach.planes)
        clip, last = take_off(editor, clip, rect) if self.again else (clip, None)
        rect = last.rect if last else rect
        clip = clip.turned(self.flip_x, self.flip_y, self.turns)
        # Rounding towards 0 brings a piece back to its place after two turns.
        x = rect.x + self.by[0] + int((rect.width - clip.width) / 2)
        y = rect.y + self.by[1] + int((rect.height - clip.height) / 2)
        placement = Placement(rect, (x, y), self.flip_x, self.flip_y, self.turns)
        passengers = carry(world, region, entities, placement, last, with_cells=BLOCKS in reach.planes)
        rect = Rect(x, y, clip.width, clip.height)
        spec, piece = with_tiles_turned(world, clip, flip_of(self.flip_x, self.flip_y, self.turns))
        world.set_spec(spec)
        land(editor, piece, rect, clip.mask, reach.planes, self.transparent, passengers)

        def matters(plane: int) -> bool:
            return holds(plane) or (not self.transparent and bool(world.read(plane, rect)[clip.mask].any()))

        return reach.skipped(matters)

    def label(self) -> str:
        if any(self.by):
            return "Move"
        return "Flip" if self.flip_x or self.flip_y else "Rotate"


@command
class Flip(OnSelection, tag="flip", kw_only=True):
    """Mirror the selected cells in place. `axis` x swaps left and right; y swaps top and bottom."""

    axis: Literal["x", "y"] = "x"

    def apply(self, editor: Editor) -> results.Skipped:
        return _in_place(self, flip_x=self.axis == "x", flip_y=self.axis == "y").apply(editor)


@command
class Rotate(OnSelection, tag="rotate", kw_only=True):
    """Turn the selected cells about their centre by quarter `turns`, clockwise if positive."""

    turns: Turns = 1

    def apply(self, editor: Editor) -> results.Skipped:
        return _in_place(self, turns=self.turns).apply(editor)


@command
class Paste(Edit, tag="paste"):
    """Put down a `clip`, a `stamp` or else the clipboard, with its top left cell `at`. Blocks, liquids and
    layers from another world are matched by name. The answer lists as `missing` those that this world
    lacks, which erase nothing. A clip of one tile layer goes on whichever one `layers` names.
    Its `entities` get new ids, which the answer lists, and bring the kinds that this world lacks."""

    at: Point
    clip: bytes | None = None
    stamp: Name | None = None
    layers: Layers | None = None
    flip_x: bool = False
    flip_y: bool = False
    turns: Turns = 0
    transparent: bool = False
    skip_hidden: bool = False

    def apply(self, editor: Editor) -> results.Pasted:
        clip = chosen_clip(editor, self.clip, self.stamp, self.layers)
        world, source = editor.world, Rect(0, 0, clip.width, clip.height)
        clip = clip.turned(self.flip_x, self.flip_y, self.turns)
        cargo = clip.cargo if clip.is_followed else taken_in(clip.cargo, world)
        reach = Reach(editor, self.layers, self.skip_hidden)
        cargo = replace(cargo, entities=tuple(reach.admit(cargo.entities)))
        spec, piece = with_tiles_turned(world, clip, flip_of(self.flip_x, self.flip_y, self.turns))
        world.set_spec(spec)
        rect = Rect(*self.at, clip.width, clip.height)
        reach.check(piece.holds)
        placement = Placement(source, self.at, self.flip_x, self.flip_y, self.turns)
        check_room(world, (entity.kind for entity in placed(cargo, placement, world.spec)))
        added = unpack(world, cargo, placement, keeps_links=clip.is_followed and not self.stamp)
        land(editor, piece, rect, clip.mask, reach.planes, self.transparent, company_of(world, added))

        def would_change(plane: int) -> bool:
            if plane not in piece.planes:
                return False
            differing = world.read(plane, rect) != piece.planes[plane]
            changes = differing & written(piece, plane, clip.mask, self.transparent)
            inside = rect.clip(world.spec.bounds)
            return bool(inside.size and changes[inside.within(rect)].any())

        result: results.Pasted = {}
        if piece.missing:
            result["missing"] = piece.missing
        if added:
            result["entities"] = [entity.id for entity in added]
        return {**result, **reach.skipped(would_change)}

    def label(self) -> str:
        return f"Stamp {self.stamp}" if self.stamp else "Paste"


def _in_place(edit: OnSelection, **turn: Any) -> Move:
    return Move(selection=edit.selection, layers=edit.layers, skip_hidden=edit.skip_hidden, **turn)
