"""LDtk's levels in a world: each is an entity that marks its area, and its background is an image layer."""

import itertools
import re
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace
from PIL import Image

from ...errors import CenoteError
from ...tiles.sheets import MAX_SHEET_PIXELS, Pixels, to_png
from ...world.looks import LayerImage
from ...world.spec import MAX_LAYERS, Layer
from ...world.world import World
from ..images import image_beside
from ..naming import Names
from ..palette import MAX_ART_PIXELS
from ..reading import Import
from . import model
from .layout import PlacedLevel
from .write_defaults import iid

# With their spaces, these clash with no identifier of LDtk's.
COLOUR, DEPTH = "background colour", "world depth"


def is_cut_by_us(level: model.Level) -> bool:
    """Whether it is only a piece of a world that our export cut up, to which nothing has been added."""
    place = re.fullmatch(r"Level_([0-9]{1,9})_([0-9]{1,9})", level.identifier)
    is_bare = not (level.bg_color or any(field.value for field in level.field_instances))
    return bool(place and is_bare and level.iid == iid("level", (int(place[1]), int(place[2]))))


def add_backgrounds(world: World, levels: Sequence[PlacedLevel], grid: int, job: Import) -> None:
    """Behind all other layers. A project still imports without them."""
    spec, scale, budget = world.spec, world.spec.cell_size / grid, MAX_ART_PIXELS
    names, ids = Names(spec.planes), itertools.count(max(layer.id for layer in spec.layers) + 1)
    layers: list[Layer] = []
    for level, rect in (placed for placed in levels if placed.level.bg_rel_path):
        try:
            budget -= (size := level.px_wid * level.px_hei)
            if not 0 < size <= MAX_SHEET_PIXELS or budget < 0 or len(spec.layers) + len(layers) >= MAX_LAYERS:
                raise CenoteError("the world has no room for it")
            picture = _as_placed(image_beside(job.source, level.bg_rel_path or ""), level)
        except CenoteError as error:
            job.report.note(f"The background image {level.bg_rel_path!r} was left out: {error}.")
            continue
        width, height = (max(1, round(side * scale)) for side in picture.size)
        png = to_png(np.asarray(picture.resize((width, height), Image.Resampling.BOX)))
        name, image = (
            names.claim(f"{level.identifier} background"),
            LayerImage(world.add_asset(png), width, height),
        )
        corner = float(rect.x * spec.cell_size), float(rect.y * spec.cell_size)
        layers.append(Layer(next(ids), name, offset=corner, image=image))
    world.set_spec(replace(spec, layers=(*layers, *spec.layers)))


def _as_placed(pixels: Pixels, level: model.Level) -> Image.Image:
    """Cropped, scaled or repeated as the level shows it."""
    if level.bg_pos == "Repeat":
        sides = zip(
            (level.px_hei, level.px_wid), pixels.shape, (level.bg_pivot_y, level.bg_pivot_x), strict=False
        )
        ys, xs = (np.arange(side) - round((side - own) * pivot) for side, own, pivot in sides)
        return Image.fromarray(pixels.take(ys, axis=0, mode="wrap").take(xs, axis=1, mode="wrap"))
    place = level.bg_place or model.BackgroundPlace()
    (left, top), (across, down), crop = place.top_left_px, place.scale, place.crop_rect
    if min(across, down) <= 0:
        raise CenoteError("its scale is not above 0")
    inverse = (1 / across, 0, crop[0] - left / across, 0, 1 / down, crop[1] - top / down)
    return Image.fromarray(pixels).transform((level.px_wid, level.px_hei), Image.Transform.AFFINE, inverse)
