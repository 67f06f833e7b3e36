"""Running a world's liquids: what is awake, and when the world is brought up to date."""

from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager

from ..errors import Cancelled, CenoteError
from ..progress import Progress, silent
from ..world.grid import CHUNK, Key, Rect
from ..world.spec import BLOCKS, LIQUIDS, Spec
from ..world.world import ChunkUpdate, World
from .kernel.journal import Journal
from .kernel.models import MODELS
from .reach import around
from .report import StepReport
from .rules import rules_of
from .trace import Trace
from .workspace import MANY_CHUNKS, Workspace, survey

STEPPING = "Stepping"
"""The label of a run's own progress. Others are about what comes before its first step."""
_STEPS_BETWEEN_TRIMS = 32


class Flow:
    """Between calls the world is the truth. The thread that changes the world makes the calls."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._rules = rules_of(world.spec)
        self._is_saving = False
        self._active: frozenset[Key] | None = frozenset()
        self._workspace: Workspace | None = None
        self._woken: set[Key] = set()
        world.chunk_updated.connect(self._note_update)
        world.spec_changed.connect(self._note_spec)
        world.reloaded.connect(self._forget)

    @property
    def awake(self) -> frozenset[Key]:
        """The active chunks that have lately been stirred or edited."""
        workspace = self._workspace
        return (workspace.awake() if workspace else frozenset()).union(self._woken.copy())

    def stirred(self) -> Iterator[Key]:
        """At least the chunks that the last step changed. A generator, so that it is free if nobody looks."""
        if workspace := self._workspace:
            yield from workspace.board.layout.keys(workspace.board.stirred.nonzero()[0])
        yield from self._woken

    @property
    def is_asleep(self) -> bool:
        return self._workspace is None and not self._woken

    def step(
        self, active: Set[Key] | None = None, trace: bool = False, progress: Progress = silent
    ) -> StepReport:
        """Take one step in the active chunks. None is all of them."""
        with self._running(active, progress):
            return self._take_step(progress, trace)

    def run(
        self,
        count: int,
        active: Set[Key] | None = None,
        progress: Progress = silent,
        until: Callable[[StepReport], bool] | None = None,
        each_step: Callable[[int], None] | None = None,
    ) -> StepReport:
        """Take `count` steps, or stop after the one whose report satisfies `until`. Returns the totals.

        `each_step` is called after each with its number, and may use `liquid_at` and `stirred`. If the run is
        cancelled, the steps taken so far are kept.
        """
        total = StepReport()
        with self._running(active, progress):
            while total.steps < count:
                if self.is_asleep and not each_step:
                    self._next_step += count - total.steps
                    total.steps = count
                    break
                progress(STEPPING, total.steps / count)
                total.add(report := self._take_step(progress))
                if each_step:
                    if self._workspace and self._workspace.board.new_blocks:
                        self._save()
                    each_step(self._next_step - 1)
                if until and until(report):
                    break
        return total

    def liquid_at(self, x: int, y: int) -> int:
        """The liquid in a cell, even in the middle of a run."""
        key, board = (x // CHUNK, y // CHUNK), self._workspace and self._workspace.board
        if board and (seat := board.layout.seats.get(key)) and key not in self._woken:
            return board.id_in(seat, x % CHUNK, y % CHUNK)
        cells = self.world.content(LIQUIDS, key)
        return 0 if cells is None else int(cells.item(y % CHUNK, x % CHUNK))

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
        except BaseException as error:
            self._forget()  # The board may be in the middle of a step.
            if isinstance(error, MemoryError):
                raise CenoteError("there is not enough memory to step so much liquid at once") from error
            raise

    def _take_step(self, progress: Progress, trace: bool = False) -> StepReport:
        report = StepReport(steps=1)
        if self._woken or trace:
            self._workspace = self._workspace or Workspace(self.world, self._rules, self._active)
            woken, self._woken = self._woken, set()
            self._workspace.wake(woken, progress)
        if workspace := self._workspace:
            workspace.prepare()
            journal = Journal(workspace.board) if trace else None
            workspace.step(self._next_step, report, journal)
            report.trace = Trace(self.world, journal, self._next_step, self._active) if journal else None
        self._next_step += 1
        if workspace and self._is_worth_trimming(workspace):
            self._save()
            self._workspace, self._woken = None, set(workspace.awake())
        return report

    def _is_worth_trimming(self, workspace: Workspace) -> bool:
        """A board only grows, so it is made afresh once much of it has gone to sleep."""
        share = workspace.awake_share
        return not share or (self._next_step % _STEPS_BETWEEN_TRIMS == 0 and share < 1 / 2)

    def _save(self) -> None:
        with self.world.lock:
            self._is_saving = True
            try:
                if self._workspace:
                    self._workspace.save()
            finally:
                self._is_saving = False
            self.world.step = self._next_step

    # Waking

    def _wake(self, active: frozenset[Key] | None, progress: Progress) -> None:
        """Nothing is known about a chunk that was frozen, so it wakes when it becomes active."""
        if active is not self._active and active != self._active:
            woken = set(self.awake)
            if self._active is not None:
                woken |= self._wet_or_fed(self.world.spec.area) if active is None else active - self._active
            self._workspace, self._active = None, active
            self._woken = woken if active is None else woken & active
        # Of many chunks that wake on suspicion, most may be at rest.
        if len(self._woken) > MANY_CHUNKS and not MODELS[self._rules.model].has_pressure:
            self._workspace, suspects = None, around(self.awake)
            suspects &= self._wet_or_fed(_area_of(suspects).clip(self.world.spec.area))
            suspects = suspects if active is None else suspects & active
            self._woken = survey(self.world, self._rules, active, suspects, progress)

    def _wet_or_fed(self, area: Rect) -> set[Key]:
        """The chunks in which something might start: those with drops or springs."""
        springs = (spring.rect.chunks().clip(area).positions() for spring in self._rules.springs)
        return self.world.keys(LIQUIDS, area).union(*springs)

    def _note_update(self, update: ChunkUpdate) -> None:
        is_active = self._active is None or update.key in self._active
        if is_active and update.plane in (BLOCKS, LIQUIDS) and not self._is_saving:
            self._woken.add(update.key)

    def _note_spec(self, old: Spec, new: Spec) -> None:
        if rules_of(new) != self._rules:
            self._forget()

    def _forget(self) -> None:
        self._rules = rules_of(self.world.spec)
        self._active, self._workspace, self._woken = frozenset(), None, set()


def _area_of(keys: Set[Key]) -> Rect:
    xs, ys = zip(*keys, strict=True)
    return Rect.between(min(xs), min(ys), max(xs) + 1, max(ys) + 1)
