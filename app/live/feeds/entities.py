"""The entities in a client's window, their art, and the play-test's character."""

from collections.abc import Iterator

from ...entities.art import frames
from ...entities.kinds import KINDS
from ...world.grid import Key
from ...world.spec import ENTITIES
from ..chunk_feed import ChunkFeed
from ..feed import Feed, Message, feed
from ..playtest import Stage


@feed
class EntityArtFeed(Feed):
    order = 35

    def messages(self) -> Iterator[Message]:
        if self.is_new("art", True):
            art = {kind: {"shape": rgba.shape, "rgba": rgba.tobytes()} for kind, rgba in frames().items()}
            yield {"type": "entity_art", "art": art, "sizes": KINDS}


@feed
class EntityFeed(ChunkFeed):
    order = 40
    type, plane, max_chunks = "entities", ENTITIES, 2048

    def describe(self, key: Key) -> list[tuple[object, ...]]:
        return [
            (e.id, e.kind, e.name, e.x, e.y, e.width, e.height, e.facing) for e in self.world.entities(key)
        ]


@feed
class CharacterFeed(Feed):
    order = 5  # Early, since the player is waiting for it.

    def messages(self) -> Iterator[Message]:
        test = self.live.editor.state(Stage).test
        if self.is_new("character", report := test and test.report):
            yield {"type": "character", "character": report, "own": bool(test and test.client is self.client)}
