"""The entities in a client's window, their art, and the play-test's character."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict

from ...entities.art import frames
from ...world.entity import Entity
from ...world.grid import Key
from ...world.kinds import Field, Kind
from ...world.spec import ENTITIES
from ...world.values import holds
from ..chunk_feed import ChunkFeed
from ..client import Client
from ..feed import Feed, Message, feed
from ..live_world import LiveWorld
from ..messages import CharacterNews, Entities, EntityArt, EntityRow, FieldsInFull, Kinds, Strides, Unusual


@feed
class EntityArtFeed(Feed):
    order = 35

    def messages(self) -> Iterator[Message]:
        if self.is_new("art", True):
            yield EntityArt({kind: Strides(rgba.shape, rgba.tobytes()) for kind, rgba in frames().items()})


@feed
class KindFeed(Feed):
    order = 36

    def messages(self) -> Iterator[Message]:
        spec = self.world.spec
        if self.is_new("tables", (spec.kinds, spec.enums, spec.images, spec.entity_layers)):
            yield Kinds(
                kinds=[_in_full(kind) for kind in spec.all_kinds.values()],
                enums=[asdict(enum) for enum in spec.enums],
                images=spec.images,
                layers=[asdict(layer) for layer in spec.entity_layers],
            )


def _in_full(owner: Kind | Field) -> dict[str, Any]:
    return asdict(owner) | asdict(FieldsInFull([_in_full(field) for field in owner.fields]))


@feed
class EntityFeed(ChunkFeed[EntityRow]):
    order = 40
    news, plane, max_chunks = Entities, ENTITIES, 2048

    def __init__(self, live: LiveWorld, client: Client) -> None:
        super().__init__(live, client)
        self._drawn: dict[str, list[str]] = {}
        """By kind, the fields that hold links or points."""

    def messages(self) -> Iterator[Message]:
        if self.is_new("kinds", kinds := self.world.spec.kinds):
            drawn = {
                kind.name: names
                for kind in kinds
                if (names := [field.name for field in kind.fields if holds([field], "entity", "point")])
            }
            if drawn != self._drawn:
                self._drawn = drawn
                self.start_over()
        return super().messages()

    def describe(self, key: Key) -> list[EntityRow]:
        return [self._row(entity) for entity in self.world.entities(key)]

    def _row(self, e: Entity) -> EntityRow:
        row = (e.id, e.kind, e.name, e.x, e.y, e.width, e.height, e.facing)
        if not (e.flip_y or e.turn or e.layer or e.points or e.shape or e.sprite or e.kind in self._drawn):
            return row
        held = {name: value for name in self._drawn.get(e.kind, ()) if (value := e.properties.get(name))}
        unusual = Unusual(
            flip_y=e.flip_y or UNSET,
            turn=e.turn or UNSET,
            layer=e.layer or UNSET,
            points=e.points or UNSET,
            shape=e.shape or UNSET,
            sprite=e.sprite or UNSET,
            properties=held or UNSET,
        )
        return (*row, unusual)


@feed
class CharacterFeed(Feed):
    order = 5  # Early, since the player is waiting for it.

    def messages(self) -> Iterator[Message]:
        test = self.live.playtest
        if self.is_new("character", report := test.report if test else None):
            yield CharacterNews(report, own=bool(test and test.client is self.client))
