"""What has been worked out about each chunk's entities, kept until they change.

It spares searches and checks from reading a whole world again after every edit.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from ..world.entity import Entity
from ..world.grid import Key
from ..world.spec import ENTITIES, Spec
from ..world.world import ChunkUpdate, World

T = TypeVar("T")


class _Kept(Generic[T]):
    def __init__(self, world: World) -> None:
        self.chunks: dict[Key, T] = {}
        self.stale: set[Key] = set()
        self.tables: object = None
        """What of the spec they were worked out under."""
        world.chunk_updated.connect(self._note)
        world.reloaded.connect(self._forget)

    def _note(self, update: ChunkUpdate) -> None:
        if update.plane == ENTITIES:
            self.stale.add(update.key)

    def _forget(self) -> None:
        self.tables = None


class Digest(Generic[T]):
    """Decorates a function of one chunk's entities. Given a world, it has every chunk's result."""

    def __init__(self, describe: Callable[[Sequence[Entity], Spec], T]) -> None:
        self._describe = describe
        self._worlds: WeakKeyDictionary[World, _Kept[T]] = WeakKeyDictionary()

    def __call__(self, world: World) -> Mapping[Key, T]:
        """For the thread that changes the world."""
        if world not in self._worlds:
            self._worlds[world] = _Kept(world)
        kept, spec = self._worlds[world], world.spec
        if kept.tables != (tables := (spec.kinds, spec.enums, spec.images, spec.sheets, spec.bounds)):
            kept.chunks = {key: self._describe(entities, spec) for key, entities in world.scan(ENTITIES)}
            kept.tables, kept.stale = tables, set()
        while kept.stale:
            key = kept.stale.pop()
            kept.chunks[key] = self._describe(world.entities(key), spec)
        return kept.chunks


@Digest
def roster(entities: Sequence[Entity], spec: Spec) -> dict[int, str]:
    """Each id with its kind."""
    return {entity.id: entity.kind for entity in entities}


def kinds_by_id(world: World) -> dict[int, str]:
    found: dict[int, str] = {}
    for chunk in roster(world).values():
        found |= chunk
    return found
