"""The colliders in a client's window, for its overlay."""

from collections.abc import Iterator

from ...world.grid import Key
from ...world.solidity import solidity
from ...world.spec import BLOCKS
from ..chunk_feed import ChunkFeed
from ..feed import Message, feed
from ..messages import ChunkNews, Colliders, Shapes


@feed
class ColliderFeed(ChunkFeed[int]):
    news: type[ChunkNews[int]] = Colliders
    plane, max_chunks = BLOCKS, 400

    def messages(self) -> Iterator[Message]:
        if self.is_new("shapes", solidity(self.world.spec).shaped):
            self.start_over()
        return super().messages()

    def describe(self, key: Key) -> list[int]:
        return list(self.live.editor.run.motion.colliders.of(key).rectangles)


@feed
class ShapeFeed(ColliderFeed):
    """The cells that are neither solid nor empty to a body: x, y and block in turn."""

    news = Shapes

    def describe(self, key: Key) -> list[int]:
        cells = self.world.cells(BLOCKS, key)
        shaped = self.live.editor.run.motion.colliders.of(key).shaped
        return [number for x, y in shaped for number in (x, y, cells.item(y, x))]
