"""A scene's animated and oversized tiles, which get further atlases, and how its layers lie."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import ImageColor

from ...tiles.sheets import to_png
from ...world.grid import Cells, Rect
from ...world.spec import BLOCKS, Layer, Spec
from ..tile_groups import OWN_CELL, WholeTile, group_image, tile_groups
from ..writing import Export
from .values import value_of

_VIEWPORT = (1152, 648)
"""A new project's. Parallax2D counts from the camera's corner, and a world from its middle."""
_WIDEST_VIEW = 4096


class Atlas(NamedTuple):
    """Its place among the others is its source id."""

    image: str
    size: tuple[int, int]
    tiles: list[tuple[int, int, int, list[str]]]
    """Each one's place on the export's sheet, its column and row here, and its further settings."""


def atlases(job: Export) -> list[Atlas]:
    """Writes their images. The first is the export's sheet, with every tile."""
    size, columns = job.spec.cell_size, job.sheet.columns
    every: list[tuple[int, int, int, list[str]]] = [
        (place, place % columns, place // columns, []) for place in range(len(job.sheet.tiles))
    ]
    found, groups = [Atlas(job.save_sheet(), (size, size), every)], tile_groups(job)
    groups[OWN_CELL] = [tile for tile in groups[OWN_CELL] if tile.times]
    for box, tiles in groups.items():
        if tiles:
            found.append(_atlas(job, f"{job.out.name}.tiles{len(found) + 1}.png", box, tiles))
    return found


def addresses(found: list[Atlas]) -> Cells:
    """For each place on the export's sheet, the source, column and row of the tile that a cell gets."""
    table = np.zeros((len(found[0].tiles), 3), np.int64)
    for source, atlas in enumerate(found):
        for place, column, row, _ in atlas.tiles:
            table[place] = source, column, row
    return table


def _atlas(job: Export, name: str, box: Rect, tiles: list[WholeTile]) -> Atlas:
    """A tile's frames lie to its right."""
    size, room = job.spec.cell_size, max(len(tile.pictures) for tile in tiles)
    in_a_row = math.ceil(math.sqrt(len(tiles) / room))
    pictures = [
        p for tile in tiles for p in (*tile.pictures, *[(0,) * box.size] * (room - len(tile.pictures)))
    ]
    with job.open(name) as file:
        file.write(to_png(group_image(job, box, pictures, in_a_row * room, (size, size))))
    origin = ((1 - box.x - box.right) * size // 2, (1 - box.y - box.bottom) * size // 2)
    placed = []
    for number, tile in enumerate(tiles):
        frames = [f"animation_frame_{step}/duration = {ms / 1000}" for step, ms in enumerate(tile.times)]
        settings = [*frames, "0 = 0", "0/texture_origin = Vector2i({}, {})".format(*origin)]
        placed.append((tile.place, number % in_a_row * room, number // in_a_row, settings))
    return Atlas(name, (box.width * size, box.height * size), placed)


def squeeze(spec: Spec) -> Iterator[str]:
    """For a node whose cells are square, if the world's are not."""
    if len(set(spec.cell_pixels)) > 1:
        yield "scale = Vector2({}, {})".format(*(side / spec.cell_size for side in spec.cell_pixels))


def layer_node(spec: Spec, layer: Layer, name: str, kind: str) -> Iterator[str]:
    """The start of a layer's node. `blocks` stays in place, since its colliders would move with it."""
    is_free, parent = layer.id != BLOCKS, "."
    repeats = _repeats(layer)
    if is_free and (layer.parallax != (1, 1) or any(repeats)):
        axes = zip(layer.offset, layer.parallax, spec.parallax_origin, _VIEWPORT, strict=True)
        offset = (own + (1 - factor) * (view / 2 - origin) for own, factor, origin, view in axes)
        yield f'[node name={value_of(parent := name)} type="Parallax2D" parent="."]'
        yield "scroll_scale = Vector2({}, {})".format(*layer.parallax)
        yield "scroll_offset = Vector2({}, {})".format(*offset)
        yield "repeat_size = Vector2({}, {})".format(*repeats)
        yield "repeat_times = 3\n"
    yield f'[node name={value_of(name)} type="{kind}" parent={value_of(parent)}]'
    yield f"visible = {value_of(layer.visible)}"
    tint = ", ".join(f"{channel / 255:g}" for channel in ImageColor.getrgb(layer.tint))
    yield f"modulate = Color({tint}, {layer.opacity})"
    if is_free and parent == "." and any(layer.offset):
        yield "position = Vector2({}, {})".format(*layer.offset)
    if image := layer.image:
        yield "centered = false\ntexture_repeat = 2\nregion_enabled = true"
        yield f"region_rect = Rect2(0, 0, {repeats[0] or image.width}, {repeats[1] or image.height})"


def _repeats(layer: Layer) -> tuple[int, int]:
    """Along each axis, the length of as many copies of its image as fill a view, or 0."""
    if not (image := layer.image):
        return 0, 0
    axes = ((image.width, image.repeat_x), (image.height, image.repeat_y))
    across, down = (math.ceil(_WIDEST_VIEW / side) * side * repeats for side, repeats in axes)
    return across, down
