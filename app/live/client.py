"""What an open world knows of one who uses it: what it looks at, and what has changed there."""

import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from ..world.grid import Key, Rect
from ..world.signal import Signal
from ..world.world import World
from .window import Window

T = TypeVar("T")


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
    def __init__(self, viewed: World, name: str | None, world: str | None = None) -> None:
        self._viewed = viewed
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
        self.pause = 0.0
        """The seconds that it wants between news."""
        self.topics: frozenset[str] = frozenset()
        """The optional feeds that it has switched on."""
        self.left: Signal[[]] = Signal()
        """Raised on the world's thread once it has gone."""
        self.closed = False
        self.knows_nothing = True
        """Whether its next news must tell it everything."""
        self._awake = threading.Event()
        self._watchers: dict[int, tuple[Backlog[Key], ...]] = {}
        self._subscriptions: list[Callable[[], None]] = []

    @property
    def shown(self) -> Rect:
        """The area of the world that it draws."""
        return self.window.shown.clip(self._viewed.spec.area) if self.window else Rect(0, 0, 0, 0)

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
        self.knows_nothing = True
        self.wake()

    def wake(self) -> None:
        self._awake.set()

    # For its conversation

    def wait(self, timeout: float) -> bool:
        """Whether it has been woken."""
        if woken := self._awake.wait(timeout):
            self._awake.clear()
        return woken

    def close(self) -> None:
        self.closed = True
        self.wake()

    def drop_feeds(self) -> None:
        self._watchers = {}
        while self._subscriptions:
            self._subscriptions.pop()()
