"""The sky and the background, for pictures that show a world as the editor does."""

import numpy as np
from PIL import ImageColor

from ..world.grid import Cells
from ..world.spec import SKY_COLOURS, Spec
from .sheets import Pixels


def backdrop(spec: Spec, rows: Cells, width: int) -> Pixels:
    """`rows` gives the world's row for each row of pixels."""
    *sky, ground = (ImageColor.getcolor(colour, "RGBA") for colour in (*SKY_COLOURS, spec.background))
    stops = np.linspace(0, spec.sky_rows, len(sky))
    blended = np.column_stack([np.interp(rows, stops, channel) for channel in np.transpose(np.array(sky))])
    colours = np.where(rows[:, None] < spec.sky_rows, blended, ground).astype(np.uint8)
    return np.repeat(colours[:, None], width, axis=1)
