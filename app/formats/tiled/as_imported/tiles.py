"""Working the edits of tiles into their tilesets: animations, shapes and properties."""

import bisect
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ....world.blocks import Block
from ....world.looks import Frame
from ....world.spec import Spec
from ...behaviour import facts_of
from ..flips import FLIP_BITS
from ..tile_behaviour import collision_objects
from .baseline import Since
from .companions import Companions
from .from_json import FromJson
from .markup import child, number, put, remove_all
from .properties import edit_properties


class _Edit(NamedTuple):
    gid: int
    was: Block
    now: Block
    frames: list[tuple[int, int]] | None
    """The gid and duration of each, if they have changed."""


def edit_tiles(root: Element, since: Since, cell: tuple[int, int], companions: Companions) -> None:
    tilesets = sorted(root.iterfind("tileset"), key=lambda each: number(each, "firstgid", 1))
    first_gids = [int(number(each, "firstgid", 1)) for each in tilesets]
    edits: dict[int, list[_Edit]] = {}
    for edit in _edits(since):
        edits.setdefault(bisect.bisect_right(first_gids, edit.gid) - 1, []).append(edit)
    for place, its_edits in edits.items():
        reference = tilesets[place].get("source")
        file = companions.tileset(reference) if reference else None
        for edit in its_edits:
            _edit_tile(file.root if file else tilesets[place], first_gids[place], edit, cell)
        if file and reference:
            companions.replace(reference, file)


def _edits(since: Since) -> Iterator[_Edit]:
    old = {block.id: block for block in since.was.blocks}
    old_frames, new_frames = _animations(since.was), _animations(since.now)
    for block, gid in since.tiles:
        was = old[block.id]
        if gid & FLIP_BITS or not block.sprites:
            continue
        [before, *_], [sprite, *_] = was.sprites, block.sprites
        frames = new_frames.get((sprite.sheet, sprite.index), ())
        listed = None
        if frames != old_frames.get((before.sheet, before.index), ()):
            listed = [(since.sprite_gids.get((sprite.sheet, each.index), gid), each.ms) for each in frames]
        if listed is not None or (was.shape, facts_of(was)) != (block.shape, facts_of(block)):
            yield _Edit(gid, was, block, listed)


def _animations(spec: Spec) -> dict[tuple[int, int], tuple[Frame, ...]]:
    return {(sheet.id, tile.index): tile.frames for sheet in spec.sheets for tile in sheet.tiles}


def _edit_tile(tileset: Element, first_gid: int, edit: _Edit, cell: tuple[int, int]) -> None:
    tile = _tile(tileset, edit.gid - first_gid)
    was, now = facts_of(edit.was), facts_of(edit.now)
    if was.pop("class", "") != (kind := now.pop("class", "")):
        put(tile, "class" if "class" in tile.attrib else "type", kind, "")
    edit_properties(tile, was, now)
    if edit.was.shape != edit.now.shape:
        _edit_shape(tile, edit.now, cell)
    if edit.frames is not None:
        remove_all(tile, "animation")
        if edit.frames:
            animation = child(tile, "animation")
            for gid, duration in edit.frames:
                child(animation, "frame", tileid=gid - first_gid, duration=duration)


def _tile(tileset: Element, tile_id: int) -> Element:
    for place, each in enumerate(tileset):
        if each.tag == "tile" and number(each, "id") == tile_id:
            return each
        if each.tag == "wangsets" or (each.tag == "tile" and number(each, "id") > tile_id):
            if (found := tileset.find(f"tile[@id='{tile_id}']")) is None:
                tileset.insert(place, found := Element("tile", id=str(tile_id)))
            return found
    return child(tileset, "tile", id=tile_id)


def _edit_shape(tile: Element, block: Block, cell: tuple[int, int]) -> None:
    remove_all(tile, "objectgroup")
    if objects := collision_objects(block, *cell):
        tile.append(FromJson({}).element("objectgroup", {"draworder": "index", "objects": objects}))
