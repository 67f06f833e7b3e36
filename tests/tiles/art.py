"""Sheets made for the tests, and ways to see what a world does with them."""

import base64
import io

import numpy as np
from PIL import Image

from cenote.tiles.look import Look
from cenote.world.grid import Rect
from cenote.world.spec import BLOCKS
from tests.helpers import do
from tests.pictures import draw

CLOCKWISE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def noise(columns, rows, size, seed=0):
    """An opaque sheet in which no two sprites, and no two turns of one, are alike."""
    pixels = np.random.default_rng(seed).integers(0, 256, (rows * size, columns * size, 4), np.uint8)
    pixels[..., 3] = 255
    return pixels


def png(pixels, **options):
    out = io.BytesIO()
    (pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)).save(out, "PNG", **options)
    return out.getvalue()


def sprite(sheet, index, size):
    row, column = divmod(index, sheet.shape[1] // size)
    return sheet[row * size :, column * size :][:size, :size]


def sent(files):
    return {name: base64.b64encode(data).decode() for name, data in files.items()}


def add(editor, pixels, file="art.png", **fields):
    """Add a sheet, and return its blocks' ids."""
    return do(editor, "add_tileset", files=sent({file: png(pixels)}), **fields)["blocks"]


def drawn(world, rect=None):
    return draw(Look(world), BLOCKS, rect or world.spec.bounds)


def each_neighbourhood(world, block):
    """For all 256: which neighbours hold the block, clockwise from the top, and the middle cell's pixels."""
    cells = np.zeros((4, 4 * 256), np.uint16)
    nears = [[bool(bits >> place & 1) for place in range(8)] for bits in range(256)]
    for place, near in enumerate(nears):
        for (dx, dy), is_block in zip(((0, 0), *CLOCKWISE), (True, *near), strict=True):
            cells[1 + dy, 4 * place + 1 + dx] = block * is_block
    world.write(BLOCKS, Rect(0, 0, 4 * 256, 4), cells)
    row = drawn(world, Rect(0, 1, 4 * 256, 1))
    return [(near, sprite(row, 4 * place + 1, world.spec.cell_size)) for place, near in enumerate(nears)]


def joined(near):
    """A corner counts only when both its edges do."""
    return [near[at] and (at % 2 == 0 or (near[at - 1] and near[(at + 1) % 8])) for at in range(8)]
