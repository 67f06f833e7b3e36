"""The cells of brush strokes, rectangles and ellipses. static/js/tools/shapes.js previews the same cells."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..progress import Progress, silent
from ..world.grid import CHUNK, Cells, Key, Rect
from ..world.region import Edges, Region, check_work, numbered

Shape = Literal["round", "square"]
Numbers = NDArray[np.int64]


def stroke(
    points: Sequence[tuple[int, int]], size: int, shape: Shape, bounds: Rect, progress: Progress = silent
) -> Region:
    """What a brush covers on its way through the points. An even brush reaches further right and down."""
    insets = _insets(size, size, shape)
    rows, back = np.arange(size), (size - 1) // 2
    brush = np.column_stack([insets, rows, size - insets, rows + 1]) - back
    region = Region()
    for path, share in _path(points, bounds.grow(size), size * (size // CHUNK + 1)):
        for part in np.array_split(path, len(path) * size // 2**18 + 1):
            if share or len(part) < len(path):
                progress("Tracing the stroke", share)
            region.add(Region.covering((np.tile(part, 2)[:, None] + brush).reshape(-1, 4), bounds))
    return region


def figure(box: Rect, shape: Shape, outline: int) -> Edges:
    """The rectangle or ellipse in a box: filled, or its rim if that has a thickness."""
    outer = _insets(box.width, box.height, shape)
    inner = np.full(box.height, box.width)
    if 0 < 2 * outline < min(box.width, box.height):
        # A cell is on the rim if a cell beside, above or below it is outside, so the rim has no gaps.
        inner[1:-1] = np.maximum.reduce([outer[1:-1] + 1, outer[:-2], outer[2:]])
        if outline > 1:
            hole = outline + _insets(box.width - 2 * outline, box.height - 2 * outline, shape)
            inner = np.maximum(inner, np.pad(hole, outline, constant_values=box.width))
    inner = np.minimum(inner, (box.width + 1) // 2)
    y = np.arange(box.y, box.bottom)
    left = np.column_stack([box.x + outer, y, box.x + inner, y + 1])
    right = np.column_stack([box.right - inner, y, box.right - outer, y + 1])
    return np.stack([left, right], axis=1).reshape(-1, 4)


def scatter(key: Key, seed: int, density: float) -> Cells:
    """The cells of a chunk that a spray hits. The hash has 32 bits so that the page can match it quickly."""
    x, y = (np.arange(CHUNK, dtype=np.uint32) + axis * CHUNK for axis in key)
    bits = (x | y[:, None] << 16) ^ np.uint32(seed * 0x9E3779B1 % 2**32)
    for factor in (0x7FEB352D, 0x846CA68B):
        bits = (bits ^ bits >> 16) * np.uint32(factor)
    return np.asarray((bits ^ bits >> 16) < density * 2**32)


def _insets(width: int, height: int, shape: Shape) -> Numbers:
    """For each row of a box, how many cells at either end lie outside the shape."""
    if shape == "square":
        return np.zeros(height, np.int64)
    away = np.abs(2 * np.arange(height) + 1 - height)
    chord = np.sqrt(1 - away * away / (height * height)) * (width - 0.5)
    insets = np.clip(np.ceil((width - chord - 1) / 2), 0, (width - 1) // 2)
    return np.where(away <= 1, 0, insets).astype(np.int64)


def _path(points: Sequence[tuple[int, int]], near: Rect, cost: int) -> Iterator[tuple[Numbers, float]]:
    """In batches, the cells of the lines that join the points. Stretches far from `near` cost nothing."""
    corners = np.array([points[0], *points], np.int64)
    starts, moves = corners[:-1], np.diff(corners, axis=0)
    lengths = np.abs(moves).max(axis=1)
    # A line takes one step at a time along its longer axis, so it can be clipped along that axis exactly.
    lines, longer = np.arange(len(moves)), np.abs(moves).argmax(axis=1)
    limits = np.array([[near.x, near.right], [near.y, near.bottom]])[longer]
    reached = (limits - starts[lines, longer, None]) * np.where(moves[lines, longer, None] < 0, -1, 1)
    first = np.maximum(reached.min(axis=1), 0)
    counts = np.maximum(np.minimum(reached.max(axis=1), lengths) - first + 1, 0)
    check_work(int(counts.sum()) * cost)
    for line, number, share in numbered(counts):
        step, length = (first[line] + number)[:, None], np.maximum(lengths[line], 1)[:, None]
        offsets = (2 * step * np.abs(moves[line]) + length) // (2 * length)
        yield starts[line] + np.sign(moves[line]) * offsets, share
