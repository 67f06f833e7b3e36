"""Where liquid came from and where it went, and an independent count to hold that against."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..liquids.report import StepReport
from ..world.codec import Content
from ..world.grid import Key, Rect, chunk_rect
from ..world.spec import LIQUIDS
from ..world.world import ChunkUpdate, World

Amounts = Mapping[int, int]
"""Cells by liquid id."""

_NONE: Amounts = {}
_MAX_STALE_CHUNKS = 2048


class Totals(NamedTuple):
    """Running sums. `painted` is net of erasing, and `converted` is negative for a liquid used up."""

    painted: Amounts = _NONE
    drained: Amounts = _NONE
    converted: Amounts = _NONE
    given: Amounts = _NONE
    """By springs."""
    taken: Amounts = _NONE
    """By sinks."""

    @classmethod
    def of(cls, report: StepReport) -> "Totals":
        converted: Counter[int] = Counter()
        for (old, new), cells in report.converted.items():
            converted[old] -= cells
            converted[new] += cells
        converted.pop(0, None)
        return cls({}, report.drained, converted, report.given, report.taken)

    def plus(self, other: "Totals") -> "Totals":
        return Totals(*map(added, self, other)) if any(other) else self

    def net(self) -> Amounts:
        gains = added(added(self.painted, self.converted), self.given)
        return added(gains, added(self.drained, self.taken), -1)


def added(one: Amounts, other: Amounts, sign: int = 1) -> Amounts:
    if not other:
        return one
    sums = {liquid: one.get(liquid, 0) + sign * other.get(liquid, 0) for liquid in {*one, *other}}
    return {liquid: cells for liquid, cells in sums.items() if cells}


def histogram(cells: Content) -> NDArray[Any]:
    if cells is None:
        return np.zeros(256, np.int64)
    return np.bincount(cells[cells != 0], minlength=256)


def as_amounts(counts: NDArray[Any]) -> Amounts:
    return {int(liquid): int(counts[liquid]) for liquid in np.flatnonzero(counts)}


class Census:
    """Counts the liquids of a region a row of chunks at a time, then follows the chunks that change."""

    def __init__(self, world: World, region: Rect | None = None) -> None:
        self._world, self._region = world, region
        self._restart()
        world.chunk_updated.connect(self._note)
        world.reloaded.connect(self._restart)

    @property
    def share(self) -> float:
        """How much has been counted."""
        return min(1, self._rows / self._area.height)

    def count_row(self) -> None:
        area = self._area
        for key, cells in self._world.scan(LIQUIDS, Rect(area.x, area.y + self._rows, area.width, 1)):
            self._counts += self._histogram(key, cells)
        self._rows += 1

    def amounts(self) -> Amounts:
        """Of the rows counted so far."""
        for key, before in self._stale.items():
            after = self._world.content(LIQUIDS, key)
            self._counts += self._histogram(key, after) - self._histogram(key, before)
        self._stale.clear()
        return as_amounts(self._counts)

    @property
    def _area(self) -> Rect:
        return self._region.chunks() if self._region else self._world.spec.area

    def _histogram(self, key: Key, cells: Content) -> NDArray[Any]:
        if self._region and cells is not None:
            cells = cells[self._region.clip(chunk_rect(key)).within(chunk_rect(key))]
        return histogram(cells)

    def _restart(self) -> None:
        self._rows = 0
        self._top = self._area.y
        self._counts = histogram(None)
        self._stale: dict[Key, Content] = {}

    def _note(self, update: ChunkUpdate) -> None:
        if update.plane == LIQUIDS and update.key[1] < self._top + self._rows:
            self._stale.setdefault(update.key, update.before)
            if len(self._stale) > _MAX_STALE_CHUNKS:
                self.amounts()
