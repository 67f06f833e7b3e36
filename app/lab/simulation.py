"""Liquids and entities, stepped together. One step is a liquid step and then an entity tick."""

from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager

from ..entities.landing import Landing
from ..entities.motion import Motion
from ..liquids.flow import Flow
from ..liquids.report import StepReport
from ..liquids.settle import Settled, settle
from ..progress import Progress, silent
from ..world.grid import Key
from ..world.world import World

MAX_STEPS = 1_000_000
"""In one command."""


class Simulation:
    def __init__(self, world: World) -> None:
        self.world = world
        self.flow = Flow(world)
        self.motion = Motion(world)

    def step(
        self, active: Set[Key] | None, *, trace: bool = False, progress: Progress = silent
    ) -> StepReport:
        report = self.flow.step(active, trace=trace, progress=progress)
        self.motion.run(1, active, self.world.step - 1)
        return report

    def run(self, count: int, active: Set[Key] | None, progress: Progress = silent) -> StepReport:
        """The same as `count` steps, but the world is written only at the end, which is much faster."""
        with self._ticking(active) as tick:
            return self.flow.run(count, active, progress, each_step=tick)

    def settle(self, active: Set[Key] | None, limit: int, progress: Progress = silent) -> Settled:
        with self._ticking(active) as tick:
            return settle(
                self.flow,
                active,
                limit,
                progress=progress,
                each_step=tick,
                has_landed=Landing(self.motion).is_over,
            )

    @contextmanager
    def _ticking(self, active: Set[Key] | None) -> Iterator[Callable[[int], None]]:
        try:
            yield lambda step: self.motion.tick_unsaved(
                step, active, self.flow.liquid_at, self.flow.stirred()
            )
        finally:
            self.motion.save()
