"""Which tiles an edit has made stale."""

from collections.abc import Iterator

from ...world.grid import Key, Rect, chunk_rect
from ..client import Client
from ..feed import Feed, Message, feed


@feed
class TileFeed(Feed):
    order = 20

    def __init__(self, client: Client) -> None:
        super().__init__(client)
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
        for plane, stale in taken.items():
            yield {"type": "dirty", "layer": plane, "cells": list(stale.values())}
