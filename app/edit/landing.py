"""Putting a piece down and taking it off again, so that moving it on leaves no trail of holes."""

import numpy as np

from ..world.clip import Clip, Matched
from ..world.grid import Cells, Rect
from ..world.spec import LIQUIDS, Spec
from .clips import put_down
from .editor import Editor
from .landings import MAX_REMEMBERED_CELLS, Company, Landing
from .passengers import bystanders


def land(
    editor: Editor,
    piece: Matched,
    rect: Rect,
    mask: Cells,
    planes: set[int],
    transparent: bool,
    passengers: Company,
) -> None:
    """Put a piece down, whose `passengers` are there already, and remember what it covers."""
    world, inside = editor.world, rect.clip(editor.world.spec.bounds)
    if rect.size > MAX_REMEMBERED_CELLS or not inside.size:
        put_down(editor, piece, rect, mask, planes, transparent)
        return
    covered = Clip.take(world, rect, mask, planes)
    put_down(editor, piece, rect, mask, planes, transparent)
    left = Clip.take(world, rect, mask, planes)
    # Where the world lacks what it holds, what shows through counts as part of it.
    shown = _cells(left, world.spec)
    own = {
        plane: np.where(piece.gaps.get(plane, False), shown[plane], piece.planes[plane])
        for plane in planes & piece.planes.keys()
    }
    places = _places(world.spec, mask[inside.within(rect)], inside)
    whole, others = Clip.of(world.spec, mask, own.items()), bystanders(world, rect, passengers)
    editor.landings.remember(Landing(rect, whole, covered, left, places, passengers, others))


def take_off(editor: Editor, lifted: Clip, rect: Rect) -> tuple[Clip, Landing | None]:
    """If what was lifted is a piece that landed there, put back what it covered. Gives the piece to move."""
    spec = editor.world.spec
    if rect.size > MAX_REMEMBERED_CELLS or not (landing := _landing_of(editor, lifted, rect)):
        return lifted, None
    now, mask = _spread(lifted, rect, landing, spec), landing.piece.mask
    put_down(editor, landing.covered.followed(spec).matched(spec), landing.rect, mask, set(now), False)
    piece, left = _cells(landing.piece, spec), _cells(landing.left, spec)
    for plane in now.keys() & left.keys():
        untouched = now[plane] == left[plane]
        if plane in piece:
            # What has been painted in it since, or has flowed, travels with it.
            now[plane] = np.where(untouched, piece[plane], now[plane])
        elif untouched.all():
            del now[plane]
    return Clip.of(spec, mask, now.items()), landing


def _landing_of(editor: Editor, lifted: Clip, rect: Rect) -> Landing | None:
    """The newest on these very cells that is untouched; or else the newest that has not been undone."""
    spec, painted = editor.world.spec, None
    places = _places(spec, lifted.mask, rect)
    for landing in editor.landings:
        if landing.places == places:
            now = _spread(lifted, rect, landing, spec)
            if _alike(now, _cells(landing.left, spec)):
                return landing
            if not painted and not _alike(now, _cells(landing.covered, spec)):
                painted = landing
    return painted


def _cells(clip: Clip, spec: Spec) -> dict[int, Cells]:
    return clip.followed(spec).matched(spec).planes


def _spread(lifted: Clip, rect: Rect, landing: Landing, spec: Spec) -> dict[int, Cells]:
    """The lifted cells, on the landing's rectangle."""
    whole = landing.rect
    margins = ((rect.y - whole.y, whole.bottom - rect.bottom), (rect.x - whole.x, whole.right - rect.right))
    return {plane: np.pad(cells, margins) for plane, cells in lifted.matched(spec).planes.items()}


def _alike(one: dict[int, Cells], other: dict[int, Cells]) -> bool:
    """Liquid flows by itself, so it counts only where there is nothing else."""
    shared = one.keys() & other.keys()
    return all(np.array_equal(one[plane], other[plane]) for plane in shared - {LIQUIDS} or shared)


def _places(spec: Spec, mask: Cells, rect: Rect) -> int:
    """It depends on the cells of the mask and where they lie, not on the rectangle around them."""
    rows, columns = mask.nonzero()
    return hash((spec.bounds, ((rows + rect.y) << 16 | columns + rect.x).tobytes()))
