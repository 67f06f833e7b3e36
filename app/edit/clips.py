"""Lifting a selection out of a world as a clip, and putting one down."""

from dataclasses import dataclass, replace

from ..errors import CenoteError
from ..progress import tracked
from ..world.clip import MAX_CLIP_CELLS, Clip
from ..world.grid import Rect
from ..world.region import Region
from ..world.spec import LIQUIDS, Spec, Stamp
from .command import Result
from .editor import Editor


@dataclass
class Clipboard:
    clip: Clip | None = None


def readable_planes(spec: Spec, layers: list[str] | None) -> set[int]:
    return set(spec.planes.values() if layers is None else map(spec.plane, layers))


def writable_planes(editor: Editor, layers: list[str] | None) -> set[int]:
    """The named layers, which must not be locked; or else every one that is not."""
    if layers is not None:
        return {editor.writable_plane(layer) for layer in layers}
    return {LIQUIDS, *(layer.id for layer in editor.world.spec.layers if not layer.locked)}


def lift(editor: Editor, region: Region, planes: set[int]) -> tuple[Clip, Rect]:
    """A copy of a region, and where it lies."""
    if not region.parts:
        raise CenoteError("the selection is empty")
    rect = region.bounds()
    if rect.size > MAX_CLIP_CELLS:
        raise CenoteError(
            f"the selection spans {rect.width:,} x {rect.height:,} cells, "
            f"and at most {MAX_CLIP_CELLS:,} can be copied or moved at once"
        )
    return Clip.take(editor.world, rect, region.read(rect), planes), rect


def clear(editor: Editor, region: Region, planes: set[int]) -> None:
    if not region.parts:
        return
    world, area = editor.world, region.bounds().chunks()
    slots = [(plane, key) for plane in planes for key in world.keys(plane, area) & region.parts.keys()]
    for plane, key in tracked(slots, "Deleting", editor.progress):
        world.replace(plane, key, world.cells(plane, key) * ~region.mask(key))


def put_down(editor: Editor, clip: Clip, at: tuple[int, int], planes: set[int], transparent: bool) -> Result:
    """Write a clip with its top left cell `at`, and report what it holds that the world lacks."""
    matched, missing = clip.matched(editor.world.spec)
    rect = Rect(*at, clip.width, clip.height)
    # Liquids come last, once the blocks have made room for them.
    for plane in tracked(sorted(planes & matched.keys(), reverse=True), "Placing", editor.progress):
        cells = matched[plane]
        editor.world.write(plane, rect, cells, clip.mask & (cells != 0) if transparent else clip.mask)
    return {"missing": missing} if missing else None


def find_stamp(spec: Spec, name: str) -> Stamp:
    for stamp in spec.stamps:
        if stamp.name.casefold() == name.strip().casefold():
            return stamp
    raise CenoteError(f"unknown stamp {name!r}")


def chosen_clip(editor: Editor, data: bytes | None, stamp: str | None, layers: list[str] | None) -> Clip:
    """The clip in `data`, the stamp of that name, or else what was last copied; cut down to `layers`."""
    if data is not None and stamp is not None:
        raise CenoteError('give a "clip" or a "stamp", not both')
    if stamp is not None:
        data = editor.world.asset(find_stamp(editor.world.spec, stamp).asset)
    clip = editor.state(Clipboard).clip if data is None else Clip.from_bytes(data)
    if clip is None:
        raise CenoteError("nothing has been copied")
    return clip if layers is None else _on_layers(clip, [name.casefold() for name in layers])


def _on_layers(clip: Clip, names: list[str]) -> Clip:
    if len(names) == len(clip.layers) == 1 and "liquids" not in (*names, *clip.layers):
        return replace(clip, layers=dict(zip(names, clip.layers.values(), strict=True)))
    return replace(
        clip, layers={name: cells for name, cells in clip.layers.items() if name.casefold() in names}
    )
