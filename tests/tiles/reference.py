"""Rule tiles done the plain way: a cell at a time, with no chunks, tables or atlas."""

import io

import numpy as np
from PIL import Image

from cenote.world.noise import position_hash

TURNS = {
    "fixed": [lambda square: square],
    "rotate": [lambda square, turns=turns: np.rot90(square, -turns) for turns in range(4)],
    "mirror_x": [lambda square: square, np.fliplr],
    "mirror_y": [lambda square: square, np.flipud],
    "mirror_xy": [lambda square: square, lambda square: np.rot90(square, 2), np.fliplr, np.flipud],
}


def decoded(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))


def first_match(block, alike):
    """The sprites, and how to turn them, for 3 x 3 booleans that say which cells count as "this"."""
    for rule in block.rules:
        for turn in TURNS[rule.transform]:
            signs = turn(np.array(list(rule.pattern)).reshape(3, 3)).ravel().tolist()
            if all(sign == "?" or (sign == "#") == same for sign, same in zip(signs, alike, strict=True)):
                return rule.sprites, turn
    return block.sprites, TURNS["fixed"][0]


def variant(sprites, x, y):
    roll = int(position_hash(np.array([x]), np.array([y]))[0]) / 2**64 * sum(s.weight for s in sprites)
    for sprite in sprites:
        if (roll := roll - sprite.weight) < 0:
            return sprite
    raise AssertionError("no variant has any weight")


def render(world, cells):
    """A whole layer, from an array of all its cells. The sheets must have the world's cell size."""
    size, blocks = world.spec.cell_size, {block.id: block for block in world.spec.blocks}
    sheets = {sheet.id: decoded(world.asset(sheet.asset)) for sheet in world.spec.sheets}
    picture = np.zeros((cells.shape[0] * size, cells.shape[1] * size, 4), np.uint8)
    padded, matches = np.pad(cells, 1, "edge"), {}
    for y, x in np.argwhere(cells).tolist():
        block = blocks[cells[y, x]]
        around = padded[y : y + 3, x : x + 3].ravel().tolist()
        alike = tuple(other == block.id or other in block.connects for other in around)
        if (block.id, alike) not in matches:
            matches[block.id, alike] = first_match(block, alike)
        sprites, turn = matches[block.id, alike]
        if sprites:
            sprite = variant(sprites, x, y)
            row, column = divmod(sprite.index, sheets[sprite.sheet].shape[1] // size)
            pixels = sheets[sprite.sheet][row * size :, column * size :][:size, :size]
            pixels = pixels.swapaxes(0, 1) if sprite.flip & 4 else pixels
            pixels = np.fliplr(pixels) if sprite.flip & 1 else pixels
            pixels = np.flipud(pixels) if sprite.flip & 2 else pixels
            picture[y * size :, x * size :][:size, :size] = turn(pixels)
    return picture
