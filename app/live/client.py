"""One socket's side of an open world. It knows nothing of the transport."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ..edit.command import Command, Query, Result, commands, decode_message, parse
from ..errors import CenoteError, StorageError
from ..world.grid import Key, Rect
from ..world.signal import Signal
from .command import LiveCommand
from .feed import Feed, Message, feeds
from .window import Window

if TYPE_CHECKING:
    from .live_world import LiveWorld

MAX_UNACKNOWLEDGED = 1024

T = TypeVar("T")
log = logging.getLogger(__name__)


class Backlog(Generic[T]):
    """A set that one thread fills and another empties."""

    def __init__(self) -> None:
        self._items: set[T] = set()
        self._lock = threading.Lock()

    def add(self, item: T) -> None:
        with self._lock:
            self._items.add(item)

    def take(self) -> set[T]:
        with self._lock:
            taken, self._items = self._items, set()
        return taken


class Client:
    """The reader thread calls `receive`; the writer thread calls `next_messages`."""

    def __init__(self, live: "LiveWorld", name: str | None, world: str | None = None) -> None:
        self.live = live
        self.name = name
        """Set by a client that wants commands that it resends to be applied once only."""
        self.world = world
        """The identity of the one world that its edits may land in."""
        self.window: Window | None = None
        """None until it reports a camera. Until then it is sent nothing but acks."""
        self.level = 0
        """The pyramid level that it draws."""
        self.liquid_stride = 1
        self.cell_pixels = 0
        """The size at which it wants the pictures of small edits, or 0 for none."""
        self.topics: frozenset[str] = frozenset()
        """The optional feeds that it has switched on."""
        self.left: Signal[[]] = Signal()
        """Raised on the world's thread once it has gone."""
        self.closed = False
        self._acks: deque[Message] = deque()
        self._room = threading.Semaphore(MAX_UNACKNOWLEDGED)
        self._awake = threading.Event()
        self._feeds: list[Feed] | None = None
        self._watchers: dict[int, tuple[Backlog[Key], ...]] = {}
        self._subscriptions: list[Callable[[], None]] = []

    @property
    def shown(self) -> Rect:
        """The area of the world that it draws."""
        return self.window.shown.clip(self.live.world.spec.area) if self.window else Rect(0, 0, 0, 0)

    # For feeds

    def watch(self, plane: int) -> Backlog[Key]:
        """From now on, collect the chunks in which a plane changes."""
        backlog: Backlog[Key] = Backlog()
        self._watchers[plane] = (*self._watchers.get(plane, ()), backlog)
        return backlog

    def subscribe(self, signal: Signal[Any], listener: Callable[..., object]) -> None:
        """Connect to a signal for as long as the feeds last."""
        signal.connect(listener)
        self._subscriptions.append(lambda: signal.disconnect(listener))

    def note_change(self, plane: int, key: Key) -> None:
        for backlog in self._watchers.get(plane, ()):
            backlog.add(key)

    def start_over(self) -> None:
        """Have the client told everything again."""
        self._feeds = None
        self.wake()

    def wake(self) -> None:
        self._awake.set()

    # For the transport

    def receive(self, text: str | bytes) -> None:
        """Take a message. This waits while too many of its commands are unanswered."""
        while not self._room.acquire(timeout=1):
            if self.closed:
                return
        number = None
        try:
            message = decode_message(text)
            number = _id_of(message)
            command = parse(message)
        except CenoteError as error:
            refusal = {"ack": number, "error": str(error)}
            # Through the queue, so that acks keep the order of their commands.
            self.live.submit(lambda: self._acks.append(refusal))
            return
        if isinstance(command, LiveCommand) and command.immediate:
            self._answer(number, command)
            self.wake()
        else:
            self.live.submit(lambda: self._answer(number, command))

    def next_messages(self, timeout: float) -> list[Message]:
        """Wait for news. An ack comes after the news of what its command changed."""
        if not self._awake.wait(timeout):
            return []
        self._awake.clear()
        acks = [self._acks.popleft() for _ in range(len(self._acks))]
        if acks:
            self._room.release(len(acks))
        return self._news() + acks if self.window and not self.closed else acks

    def close(self) -> None:
        self.closed = True
        self.wake()

    def drop_feeds(self) -> None:
        self._watchers = {}
        while self._subscriptions:
            self._subscriptions.pop()()

    def _news(self) -> list[Message]:
        news: list[Message] = []
        if (current := self._feeds) is None:
            self.drop_feeds()
            current = self._feeds = [kind(self) for kind in feeds()]
            news.append({"type": "hello", "saved_ops": _saved_ops()})
        return news + [message for feed in current for message in feed.messages()]

    def _answer(self, number: int | str | None, command: Command) -> None:
        result: Result
        try:
            if isinstance(command, LiveCommand):
                result = command.handle(self)
            else:
                result = self.live.execute(command, self, number)
        except StorageError as error:
            result = {"error": str(error), "unsaved": True}
        except CenoteError as error:
            result = {"error": str(error)}
        except Exception as error:
            log.exception("%s failed", command.op)
            result = {"error": f"{command.op} failed through a fault in Cenote: {error!r}"}
        self._acks.append({"ack": number, **(result or {})})


def _saved_ops() -> list[str]:
    """The commands that change the file, and so would be lost with a page that closed before their ack."""
    return [op for op, kind in commands().items() if not issubclass(kind, Query | LiveCommand)]


def _id_of(message: dict[str, Any]) -> int | str | None:
    number = message.get("id")
    number = int(number) if isinstance(number, float) and number.is_integer() else number
    if number is None or isinstance(number, str) or (isinstance(number, int) and abs(number) < 2**63):
        return number
    raise CenoteError("a command's id is a whole number or a string")
