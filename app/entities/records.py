"""Finding and changing entities in the chunks that hold them."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ..errors import NotFound
from ..world.entity import Entity
from ..world.grid import Key, chunk_at
from ..world.spec import ENTITIES
from ..world.world import World
from .digests import roster


def find(world: World, entity_id: int) -> Entity:
    """What the user can see is in a loaded chunk, so those are searched before the file."""
    with world.lock:
        loaded = [chunk.get(ENTITIES) or () for chunk in reversed(world.chunks.loaded.values())]
    for entity in chain(chain.from_iterable(loaded), _unloaded(world, entity_id)):
        if entity.id == entity_id:
            return entity
    raise NotFound(f"there is no entity {entity_id}")


def _unloaded(world: World, entity_id: int) -> Iterator[Entity]:
    for key in [key for key, ids in roster(world).items() if entity_id in ids]:
        yield from world.entities(key)


def rewrite(world: World, changes: Iterable[tuple[Entity, Entity | None]]) -> None:
    """Replace each first entity by the second, or delete it, with one update for each chunk."""
    chunks: dict[Key, dict[int, Entity]] = {}

    def holder(entity: Entity) -> dict[int, Entity]:
        key = chunk_at(entity.x, entity.y)
        if key not in chunks:
            chunks[key] = {other.id: other for other in world.entities(key)}
        return chunks[key]

    with world.lock:
        for old, new in changes:
            del holder(old)[old.id]
            if new:
                holder(new)[new.id] = new
        for key, held in chunks.items():
            world.replace(ENTITIES, key, tuple(held[entity_id] for entity_id in sorted(held)))
