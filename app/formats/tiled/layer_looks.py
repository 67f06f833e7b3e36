"""A Tiled layer's tint, offset, parallax and image as those of a world's layer, and back."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from msgspec.structs import replace
from PIL import Image

from ...errors import CenoteError
from ...tiles.sheets import MAX_SHEET_PIXELS, to_png
from ...world.looks import MAX_OFFSET, MAX_PARALLAX, UNTINTED, LayerImage, Offset
from ...world.spec import Layer
from ...world.world import World
from ..reading import Report
from ..sources import Source
from . import model
from .art import image_loader
from .layers import FlatLayer, tint_of, whole_cell_shift


class LayerLooks:
    """`origin` is the map's cell that is the world's (0, 0), and `cell_size` the world's."""

    def __init__(self, tiled_map: model.Map, origin: tuple[int, int], cell_size: int) -> None:
        self._map = tiled_map
        self._corner = origin[0] * tiled_map.tilewidth, origin[1] * tiled_map.tileheight
        self._scale = cell_size / max(tiled_map.tilewidth, tiled_map.tileheight)

    def _given(self, layer: Layer, own: model.Layer) -> Layer:
        """All but its image. An offset of whole cells has moved a tile layer's cells instead."""
        *colour, alpha = tint_of(own.tintcolor)
        if own.type == "imagelayer":
            offset = self._place(own.offsetx + own.x, own.offsety + own.y)
        elif whole_cell_shift(own, self._map) is None:
            offset = self._pixels(
                own.offsetx + own.x * self._map.tilewidth, own.offsety + own.y * self._map.tileheight
            )
        else:
            offset = (0.0, 0.0)
        x, y = (
            float(min(max(factor, -MAX_PARALLAX), MAX_PARALLAX)) for factor in (own.parallaxx, own.parallaxy)
        )
        opacity = own.opacity if alpha == 255 else own.opacity * alpha / 255
        return replace(layer, tint=f"#{bytes(colour).hex()}", opacity=opacity, offset=offset, parallax=(x, y))

    def apply(self, world: World, flats: Mapping[int, FlatLayer], source: Source, report: Report) -> None:
        """Give a world's layers the looks of the map's, which are by layer id."""
        layers = []
        for layer in world.spec.layers:
            flat = flats.get(layer.id)
            image = self._image(world, flat, source, report) if flat and flat.layer.image else None
            if image or not (flat and flat.layer.image):
                layers.append(replace(self._given(layer, flat.layer), image=image) if flat else layer)
        origin = self._place(self._map.parallaxoriginx, self._map.parallaxoriginy)
        has_parallax = any(layer.parallax != (1, 1) for layer in layers)
        origin = origin if has_parallax else world.spec.parallax_origin
        world.set_spec(replace(world.spec, layers=tuple(layers), parallax_origin=origin))

    def _image(self, world: World, flat: FlatLayer, source: Source, report: Report) -> LayerImage | None:
        """A map still imports without its backdrop."""
        own = flat.layer
        try:
            pixels = image_loader()(source, own.image, own.transparentcolor)
            if pixels.shape[0] * pixels.shape[1] * self._scale**2 > MAX_SHEET_PIXELS:
                raise CenoteError(f"an image has at most {MAX_SHEET_PIXELS:,} pixels")
        except CenoteError as error:
            report.note(f"Image layer {flat.path!r} was left out: {error}.")
            return None
        height, width = (max(1, round(side * self._scale)) for side in pixels.shape[:2])
        png = to_png(np.asarray(Image.fromarray(pixels).resize((width, height), Image.Resampling.BOX)))
        return LayerImage(world.add_asset(png), width, height, own.repeatx, own.repeaty)

    def _place(self, x: float, y: float) -> Offset:
        return self._pixels(x - self._corner[0], y - self._corner[1])

    def _pixels(self, x: float, y: float) -> Offset:
        return within_reach(x * self._scale, y * self._scale)


def within_reach(*lengths: float) -> Offset:
    x, y = (float(min(max(length, -MAX_OFFSET), MAX_OFFSET)) for length in lengths)
    return x, y


def look_fields(layer: Layer) -> dict[str, Any]:
    """Those that are not as usual."""
    fields: dict[str, Any] = {} if layer.tint == UNTINTED else {"tintcolor": layer.tint}
    for axis, offset, factor in zip("xy", layer.offset, layer.parallax, strict=True):
        # Tiled ignores an image's offsety if it has no offsetx.
        fields |= {f"offset{axis}": offset} if any(layer.offset) else {}
        fields |= {f"parallax{axis}": factor} if factor != 1 else {}
    return fields
