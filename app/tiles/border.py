"""The proxy border: a ring of neighbours that rules are matched against, but that is never drawn."""

import numpy as np

from ..world.grid import Cells, Rect
from ..world.world import World


def with_proxies(world: World, plane: int, rect: Rect) -> Cells:
    """The cells of a rectangle and one more on every side. Past the world's edge, the edge cell repeats."""
    outer, bounds = rect.grow(1), world.spec.bounds
    cells = world.read(plane, outer)
    if outer.clip(bounds) == outer:
        return cells
    rows = np.clip(np.arange(outer.y, outer.bottom), 0, bounds.height - 1) - outer.y
    columns = np.clip(np.arange(outer.x, outer.right), 0, bounds.width - 1) - outer.x
    return cells.take(rows, axis=0, mode="clip").take(columns, axis=1, mode="clip")
