"""Running a world's liquids: what is awake, and when the world is brought up to date."""

from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager

from ..errors import Cancelled
from ..progress import Progress, silent
from ..world.grid import CHUNK, Key, Rect
from ..world.spec import BLOCKS, LIQUIDS, Spec
from ..world.world import ChunkUpdate, World
from .reach import around
from .report import StepReport
from .stage import Stage, survey
from .trace import Trace

_MOST_UNSURVEYED = 512
"""More chunks than this are not woken on suspicion, since most of them may be at rest."""
_STEPS_BETWEEN_TRIMS = 32


class Flow:
    """Between calls the world is the truth. The thread that changes the world makes the calls."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._is_saving = False
        self._active: frozenset[Key] | None = frozenset()
        self._stage: Stage | None = None
        self._woken: set[Key] = set()
        world.chunk_updated.connect(self._note_update)
        world.spec_changed.connect(self._note_spec)
        world.reloaded.connect(self._forget)

    @property
    def awake(self) -> frozenset[Key]:
        """The active chunks that have lately been stirred or edited."""
        stage = self._stage
        return (stage.awake() if stage else frozenset()).union(self._woken.copy())

    @property
    def is_asleep(self) -> bool:
        return self._stage is None and not self._woken

    def step(self, active: Set[Key] | None = None, trace: bool = False) -> StepReport:
        """Take one step in the active chunks. None is all of them."""
        with self._running(active, silent):
            return self._take_step(trace)

    def run(
        self,
        count: int,
        active: Set[Key] | None = None,
        progress: Progress = silent,
        until: Callable[[StepReport], bool] | None = None,
        each_step: Callable[[int], None] | None = None,
    ) -> StepReport:
        """Take `count` steps, or stop after the one whose report satisfies `until`. Returns the totals.

        `each_step` is called after each with its number, and may use `liquid_at` and `awake`. If the run is
        cancelled, the steps taken so far are kept.
        """
        total = StepReport()
        with self._running(active, progress):
            while total.steps < count:
                if self.is_asleep and not each_step:
                    self._next_step += count - total.steps
                    total.steps = count
                    break
                progress("Stepping", total.steps / count)
                total.add(report := self._take_step(trace=False))
                if each_step:
                    if self._stage and self._stage.board.new_blocks:
                        self._save()
                    each_step(self._next_step - 1)
                if until and until(report):
                    break
        return total

    def liquid_at(self, x: int, y: int) -> int:
        """The liquid in a cell, even in the middle of a run."""
        key = x // CHUNK, y // CHUNK
        if self._stage and key not in self._woken and (slot := self._stage.board.layout.slots.get(key)):
            return self._stage.board.liquid_in(slot, x % CHUNK, y % CHUNK)
        return int(self.world.cells(LIQUIDS, key).item(y % CHUNK, x % CHUNK))

    # Stepping

    @contextmanager
    def _running(self, active: Set[Key] | None, progress: Progress) -> Iterator[None]:
        self._next_step = self.world.step
        try:
            self._wake(None if active is None else frozenset(active), progress)
            try:
                yield
            except Cancelled:
                self._save()
                raise
            self._save()
        except BaseException:
            self._forget()  # The board may be in the middle of a step.
            raise

    def _take_step(self, trace: bool) -> StepReport:
        report = StepReport(steps=1)
        if self._woken or trace:
            self._stage = self._stage or Stage(self.world, self._active)
            woken, self._woken = self._woken, set()
            self._stage.wake(woken)
        if stage := self._stage:
            stage.prepare()
            report.trace = Trace(self.world, stage.board, self._next_step, self._active) if trace else None
            stage.step(self._next_step, report)
        self._next_step += 1
        if stage and self._is_worth_trimming(stage):
            self._save()
            self._stage, self._woken = None, set(stage.awake())
        return report

    def _is_worth_trimming(self, stage: Stage) -> bool:
        """A board only grows, so it is made afresh once much of it has gone to sleep."""
        awake = stage.awake_count()
        return not awake or (self._next_step % _STEPS_BETWEEN_TRIMS == 0 and 2 * awake < stage.covered.sum())

    def _save(self) -> None:
        with self.world.lock:
            self._is_saving = True
            try:
                if self._stage:
                    self._stage.board.save()
            finally:
                self._is_saving = False
            self.world.step = self._next_step

    # Waking

    def _wake(self, active: frozenset[Key] | None, progress: Progress) -> None:
        """Nothing is known about a chunk that was frozen, so it wakes when it becomes active."""
        if active is not self._active and active != self._active:
            woken = set(self.awake)
            if self._active is not None:
                woken |= self.world.keys(LIQUIDS) if active is None else active - self._active
            self._stage, self._active = None, active
            self._woken = woken if active is None else woken & active
        if len(self._woken) > _MOST_UNSURVEYED:
            self._stage, suspects = None, around(self.awake)
            wet = suspects & self.world.keys(LIQUIDS, _area_of(suspects).clip(self.world.spec.area))
            self._woken = survey(self.world, active, wet if active is None else wet & active, progress)

    def _note_update(self, update: ChunkUpdate) -> None:
        is_active = self._active is None or update.key in self._active
        if is_active and update.plane in (BLOCKS, LIQUIDS) and not self._is_saving:
            self._woken.add(update.key)

    def _note_spec(self, old: Spec, new: Spec) -> None:
        if _rules(old) != _rules(new):
            self._forget()

    def _forget(self) -> None:
        self._active, self._stage, self._woken = frozenset(), None, set()


def _rules(spec: Spec) -> tuple[object, ...]:
    return spec.bounds, spec.seed, spec.model, spec.drain_depth, spec.liquids, spec.reactions, spec.blocks


def _area_of(keys: Set[Key]) -> Rect:
    xs, ys = zip(*keys, strict=True)
    return Rect.between(min(xs), min(ys), max(xs) + 1, max(ys) + 1)
