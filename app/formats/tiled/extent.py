"""Which of a map's cells the world covers, and the copying of tile layers into it."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce

import numpy as np

from ...errors import CenoteError
from ...progress import Progress
from ...world.grid import MAX_SIDE, Cells, Rect
from ...world.spec import check_size
from ...world.world import World
from ..missing import MissingFiles
from . import model
from .gids import bands_of, pieces_of
from .layers import whole_cell_shift

MAX_CELLS = 4 * MAX_SIDE**2
_TILED_CHUNK = 16


class TileData:
    """The tile layers of one map, each moved by its offset."""

    def __init__(self, tiled_map: model.Map, layers: Sequence[model.Layer], progress: Progress) -> None:
        self._map, self._layers, self._progress = tiled_map, layers, progress
        if not tiled_map.infinite:
            check_size(tiled_map.width, tiled_map.height)
        self._pieces = [pieces_of(layer, tiled_map) for layer in layers]
        rects = [piece.rect for pieces in self._pieces for piece in pieces]
        for rect in rects:
            check_size(rect.width, rect.height)
        self._cells = sum(rect.size for rect in rects)
        if self._cells > MAX_CELLS:
            raise CenoteError(f"its layers have {self._cells:,} cells, past the limit of {MAX_CELLS:,}")

    def extent(self) -> Rect:
        """What Tiled draws: all of a finite map, and the filled 16 x 16 chunks of an infinite one."""
        tiled_map = self._map
        if tiled_map.infinite:
            rects = [_in_whole_chunks(rect) for rect in self.filled()]
        else:
            rects = [Rect(0, 0, tiled_map.width, tiled_map.height)]
            for layer, pieces in zip(self._layers, self._pieces, strict=True):
                rects += [self._moved(piece.rect, layer) for piece in pieces]
        fallback = Rect(0, 0, max(1, tiled_map.width), max(1, tiled_map.height))
        extent = reduce(Rect.union, rects or [fallback])
        check_size(extent.width, extent.height)
        return extent

    def filled(self) -> Iterator[Rect]:
        """Rectangles that fit tightly around all the tiles."""
        for _, rect, gids in self._bands("Measuring"):
            if gids.any():
                xs, ys = np.flatnonzero(gids.any(axis=0)) + rect.x, np.flatnonzero(gids.any(axis=1)) + rect.y
                yield Rect.between(*map(int, (xs[0], ys[0], xs[-1] + 1, ys[-1] + 1)))

    def is_empty(self, place: int) -> bool:
        return not any(gids.any() for _, gids in bands_of(self._layers[place], self._pieces[place]))

    def copy_into(
        self,
        world: World,
        origin: tuple[int, int],
        planes: Sequence[int],
        values: Callable[[int, Cells], Cells],
    ) -> None:
        """`planes` has one for each layer. `values` is given a plane and gids, and returns what to store."""
        for place, rect, gids in self._bands("Importing"):
            if gids.any():
                try:
                    cells = values(planes[place], gids)
                except MissingFiles:
                    raise
                except CenoteError as error:
                    raise CenoteError(f"layer {self._layers[place].name!r}: {error}") from error
                world.write(planes[place], rect._replace(x=rect.x - origin[0], y=rect.y - origin[1]), cells)

    def _bands(self, doing: str) -> Iterator[tuple[int, Rect, Cells]]:
        done = 0
        for place, (layer, pieces) in enumerate(zip(self._layers, self._pieces, strict=True)):
            for rect, gids in bands_of(layer, pieces):
                self._progress(f"{doing} {layer.name}", done / self._cells)
                done += rect.size
                yield place, self._moved(rect, layer), gids

    def _moved(self, rect: Rect, layer: model.Layer) -> Rect:
        across, down = whole_cell_shift(layer, self._map) or (0, 0)
        return rect._replace(x=rect.x + across, y=rect.y + down)


def _in_whole_chunks(rect: Rect) -> Rect:
    side = _TILED_CHUNK
    return Rect.between(
        rect.x - rect.x % side,
        rect.y - rect.y % side,
        rect.right + -rect.right % side,
        rect.bottom + -rect.bottom % side,
    )
