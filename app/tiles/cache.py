"""A world's tiles: rendered on demand, kept under a memory bound, and dirtied by chunk updates."""

import hashlib
import threading
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np

from ..errors import CenoteError, NotFound
from ..world.grid import CHUNK, Key, Rect
from ..world.signal import Signal
from ..world.spec import LIQUIDS, Spec
from ..world.world import ChunkUpdate, World
from .border import reach_of
from .cell_pictures import CellPictures
from .colours import block_colours
from .look import Look, appearance
from .pyramid import LEVELS, ColourTile, SpriteTile, chunk_pixels, tile_area
from .sheets import Pixels

DEFAULT_MEMORY = 32 * 2**20
MAX_PIECE_SIDE, MAX_PIECE_PIXELS = 512, 4096 * 4096
_MAX_STALE_CHUNKS = 1024

_renderers = ThreadPoolExecutor(2, "tile renderer")
"""More would be no faster. A render takes megabytes, which malloc keeps for the thread that freed them."""

Address = tuple[int, int, int, int]
"""Plane, level, x and y."""


class _Entry:
    def __init__(self) -> None:
        self.rendering = threading.Lock()
        self.tile: SpriteTile | ColourTile | None = None
        self.stale: set[Key] = set()
        self.png, self.etag, self.bytes = b"", "", 0


class _Style:
    """All that holds until the look changes. A render that is under way then ends in the old one, unseen."""

    def __init__(self, world: World, earlier: "_Style | None" = None) -> None:
        self._world = world
        spec = world.spec
        self.reach = 1 + spec.overhang
        """How many cells away a changed cell can show."""
        self.followers = [
            (layer.rules.source, layer.id, max(1, layer.rules.reach + spec.overhang))
            for layer in spec.layers
            if layer.rules
        ]
        """Each rule layer's source, plane and reach."""
        # Held on to, so that changing a rule does not decode the sheets again.
        self._sheets: dict[int, Pixels] = earlier._sheets if earlier else {}
        self.entries: OrderedDict[Address, _Entry] = OrderedDict()
        self.bytes = 0

    @cached_property
    def look(self) -> Look:
        look = Look(self._world)
        for sheet in look.spec.sheets:
            if sheet.id in self._sheets:
                look.sheet(sheet.id)
        self._sheets = look.sheets_held
        return look

    @cached_property
    def colours(self) -> Pixels:
        return block_colours(self.look)

    def new_tile(self, plane: int, level: int, x: int, y: int) -> SpriteTile | ColourTile:
        area, pixels = tile_area(level, x, y), chunk_pixels(self.look.cell_size, level)
        if level == 0 or pixels > CHUNK:
            return SpriteTile(self.look, plane, area, pixels // CHUNK)
        return ColourTile(self.look, plane, area, pixels, self.colours)


class TileCache:
    """Any thread that does not hold the world's lock may ask for tiles while another edits."""

    def __init__(self, world: World, memory: int = DEFAULT_MEMORY) -> None:
        self.dirtied: Signal[[int, set[Key], Rect]] = Signal()
        """A plane, the level-0 tiles that a change reaches, and the changed cells with their ring."""
        self.renders = 0
        self._world, self._memory = world, memory
        self._style = _Style(world)
        # Guards the tables only. It is taken under the world's lock, so it is never held while reading cells.
        self._lock = threading.Lock()
        world.chunk_updated.connect(self._on_update)
        world.spec_changed.connect(self._on_spec)
        world.reloaded.connect(self._restyle)

    @property
    def look(self) -> Look:
        """Its spec is current only in what the layers' pictures depend on."""
        return self._style.look

    @property
    def bytes_held(self) -> int:
        return self._style.bytes

    def tile(self, plane: int, level: int, x: int, y: int) -> tuple[bytes, str]:
        """A PNG and its ETag, which is a hash of it."""
        if not (0 <= level < LEVELS and self._world.spec.area.contains(x << level, y << level)):
            raise NotFound(f"there is no tile ({x}, {y}) at level {level}")
        address = (plane, level, x, y)
        with self._lock:
            style = self._style
            entry = style.entries.setdefault(address, _Entry())
            style.entries.move_to_end(address)
        with entry.rendering:
            if entry.tile is None or entry.stale:
                _renderers.submit(self._render, style, address, entry).result()
            return entry.png, entry.etag

    def piece(self, plane: int, rect: Rect, size: int | None = None) -> bytes:
        """Any few cells as a PNG, at `size` pixels a cell, for when a whole tile would be too big."""
        look = self.look
        size = min(size or look.cell_size, look.cell_size)
        if max(rect.width, rect.height) > MAX_PIECE_SIDE or rect.size * size**2 > MAX_PIECE_PIXELS:
            raise CenoteError(
                f"a piece is at most {MAX_PIECE_SIDE} cells a side and {MAX_PIECE_PIXELS:,} pixels in all"
            )
        return CellPictures(look, look.stack(plane, rect), size, look.tint(plane)).png()

    def _render(self, style: _Style, address: Address, entry: _Entry) -> None:
        # What changes from here on is marked stale again. If this fails, the next request starts afresh.
        with self._lock:
            tile, stale, entry.tile, entry.stale = entry.tile, entry.stale, None, set()
        if tile is None or len(stale) >= _MAX_STALE_CHUNKS:
            tile = style.new_tile(*address)
        else:
            tile.redraw(stale)
        entry.png = tile.png()
        entry.etag, entry.tile = hashlib.sha1(entry.png, usedforsecurity=False).hexdigest(), tile
        with self._lock:
            self.renders += 1
            if style.entries.get(address) is entry:
                before, entry.bytes = entry.bytes, len(entry.png) + tile.kept.nbytes
                style.bytes += entry.bytes - before
            while style.bytes > self._memory:
                style.bytes -= style.entries.popitem(last=False)[1].bytes

    def _on_update(self, update: ChunkUpdate) -> None:
        if update.plane <= LIQUIDS:
            return
        before, after = (0 if cells is None else cells for cells in (update.before, update.after))
        changed, style = np.not_equal(before, after), self._style
        for source, plane, reach in ((update.plane, update.plane, style.reach), *style.followers):
            if source == update.plane:
                self._dirty(plane, *reach_of(update.key, changed, self._world.spec.bounds, reach))

    def _dirty(self, plane: int, keys: set[Key], rect: Rect) -> None:
        with self._lock:
            entries = self._style.entries
            for x, y in keys if entries else ():
                for level in range(LEVELS):
                    entry = entries.get((plane, level, x >> level, y >> level))
                    if entry and len(entry.stale) < _MAX_STALE_CHUNKS:
                        entry.stale.add((x, y))
        if keys:
            self.dirtied.emit(plane, keys, rect)

    def _on_spec(self, old: Spec, new: Spec) -> None:
        if appearance(old) != appearance(new):
            self._restyle()

    def _restyle(self) -> None:
        with self._lock:
            self._style = _Style(self._world, self._style)
