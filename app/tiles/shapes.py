"""Reading each sprite's shape from its pixels, since no two tools arrange a terrain's sprites alike."""

import itertools

import numpy as np
from numpy.typing import NDArray

from .layouts import ARRANGEMENTS, CLOCKWISE, EDGES, SHAPES, UNUSED, Terrain, corners_between
from .sheets import Pixels

Floats = NDArray[np.float32]


def read_shapes(sprites: Pixels, layout: Terrain) -> list[int] | None:
    """Each sprite's shape, if the art shows every shape of the layout. Blank sprites are UNUSED.

    Unrelated sprites all but never do, so this also tells a terrain from plain tiles.
    """
    drawn = sprites[..., 3].any(axis=(1, 2))
    wanted, size = set(SHAPES[layout]), sprites.shape[1]
    if not len(wanted) <= drawn.sum() <= len(wanted) + 2:
        return None
    colours = sprites[drawn].astype(np.float32)
    colours[..., :3] *= colours[..., 3:] / 255
    # An open rim may be thin or thick, and may differ in its alpha or only in its shade.
    for channels, depth in itertools.product((4, 3), sorted({1, max(1, size // 8), size // 4})):
        shapes = np.full(len(sprites), UNUSED)
        shapes[drawn] = _shapes(colours[..., :channels], depth, with_corners=layout == "blob")
        found: list[int] = shapes.tolist()
        if set(found) - {UNUSED} == wanted and (
            layout != "3x3" or tuple(found) == ARRANGEMENTS[layout][0].shapes
        ):
            return found
    return None


def _shapes(colours: Floats, depth: int, *, with_corners: bool) -> NDArray[np.int64]:
    size = colours.shape[1]
    spans = {-1: slice(depth), 0: slice(3 * size // 8, size - 3 * size // 8), 1: slice(-depth, None)}
    rims = [colours[:, spans[dy], spans[dx]].mean(axis=(1, 2)) for dx, dy in CLOCKWISE]
    inside = np.median(colours[:, spans[0], spans[0]].mean(axis=(1, 2)), axis=0)
    shapes = np.zeros(len(colours), np.int64)
    for bit in range(0, 8, 2):
        shapes |= _joined(rims[bit], inside) << bit
    possible = np.array([corners_between(shape & EDGES) for shape in shapes.tolist()])
    for bit in range(1, 8, 2) if with_corners else ():
        these = possible >> bit & 1 == 1
        shapes[these] |= _joined(rims[bit][these], inside) << bit
    return shapes


def _joined(rims: Floats, inside: Floats) -> NDArray[np.int64]:
    """Split the colours into the two most different groups. Those like the sprites' insides are joined."""
    if len(rims) < 2:
        return np.zeros(len(rims), np.int64)
    centred = rims - rims.mean(axis=0)
    along = centred @ np.linalg.svd(centred, full_matrices=False)[2][0]
    ordered, below = np.sort(along), np.arange(1, len(rims))
    separation = np.cumsum(ordered)[:-1] ** 2 / (below * (len(rims) - below))
    low = along <= ordered[separation.argmax()]
    if low.all():
        return np.ones(len(rims), np.int64)
    joined = min(low, ~low, key=lambda group: float(np.linalg.norm(rims[group].mean(axis=0) - inside)))
    return np.asarray(joined, np.int64)
