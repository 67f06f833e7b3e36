"""Undo and redo: one line of edits, each kept as the chunks that have changed since it began."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from ..errors import CenoteError, StorageError
from .codec import decode, encode
from .signal import Signal
from .store import Slot
from .world import ChunkUpdate, World

MAX_ENTRIES = 2000
MAX_BYTES = 64 * 2**20
_SLOT_OVERHEAD = 200

Change = Literal["edit", "merge", "undo", "redo"]


class Journal:
    """What it takes to put a world back to the moment when the journal was started."""

    def __init__(self, world: World) -> None:
        self.spec = world.spec
        self.step = world.step
        self.blobs: dict[Slot, bytes | None] = {}
        self.bytes = 0

    def note(self, update: ChunkUpdate) -> None:
        if (update.plane, update.key) not in self.blobs:
            self._keep((update.plane, update.key), encode(update.plane, update.before))

    def absorb(self, later: "Journal") -> None:
        for slot, blob in later.blobs.items():
            if slot not in self.blobs:
                self._keep(slot, blob)

    def restore(self, world: World) -> None:
        world.set_spec(self.spec)
        for (plane, key), blob in self.blobs.items():
            world.replace(plane, key, decode(plane, blob))
        world.step = self.step

    def _keep(self, slot: Slot, blob: bytes | None) -> None:
        self.blobs[slot] = blob
        self.bytes += _SLOT_OVERHEAD + len(blob or b"")


@dataclass(frozen=True)
class Entry:
    id: int
    label: str
    stroke: str | None
    journal: Journal
    """While the entry is done, this leads to just before it. While undone, to where undo was pressed."""


class History:
    """Changes made outside `edit`, such as the simulation's, count as the aftermath of the last edit."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.done: tuple[Entry, ...] = ()
        self.undone: tuple[Entry, ...] = ()
        """The next to redo comes first."""
        self.changed: Signal[[Change, Entry]] = Signal()
        self._ids = itertools.count(1)
        self._aftermath = Journal(world)
        self._recording: Journal | None = None
        world.chunk_updated.connect(self._note)

    @property
    def is_changing(self) -> bool:
        """Whether an edit, an undo or a redo is under way."""
        return self._recording is not None

    @contextmanager
    def edit(self, label: str, stroke: str | None = None) -> Iterator[None]:
        """Make what happens inside one undo step, or part of the last if that has the same `stroke`.

        If it fails, the world is put back.
        """
        with self._record() as journal:
            try:
                yield
            except StorageError:
                raise  # Putting back would need the file too; the caller rolls the world back instead.
            except BaseException:
                self._revert(journal)
                raise
        if stroke and not journal.blobs and journal.spec is self._world.spec:
            return
        continues = bool(stroke and self.done and not self.undone and self.done[-1].stroke == stroke)
        self._close_aftermath()
        if continues:
            self.done[-1].journal.absorb(journal)
        else:
            self.done += (Entry(next(self._ids), label, stroke, journal),)
        self.undone = ()
        self._trim()
        self.changed.emit("merge" if continues else "edit", self.done[-1])

    def undo(self) -> None:
        if not self.done:
            raise CenoteError("there is nothing to undo")
        if self.undone:
            self._drop_aftermath()
        else:
            self._close_aftermath()
        entry = self._swap(self.done[-1])
        self.done, self.undone = self.done[:-1], (entry, *self.undone)
        self.changed.emit("undo", entry)

    def redo(self) -> None:
        if not self.undone:
            raise CenoteError("there is nothing to redo")
        self._drop_aftermath()
        entry = self._swap(self.undone[0])
        self.done, self.undone = (*self.done, entry), self.undone[1:]
        self.changed.emit("redo", entry)

    @contextmanager
    def kept_on_rollback(self) -> Iterator[None]:
        """If the file refuses what happens inside, return the world and the history to the last commit."""
        before = (self.done, self.undone, self._aftermath)
        try:
            yield
        except StorageError:
            self.done, self.undone, self._aftermath = before
            self._world.rollback()
            raise

    def _note(self, update: ChunkUpdate) -> None:
        if self._recording:
            self._recording.note(update)
        elif self.done or self.undone:
            self._aftermath.note(update)

    @contextmanager
    def _record(self) -> Iterator[Journal]:
        outer, self._recording = self._recording, Journal(self._world)
        try:
            yield self._recording
        finally:
            self._recording = outer

    def _revert(self, journal: Journal) -> Journal:
        """Apply a journal, and return the one that leads back."""
        with self._record() as inverse:
            journal.restore(self._world)
        return inverse

    def _swap(self, entry: Entry) -> Entry:
        inverse = self._revert(entry.journal)
        self._aftermath = Journal(self._world)
        return Entry(entry.id, entry.label, entry.stroke, inverse)

    def _close_aftermath(self) -> None:
        if self.done:
            self.done[-1].journal.absorb(self._aftermath)
        self._aftermath = Journal(self._world)

    def _drop_aftermath(self) -> None:
        # What can be redone starts from the moment of the undo, not from where the liquids have run since.
        self._revert(self._aftermath)
        self._aftermath = Journal(self._world)

    def _trim(self) -> None:
        totals = itertools.accumulate(entry.journal.bytes for entry in reversed(self.done[-MAX_ENTRIES:]))
        self.done = self.done[-max(1, sum(total <= MAX_BYTES for total in totals)) :]
