"""Where pieces were lately put down, so that moving one on leaves no trail of holes."""

from dataclasses import dataclass

from ..world.clip import Clip
from ..world.grid import Rect
from .clips import put_down
from .command import Result
from .editor import Editor

MAX_REMEMBERED_CELLS = 2048 * 2048
MAX_REMEMBERED = 200


@dataclass(frozen=True)
class Landing:
    piece: Clip
    rect: Rect
    covered: Clip
    """What lay there before."""
    digests: dict[str, int]
    """Of what lay there afterwards, by layer."""


class Landings(list[Landing]):
    """The newest first. Undo can bring a piece back to an older one."""

    def remember(self, landing: Landing) -> None:
        self.insert(0, landing)
        while len(self) > MAX_REMEMBERED or sum(one.rect.size for one in self) > MAX_REMEMBERED_CELLS:
            self.pop()


def land(editor: Editor, piece: Clip, at: tuple[int, int], planes: set[int], transparent: bool) -> Result:
    """Put a piece down, and remember what it covers."""
    world, rect = editor.world, Rect(*at, piece.width, piece.height)
    if rect.size > MAX_REMEMBERED_CELLS:
        return put_down(editor, piece, at, planes, transparent)
    inside = rect.clip(world.spec.bounds)
    covered = Clip.take(world, rect, piece.mask, planes)
    result = put_down(editor, piece, at, planes, transparent)
    if inside.size:
        left = Clip.take(world, inside, piece.mask[inside.within(rect)], planes)
        editor.state(Landings).remember(Landing(piece, rect, covered, _digests(left, inside)))
    return result


def take_off(editor: Editor, lifted: Clip, rect: Rect, planes: set[int]) -> tuple[Clip, Rect]:
    """If what was lifted is a piece that landed there, put back what it covered. Gives the piece to move."""
    if rect.size > MAX_REMEMBERED_CELLS:
        return lifted, rect
    digests = _digests(lifted, rect)
    for landing in editor.state(Landings):
        changed = {name for name, _ in landing.digests.items() ^ digests.items()}
        # Liquid may have flowed since, and then travels as it lies now.
        if not changed or (changed == {"liquids"} and len(digests) > 1):
            put_down(editor, landing.covered, (landing.rect.x, landing.rect.y), planes, transparent=False)
            return (lifted, rect) if changed else (landing.piece, landing.rect)
    return lifted, rect


def _digests(clip: Clip, rect: Rect) -> dict[str, int]:
    """They depend on the cells of the mask and where they lie, not on the rectangle around them."""
    rows, columns = clip.mask.nonzero()
    places = hash(((rows + rect.y) << 16 | columns + rect.x).tobytes())
    return {
        name: hash((places, b"" if cells is None else cells[clip.mask].tobytes()))
        for name, cells in clip.layers.items()
    }
