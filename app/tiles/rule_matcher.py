"""Matching a rule layer's patterns, a whole rectangle at a time."""

from collections.abc import Callable

import numpy as np

from ..world.grid import Cells, Rect
from .dice import noise, roll
from .rule_plan import EDGE, FAIL, AreaPlan, Plan, Step
from .sheet_tiles import MAX_DEPTH

Read = Callable[[Rect], Cells]
"""The source layer's cells in a rectangle inside the world."""


_PARTS_AT_ONCE = 2**20


class _TooManyParts(Exception):
    """Large stamps that match everywhere would take gigabytes to lay all at once."""


class Matcher:
    """Every drawing of the plan has a number, and its parts lie together in one table."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        drawings = [drawing for step in plan.rules for way in step.ways for drawing in way.drawings]
        self._parts = np.array([part for drawing in drawings for part in drawing], np.int64).reshape(-1, 3)
        self._lengths = np.array([len(drawing) for drawing in drawings], np.int64)
        self._starts = np.cumsum(self._lengths) - self._lengths
        self._firsts = np.cumsum([0, *(len(step.ways) * len(step.ways[0].drawings) for step in plan.rules)])
        self._boxes = np.array([(*a.box[:2], a.box.right, a.box.bottom) for a in plan.areas]).reshape(-1, 4)

    def draws_on_nothing(self) -> bool:
        """Whether it may draw in a chunk that has no cell of the source in or beside it."""
        sets = self.plan.sets
        return any(
            all(
                wanted in (0 in sets[members], max(0, step.outside) in sets[members])
                for _, _, members, wanted in step.ways[0].tests
            )
            for step in self.plan.rules
        )

    def stack(self, read: Read, rect: Rect) -> list[Cells]:
        """The sprite numbers that show in each cell, back to front."""
        left, top, right, bottom = self._boxes.T
        near = (left < rect.right) & (right > rect.x) & (top < rect.bottom) & (bottom > rect.y)
        try:
            laid = [self._laid(self.plan.areas[place], read, rect) for place in np.flatnonzero(near)]
        except _TooManyParts:
            return self._by_halves(read, rect)
        cells, sprites = np.hstack([np.zeros((2, 0), np.int64), *laid])
        order = np.argsort(cells, kind="stable")
        cells, sprites, counts = cells[order], sprites[order], np.bincount(cells, minlength=rect.size)
        depths = np.arange(len(cells)) - (np.cumsum(counts) - np.minimum(counts, MAX_DEPTH))[cells]
        stack = np.zeros((max(1, min(counts.max(initial=0), MAX_DEPTH)), rect.size), np.int32)
        stack[depths[depths >= 0], cells[depths >= 0]] = sprites[depths >= 0]
        return list(stack.reshape(-1, rect.height, rect.width))

    def _by_halves(self, read: Read, rect: Rect) -> list[Cells]:
        stack, depth = np.zeros((MAX_DEPTH, rect.height, rect.width), np.int32), 1
        wide, tall = (
            (-(-rect.width // 2), rect.height)
            if rect.width > rect.height
            else (rect.width, -(-rect.height // 2))
        )
        for half in (
            Rect(rect.x, rect.y, wide, tall),
            Rect(rect.right - wide, rect.bottom - tall, wide, tall),
        ):
            own = self.stack(read, half)
            stack[: len(own), *half.within(rect)], depth = own, max(depth, len(own))
        return list(stack[:depth].copy())

    def _laid(self, area: AreaPlan, read: Read, rect: Rect) -> Cells:
        """In the order of drawing, each part's cell, counted row by row in `rect`, and its sprite."""
        tried = _Tried(self.plan, area, read, rect.grow(self.plan.spread).clip(area.box))
        found = []
        for number in area.rules:
            cells, drawings = tried.matches(self.plan.rules[number])
            if len(cells):
                found.append((cells, drawings + self._firsts[number]))
        cells, drawings = np.hstack([np.zeros((2, 0), np.int64), *reversed(found)])
        lengths = self._lengths[drawings]
        if lengths.sum() > _PARTS_AT_ONCE and max(rect.width, rect.height) > 2 * self.plan.spread + 8:
            raise _TooManyParts
        firsts = self._starts[drawings] - (np.cumsum(lengths) - lengths)
        dx, dy, sprites = self._parts[firsts.repeat(lengths) + np.arange(lengths.sum())].T
        rows, columns = np.divmod(cells.repeat(lengths), tried.rect.width)
        x, y, shown = columns + dx + tried.rect.x, rows + dy + tried.rect.y, rect.clip(area.box)
        inside = (x >= shown.x) & (x < shown.right) & (y >= shown.y) & (y < shown.bottom)
        return np.array([(y - rect.y) * rect.width + x - rect.x, sprites])[:, inside]


