"""The proxy border: a ring of neighbours that rules are matched against, but that is never drawn."""

import numpy as np

from ..world.grid import CHUNK, Cells, Key, Rect
from ..world.world import World
from .rules import NEIGHBOURS


def with_proxies(world: World, plane: int, rect: Rect) -> Cells:
    """The cells of a rectangle and one more on every side. Past the world's edge, the edge cell repeats."""
    outer, bounds = rect.grow(1), world.spec.bounds
    cells = world.read(plane, outer)
    if outer.clip(bounds) == outer:
        return cells
    rows = np.clip(np.arange(outer.y, outer.bottom), 0, bounds.height - 1) - outer.y
    columns = np.clip(np.arange(outer.x, outer.right), 0, bounds.width - 1) - outer.x
    return cells.take(rows, axis=0, mode="clip").take(columns, axis=1, mode="clip")


def reach_of(key: Key, changed: Cells, bounds: Rect, reach: int) -> tuple[set[Key], Rect]:
    """The chunks that hold a changed cell or its proxy, and a box of the cells that may look different."""
    rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
    x, y = key
    left, top = x * CHUNK + int(columns[0]), y * CHUNK + int(rows[0])
    rect = Rect.between(left, top, x * CHUNK + int(columns[-1]) + 1, y * CHUNK + int(rows[-1]) + 1)
    rect = rect.grow(reach).clip(bounds)
    near, edges = rect.chunks(), {-1: slice(0, reach), 0: slice(None), 1: slice(-reach, None)}
    return {
        (x + dx, y + dy)
        for dx, dy in ((0, 0), *NEIGHBOURS)
        if near.contains(x + dx, y + dy) and changed[edges[dy], edges[dx]].any()
    }, rect
