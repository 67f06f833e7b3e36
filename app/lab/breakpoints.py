"""Conditions that pause a run."""

from collections.abc import Iterable
from typing import NamedTuple

from ..errors import CenoteError
from ..world.grid import Rect
from ..world.spec import LIQUIDS
from ..world.world import World

MAX_REGIONS = 16
MAX_REGION_CELLS = 2**20


class Mark(NamedTuple):
    region: Rect
    liquid: int = 0
    """0 is any liquid."""


class Breakpoints:
    def __init__(self, world: World) -> None:
        self._world = world
        self._marks: tuple[Mark, ...] = ()
        self.on_reaction = False

    @property
    def marks(self) -> tuple[Mark, ...]:
        """Without those whose liquid or cells have been removed. Undoing the removal brings them back."""
        if not self._marks:
            return ()
        spec = self._world.spec
        liquids = {0, *(liquid.id for liquid in spec.liquids)}
        clipped = (mark._replace(region=mark.region.clip(spec.bounds)) for mark in self._marks)
        return tuple(mark for mark in clipped if mark.region.size and mark.liquid in liquids)

    def forget_liquid(self, liquid: int) -> None:
        """Call when a new liquid takes an id, which a removed one may have had."""
        self._marks = tuple(mark for mark in self._marks if mark.liquid != liquid)

    def __bool__(self) -> bool:
        return bool(self.marks) or self.on_reaction

    def set(self, marks: Iterable[Mark], *, on_reaction: bool) -> None:
        clipped = tuple(mark._replace(region=mark.region.clip(self._world.spec.bounds)) for mark in marks)
        for mark in clipped:
            if not mark.region.size:
                raise CenoteError("a marked region lies outside the world")
            if mark.region.size > MAX_REGION_CELLS:
                raise CenoteError(f"a marked region has at most {MAX_REGION_CELLS:,} cells")
        self._marks, self.on_reaction = clipped, on_reaction

    def dry(self) -> list[Mark]:
        """The marks that are waiting for their liquid. Ask before a step, and pass them to `hit` after it."""
        return [mark for mark in self.marks if not self._arrival(mark)]

    def hit(self, dry: list[Mark], reacted: int) -> str | None:
        """Why the run should pause, if it should."""
        if self.on_reaction and reacted:
            return f"{reacted:,} {'cell' if reacted == 1 else 'cells'} reacted"
        return next(filter(None, map(self._arrival, dry)), None)

    def _arrival(self, mark: Mark) -> str | None:
        cells = self._world.read(LIQUIDS, mark.region)
        wet = cells == mark.liquid if mark.liquid else cells != 0
        y, x = divmod(int(wet.argmax()), mark.region.width)
        if not wet[y, x]:
            return None
        name = self._world.spec.liquid(int(cells[y, x])).name
        return f"{name} reached the marked region at ({mark.region.x + x}, {mark.region.y + y})"
