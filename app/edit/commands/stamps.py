"""Stamps: selections saved in the world under a name."""

from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ...entities.placement import Placement
from ...errors import CenoteError
from ...tiles.look import Look
from ...tiles.sheets import to_png
from ...tiles.turning import flip_of
from ...world.fields import Name
from ...world.grid import Rect
from ...world.region import Region
from ...world.spec import Stamp
from ...world.world import World
from .. import results
from ..clip_picture import clip_picture, with_cargo
from ..clips import chosen_clip, copy_of, find_stamp, lift
from ..command import Edit, Query, command, trimmed
from ..editor import Editor
from ..passengers import entities_in
from ..reach import Reach, holds_any
from ..selection import Selection, boxes_of, selected
from ..turning import with_tiles_turned
from .selection import Layers, Turns

MAX_STAMPS = 1000


@command
class SaveStamp(Edit, tag="save_stamp"):
    """Save the selection as a stamp, for `paste` and for recipes."""

    name: Name
    selection: Selection
    layers: Layers | None = None

    def apply(self, editor: Editor) -> None:
        world = editor.world
        name = _free_name(world, self.name)
        if len(world.spec.stamps) >= MAX_STAMPS:
            raise CenoteError(f"a world has at most {MAX_STAMPS:,} stamps")
        region = selected(world, self.selection, editor.progress)
        clip = copy_of(editor, region, self.layers)
        stamp = Stamp(
            name, world.add_asset(clip.to_bytes()), clip.width, clip.height, len(clip.cargo.entities)
        )
        world.set_spec(replace(world.spec, stamps=(*world.spec.stamps, stamp)))


@command
class RenameStamp(Edit, tag="rename_stamp"):
    """Give a stamp a new `name`."""

    stamp: Name
    name: Name

    def apply(self, editor: Editor) -> None:
        world = editor.world
        old = find_stamp(world.spec, self.stamp)
        new = replace(old, name=_free_name(world, self.name, old))
        world.set_spec(replace(world.spec, stamps=tuple(new if s is old else s for s in world.spec.stamps)))


@command
class RemoveStamp(Edit, tag="remove_stamp"):
    """Remove a stamp from the world's list."""

    stamp: Name

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        gone = find_stamp(spec, self.stamp)
        editor.world.set_spec(
            replace(spec, stamps=tuple(stamp for stamp in spec.stamps if stamp is not gone))
        )


@command
class PreviewClip(Query, tag="preview_clip"):
    """Answer with what `paste` would put down, or `move` if given a `selection`: its `width` and
    `height`, the `boxes` of its cells, the `missing` names, the `skipped` layers, and a `png` at most
    `longest` pixels a side."""

    clip: bytes | None = None
    stamp: Name | None = None
    selection: Selection | None = None
    layers: Layers | None = None
    flip_x: bool = False
    flip_y: bool = False
    turns: Turns = 0
    skip_hidden: bool = False
    longest: Annotated[int, Meta(ge=1, le=2048)] = 2048

    def apply(self, editor: Editor) -> results.ClipPreview:
        world = editor.world
        if self.selection is None:
            clip = chosen_clip(editor, self.clip, self.stamp, self.layers)
            _, piece = with_tiles_turned(world, clip, 0)
            missing, skipped = piece.missing, Reach(editor, None, self.skip_hidden).skipped(piece.holds)
        else:
            region = selected(world, self.selection, editor.progress)
            reach = Reach(editor, self.layers, self.skip_hidden)
            clip, _ = lift(editor, region, reach.planes, reach.admit(entities_in(world, region)))
            missing, skipped = [], reach.skipped(partial(holds_any, world, region))
        placement = Placement(
            Rect(0, 0, clip.width, clip.height), (0, 0), self.flip_x, self.flip_y, self.turns
        )
        clip = clip.turned(self.flip_x, self.flip_y, self.turns)
        spec, piece = with_tiles_turned(world, clip, flip_of(self.flip_x, self.flip_y, self.turns))
        picture = clip_picture(Look(world, spec), piece.planes, clip.mask.shape, self.longest)
        return {
            "width": clip.width,
            "height": clip.height,
            "boxes": boxes_of(Region.of_mask(clip.mask), editor.progress),
            "missing": missing,
            "png": to_png(with_cargo(picture, clip, placement)),
            **skipped,
        }


def _free_name(world: World, name: str, holder: Stamp | None = None) -> str:
    name = trimmed(name, "stamp")
    if any(stamp is not holder and stamp.name.casefold() == name.casefold() for stamp in world.spec.stamps):
        raise CenoteError(f"there is already a stamp called {name!r}")
    return name
