"""How a clip would look in a world, for the preview that follows the pointer."""

import numpy as np

from ..tiles.look import Look, liquid_colour
from ..tiles.picture import distinct, drawn_planes, flatten, gather
from ..tiles.sheets import Pixels
from ..world.clip import Clip
from ..world.grid import Cells
from ..world.spec import LIQUIDS


def clip_picture(look: Look, clip: Clip, longest: int) -> Pixels:
    """At the world's cell size, or smaller if a side would be over `longest` pixels."""
    side = max(clip.width, clip.height)
    size, stride = min(max(longest // side, 1), look.cell_size), -(-side // longest)
    planes = clip.matched(look.spec).planes
    colours = np.zeros((256, 4), np.uint8)
    for liquid in look.spec.liquids:
        colours[liquid.id] = liquid_colour(liquid)

    def draw(plane: int, cells: Cells) -> Pixels:
        if plane == LIQUIDS:
            return colours[cells].repeat(size, axis=0).repeat(size, axis=1)
        used, places = distinct(look.chooser.choose(np.pad(cells, 1), 0, 0))
        return gather(look.pixels(used, size), places)

    height, width = clip.mask[::stride, ::stride].shape
    shown = (plane for plane in drawn_planes(look.spec) if plane in planes)
    pictures = ((plane, draw(plane, planes[plane][::stride, ::stride])) for plane in shown)
    return flatten(look.spec, (width * size, height * size), pictures)
