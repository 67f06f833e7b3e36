"""Going back and forth through a run, in step with the history of edits.

Steps are travelled by their differences. An edit is crossed by undoing or redoing it, so the history always
says which edits the present has.
"""

from bisect import bisect_right
from collections.abc import Iterator, Set
from contextlib import contextmanager
from typing import NamedTuple

from ..world.grid import Key
from ..world.history import Change, Entry, History, Journal
from ..world.signal import Signal
from ..world.world import ChunkUpdate, World
from . import difference
from .difference import Changes
from .ledger import Totals
from .tape import MAX_BYTES, Moment, Tape, packed
from .unfiled import Unfiled


class _Landing(NamedTuple):
    """Where redoing an entry leads, and the memory held by the way there if it has left the tape."""

    moment: Moment
    bytes: int


class Timeline:
    def __init__(self, world: World, history: History) -> None:
        self._world, self._history = world, history
        self.restarted: Signal[[]] = Signal()
        self._captured: Changes | None = None
        self._travelling = False
        self._oldest_entry = 0
        self._restart()
        world.chunk_updated.connect(self._note)
        world.reloaded.connect(self._restart)
        history.changed.connect(self._follow)

    def _restart(self) -> None:
        self.tape = Tape(Moment(self._world.step, "change"))
        self._spec = self._world.spec
        self._edited, self._loose = Unfiled(), Unfiled()
        # The last undo or redo led here, and the next redo starts from here, whatever has run since.
        self._anchor = self.tape.now
        self._landings: dict[int, _Landing] = {}
        # Leads to the start of the run, even after that has left the tape.
        self._to_start: Journal | None = Journal(self._world)
        self.restarted.emit()

    # Recording

    def sync(self) -> Tape:
        """The tape, with anything filed that was changed by neither a step nor an edit."""
        if self._world.step != self.tape.now.step or self._world.spec is not self._spec:
            self._restart()
        self._file_loose()
        return self.tape

    @contextmanager
    def stepping(self, active: Set[Key] | None) -> Iterator[Moment]:
        """File the steps taken inside as one moment, whose figures the caller fills in."""
        tape = self.sync()
        ran = packed(None if active is None else frozenset(active))
        moment = Moment(self._world.step, "steps", totals=tape.now.totals, ran=ran)
        with self._capturing() as changes:
            yield moment
        moment.step, moment.difference = self._world.step, changes.take(self._spec, self._spec)
        self._append(moment)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Take back the steps taken inside."""
        step = self.sync().now.step
        with self._capturing() as changes:
            try:
                yield
            finally:
                if taken := changes.take(self._spec, self._spec):
                    difference.apply(self._world, [taken], forward=False)
                    self._world.step = step

    def explain(self, totals: Totals) -> None:
        """Book some of what the edit under way does to liquids as draining and reacting."""
        self._edited.explained = self._edited.explained.plus(totals)

    @contextmanager
    def _capturing(self) -> Iterator[Changes]:
        self._captured = Changes()
        try:
            yield self._captured
        except BaseException:
            self._restart()
            raise
        finally:
            self._captured = None

    def _note(self, update: ChunkUpdate) -> None:
        if self._history.is_changing:
            if not self._travelling:
                self._edited.note(update)
            return
        if self._to_start:
            self._to_start.note(update)
            if self._to_start.bytes > MAX_BYTES // 8:
                self._to_start = None
        if self._captured is not None:
            self._captured.note(update)
        elif not self._travelling:
            self._drop_failed_edit()
            self._loose.note(update)

    def _drop_failed_edit(self) -> None:
        if self._edited.changes:
            self._edited = Unfiled()

    def _file_loose(self) -> None:
        self._drop_failed_edit()
        if self._loose.changes:
            loose, self._loose = self._loose, Unfiled()
            changed = loose.changes.take(self._spec, self._spec)
            self._append(
                Moment(self.tape.now.step, "change", changed, self.tape.now.totals.plus(loose.totals()))
            )

    def _append(self, moment: Moment) -> None:
        if moment.step < self.tape.now.step or not (moment.difference or moment.cause == "edit"):
            self._restart()
            return
        self.tape.append(moment)
        if self._landings and self.tape.is_over(sum(landing.bytes for landing in self._landings.values())):
            self._landings.clear()
        while self.tape.cursor and self.tape.is_over(self._to_start.bytes if self._to_start else 0):
            self.tape.forget_before(1)

    # Following the history

    def _follow(self, change: Change, entry: Entry) -> None:
        edited, self._edited = self._edited, Unfiled()
        tape = self.tape
        self._file_loose()
        if tape is not self.tape:
            self._restart()
        elif change == "undo":
            self._undone(entry)
        elif change == "redo":
            self._redone(entry)
        else:
            self._landings.clear()
            self._done(change, entry, edited)
        self._spec = self._world.spec
        self._to_start = Journal(self._world)

    def _done(self, change: Change, entry: Entry, edited: Unfiled) -> None:
        now = self.tape.now
        if change == "edit" and entry.journal.step != now.step:
            self._restart()
            return
        changed = edited.changes.take(self._spec, self._world.spec)
        totals = now.totals.plus(edited.totals())
        self._append(
            Moment(self._world.step, "edit" if change == "edit" else "change", changed, totals, entry.id)
        )
        if (oldest := self._history.done[0].id) != self._oldest_entry:
            # What the history has forgotten cannot be crossed.
            self._oldest_entry, moments = oldest, self.tape.moments
            lost = [i for i, moment in enumerate(moments) if moment.cause == "edit" and moment.entry < oldest]
            self.tape.forget_before(max(lost, default=0))

    def _undone(self, entry: Entry) -> None:
        tape = self.tape
        landing = tape.now if len(self._history.undone) == 1 else self._anchor
        index = next((i for i in range(tape.cursor, 0, -1) if self._opens(tape.moments[i], entry)), None)
        if index is None:
            self._restart()
            return
        tape.cursor = index - 1
        self._anchor, held = tape.now, tape.bytes
        # Running on replays the future, so an edit that the user has taken back must not stay in it.
        if not self._travelling:
            tape.cut()
        self._landings[entry.id] = _Landing(landing, held - tape.bytes)

    def _redone(self, entry: Entry) -> None:
        tape = self.tape
        landing = self._landings.pop(entry.id, None)
        if landing and landing.moment in tape.moments:
            tape.cursor = tape.moments.index(landing.moment)
        elif landing and self._anchor in tape.moments and self._anchor in landing.moment.ancestry():
            tape.cursor = tape.moments.index(self._anchor)
            way = list(landing.moment.ancestry())
            for moment in reversed(way[: way.index(self._anchor)]):
                tape.append(moment)
        else:
            self._restart()
        self._anchor = self.tape.now

    @staticmethod
    def _opens(moment: Moment, entry: Entry) -> bool:
        return moment.cause == "edit" and moment.entry == entry.id

    # Travelling

    def index_of(self, step: int) -> int:
        """The last moment at or before a step."""
        return max(0, bisect_right(self.sync().moments, step, key=lambda moment: moment.step) - 1)

    def go(self, index: int) -> None:
        """Make a moment of the tape the present."""
        tape = self.sync()
        self._travelling = True
        try:
            while tape is self.tape and tape.cursor != (index := min(index, len(tape.moments) - 1)):
                between = tape.moments[min(index, tape.cursor) + 1 : max(index, tape.cursor) + 1]
                if all(moment.cause != "edit" for moment in between):
                    self._walk(between, index)
                elif index > tape.cursor:
                    self._history.redo()
                else:
                    if self._anchor not in tape.moments:
                        # Those edits followed a future that was dropped, and redo must lead back to this one.
                        self._history.undone = ()
                    self._history.undo()
        finally:
            self._travelling = False

    def _walk(self, between: list[Moment], index: int) -> None:
        forward = index > self.tape.cursor
        differences = [moment.difference for moment in between if moment.difference]
        with self._world.lock:
            difference.apply(self._world, differences[:: 1 if forward else -1], forward=forward)
            self.tape.cursor = index
            self._world.step, self._spec = self.tape.now.step, self._world.spec

    def rewind(self) -> None:
        """Go to the start of the run: just after the last edit that steps have followed."""
        tape = self.sync()
        earlier = range(self.index_of(tape.now.step - 1), 0, -1)
        index = next((i for i in earlier if tape.moments[i].cause != "steps"), 0)
        if not index and self._to_start and self._to_start.step < tape.moments[0].step:
            with self._capturing():
                self._to_start.restore(self._world)
            self._restart()
        elif tape.now.step > tape.moments[0].step:
            self.go(self.index_of(tape.moments[index].step))

    @contextmanager
    def splitting(self) -> Iterator[Moment]:
        """File the steps taken inside, the first few of the next moment's, as a moment of their own."""
        tape = self.sync()
        whole = tape.next
        assert whole and whole.difference
        part = Moment(tape.now.step, "steps", totals=tape.now.totals, ran=whole.ran)
        with self._capturing() as changes:
            yield part
        part.step, part.difference = self._world.step, changes.take(self._spec, self._spec)
        if not part.difference:
            self._restart()
            return
        tape.insert(part)
        with self._capturing() as changes:
            difference.apply(self._world, [part.difference], forward=False)
            difference.apply(self._world, [whole.difference], forward=True)
        rest = changes.take(self._spec, self._spec)
        tape.revise(whole, rest)
        tape.cursor += 1
        self._world.step = whole.step
        self.go(tape.cursor - 1) if rest else self._restart()
