"""Where a piece was last put down, so that moving it on leaves no trail of holes."""

from dataclasses import dataclass

from ..world.clip import Clip
from ..world.grid import Rect
from .clips import put_down
from .command import Result
from .editor import Editor

MAX_REMEMBERED_CELLS = 2048 * 2048


@dataclass(frozen=True)
class Landing:
    piece: Clip
    rect: Rect
    covered: Clip
    """What lay there before."""
    digests: dict[str, int]
    """Of what lay there afterwards, by layer."""


@dataclass
class LastLanding:
    landing: Landing | None = None


def land(editor: Editor, piece: Clip, at: tuple[int, int], planes: set[int], transparent: bool) -> Result:
    """Put a piece down, and remember what it covers."""
    world, last = editor.world, editor.state(LastLanding)
    rect, last.landing = Rect(*at, piece.width, piece.height), None
    if rect.size > MAX_REMEMBERED_CELLS:
        return put_down(editor, piece, at, planes, transparent)
    inside = rect.clip(world.spec.bounds)
    covered = Clip.take(world, rect, piece.mask, planes)
    result = put_down(editor, piece, at, planes, transparent)
    if inside.size:
        left = Clip.take(world, inside, piece.mask[inside.within(rect)], planes)
        last.landing = Landing(piece, rect, covered, _digests(left, inside))
    return result


def take_off(editor: Editor, lifted: Clip, rect: Rect, planes: set[int]) -> tuple[Clip, Rect]:
    """If what was lifted is the piece that last landed, put back what it covered. Gives the piece to move."""
    landing = editor.state(LastLanding).landing
    if landing is None:
        return lifted, rect
    changed = {name for name, _ in landing.digests.items() ^ _digests(lifted, rect).items()}
    if changed - {"liquids"}:
        return lifted, rect
    put_down(editor, landing.covered, (landing.rect.x, landing.rect.y), planes, transparent=False)
    # Liquid that has flowed since travels as it lies now.
    return (lifted, rect) if changed else (landing.piece, landing.rect)


def _digests(clip: Clip, rect: Rect) -> dict[str, int]:
    """They depend on the cells of the mask and where they lie, not on the rectangle around them."""
    rows, columns = clip.mask.nonzero()
    places = hash(((rows + rect.y) << 16 | columns + rect.x).tobytes())
    return {
        name: hash((places, b"" if cells is None else cells[clip.mask].tobytes()))
        for name, cells in clip.layers.items()
    }
