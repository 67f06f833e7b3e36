"""Keeping links and points right when entities and cells come, go and move."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from typing import Any

from msgspec.structs import replace

from ..world.entity import Entity
from ..world.grid import Key, Rect, chunk_at
from ..world.kinds import Field, FieldType, Kind
from ..world.spec import Spec
from ..world.values import Change, holds, items, mapped
from ..world.world import World
from .digests import Digest
from .records import rewrite

Link = Callable[[int], int | None]
Point = Callable[[int, int], tuple[int, int]]


class Retargeting:
    """Changes where links lead, and which cells points name. A link that is given None is cleared."""

    def __init__(self, kinds: Iterable[Kind], link: Link | None = None, point: Point | None = None) -> None:
        self._changes: dict[FieldType, Change] = {}
        if link:
            self._changes["entity"] = lambda _, value: link(value) if isinstance(value, int) else value
        if point:
            self._changes["point"] = lambda _, value: list(point(*value)) if is_point(value) else value
        self.fields: Mapping[str, list[Field]] = {
            kind.name: fields
            for kind in kinds
            if (fields := [field for field in kind.fields if holds([field], *self._changes)])
        }
        """By kind, those that it may change."""

    def __call__(self, entity: Entity) -> Entity:
        if entity.kind not in self.fields:
            return entity
        properties = mapped(self.fields[entity.kind], entity.properties, self._changes)
        return entity if properties == entity.properties else replace(entity, properties=properties)


def is_point(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(isinstance(part, int) for part in value)


def links_of(entity: Entity, spec: Spec) -> list[Any]:
    kind = spec.all_kinds.get(entity.kind)
    return [
        item
        for _, field, item in items(kind.fields if kind else (), entity.properties)
        if field.item == "entity"
    ]


def points_of(entity: Entity, spec: Spec) -> list[Any]:
    kind = spec.all_kinds.get(entity.kind)
    found = items(kind.fields if kind else (), entity.properties)
    return [item for _, field, item in found if field.item == "point" and is_point(item)]


@Digest
def _targets(entities: Sequence[Entity], spec: Spec) -> frozenset[int]:
    return frozenset(link for entity in entities for link in links_of(entity, spec) if isinstance(link, int))


@Digest
def _pointed_chunks(entities: Sequence[Entity], spec: Spec) -> frozenset[Key]:
    return frozenset(chunk_at(*point) for entity in entities for point in points_of(entity, spec))


def linking_to(world: World, ids: Set[int]) -> list[Entity]:
    if not any(holds(kind.fields, "entity") for kind in world.spec.kinds):
        return []
    keys = [key for key, targets in _targets(world).items() if not targets.isdisjoint(ids)]
    near = (entity for key in keys for entity in world.entities(key))
    return [e for e in near if any(isinstance(link, int) and link in ids for link in links_of(e, world.spec))]


def pointing_near(world: World, rect: Rect) -> list[Entity]:
    """All that have a point in a rectangle, and some others."""
    if not any(holds(kind.fields, "point") for kind in world.spec.kinds):
        return []
    area = rect.chunks()
    keys = [
        key for key, chunks in _pointed_chunks(world).items() if any(area.contains(*one) for one in chunks)
    ]
    return [entity for key in keys for entity in world.entities(key)]


def delete(world: World, entities: Collection[Entity]) -> list[int]:
    """With the links to them. Returns the ids of the entities that lost one."""
    gone = {entity.id for entity in entities}
    rewrite(world, ((entity, None) for entity in entities))
    unlink = Retargeting(world.spec.kinds, lambda target: None if target in gone else target)
    owners = linking_to(world, gone) if gone else []
    rewrite(world, ((owner, unlink(owner)) for owner in owners))
    return sorted(owner.id for owner in owners)


def cropped(world: World, box: Rect, is_kept: Callable[[Entity], bool] = lambda _: True) -> list[Entity]:
    """Those whose centres are in a box, measured from its corner, without their links to the others."""
    kept, gone = [], set()
    for entity in world.all_entities():
        moved = replace(entity, x=entity.x - box.x, y=entity.y - box.y)
        if box.contains(entity.x, entity.y) and is_kept(moved):
            kept.append(moved)
        else:
            gone.add(entity.id)
    if not (gone or box.x or box.y):
        return kept
    change = Retargeting(
        world.spec.kinds,
        lambda target: None if target in gone else target,
        lambda x, y: (x - box.x, y - box.y),
    )
    return list(map(change, kept))
