"""Which chunks a step has to look at.

Liquid that can move is always within one cell of something that happened in the step before. So a step
needs the chunks that were stirred, their neighbours, and whatever one step can disturb from there.
"""

from collections.abc import Iterable, Iterator, Set

from ..world.grid import Key
from ..world.spec import LIQUIDS
from ..world.world import World
from .kernel.models import Model
from .kernel.openings import RUN

_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
_ROWS = {-1: slice(0, 1), 0: slice(None), 1: slice(-1, None)}
_COLUMNS = {-1: slice(0, RUN), 0: slice(None), 1: slice(-RUN, None)}


def around(keys: Iterable[Key]) -> set[Key]:
    """The chunks and their eight neighbours."""
    return {(x + dx, y + dy) for x, y in keys for dx, dy in _AROUND}


class Reach:
    """The chunks that are needed so far. It only grows."""

    def __init__(self, world: World, active: Set[Key] | None, model: Model) -> None:
        self._world, self._area, self._active = world, world.spec.area, active
        self._has_pressure = model.has_pressure
        self._followed: set[Key] = set()
        self._needed: set[Key] = set()

    def extend(self, stirred: Iterable[Key]) -> list[Key]:
        """The further chunks that are needed now that these are stirred too."""
        needed: set[Key] = set()
        frontier = around(stirred)
        while frontier := self._running(frontier - self._followed):
            self._followed |= frontier
            needed |= frontier
            frontier = {other for key in frontier for other in self._joined_to(key)}
            if not self._has_pressure:
                needed |= around(frontier)
        further = self._running(needed - self._needed)
        self._needed |= further
        return sorted(further, key=lambda key: key[::-1])  # As they lie in the file.

    def _running(self, keys: set[Key]) -> set[Key]:
        return {
            key for key in keys if self._area.contains(*key) and (self._active is None or key in self._active)
        }

    def _joined_to(self, key: Key) -> Iterator[Key]:
        """A stack falls as one, however tall it is. Under `level`, a body acts as one in every direction."""
        x, y = key
        ways = _AROUND if self._has_pressure else [(0, -1)]
        ways = [(dx, dy) for dx, dy in ways if (x + dx, y + dy) not in self._followed]
        if ways and (cells := self._world.content(LIQUIDS, key)) is not None:
            yield from ((x + dx, y + dy) for dx, dy in ways if cells[_ROWS[dy], _COLUMNS[dx]].any())
