"""The steps inside the history's runs, which are kept in memory only.

A run is cut into short stretches, each with the patch that leads to its start. A step inside one is reached
by taking the steps up to it again, since a step always goes the same way.
"""

import itertools
from collections.abc import Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..errors import Cancelled
from ..liquids.report import StepReport
from ..world.grid import Key
from ..world.history import Edited, History, shared
from ..world.log import Entry, Way
from ..world.patch import Patch, content_of
from ..world.spec import LIQUIDS
from ..world.world import ChunkUpdate, World
from .ledger import Totals, added, as_amounts, histogram

MAX_BYTES = 64 * 2**20
_STRETCH_STEPS = 16
_STRETCH_CHUNK_STEPS = 1024
"""A stretch also ends when its steps times its chunks reach this, so that any is quick to enter."""
_SAMPLE_BYTES, _KEY_BYTES = 800, 100

_serials = itertools.count()


class Sample(NamedTuple):
    step: int
    totals: Totals
    moved: int | None = None
    """How many cells moved in a step, on average. None after an edit."""


@dataclass(eq=False)
class Stretch:
    """Steps in the same active chunks or, if it has no samples, a change made between two steps."""

    start: int
    before: Patch
    totals: Totals
    """At its start."""
    active: Set[Key] | None = None
    samples: list[Sample] = field(default_factory=list)
    serial: int = field(default_factory=_serials.__next__)
    size: int = 0

    @property
    def end(self) -> int:
        return self.samples[-1].step if self.samples else self.start

    def copy(self) -> "Stretch":
        before = replace(self.before, blobs=dict(self.before.blobs))
        return replace(self, before=before, samples=list(self.samples))


class Span(NamedTuple):
    """The steps that can be gone to, and the entries that they lie in."""

    first: int
    last: int
    way: Way


