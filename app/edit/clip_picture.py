"""How a clip would look in a world, for the preview that follows the pointer."""

from collections.abc import Mapping

import numpy as np

from ..entities.picture import draw_over
from ..entities.placement import Placement
from ..tiles.cell_pictures import CellPictures
from ..tiles.look import Look, liquid_colour
from ..tiles.picture import drawn_planes, flatten
from ..tiles.sheet_tiles import spread
from ..tiles.sheets import Pixels, read_image
from ..world.clip import Clip
from ..world.grid import Cells, Rect
from ..world.kinds import BUILT_IN
from ..world.looks import UNTINTED
from ..world.spec import LIQUIDS


def clip_picture(look: Look, planes: Mapping[int, Cells], shape: tuple[int, ...], longest: int) -> Pixels:
    """At the world's cell size, or smaller if a side would be over `longest` pixels."""
    side = max(shape)
    size, stride = min(max(longest // side, 1), look.cell_size), -(-side // longest)
    colours = np.zeros((256, 4), np.uint8)
    for liquid in look.spec.liquids:
        colours[liquid.id] = liquid_colour(liquid)

    def draw(plane: int, cells: Cells) -> Pixels:
        if plane == LIQUIDS:
            return colours[cells].repeat(size, axis=0).repeat(size, axis=1)
        numbers = look.chooser.choose(np.pad(cells, 1), 0, 0)
        is_whole = look.oversized and stride == 1
        stack = (
            spread(np.pad(numbers, look.overhang), look.oversized, look.overhang) if is_whole else [numbers]
        )
        return CellPictures(look, stack, size, UNTINTED).picture()

    height, width = (-(-length // stride) for length in shape)
    shown = (plane for plane in drawn_planes(look.spec) if plane in planes)
    pictures = ((plane, draw(plane, planes[plane][::stride, ::stride])) for plane in shown)
    return flatten(look.spec, (width * size, height * size), pictures)


def with_cargo(picture: Pixels, clip: Clip, placement: Placement) -> Pixels:
    """The picture of a clip's cells, with its entities as they looked when they were copied."""
    kinds = BUILT_IN | {kind.name: kind for kind in clip.cargo.kinds}
    pixels = {own: read_image(png, "a picture") for own, png in clip.cargo.pictures}
    entities = (placement.entity(e, kinds.get(e.kind, kinds["marker"])) for e in clip.cargo.entities)
    draw_over(drawn := picture.copy(), Rect(0, 0, clip.width, clip.height), entities, kinds, pixels.get)
    return drawn
