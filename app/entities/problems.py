"""What is wrong with a world's entities: broken links, missing or wrong values, and buried spawn points."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ..errors import CenoteError
from ..world.entity import Entity
from ..world.grid import Rect
from ..world.kinds import Field
from ..world.solidity import solidity
from ..world.spec import BLOCKS, Spec
from ..world.values import checked_value, items
from ..world.world import World
from .body import MAX_SIDE, SKIN
from .kinds import title
from .typed import wrong_kind

Fault = Literal["broken link", "missing value", "wrong value", "buried", "too many"]


class Problem(NamedTuple):
    fault: Fault
    entity: Entity
    text: str

    def __str__(self) -> str:
        return f"{self.fault}: {title(self.entity)} at ({self.entity.x:g}, {self.entity.y:g}): {self.text}"


def problems(world: World) -> Iterator[Problem]:
    """In the order of the entities' ids."""
    spec, counts = world.spec, Counter[str]()
    entities = {entity.id: entity for entity in world.all_entities()}
    for _, entity in sorted(entities.items()):
        if not (kind := spec.all_kinds.get(entity.kind)):
            continue
        counts[kind.name] += 1
        if kind.max_count is not None and counts[kind.name] > kind.max_count:
            yield Problem("too many", entity, f"a world may have at most {kind.max_count:,} of its kind")
        if kind.name == "spawn" and _is_buried(world, entity):
            yield Problem("buried", entity, "it stands inside solid blocks")
        for field in kind.fields:
            for fault, text in _faults(spec, field, entity.properties, entities):
                yield Problem(fault, entity, text)


def _faults(
    spec: Spec, field: Field, values: Mapping[str, Any], entities: Mapping[int, Entity]
) -> Iterator[tuple[Fault, str]]:
    try:
        checked_value(field, values.get(field.name), spec)
    except CenoteError as error:
        yield "wrong value", str(error)
        return
    if field.required or field.fields:
        yield from (("missing value", f"{where} needs a value") for where in _missing([field], values, ""))
    if field.item not in ("entity", "point", "record"):
        return
    for where, its, item in items([field], values):
        if its.item == "point" and not spec.bounds.contains(*item):
            yield "wrong value", f"{where}: ({item[0]}, {item[1]}) is outside the world"
        elif its.item == "entity" and item not in entities:
            yield "broken link", f"{where} leads to entity {item}, which does not exist"
        elif its.item == "entity" and (fault := wrong_kind(spec, its, entities[item])):
            yield "broken link", f"{where}: {fault}"


def _missing(fields: Sequence[Field], values: Mapping[str, Any], path: str) -> Iterator[str]:
    for field in fields:
        value, where = values.get(field.name), path + field.name
        if field.required and value in (None, "", []):
            yield where
        elif field.type == "record" and value:
            yield from _missing(field.fields, value, f"{where}.")
        elif field.of == "record":
            for place, record in enumerate(value or ()):
                yield from _missing(field.fields, record, f"{where}[{place}].")


def _is_buried(world: World, entity: Entity) -> bool:
    across, down = (max(min(side, MAX_SIDE) / 2 - SKIN, 0) for side in (entity.width, entity.height))
    left, top = math.floor(entity.x - across), math.floor(entity.y - down)
    box = Rect(left, top, math.floor(entity.x + across) + 1 - left, math.floor(entity.y + down) + 1 - top)
    return bool(solidity(world.spec).of_kind("solid", world.read(BLOCKS, box)).any())
