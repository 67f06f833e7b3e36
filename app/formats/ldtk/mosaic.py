"""Tiles of any size, anywhere and on top of each other, as one block a cell that looks the same."""

import hashlib
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from ...errors import CenoteError
from ...progress import Progress
from ...tiles.sheets import Pixels, scaled
from ...world.blocks import Block, Sprite
from ...world.grid import CHUNK, Cells, Rect, chunk_rect
from ...world.world import World
from ..palette import MAX_ART_PIXELS, Palette

MAX_PIECES = 2**24
MAX_STACK = 256
_MAX_PICTURES = 2**18


class Mosaic:
    """Every distinct cell-sized picture has a number; 0 is the clear one."""

    def __init__(self, world: World, palette: Palette, grid: int, progress: Progress) -> None:
        self._world, self._palette, self._grid, self._progress = world, palette, grid, progress
        self._pictures: list[Pixels] = []
        self._numbers: dict[bytes, int] = {}
        self._blocks = {self._number(np.zeros((grid, grid, 4), np.uint8)): 0}
        self._flips: dict[int, Block] = {}

    def know(self, picture: Pixels, block: int) -> None:
        """Cells that come out as `picture` will be this block."""
        self._blocks.setdefault(self._number(picture), block)

    def offer(self, picture: Pixels, block: Block) -> None:
        """Like `know`, but the block is added only if some cell needs it."""
        self._flips.setdefault(self._number(picture), block)

    def lay(self, plane: int, rect: Rect, arts: Sequence[Pixels], tiles: Cells, share: float) -> None:
        """`tiles` has rows (x, y, place in `arts`), bottom first, in pixels from the corner of `rect`.

        The arts are squares of one size. What falls outside `rect` is cut off.
        """
        cells, pieces = self._pieces(rect, arts, tiles)
        order = np.argsort(cells, kind="stable")
        cells, firsts, heights = np.unique(cells[order], return_index=True, return_counts=True)
        if heights.max(initial=0) > MAX_STACK:
            raise CenoteError(f"it has more than {MAX_STACK} tiles on top of each other")
        pieces, stacks = pieces[order], np.zeros(len(cells), np.int64)
        for height in range(heights.max(initial=0)):
            self._progress("Laying tiles", share)
            tall = heights > height
            pairs, places = np.unique(stacks[tall] << 32 | pieces[firsts[tall] + height], return_inverse=True)
            stacks[tall] = np.array([self._over(*divmod(pair, 2**32)) for pair in pairs.tolist()])[places]
        numbers, places = np.unique(stacks, return_inverse=True)
        blocks = np.array([self._block(number) for number in numbers.tolist()], np.uint16)[places]
        self._write(plane, cells % rect.width + rect.x, cells // rect.width + rect.y, blocks)

    def _pieces(self, rect: Rect, arts: Sequence[Pixels], tiles: Cells) -> tuple[Cells, Cells]:
        """Cut the tiles along the cells. For each piece, in drawing order: its cell, and its picture."""
        grid, size = self._grid, len(arts[0])
        x, y, art = tiles.T
        span = (int(max((x % grid).max(), (y % grid).max())) + size - 1) // grid + 1
        if len(tiles) * span**2 > MAX_PIECES:
            raise CenoteError(f"one layer of a level has more than {MAX_PIECES:,} tiles")
        down, across = np.divmod(np.arange(span**2), span)
        columns, rows = x[:, None] // grid + across, y[:, None] // grid + down
        left, top = columns * grid - x[:, None], rows * grid - y[:, None]
        kept = (left < size) & (top < size) & (columns >= 0) & (rows >= 0)
        kept &= (columns < rect.width) & (rows < rect.height)
        shape = (len(arts), size + grid, size + grid)
        cuts = np.ravel_multi_index((art[kept.nonzero()[0]], left[kept] + grid, top[kept] + grid), shape)
        cuts, places = np.unique(cuts, return_inverse=True)
        pictures = [
            self._cut(arts[which], int(at_x) - grid, int(at_y) - grid)
            for which, at_x, at_y in zip(*np.unravel_index(cuts, shape), strict=True)
        ]
        return (rows * rect.width + columns)[kept], np.array(pictures, np.int64)[places]

    def _cut(self, art: Pixels, left: int, top: int) -> int:
        window = Rect(left, top, self._grid, self._grid)
        part = window.clip(whole := Rect(0, 0, len(art), len(art)))
        picture = np.zeros((self._grid, self._grid, 4), np.uint8)
        picture[part.within(window)] = art[part.within(whole)]
        return self._number(picture)

    def _over(self, below: int, above: int) -> int:
        if not below or not above:
            return below or above
        lower, upper = (Image.fromarray(self._pictures[number]) for number in (below, above))
        return self._number(np.asarray(Image.alpha_composite(lower, upper)))

    def _number(self, picture: Pixels) -> int:
        picture = picture * (picture[..., 3:] > 0)
        digest = hashlib.blake2b(picture.tobytes(), digest_size=16).digest()
        if digest not in self._numbers:
            if len(self._pictures) >= min(_MAX_PICTURES, MAX_ART_PIXELS // self._grid**2):
                raise CenoteError("its tiles overlap in too many different ways to become blocks")
            self._numbers[digest] = len(self._pictures)
            self._pictures.append(picture)
        return self._numbers[digest]

    def _block(self, number: int) -> int:
        if number not in self._blocks:
            self._blocks[number] = self._palette.add(self._flips.get(number) or self._combined(number))
        return self._blocks[number]

    def _combined(self, number: int) -> Block:
        sprite: Sprite = self._palette.add_picture(
            scaled(self._pictures[number][None], self._palette.cell_size)[0]
        )
        return Block(0, f"combined {sprite.index}", (sprite,), group="combined tiles")

    def _write(self, plane: int, x: Cells, y: Cells, blocks: Cells) -> None:
        for key, here in _by_chunk(x, y):
            cells = np.zeros((CHUNK, CHUNK), np.uint16)
            cells[y[here] % CHUNK, x[here] % CHUNK] = blocks[here]
            self._world.write(plane, chunk_rect(key), cells, cells != 0)


def _by_chunk(x: Cells, y: Cells) -> Iterator[tuple[tuple[int, int], Cells]]:
    chunks = x // CHUNK << 32 | y // CHUNK
    order = np.argsort(chunks)
    found, firsts = np.unique(chunks[order], return_index=True)
    for chunk, here in zip(found.tolist(), np.split(order, firsts[1:]), strict=False):
        yield divmod(chunk, 2**32), here
