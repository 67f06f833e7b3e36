"""A client's window, which of its tiles are worth asking for, and which chunks are awake."""

from collections.abc import Iterator

from ...world.grid import Key, Rect
from ...world.spec import LIQUIDS
from ...world.world import World
from ..feed import Feed, Message, feed
from ..messages import Filled, Sleep, Windows

_MAX_CHUNKS_LOADED_AHEAD = 400
_MAX_CHUNKS_DESCRIBED = 8192


@feed
class WindowFeed(Feed):
    order = 10

    def messages(self) -> Iterator[Message]:
        window, spec, level = self.client.window, self.world.spec, self.client.level
        if window is None:
            return
        layers = [layer.id for layer in spec.layers]
        ring = window.shown.grow(1).clip(spec.area)
        ruled = [layer.id for layer in spec.layers if layer.rules]
        if self.is_new("tiles", (ring, level, layers, ruled, spill := bool(spec.overhang))):
            filled = {
                plane: filled_tiles(self.world, plane, ring.grow(spill).clip(spec.area), level)
                for plane in layers
            }
            if spill:
                filled = {plane: _with_neighbours(tiles, spec.area, level) for plane, tiles in filled.items()}
            # Rules may draw on empty cells too.
            filled |= {plane: _all_tiles(ring, level) for plane in ruled}
            yield Filled(level, ring, filled)
            self._load(ring)
        windows = [client.window.active for client in self.live.clients if client.window]
        active = None if None in windows else [area for area in windows if area]
        if self.is_new("window", news := Windows(self.client.shown, window.active, active)):
            yield news
        if "chunks" in self.client.topics and ring.size <= _MAX_CHUNKS_DESCRIBED:
            yield from self._sleep(ring)

    def _load(self, ring: Rect) -> None:
        if ring.size <= _MAX_CHUNKS_LOADED_AHEAD:
            for key in ring.positions():
                for plane in self.world.spec.planes.values():
                    self.world.content(plane, key)

    def _sleep(self, ring: Rect) -> Iterator[Message]:
        with self.world.lock:
            wet = self.world.keys(LIQUIDS, ring)
            awake = wet & self.live.editor.run.flow.awake
        if self.is_new("sleep", (wet, awake)):
            yield Sleep(awake=list(awake), asleep=list(wet - awake))


def _all_tiles(area: Rect, level: int) -> list[Key]:
    right, bottom = (((end - 1) >> level) + 1 for end in (area.right, area.bottom))
    return list(Rect.between(area.x >> level, area.y >> level, right, bottom).positions())


def _with_neighbours(tiles: list[Key], area: Rect, level: int) -> list[Key]:
    """An oversized tile may reach into an empty chunk."""
    near = {key for x, y in tiles for key in Rect(x, y, 1, 1).grow(1).positions()}
    return [(x, y) for x, y in near if area.contains(x << level, y << level)]


def filled_tiles(world: World, plane: int, area: Rect, level: int) -> list[Key]:
    """The tiles over an area of chunks that have anything in them."""
    left, right = area.x >> level, ((area.right - 1) >> level) + 1
    filled: list[Key] = []
    for tile_y in range(area.y >> level, ((area.bottom - 1) >> level) + 1):
        columns: set[int] = set()
        for y in range(tile_y << level, min((tile_y + 1) << level, world.spec.area.bottom)):
            row = Rect.between(left << level, y, right << level, y + 1)
            columns |= {x >> level for x, _ in world.keys(plane, row)}
            if len(columns) == right - left:
                break
        filled += [(x, tile_y) for x in columns]
    return filled
