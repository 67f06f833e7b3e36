"""A feed tells one client about one side of the world."""

import functools
from collections.abc import Iterable, Sequence
from typing import TypeVar

from ..discover import modules_of
from .client import Client
from .live_world import LiveWorld
from .messages import News

Message = News | bytes
"""A binary one's first byte is its type."""


class Feed:
    """Feeds are asked, not told: a client that falls behind gets one message for all that it missed.

    They run on the client's writer thread, while the world may be changing.
    """

    order = 50
    """Feeds with a lower number are asked first."""

    def __init__(self, live: LiveWorld, client: Client) -> None:
        self.client = client
        self.live = live
        self.world = live.world
        self._last: dict[str, object] = {}

    def messages(self) -> Iterable[Message]:
        """What has changed since the last call. Called after every command, step and camera move."""
        raise NotImplementedError

    def is_new(self, name: str, value: object) -> bool:
        """Whether `value` differs from the one last passed under `name`."""
        changed = name not in self._last or (self._last[name] is not value and self._last[name] != value)
        self._last[name] = value
        return changed


F = TypeVar("F", bound=type[Feed])
_feeds: list[type[Feed]] = []


def feed(cls: F) -> F:
    """Register a feed."""
    _feeds.append(cls)
    return cls


@functools.cache
def feeds() -> Sequence[type[Feed]]:
    modules_of(f"{__package__}.feeds")
    return sorted(_feeds, key=lambda cls: cls.order)
