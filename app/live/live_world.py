"""An open world. One thread of its own applies every command and takes every step."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Set
from concurrent.futures import Future
from pathlib import Path
from typing import TypeVar

from ..discover import modules_of
from ..edit.command import Command, Result
from ..edit.commands.snapshots import RestoreSnapshot
from ..edit.editor import Editor
from ..errors import Cancelled, CenoteError
from ..tiles.cache import TileCache
from ..world.grid import Key, Rect
from ..world.signal import Signal
from ..world.world import ChunkUpdate, World
from ..world.writer import FileChanged, lost
from .client import Client
from .clock import Clock
from .playtest import Playtest
from .receipts import Receipts

MAX_CLIENTS = 64
_QUIET_SECONDS = 0.3
_REPORT_SECONDS = 0.1
_COMMANDS_FIRST_SECONDS = 0.06

T = TypeVar("T")
log = logging.getLogger(__name__)


class LiveWorld:
    def __init__(self, path: Path) -> None:
        modules_of(f"{__package__}.commands")
        self.world = World(path)
        self.editor = Editor(self.world)
        self.tiles = TileCache(self.world)
        self.clock = Clock()
        self.clients: tuple[Client, ...] = ()
        self.busy: tuple[str, float] | None = None
        """The label and progress of long work."""
        self.before_step: Signal[[]] = Signal()
        """Raised on the world's thread before each step that the clock takes."""
        self._playtest: Playtest | None = None
        self.last_used = time.monotonic()
        self._receipts = Receipts(self.world)
        self._tasks: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._membership = threading.Lock()
        self._closing = self._cancelled = False
        self._next_report = 0.0
        self._active: tuple[set[Rect], frozenset[Key]] = (set(), frozenset())
        self.editor.progress = self._report
        self.world.chunk_updated.connect(self._chunk_updated)
        self.world.reloaded.connect(self._reloaded)
        self._thread = threading.Thread(target=self._work, name=f"world {path.stem}", daemon=True)
        self._thread.start()

    # From any thread

    @property
    def is_closing(self) -> bool:
        return self._closing

    @property
    def playtest(self) -> Playtest | None:
        test = self._playtest
        return test if test and test.is_on else None

    def join(self, name: str | None = None, world: str | None = None) -> Client:
        with self._membership:
            if self._closing:
                raise CenoteError("the world is being closed")
            if len(self.clients) >= MAX_CLIENTS:
                raise CenoteError(f"a world takes at most {MAX_CLIENTS} connections")
            self.clients += (Client(self.world, name, world),)
            return self.clients[-1]

    def leave(self, client: Client) -> None:
        with self._membership:
            self.clients = tuple(other for other in self.clients if other is not client)
        self.last_used = time.monotonic()
        client.drop_feeds()
        self.submit(client.left.emit)
        self.submit(lambda: None if self.clients else self.pause())

    def submit(self, task: Callable[[], T]) -> "Future[T]":
        """Run a task on the world's thread, after those already waiting."""
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(task())
            except Exception as error:
                future.set_exception(error)

        with self._membership:
            if self._closing:
                future.set_exception(CenoteError("the world has been closed"))
            else:
                self._tasks.put(run)
        return future

    def cancel(self) -> None:
        """Stop the long work in hand, if any."""
        self._cancelled = True

    def active(self) -> Set[Key] | None:
        """The union of the clients' windows. None is the whole world."""
        areas = [client.window.active for client in self.clients if client.window]
        if not areas or None in areas:
            return None
        clipped = {area.clip(self.world.spec.area) for area in areas if area}
        if self.world.spec.area in clipped:
            return None
        if clipped != self._active[0]:
            self._active = clipped, frozenset(key for area in clipped for key in area.positions())
        return self._active[1]

    def close(self) -> None:
        with self._membership:
            self._closing = True
            self._tasks.put(None)
        self._thread.join()
        for client in self.clients:
            client.close()
        self.world.close()

    # On the world's thread

    def execute(self, command: Command, client: Client, number: int | str | None = None) -> Result:
        """Apply and save a command for a client."""
        self.editor.active = self.active() if client.window else None
        if isinstance(command, RestoreSnapshot) and self.clock.playing:
            self.pause()
        if not command.only_reads and client.world not in (None, self.world.store.identity):
            raise FileChanged(lost(self.world.store.path, is_gone=False))
        if client.name is None or not isinstance(number, int) or command.only_reads:
            return self.editor.execute(command, client.name)
        name = client.name
        if self._receipts.seen(name, number):
            return None
        try:
            return self.editor.execute(command, name, lambda: self._receipts.write(name, number))
        except CenoteError as error:
            self._receipts.refuse(name, number, error)
            raise

    def start_playtest(self, client: Client, x: float, y: float) -> None:
        test = Playtest(self.editor, self.clock, self.before_step, client, (x, y))
        if self.playtest:
            self.playtest.leave()
        test.begin()
        self._playtest = test

    def save(self) -> None:
        with self.editor.guarded():
            self.world.commit()

    def pause(self, reason: str | None = None) -> None:
        self.clock.stop(reason)
        self.save()

    def _work(self) -> None:
        latest = 0.0
        while True:
            try:
                task = self._tasks.get(timeout=self.clock.until_step())
            except queue.Empty:
                pass
            else:
                self._perform(task or self.pause)
                if task is None:
                    return
            # Commands that wait go first, but a stream of them cannot hold the liquids still.
            if self.clock.until_step() == 0 and (self._tasks.empty() or time.monotonic() >= latest):
                self._perform(self._step)
                latest = time.monotonic() + _COMMANDS_FIRST_SECONDS

    def _perform(self, task: Callable[[], object]) -> None:
        self._cancelled = False
        self._next_report = time.monotonic() + _QUIET_SECONDS
        try:
            task()
        except Exception as error:
            if not isinstance(error, CenoteError):
                log.exception("the simulation failed")
            self.clock.stop(str(error))
        self.busy = None
        self._wake_clients()

    def _step(self) -> None:
        started = time.monotonic()
        with self.editor.guarded():
            self.before_step.emit()
            reason = self.editor.run.advance(1, self.active(), self._report)
        self.clock.stepped(time.monotonic() - started)
        if reason:
            self.pause(reason)
        elif self.clock.should_save():
            self.save()

    def _report(self, label: str, share: float) -> None:
        if self._cancelled or (self._closing and self.busy):
            raise Cancelled
        if time.monotonic() >= self._next_report:
            self._next_report = time.monotonic() + _REPORT_SECONDS
            self.busy = (label, share)
            self._wake_clients()

    def _wake_clients(self) -> None:
        for client in self.clients:
            client.wake()

    def _chunk_updated(self, update: ChunkUpdate) -> None:
        for client in self.clients:
            client.note_change(update.plane, update.key)

    def _reloaded(self) -> None:
        self.clock.stop(None)
        for client in self.clients:
            client.start_over()
