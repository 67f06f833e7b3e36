"""A feed that keeps a client's copy of something that each chunk of its window has."""

from collections.abc import Iterator
from typing import ClassVar, Generic

from ..world.grid import Key, Rect
from .client import Client
from .feed import Feed, Message
from .live_world import LiveWorld
from .messages import ChunkNews, Row

_NOWHERE = Rect(0, 0, 0, 0)


class ChunkFeed(Feed, Generic[Row]):
    news: type[ChunkNews[Row]]
    """Its tag is also the topic that switches it on."""
    plane: ClassVar[int]
    max_chunks: ClassVar[int]
    """A wider view than this is sent nothing, as nothing in it would be big enough to see."""

    def __init__(self, live: LiveWorld, client: Client) -> None:
        super().__init__(live, client)
        self._changes = client.watch(self.plane)
        self._area = _NOWHERE

    def describe(self, key: Key) -> list[Row]:
        raise NotImplementedError

    def start_over(self) -> None:
        """Have the next message describe every chunk."""
        self._area = _NOWHERE

    def messages(self) -> Iterator[Message]:
        area, topic = self.client.shown, self.news.__struct_config__.tag
        area = area if area.size <= self.max_chunks and topic in self.client.topics else _NOWHERE
        known, self._area = self._area, area
        entered = self.world.keys(self.plane, area) if area != known else ()
        with self.world.lock:  # So that what crosses a border is in exactly one chunk.
            keys = {key for key in self._changes.take() if area.contains(*key)}
            changed = [(*key, self.describe(key)) for key in keys]
        changed += [
            (*key, self.describe(key)) for key in entered if not (known.contains(*key) or key in keys)
        ]
        if changed or area != known:
            yield self.news(area, changed)