class _Tried:
    """The cells of one area at which rules are tried, with their proxy border."""

    def __init__(self, plan: Plan, area: AreaPlan, read: Read, rect: Rect) -> None:
        self._plan, self._area, self.rect = plan, area, rect
        outer = rect.grow(plan.radius)
        known = outer.clip(area.box)
        self._bordered, self._beyond = read(known), None
        if known != outer:
            pad = (
                (known.y - outer.y, outer.bottom - known.bottom),
                (known.x - outer.x, outer.right - known.right),
            )
            self._beyond = np.pad(np.zeros(self._bordered.shape, bool), pad, constant_values=True)
            self._bordered = np.pad(self._bordered, pad, "edge")
        self._xs = np.arange(rect.x, rect.right) - area.origin[0]
        self._ys = np.arange(rect.y, rect.bottom) - area.origin[1]
        self._open = np.ones((rect.height, rect.width), bool)
        self._passing: dict[tuple[int, int, int], Cells] = {}

    def matches(self, step: Step) -> tuple[Cells, Cells]:
        """The cells and their drawings, counted from the rule's first: by cell, and within one by way."""
        height, width, radius = self.rect.height, self.rect.width, self._plan.radius
        masks = np.empty((len(step.ways), height, width), bool)
        masks[:] = self._open & self._in_step(step)
        for own, way in zip(masks, step.ways, strict=True):
            for x, y, members, wanted in way.tests:
                passes = self._passes(members, wanted, step.outside)
                own &= passes[radius + y : radius + y + height, radius + x : radius + x + width]
        fits = masks.reshape(len(masks), -1)
        if not len(cells := np.flatnonzero(fits.any(axis=0))):
            return cells, cells
        cells, xs, ys = self._lucky(step, cells)
        if step.stops or len(fits) == 1:
            ways = fits[:, cells].argmax(axis=0)
        else:
            matched, ways = fits[:, cells].T.nonzero()
            cells, xs, ys = cells[matched], xs[matched], ys[matched]
        seed = self._area.seed + step.seed
        seeds = np.array([seed + way.flip for way in step.ways])[ways]
        drawings = variants = _rolled(seeds, xs, ys, len(step.closes))
        if step.spans != (1, 1):
            across, down = step.spans
            drawings = (variants * down + _rolled(seed + 1, xs, ys, down)) * across
            drawings += _rolled(seeds, xs, ys, across)
        if any(step.closes):
            self._open.ravel()[cells[np.array(step.closes)[variants]]] = False
        return cells, drawings + ways * len(step.ways[0].drawings)

    def _lucky(self, step: Step, cells: Cells) -> tuple[Cells, Cells, Cells]:
        """Those that chance and noise let through, with their x and y from the origin."""
        rows, columns = np.divmod(cells, self.rect.width)
        xs, ys = self._xs[columns], self._ys[rows]
        if step.chance < 100:
            kept = roll(self._area.seed + step.seed, xs, ys, 100) < step.chance
            cells, xs, ys = cells[kept], xs[kept], ys[kept]
        if step.noise and len(cells):
            seed, size, limit = step.noise
            kept = noise(self._area.seed + seed, xs, ys, size) < limit
            cells, xs, ys = cells[kept], xs[kept], ys[kept]
        return cells, xs, ys

    def _in_step(self, step: Step) -> Cells | bool:
        if step.every == (1, 1):
            return True
        (across, down), xs, ys = step.every, self._xs, self._ys[:, None]
        columns = xs + ys // down % 2 if step.checker == "rows" else xs - step.start[0]
        rows = ys + xs // across % 2 if step.checker == "columns" else ys - step.start[1]
        in_step: Cells = (columns % across == 0) & (rows % down == 0)
        return in_step

    def _passes(self, members: int, wanted: int, outside: int) -> Cells:
        key = members, wanted, EDGE if self._beyond is None else outside
        if key not in self._passing:
            blocks = self._plan.sets[members]
            within = self._bordered == blocks[0] if len(blocks) == 1 else np.isin(self._bordered, blocks)
            passes = self._passing[key] = within if wanted else ~within
            if key[2] != EDGE:
                passes[self._beyond] = outside != FAIL and (outside in blocks) == wanted
        return self._passing[key]


def _rolled(seed: int | Cells, xs: Cells, ys: Cells, sides: int) -> Cells:
    return roll(seed, xs, ys, sides).astype(np.int64) if sides > 1 else np.zeros(len(xs), np.int64)