class Timeline:
    def __init__(self, world: World, history: History) -> None:
        self._world, self._history = world, history
        self._open: Stretch | None = None
        self._is_recording = self._is_stepping = False
        self._restart()
        world.chunk_updated.connect(self._note)
        world.reloaded.connect(self._restart)
        history.edited.connect(self._edited)
        history.moved.connect(self._moved)

    def _restart(self) -> None:
        self.stretches: dict[int, list[Stretch]] = {}
        """By entry. The oldest are forgotten first, so an entry's may begin after it does."""
        self.bytes = 0
        self._open = None
        self._totals, self._painted = Totals(), histogram(None)
        self._totals_at = {self._history.head.id: self._totals}

    # Reading

    @property
    def totals(self) -> Totals:
        if self._painted.any():
            self._totals = self._totals.plus(Totals(painted=as_amounts(self._painted)))
            self._painted = histogram(None)
        return self._totals

    def span(self) -> Span:
        """Any thread may ask."""
        present, ahead, now = self._history.log.present, self._history.ahead, self._world.step
        span = self._span_along(ahead, shared(present, ahead), now) if ahead else None
        return span if span and span.last > now else self._span_along(present, len(present), now)

    def _span_along(self, way: Way, past: int, now: int) -> Span:
        start, first = 0, way[0].step
        for index, (parent, entry) in enumerate(itertools.pairwise(way), 1):
            stretches = self.stretches.get(entry.id)
            known = parent.step if entry.is_edit else stretches[0].start if stretches else entry.step
            # Restoring a snapshot can turn the step number back.
            if known > parent.step or entry.step < parent.step:
                if index >= past and (known > now or entry.step < parent.step):
                    return Span(first, parent.step, way[start:index])
                start, first = index - (known < entry.step), min(known, entry.step)
        return Span(first, max(way[-1].step, first), way[start:])

    def samples(self) -> list[Sample]:
        span, found = self.span(), []
        for entry in span.way:
            found += [sample for stretch in self.stretches.get(entry.id, ()) for sample in stretch.samples]
            if entry.kind != "run" and entry.id in self._totals_at:
                found.append(Sample(entry.step, self._totals_at[entry.id]))
        return [sample for sample in found if sample.step >= span.first] or [Sample(span.first, self.totals)]

    def locate(self, way: Way, step: int) -> tuple[Entry, Entry | None, int]:
        """The last entry at or before a step; and the next, with which of its stretches holds the step."""
        index = max((i for i, entry in enumerate(way) if entry.step <= step), default=0)
        for inside in way[index + 1 : index + 2]:
            stretches = self.stretches.get(inside.id, [])
            if places := [i for i, stretch in enumerate(stretches) if stretch.start <= step]:
                return way[index], inside, places[-1]
        return way[index], None, 0

    def stretch_from(self, way: Way, step: int) -> Stretch | None:
        """The one whose steps go on from a step."""
        _, inside, place = self.locate(way, step)
        stretch = self.stretches[inside.id][place] if inside else None
        return stretch if stretch and stretch.end > step else None

    def back_to(self, entry: Entry, place: int) -> Patch:
        """From the end of an entry to the start of one of its stretches."""
        patch = Patch()
        for stretch in reversed(self.stretches[entry.id][place:]):
            patch.blobs.update(stretch.before.blobs)
            patch.step, patch.spec = stretch.start, stretch.before.spec or patch.spec
        return patch

    def last_stretch(self) -> tuple[Stretch, Patch] | None:
        """The one that holds the last step taken, and the patch from here to its start."""
        log, now = self._history.log, self._world.step
        first, _, way = self._span_along(log.present, len(log.present), now)
        _, inside, place = self.locate(way, now - 1)
        if now <= first or not inside or self.stretches[inside.id][place].end < now:
            return None
        patch = self.back_to(inside, place)
        for later in way[way.index(inside) + 1 :]:
            patch.absorb(log.patch(later))
        return self.stretches[inside.id][place], patch

    # Moving

    def go(self, way: Way, step: int) -> Stretch | None:
        """Go as near to a step as patches lead. Returns the stretch whose steps lead the rest of the way."""
        entry, inside, place = self.locate(way, step)
        if not inside or (entry.step == step and not place and not inside.is_edit):
            self._history.go(entry)
            return None
        *earlier, stretch = self.stretches[inside.id][: place + 1]
        self._history.go(entry, (inside, self.back_to(inside, place)))
        head = self._history.head
        self.stretches[head.id] = earlier
        self._totals = self._totals_at[head.id] = stretch.totals
        return stretch if stretch.samples else None

    def _moved(self) -> None:
        self._open = None
        entry = next(entry for entry in reversed(self._history.log.present) if entry.kind != "display")
        self._totals = self._totals_at.setdefault(entry.id, self.totals)

    # Recording

    @contextmanager
    def stepping(self, active: Set[Key] | None) -> Iterator[StepReport]:
        """Keep the steps taken inside, whose reports the caller adds up."""
        report, start = StepReport(), self._world.step
        with self._recording(active, is_steps=True) as stretch:
            try:
                yield report
                self._totals = self._totals.plus(Totals.of(report))
            except Cancelled:
                self._book_unreported(stretch)
                raise
            finally:
                if self._world.step > start:
                    stretch.samples.append(
                        Sample(self._world.step, self._totals, report.moved // max(1, report.steps))
                    )

    @contextmanager
    def meddling(self) -> Iterator[None]:
        """Keep a change that is part of the run and not of the design, such as the play-test's digging."""
        self._history.ahead = ()
        with self._recording(None, is_steps=False):
            yield

    def explain(self, totals: Totals) -> None:
        """Book some of what the edit under way has done to liquids as draining and reacting."""
        self._totals = self.totals.plus(totals._replace(painted=added({}, totals.net(), -1)))

    @contextmanager
    def _recording(self, active: Set[Key] | None, *, is_steps: bool) -> Iterator[Stretch]:
        with self._history.run() as entry:
            stretches, stretch, totals = self.stretches.setdefault(entry.id, []), self._open, self.totals
            if not (is_steps and stretch and stretches[-1:] == [stretch] and _goes_on(stretch, active)):
                self._close()
                stretch = self._open = Stretch(self._world.step, Patch(), totals, active)
                self.stretches.setdefault(entry.id, []).append(stretch)
            self._is_recording, self._is_stepping = True, is_steps
            try:
                yield stretch
            finally:
                self._is_recording = self._is_stepping = False
                self._totals_at[entry.id] = self.totals

    def _book_unreported(self, stretch: Stretch) -> None:
        """Steps that were cancelled stand, but report nothing. The ledger takes them for painting."""
        for (plane, key), blob in stretch.before.blobs.items():
            if plane == LIQUIDS:
                self._painted += histogram(self._world.content(plane, key)) - histogram(
                    content_of(plane, blob)
                )
        self._totals = stretch.totals
        self._totals = self.totals

    def _note(self, update: ChunkUpdate) -> None:
        if self._is_recording and self._open:
            self._open.before.note(update)
        if update.plane == LIQUIDS and not self._is_stepping:
            self._painted += histogram(update.after) - histogram(update.before)

    def _edited(self, edited: Edited) -> None:
        entry, patch, absorbed, overtaken = edited
        self._open = None
        if overtaken:
            for other in (entry, *overtaken):
                self.stretches.pop(other.id, None)
                self._totals_at.pop(other.id, None)
            return
        if entry.kind != "display" and (absorbed or entry.id in self.stretches):
            steps = self.stretches.pop(absorbed.id, []) if absorbed else []
            part = Stretch(entry.step, patch, self._totals)
            self.stretches[entry.id] = [*self.stretches.get(entry.id, ()), *steps, part]
        self._totals_at[entry.id] = self.totals
        if len(self._totals_at) > 2 * len(self._history.log.entries):
            self._close()

    def _close(self) -> None:
        """Count what is held, and forget the oldest stretches if that is too much."""
        entries = self._history.log.entries
        self._totals_at = {id_: totals for id_, totals in self._totals_at.items() if id_ in entries}
        lists = {id_: stretches for id_, stretches in self.stretches.items() if id_ in entries}
        held = {stretch.serial: stretch for stretches in lists.values() for stretch in stretches}
        active = None
        for stretch in held.values():
            if not stretch.size:
                stretch.size = stretch.before.size + _SAMPLE_BYTES * (1 + len(stretch.samples))
                stretch.size += 0 if stretch.active is active else _KEY_BYTES * len(stretch.active or ())
            active = stretch.active
        self.bytes = sum(stretch.size for stretch in held.values())
        if self.bytes > MAX_BYTES:
            for serial in sorted(held):
                # An eighth at a time, so that this is not done for every stretch.
                if self.bytes > MAX_BYTES * 7 // 8:
                    self.bytes -= held.pop(serial).size
            lists = {id_: [s for s in stretches if s.serial in held] for id_, stretches in lists.items()}
        self.stretches = lists


def _goes_on(stretch: Stretch, active: Set[Key] | None) -> bool:
    steps = stretch.end - stretch.start
    is_short = 0 < steps < _STRETCH_STEPS and steps * len(stretch.before.blobs) < _STRETCH_CHUNK_STEPS
    return is_short and (stretch.active is active or stretch.active == active)
