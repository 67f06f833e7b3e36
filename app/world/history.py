"""Recording edits and runs in a world's log, and moving along it."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import NamedTuple

from ..errors import CenoteError, StorageError
from ..progress import Progress, silent
from .log import Entry, Log, Way
from .patch import Patch
from .signal import Signal
from .strokes import carry_back, open_stroke
from .world import ChunkUpdate, World

_MOST_CHUNKS_AT_ONCE = 1024
"""A move of more is not made under the world's lock, so that its progress can be seen."""


class Edited(NamedTuple):
    entry: Entry
    patch: Patch
    """Of this part of the entry, which has several if it is a stroke."""
    absorbed: Entry | None = None
    """The run between the stroke's last part and this one, which is now inside the entry."""
    overtaken: Way = ()
    """Later entries, whose states now have this part too."""


class History:
    """Only what happens inside `edit` or `run` is recorded."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.edited: Signal[[Edited]] = Signal()
        self.moved: Signal[[]] = Signal()
        self.progress: Progress = silent
        self._recording: Patch | None = None
        self._load()
        world.chunk_updated.connect(self._note)
        world.reloaded.connect(self._load)
        world.committing.connect(self._save)

    def _load(self) -> None:
        self.log = Log(self._world)
        self.ahead: Way = ()
        """After going back in time, the way to where running on will lead."""

    def _save(self) -> None:
        self._trim()
        self.log.save()

    # Where it stands

    @property
    def head(self) -> Entry:
        return self.log.present[-1]

    @property
    def done(self) -> Way:
        return tuple(entry for entry in self.log.present if entry.is_edit)

    @property
    def undone(self) -> Way:
        """The next to redo comes first."""
        return tuple(entry for entry in self.future if entry.is_edit)

    @property
    def design(self) -> Entry:
        """The level as it was last designed: what follows it has only run, or hidden layers."""
        return next(entry for entry in reversed(self.log.present) if entry.kind not in ("run", "display"))

    @property
    def has_moved_on(self) -> bool:
        return next(e for e in reversed(self.log.present) if e.kind != "display").kind == "run"

    @property
    def future(self) -> Way:
        present, line = self.log.present, self.log.line
        return line[shared(present, line) :]

    def cut_off(self) -> list[Way]:
        """The futures that new edits have cut off, newest first, each from where it leaves the line."""
        log = self.log
        entries = dict(log.entries)  # Any thread may ask.
        in_use = {entry.id for entry in (*log.present, *log.line)}
        futures = []
        for id_ in entries.keys() - in_use - {entry.parent for entry in entries.values()}:
            future: Way = ()
            while id_ in entries and id_ not in in_use and entries[id_].kind != "start":
                entry, id_ = entries[id_], entries[id_].parent
                future = future if entry.kind == "run" else (entry, *future)
            futures.append(future)
        return sorted(filter(None, dict.fromkeys(futures)), key=lambda way: -max(entry.id for entry in way))

    # Recording

    @contextmanager
    def edit(
        self,
        label: str,
        stroke: str | None = None,
        client: str | None = None,
        takes_back: int = 0,
        *,
        is_group: bool = False,
    ) -> Iterator[None]:
        """Make what happens inside one undo step, or part of the client's last if that has the same `stroke`.

        If it fails, the world is put back.
        """
        world, log, spec = self._world, self.log, self._world.spec
        with self.aside(unless_it_ends_well=True) as patch:
            yield
        patch.note_spec(spec, world.spec)
        is_empty = not (patch.blobs or patch.spec or patch.displays) and patch.step == world.step
        if stroke and is_empty:
            return
        is_display = bool(patch.displays) and not (patch.blobs or patch.spec) and patch.step == world.step
        is_display &= not is_group  # Its other parts may be any edits.
        patch.step = None if is_display else patch.step
        former = self._ends()
        if stroke and (entry := open_stroke(log, stroke, client, patch, is_display=is_display)):
            edited = self._continue(entry, patch)
        else:
            entry = log.add("display" if is_display else "edit", replace(patch))
            entry.label, entry.stroke, entry.client, entry.takes_back = label, stroke, client, takes_back
            edited = Edited(entry, patch)
        if patch.spec:
            log.note_assets(entry, spec, world.spec)
        if not is_display:
            self.ahead = ()
        if not (is_display and self.future):
            log.line = log.present
        self.edited.emit(edited)
        self._prune(former)
        self._trim()

    def _continue(self, entry: Entry, patch: Patch) -> Edited:
        log, whole = self.log, self.log.patch(entry)
        later = log.present[log.present.index(entry) + 1 :]
        edited = Edited(entry, patch)
        if entry.kind == "display":
            whole.absorb(patch)
        elif any(other.is_edit for other in later):
            carry_back(self._world, patch, [whole, *map(log.patch, later)])
            for other in later:
                log.revise(other, log.patch(other))
            edited = Edited(entry, patch, overtaken=later)
        else:
            for run in later:
                whole.absorb(log.patch(run))
                edited = Edited(entry, patch, absorbed=run)
            whole.absorb(patch)
            entry.step = self._world.step
            log.remove(later)
            log.present = log.present[: len(log.present) - len(later)]
        log.revise(entry, whole)
        return edited

    @contextmanager
    def run(self) -> Iterator[Entry]:
        """Make what happens inside part of the run that the present is in, or of a new one."""
        log, head = self.log, self.head
        if head.kind != "run" or log.children(head):
            head = log.add("run", Patch(step=self._world.step))
        if log.line[-1] is not head and not (self.ahead or self.undone):
            former, log.line = self._ends(), log.present
            self._prune(former)
        patch = self._recording = log.patch(head)
        known = len(patch.blobs)
        try:
            yield head
        finally:
            self._recording, head.step = None, self._world.step
            log.revise(head, patch if len(patch.blobs) > known else None)

    @contextmanager
    def aside(self, *, unless_it_ends_well: bool = False) -> Iterator[Patch]:
        """Take back what happens inside. The log never hears of it."""
        world = self._world
        patch, spec, outer = Patch(step=world.step), world.spec, self._recording
        self._recording, is_kept = patch, False
        try:
            yield patch
            is_kept = unless_it_ends_well
        except StorageError:
            is_kept = True  # Putting back would need the file too; the caller rolls the world back instead.
            raise
        finally:
            self._recording = None
            if not is_kept:
                world.set_spec(spec)
                patch.apply(world)
            self._recording = outer

    def _note(self, update: ChunkUpdate) -> None:
        if self._recording:
            self._recording.note(update)

    def keep(self) -> None:
        """Make the present the design."""
        if self.has_moved_on:
            run = next(entry for entry in reversed(self.log.present) if entry.kind == "run")
            run.kind = "kept run"
            self.log.revise(run)
            former, self.ahead = self._ends(), ()
            self.log.line = self.log.line if self.undone else self.log.present
            self._prune(former)

    # Moving

    def undo(self) -> None:
        if not (done := self.done):
            raise CenoteError("there is nothing to undo")
        self.go_before(done[-1])

    def redo(self) -> None:
        if not (undone := self.undone):
            raise CenoteError("there is nothing to redo")
        self.go_after(undone[0], keep_displays=True)

    def go_before(self, entry: Entry) -> None:
        """Undo an edit that is done, and all after it."""
        log, former = self.log, self._ends()
        if not self.undone:
            log.line = log.present
        # A layer that was hidden while there was something to redo is not on the line yet.
        for other in log.present[shared(log.present, log.line) :]:
            if other.kind == "display":
                self._lift(other, log.present[shared(log.present, log.line) - 1])
        self.ahead = ()
        self._travel(log.entries[entry.parent], former)

    def go_after(self, entry: Entry, *, keep_displays: bool = False) -> None:
        """Go to where an edit was the last one done, in whichever future it lies."""
        log, former = self.log, self._ends()
        if not self.undone:
            log.line = log.present
        if entry not in log.line:
            leaves = [other for other in log.branch(entry) if not log.children(other)]
            log.line = max(map(log.way_to, leaves), key=lambda way: max(other.id for other in way))
        following = log.line[log.line.index(entry) + 1 :]
        for other in following:
            if other.is_edit:
                break
            entry = other
        self.ahead = self.ahead if entry in self.ahead else ()
        self._travel(self._past_displays(entry) if keep_displays else entry, former)

    def go(self, target: Entry, into: tuple[Entry, Patch] | None = None) -> None:
        """Move in time, leaving layers as they are displayed.

        `into` is a child of the target, and a patch that leads from its end to a moment inside it. That
        moment becomes a run of its own, beside the child.
        """
        former = self._ends()
        self.ahead = self.ahead or self.log.present
        self._travel(self._past_displays(target), former, into)

    def discard(self, entry: Entry, line: Way, ahead: Way) -> None:
        """Undo an edit and all after it, and take up again the future that it cut off."""
        self.go_before(entry)
        log = self.log
        line, ahead = (tuple(other for other in way if other.id in log.entries) for way in (line, ahead))
        if any(other.is_edit and other not in log.present for other in line):
            log.line = log.way_to(line[-1])
            self.ahead = log.way_to(ahead[-1]) if ahead and ahead[-1] not in log.present else ()

    def reset(self) -> None:
        """Return to the design."""
        if self.has_moved_on:
            self.go(self.design)

    def _past_displays(self, target: Entry) -> Entry:
        """Lift the display entries on the way to a target above it. Returns where to go instead."""
        present = self.log.present
        count = shared(present, self.log.way_to(target))
        fork = present[count - 1]
        for entry in present[count:]:
            if entry.kind == "display":
                self._lift(entry, fork)
                fork, target = entry, entry if target is fork else target
        return target

    def _lift(self, entry: Entry, parent: Entry) -> None:
        end = self.ahead[-1] if self.ahead else None
        end = self.log.entries[entry.parent] if end is entry else end
        self.log.move(entry, parent)
        self.ahead = self.log.way_to(entry if end is parent else end) if end else ()

    def _travel(self, target: Entry, former: list[Entry], into: tuple[Entry, Patch] | None = None) -> None:
        world, log = self._world, self.log
        way = log.way_to(target)
        count = shared(log.present, way)
        crossed = {entry: log.patch(entry) for entry in (*reversed(log.present[count:]), *way[count:])}
        patches = [*crossed.values(), *([log.patch(into[0])] if into else [])]
        before = Patch.of(world, {slot for patch in patches for slot in patch.blobs}, self.progress)
        after = replace(before, blobs=dict(before.blobs))
        crossed = {entry: after.swap(patch) for entry, patch in crossed.items()}
        detour = None
        if into:
            inside = replace(into[1])
            inside.absorb(crossed.get(into[0]) or log.patch(into[0]))
            detour = after.swap(inside)
        after.blobs = {slot: blob for slot, blob in after.blobs.items() if blob != before.blobs[slot]}
        is_brief = len(after.blobs) <= _MOST_CHUNKS_AT_ONCE
        with world.lock if is_brief else nullcontext():
            try:
                after.apply(world, silent if is_brief else self.progress)
            except StorageError:
                raise
            except BaseException:
                before.apply(world)
                raise
            for entry, patch in crossed.items():
                log.revise(entry, patch)
            log.present = way
            if detour:
                log.add("run", detour)
            self.ahead = () if self.ahead[-1:] == (self.head,) else self.ahead
        self._prune(former)
        self.moved.emit()

    # Forgetting

    def _ends(self) -> list[Entry]:
        return [self.head, self.log.line[-1], *self.ahead[-1:]]

    def _prune(self, former: list[Entry]) -> None:
        """Drop the runs that have been left, unless they lead to or from an edit that was cut off."""
        log = self.log
        for entry in former:
            while entry.kind == "run" and entry.id in log.entries and entry not in self._ends():
                origin = next(other for other in reversed(log.way_to(entry)) if other.kind != "run")
                if log.children(entry) or not (origin in log.present or origin in log.line):
                    break
                log.remove([entry])
                entry = log.entries[entry.parent]

    def _trim(self) -> None:
        if self.log.trim() and self.ahead:
            end = self.log.entries.get(self.ahead[-1].id)
            self.ahead = self.log.way_to(end) if end else ()

    def compact(self) -> None:
        """Forget all but the present, and shrink the file."""
        self.log.clear()
        self.ahead = ()
        with self._world.lock:
            self.log.save(always=True)
            self._world.commit()
            self._world.store.vacuum()


def shared(one: Way, other: Way) -> int:
    """How many entries two ways begin with in common."""
    count = min(len(one), len(other))
    while count and one[count - 1] is not other[count - 1]:
        count -= 1
    return count
