"""A world from afar: one colour a block, averaged over the cells that share a pixel."""

import numpy as np
from msgspec.structs import replace
from PIL import Image

from ..world.blocks import Block, Sprite
from ..world.fields import MAX_BLOCK_ID
from ..world.grid import CHUNK, Cells, Rect
from ..world.looks import UNTINTED
from ..world.spec import Spec
from ..world.world import World
from .cell_pictures import CellPictures
from .look import Look, liquid_colour
from .rule_matcher import Matcher
from .rules import SURROUNDED, sprites_for
from .sheets import Pixels, averaged, scaled

_FIELD = Rect(0, 0, 12, 12)
_SAMPLES = 2
"""A pixel averages at most this many cells each way, however many it covers."""
_SPRITE_SAMPLES = 11
"""And a sprite's mean this many pixels: a prime, so as not to fall in step with a pattern."""


def block_colours(look: Look) -> Pixels:
    """The mean RGBA of each block, by id."""
    means = {
        sheet.id: averaged(scaled(look.sheet(sheet.id), min(sheet.cell_size, _SPRITE_SAMPLES)), 1)[:, 0, 0]
        for sheet in look.spec.sheets
    }
    colours = np.zeros((MAX_BLOCK_ID + 1, 4), np.uint8)
    for block in look.spec.blocks:
        if sprite := _typical(block):
            colours[block.id] = means[sprite.sheet][sprite.index]
    return colours


def from_afar(look: Look, plane: int, colours: Pixels) -> tuple[int, Pixels]:
    """The plane and colours that show a layer. A rule layer shows what it makes of each block's inside."""
    if not (matcher := look.matchers.get(plane)):
        return plane, colours
    plan, shown = matcher.plan, np.zeros_like(colours)
    if plan.areas:
        area = replace(max(plan.areas, key=lambda area: area.box.size), box=_FIELD.grow(CHUNK))
        sample = Matcher(replace(plan, areas=[area]))

        def mean(block: int) -> Pixels:
            stack = sample.stack(lambda rect: np.full((rect.height, rect.width), block), _FIELD)
            picture = CellPictures(look, stack, 1, UNTINTED).picture()
            return np.asarray(averaged(picture[None], 1)[0, 0, 0])

        # Blocks that are in the same sets look the same.
        kinds: dict[tuple[bool, ...], list[int]] = {}
        for block in {block for members in plan.sets for block in members if block}:
            kinds.setdefault(tuple(block in members for members in plan.sets), []).append(block)
        shown[1:] = mean(MAX_BLOCK_ID + 1)
        for blocks in kinds.values():
            shown[blocks] = mean(blocks[0])
    return plan.source, shown


def _typical(block: Block) -> Sprite | None:
    sprites = block.sprites or sprites_for(block, SURROUNDED) or [s for r in block.rules for s in r.sprites]
    return max(sprites, key=lambda sprite: sprite.weight, default=None)


def liquid_colours(spec: Spec) -> Pixels:
    colours = np.zeros((256, 4), np.uint8)
    for liquid in spec.liquids:
        colours[liquid.id] = liquid_colour(liquid)
    return colours


def shrunk(world: World, plane: int, area: Rect, colours: Pixels, chunk_pixels: int) -> Pixels:
    """An area of chunks, each `chunk_pixels` (a power of two up to 64) wide. It loads none of them."""
    samples = min(CHUNK, chunk_pixels * _SAMPLES)
    step = CHUNK // samples
    picked = np.zeros((area.height, samples, area.width, samples), np.uint16)
    rows = set()
    for (x, y), cells in world.scan(plane, area):
        picked[y - area.y, :, x - area.x] = cells[step // 2 :: step, step // 2 :: step]
        rows.add(y - area.y)
    pixels = np.zeros((area.height, chunk_pixels, area.width * chunk_pixels, 4), np.uint8)
    for row in rows:  # One at a time, since looking up a colour takes twelve bytes a sample.
        pixels[row] = _averaged(picked[row].reshape(samples, -1), colours, samples // chunk_pixels)
    return pixels.reshape(area.height * chunk_pixels, -1, 4)


def _averaged(cells: Cells, colours: Pixels, factor: int) -> Pixels:
    pixels = colours.view(np.uint32).ravel().take(cells).view(np.uint8).reshape(*cells.shape, 4)
    return pixels if factor == 1 else np.array(Image.fromarray(pixels).reduce(factor))
