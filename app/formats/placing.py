"""Putting another editor's objects into a world as entities."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from ..errors import CenoteError
from ..world.entity import Entity
from ..world.fields import REACH
from ..world.world import World
from .parsing import check_depth
from .reading import Report

MAX_ENTITIES = 500_000
_INSET = 0.5


def place_entities(world: World, entities: Iterable[Entity], report: Report) -> list[Entity]:
    """Ids are kept where they are unique, because properties may refer to them. Returns them as placed."""
    with_ids: dict[int, Entity] = {}
    without: list[Entity] = []
    ids = []
    for count, entity in enumerate(entities):
        if count >= MAX_ENTITIES:
            raise CenoteError(f"it has more than {MAX_ENTITIES:,} objects")
        check_depth(entity.properties)
        entity = _inside(entity, world, report)
        if 0 < entity.id < 2**31 and entity.id not in with_ids:
            with_ids[entity.id] = entity
            ids.append(entity.id)
        else:
            without.append(replace(entity, id=0))
            ids.append(0)
    numbered = iter(world.add_entities([*with_ids.values(), *without])[len(with_ids) :])
    return [with_ids[entity] if entity else next(numbered) for entity in ids]


def _inside(entity: Entity, world: World, report: Report) -> Entity:
    if not all(map(math.isfinite, (entity.x, entity.y))) or not entity.width + entity.height <= 4 * REACH:
        raise CenoteError(f"the object {entity.name or entity.id!r} has an impossible position or size")
    if world.spec.bounds.contains(entity.x, entity.y):
        return entity
    report.note("An object whose centre lay outside the world was moved to its edge.")
    x, y = (
        place if 0 <= place < side else min(max(place, _INSET), side - _INSET)
        for place, side in ((entity.x, world.spec.width), (entity.y, world.spec.height))
    )
    return replace(entity, x=x, y=y)
