"""Pictures that stand for blocks: the palette's icons, and a scene painted with a tileset not yet added."""

import numpy as np

from ..world.blocks import Block
from ..world.grid import Cells
from .chooser import Chooser
from .encode import encode_cells
from .look import Look
from .picture import distinct, gather
from .rules import flipped, sprites_for
from .sheet_tiles import Part
from .sheets import Pixels, averaged, scaled
from .tileset import Tileset

PALETTE_COLUMNS = 64
MAX_SAMPLE_CELL = 32
_FLOOR = 0b11111000
_MAX_SCENES = 4
_SCENE = """
    ..................
    ..####....#..###..
    .########....#.#..
    .###..####...###..
    .###..#####.......
    .##########..#....
    ..#####.###.###.#.
    ..####..##...#..#.
    ..................
"""


def palette_png(look: Look) -> bytes:
    """One icon a block, placed by its id: the sprite that it shows as a floor."""
    rows = max((block.id for block in look.spec.blocks), default=0) // PALETTE_COLUMNS + 1
    icons = np.zeros((rows, PALETTE_COLUMNS), np.int32)
    for block in look.spec.blocks:
        shown = (sprite for mask in (_FLOOR, *range(256)) for sprite in sprites_for(block, mask))
        if sprite := next(shown, None):
            icons.flat[block.id] = look.chooser.number(sprite)
    used, places = distinct(icons)
    size = min(look.cell_size, MAX_SAMPLE_CELL)
    sprites = look.pixels(used, size)
    for place, number in enumerate(used.tolist()):
        if number in look.oversized:
            sprites[place] = _whole(look, look.oversized[number], size)
    return encode_cells(sprites, places)


def _whole(look: Look, parts: list[Part], size: int) -> Pixels:
    """An oversized tile, shrunk to one cell."""
    xs, ys, numbers = np.array(parts).T
    xs, ys = xs - xs.min(), ys - ys.min()
    side = max(xs.max(), ys.max()) + 1
    places = np.zeros((side, side), np.intp)
    places[ys + side - 1 - ys.max(), xs + (side - 1 - xs.max()) // 2] = np.arange(1, len(parts) + 1)
    shrunk: Pixels = averaged(gather(look.pixels(np.append(0, numbers), size), places)[None], size)[0]
    return shrunk


def scene_png(tileset: Tileset, cell_size: int) -> bytes:
    """An island of each of the first terrains or, with none, the first of the plain tiles."""
    terrains = [block for block in tileset.blocks if block.rules][:_MAX_SCENES]
    blocks = terrains or list(tileset.blocks[:128])
    chooser = Chooser(blocks)
    places = chooser.choose(np.pad(_islands(blocks) if terrains else _rows(blocks, 16), 1), 0, 0)
    sprites = np.array([flipped(tileset.sprites[index], flip) for _, index, flip in chooser.numbers])
    sprites[0] = 0
    return encode_cells(scaled(sprites, min(cell_size, MAX_SAMPLE_CELL)), places)


def _islands(blocks: list[Block]) -> Cells:
    island = np.array([list(row) for row in _SCENE.split()]) == "#"
    return np.kron(_rows(blocks, 2), island)


def _rows(blocks: list[Block], longest: int) -> Cells:
    columns = max(1, min(longest, len(blocks)))
    ids = [block.id for block in blocks] or [0]
    return np.pad(ids, (0, -len(ids) % columns)).reshape(-1, columns)
