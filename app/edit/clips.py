"""Lifting a selection out of a world as a clip, and putting one down."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from ..entities.shipping import followed, pack
from ..entities.typed import layer_of
from ..errors import CenoteError
from ..progress import tracked
from ..world.clip import MAX_CLIP_CELLS, Clip, Matched
from ..world.entity import Entity
from ..world.grid import Cells, Rect
from ..world.region import Region
from ..world.spec import BLOCKS, LIQUIDS, Spec, Stamp
from ..world.world import World
from .editor import Editor
from .passengers import entities_in
from .reach import split_layers


def copy_of(editor: Editor, region: Region, layers: list[str] | None) -> Clip:
    """Locked and hidden layers can be read."""
    spec, entities = editor.world.spec, entities_in(editor.world, region)
    if layers is None:
        return lift(editor, region, set(spec.planes.values()), entities)[0]
    planes, wanted = split_layers(spec, layers)
    return lift(editor, region, planes, [e for e in entities if layer_of(spec, e.layer) in wanted])[0]


def lift(
    editor: Editor, region: Region, planes: set[int], entities: Sequence[Entity] = ()
) -> tuple[Clip, Rect]:
    """A copy of a region with some entities, and where it lies."""
    if not region.parts:
        raise CenoteError("the selection is empty")
    rect = region.bounds()
    if rect.size > MAX_CLIP_CELLS:
        raise CenoteError(
            f"the selection spans {rect.width:,} x {rect.height:,} cells, "
            f"and at most {MAX_CLIP_CELLS:,} can be copied or moved at once"
        )
    clip = Clip.take(editor.world, rect, region.read(rect), planes)
    return replace(clip, cargo=pack(editor.world, entities, (rect.x, rect.y)), is_followed=True), rect


def copy_to_clipboard(editor: Editor, clip: Clip) -> bytes:
    """Returns it as the page keeps it, for other tabs and worlds."""
    editor.clipboard = clip
    return replace(clip, source=_mark_of(editor.world)).to_bytes()


def clear(editor: Editor, region: Region, planes: set[int]) -> None:
    if not region.parts:
        return
    world, area = editor.world, region.bounds().chunks()
    slots = [(plane, key) for plane in planes for key in world.keys(plane, area) & region.parts.keys()]
    for plane, key in tracked(slots, "Deleting", editor.progress):
        world.replace(plane, key, world.cells(plane, key) * ~region.mask(key))


def written(piece: Matched, plane: int, mask: Cells, transparent: bool) -> Cells:
    """The cells of a plane that a piece writes. Where the world lacks what it holds, it erases nothing."""
    mask = mask & (piece.planes[plane] != 0) if transparent else mask
    for lacking in {plane, BLOCKS if plane == LIQUIDS else plane} & piece.gaps.keys():
        mask = mask & ~piece.gaps[lacking]
    return mask


def put_down(
    editor: Editor, piece: Matched, rect: Rect, mask: Cells, planes: set[int], transparent: bool
) -> None:
    # Liquids come last, once the blocks have made room for them.
    for plane in tracked(sorted(planes & piece.planes.keys(), reverse=True), "Placing", editor.progress):
        editor.world.write(plane, rect, piece.planes[plane], written(piece, plane, mask, transparent))


def find_stamp(spec: Spec, name: str) -> Stamp:
    for stamp in spec.stamps:
        if stamp.name.casefold() == name.strip().casefold():
            return stamp
    raise CenoteError(f"unknown stamp {name!r}")


def chosen_clip(editor: Editor, data: bytes | None, stamp: str | None, layers: list[str] | None) -> Clip:
    """The clip in `data`, the stamp of that name, or else what was last copied; cut down to `layers`."""
    world = editor.world
    if data is not None and stamp is not None:
        raise CenoteError('give a "clip" or a "stamp", not both')
    stored = data if stamp is None else world.asset(find_stamp(world.spec, stamp).asset)
    taken = editor.clipboard if stored is None else Clip.from_bytes(stored)
    if taken is None:
        raise CenoteError("nothing has been copied")
    clip = taken.followed(world.spec) if data is None or taken.source == _mark_of(world) else taken
    cargo = followed(clip.cargo, world.spec) if clip.is_followed else clip.cargo
    if layers is None:
        return replace(clip, cargo=cargo)
    names = [name.strip().casefold() for name in layers]
    wanted = {layer.id for layer in cargo.layers if layer.name.casefold() in names}
    cargo = msgspec.structs.replace(cargo, entities=tuple(e for e in cargo.entities if e.layer in wanted))
    clip, (planes, _) = replace(clip, cargo=cargo), split_layers(world.spec, layers)
    if len(names) == len(planes) == len(taken.layers) == 1 and "liquids" not in (*names, *taken.layers):
        kept = dict(zip(names, taken.layers.values(), strict=True))
    else:
        kept = {name: cells for name, cells in clip.layers.items() if name.casefold() in names}
    return replace(clip, layers=kept, removed=tuple(row for row in clip.removed if row[0] != "layer"))


def _mark_of(world: World) -> str:
    """A copy of a world's file is another world, since their tables go their own ways."""
    return hashlib.sha256(os.fsencode(world.store.path.resolve())).hexdigest()[:16]
