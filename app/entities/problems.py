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
from .digests import Digest, kinds_by_id
from .kinds import Mention, title
from .typed import wrong_kind

Fault = Literal["broken link", "missing value", "wrong value", "buried", "too many"]


class Problem(NamedTuple):
    entity: Mention
    fault: Fault
    text: str

    def __str__(self) -> str:
        return f"{self.fault}: {title(self.entity)} at ({self.entity.x:g}, {self.entity.y:g}): {self.text}"


class _Findings(NamedTuple):
    """A chunk's own problems, and what can only be judged with the rest of the world."""

    problems: list[Problem]
    links: list[tuple[Mention, str, Field, int]]
    spawns: list[Entity]
    counted: list[Mention]


def problems(world: World) -> list[Problem]:
    """In the order of the entities' ids."""
    spec, chunks, kinds = world.spec, list(_findings(world).values()), kinds_by_id(world)
    found = [problem for chunk in chunks for problem in chunk.problems]
    for owner, where, field, target in (link for chunk in chunks for link in chunk.links):
        if target not in kinds:
            found.append(
                Problem(owner, "broken link", f"{where} leads to entity {target}, which does not exist")
            )
        elif field.kinds and (fault := wrong_kind(spec, field, target, kinds[target])):
            found.append(Problem(owner, "broken link", f"{where}: {fault}"))
    for spawn in (spawn for chunk in chunks for spawn in chunk.spawns if _is_buried(world, spawn)):
        found.append(Problem(Mention.of(spawn), "buried", "it stands inside solid blocks"))
    counts = Counter[str]()
    for entity in sorted(entity for chunk in chunks for entity in chunk.counted):
        counts[entity.kind] += 1
        if counts[entity.kind] > (most := spec.all_kinds[entity.kind].max_count or 0):
            found.append(Problem(entity, "too many", f"a world may have at most {most:,} of its kind"))
    return sorted(found)


@Digest
def _findings(entities: Sequence[Entity], spec: Spec) -> _Findings:
    found = _Findings([], [], [], [])
    for entity in entities:
        if kind := spec.all_kinds.get(entity.kind):
            mention = Mention.of(entity)
            found.spawns.extend([entity] * (kind.name == "spawn"))
            found.counted.extend([mention] * (kind.max_count is not None))
            for field in kind.fields:
                _examine(found, mention, field, entity.properties, spec)
    return found


def _examine(found: _Findings, owner: Mention, field: Field, values: Mapping[str, Any], spec: Spec) -> None:
    try:
        checked_value(field, values.get(field.name), spec)
    except CenoteError as error:
        found.problems.append(Problem(owner, "wrong value", str(error)))
        return
    for where in _missing([field], values, "") if field.required or field.fields else ():
        found.problems.append(Problem(owner, "missing value", f"{where} needs a value"))
    for where, its, item in items([field], values) if field.item in ("entity", "point", "record") else ():
        if its.item == "entity":
            found.links.append((owner, where, its, item))
        elif its.item == "point" and not spec.bounds.contains(*item):
            found.problems.append(
                Problem(owner, "wrong value", f"{where}: {tuple(item)} is outside the world")
            )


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
