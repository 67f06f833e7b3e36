"""A tile layer's data, written again in its own encoding if its cells have changed."""

from collections.abc import Iterable
from typing import cast, get_args
from xml.etree.ElementTree import Element

import numpy as np

from ....errors import CenoteError
from ....progress import tracked
from ....world.grid import CHUNK, Cells, Rect, chunk_rect
from ...writing import Encoding, Export
from .. import model
from ..flips import FLIP_BITS
from ..gids import bands_of, pieces_of
from ..write_data import encoded
from ..write_map import MAX_CELLS
from .gids import Gids
from .markup import child, number, put

_USUAL_CHUNK, _LARGEST_CHUNK = 16, 1024


class LayerCells:
    def __init__(self, job: Export, gids: Gids, root: Element, tiled_map: model.Map) -> None:
        self._job, self._gids, self._map = job, gids, tiled_map
        data, size = root.find(".//layer/data"), root.find("editorsettings/chunksize")
        self._usual = {"encoding": "csv"} if data is None else dict(data.attrib)
        size = root.find(".//layer/data/chunk") if size is None else size
        width, height = (_USUAL_CHUNK if size is None else number(size, side) for side in ("width", "height"))
        self._chunk = [
            min(int(side), _LARGEST_CHUNK) if side >= 1 else _USUAL_CHUNK for side in (width, height)
        ]

    def count(self, plane: int) -> int:
        return sum(int(np.count_nonzero(cells)) for _, cells in self._job.world.scan(plane))

    def are_as_in(self, layer: model.Layer, plane: int, corner: tuple[int, int]) -> bool:
        """`corner` is the world's cell that is the layer's (0, 0)."""
        count = 0
        for rect, gids in bands_of(layer, pieces_of(layer, self._map)):
            now = self._gids.read(plane, rect._replace(x=rect.x + corner[0], y=rect.y + corner[1]))
            if not np.array_equal(
                now, np.where(gids & model.GID_MASK, gids & (model.GID_MASK | FLIP_BITS), 0)
            ):
                return False
            count += int(np.count_nonzero(now))
        return count == self.count(plane)

    def write(self, layer: Element, plane: int, corner: tuple[int, int], size: tuple[int, int]) -> None:
        if (data := layer.find("data")) is None:
            data = child(layer, "data", **self._usual)
        data.text, data[:] = None, []
        label = f"Writing {layer.get('name', '')}"
        if self._map.infinite:
            for rect in tracked(self._chunks(plane, corner), label, self._job.progress):
                gids = self._gids.read(plane, rect._replace(x=rect.x + corner[0], y=rect.y + corner[1]))
                if gids.any():
                    child(data, "chunk", **rect._asdict()).text = _text([gids], data, "   ")
            return
        area = Rect(*corner, *size)
        self._job.refuse_over(area.size, MAX_CELLS, "cells")
        self._refuse_cells_outside(area, plane, layer)
        put(layer, "width", area.width)
        put(layer, "height", area.height)
        tops = tracked(range(area.y, area.bottom, CHUNK), label, self._job.progress)
        bands = (self._gids.read(plane, Rect(area.x, top, area.width, CHUNK).clip(area)) for top in tops)
        data.text = _text(bands, data, "  ")

    def _chunks(self, plane: int, corner: tuple[int, int]) -> list[Rect]:
        (width, height), found = self._chunk, set[tuple[int, int]]()
        for rect in map(chunk_rect, self._job.world.keys(plane)):
            left, top = rect.x - corner[0], rect.y - corner[1]
            xs, ys = (
                range(left - left % width, left + CHUNK, width),
                range(top - top % height, top + CHUNK, height),
            )
            found.update((y, x) for y in ys for x in xs)
        return [Rect(x, y, width, height) for y, x in sorted(found)]

    def _refuse_cells_outside(self, area: Rect, plane: int, layer: Element) -> None:
        if area.clip(self._job.bounds) != self._job.bounds:
            for key, cells in self._job.world.scan(plane):
                for y, x in (np.argwhere(cells) + chunk_rect(key)[1::-1]).tolist():
                    if not area.contains(x, y):
                        raise CenoteError(
                            f"layer {layer.get('name', '')!r} of the map does not reach the cell ({x}, {y}); "
                            "erase what is painted there, or export the world plainly"
                        )


def _text(bands: Iterable[Cells], data: Element, indent: str) -> str:
    """Laid out as Tiled does it. Cells that are elements are numbers too, until the document is saved."""
    if data.get("encoding", "").lower() != "base64":
        return f"\n{b''.join(encoded(bands, 'csv')).decode()}\n"
    compression = data.get("compression", "").lower()
    encoding = cast(Encoding, compression) if compression in get_args(Encoding) else "base64"
    return f"\n{indent} {b''.join(encoded(bands, encoding)).decode()}\n{indent}"
