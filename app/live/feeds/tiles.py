"""Which tiles an edit has made stale and, if it is small, what its cells look like now."""

import functools
import struct
from collections.abc import Iterator

import numpy as np

from ...tiles.cell_pictures import CellPictures
from ...tiles.picture import gather
from ...world.grid import Key, Rect, chunk_rect
from ..client import Client
from ..feed import Feed, Message, feed
from ..live_world import LiveWorld
from ..messages import Dirty

PIECE_TYPE = 2
_MAX_PIECE_PIXELS = 512 * 512


@feed
class TileFeed(Feed):
    order = 20

    def __init__(self, live: LiveWorld, client: Client) -> None:
        super().__init__(live, client)
        self._stale: dict[int, dict[Key, Rect]] = {}
        client.subscribe(self.live.tiles.dirtied, self._dirtied)

    def _dirtied(self, plane: int, keys: set[Key], cells: Rect) -> None:
        stale = self._stale.setdefault(plane, {})
        for key in keys:
            part = cells.clip(chunk_rect(key))
            stale[key] = part.union(stale.get(key, part))

    def messages(self) -> Iterator[Message]:
        with self.world.lock:
            taken, self._stale = self._stale, {}
        shown = self.client.shown
        for plane, stale in taken.items():
            yield from self._pieces(plane, [rect for key, rect in stale.items() if shown.contains(*key)])
            yield Dirty(plane, list(stale.values()))

    def _pieces(self, plane: int, rects: list[Rect]) -> Iterator[bytes]:
        """A stroke shows a frame sooner than if the page had to ask for its tile."""
        look, size = self.live.tiles.look, self.client.cell_pixels
        cells = sum(rect.size for rect in rects)
        if not (rects and 0 < size <= look.cell_size and cells * size**2 <= _MAX_PIECE_PIXELS):
            return
        # Drawing costs by the call, so a dab across a chunk border is drawn once.
        whole = functools.reduce(Rect.union, rects)
        is_compact = whole.size <= 2 * cells
        for area, parts in [(whole, rects)] if is_compact else [(rect, [rect]) for rect in rects]:
            pictures = CellPictures(look, look.stack(plane, area), size, look.tint(plane))
            moving = pictures.moving()
            for rect in parts:
                places = pictures.places[rect.within(area)]
                if not (moving and np.isin(places, moving).any()):  # Only a tile brings frames.
                    pixels = gather(pictures.sprites, places)
                    yield struct.pack("<BIH4H", PIECE_TYPE, plane, size, *rect) + pixels.tobytes()
