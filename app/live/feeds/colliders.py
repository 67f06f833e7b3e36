"""The colliders in a client's window, for its overlay."""

from ...world.grid import Key
from ...world.spec import BLOCKS
from ..chunk_feed import ChunkFeed
from ..feed import feed


@feed
class ColliderFeed(ChunkFeed):
    type, plane, max_chunks = "colliders", BLOCKS, 400

    def describe(self, key: Key) -> list[int]:
        return list(self.live.editor.run.motion.colliders.of(key).rectangles)
