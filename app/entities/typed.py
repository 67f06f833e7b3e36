"""Holding an entity that is placed or changed to its kind."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from ..errors import CenoteError, NotFound
from ..world.entity import Entity
from ..world.kinds import EntityLayer, Field
from ..world.properties import check_properties
from ..world.spec import Spec
from ..world.values import checked_value, filled, items
from ..world.world import World
from .digests import kinds_by_id
from .records import find


def typed(world: World, entity: Entity, before: Entity | None = None) -> Entity:
    """With a value for each field. Only what has changed is checked, so one fault bars no other edit."""
    spec = world.spec
    if before and before.kind == entity.kind and before.properties is entity.properties:
        return entity
    check_properties(entity.properties, "an entity")
    if not (kind := spec.all_kinds.get(entity.kind)):
        return entity
    values = filled(kind.fields, entity.properties, spec)
    known = before.properties if before and before.kind == entity.kind else {}
    for field in kind.fields:
        if field.name not in known or repr(known[field.name]) != repr(values[field.name]):
            values[field.name] = checked_value(field, values[field.name], spec)
            had = [item for _, _, item in items([field], known)]
            for where, its, item in items([field], values):
                if item not in had:
                    _check_target(world, where, its, item)
    return replace(entity, properties=values)


def _check_target(world: World, where: str, field: Field, item: Any) -> None:
    if field.item == "point" and not world.spec.bounds.contains(*item):
        raise CenoteError(f"{where}: ({item[0]}, {item[1]}) is outside the world")
    if field.item == "entity":
        try:
            target = find(world, item)
        except NotFound as error:
            raise CenoteError(f"{where}: {error}") from error
        if fault := wrong_kind(world.spec, field, target.id, target.kind):
            raise CenoteError(f"{where}: {fault}")


def wrong_kind(spec: Spec, field: Field, target: int, its_kind: str) -> str | None:
    allowed = [kind.name for kind in spec.all_kinds.values() if kind.id in field.kinds] if field.kinds else []
    if allowed and its_kind not in allowed:
        return f"it must lead to a {' or '.join(allowed)}, and entity {target} is a {its_kind}"
    return None


def check_room(world: World, arrivals: Iterable[str]) -> None:
    """Refuse entities of these kinds if the world would then have more of one than it allows."""
    coming = Counter(arrivals)
    limited = [kind for kind in world.spec.kinds if kind.max_count is not None and kind.name in coming]
    counts = coming + Counter(kinds_by_id(world).values()) if limited else coming
    for kind in limited:
        if counts[kind.name] > (kind.max_count or 0):
            raise CenoteError(f"this world may have at most {kind.max_count:,} of the kind {kind.name!r}")


def layer_of(spec: Spec, layer_id: int) -> EntityLayer:
    """An entity whose layer is gone, as after a merge, lies on the first."""
    layers = {layer.id: layer for layer in spec.entity_layers}
    return layers.get(layer_id, layers[0])


def check_unlocked(spec: Spec, entity: Entity) -> None:
    if (layer := layer_of(spec, entity.layer)).locked:
        raise CenoteError(f"the entity layer {layer.name!r} is locked")
