"""Merging entities, field by field."""

import math

from msgspec.structs import replace

from ..entities.kinds import title
from ..entities.records import rewrite
from ..world.conflict import Conflict
from ..world.entity import Entity
from ..world.grid import Rect
from ..world.spec import Spec
from ..world.world import World
from .conflicts import row_conflict
from .three_way import ABSENT, Merging


def merge_entities(world: World, sides: list[tuple[Spec, dict[int, Entity]]]) -> list[Conflict]:
    """`sides` are the base, ours and theirs, each with its own tables. The world has the merged ones."""
    before = sides[1][1]
    base, ours, theirs = (_in_terms_of(world.spec, *side) for side in sides)
    changes, added, conflicts = [], [], []
    for id_ in sorted(ours.keys() | theirs.keys()):
        versions = [side.get(id_, ABSENT) for side in (base, ours, theirs)]
        merging = Merging(prefers_theirs=False)
        shown = merging.of(*versions)
        if merging.clashes:
            choices = shown, Merging(prefers_theirs=True).of(*versions)
            shown = choices[1] if shown is ABSENT else shown
            label = f"{title(shown)}: {clash_in_words(merging.clashes, *choices)}"
            conflicts.append(row_conflict(world, label, box_of(shown), "entities", *choices))
        if id_ not in before:
            added += [] if shown is ABSENT else [shown]
        elif shown != before[id_]:
            changes.append((before[id_], None if shown is ABSENT else shown))
    rewrite(world, changes)
    world.add_entities(added)
    return conflicts


def _in_terms_of(merged: Spec, own: Spec, entities: dict[int, Entity]) -> dict[int, Entity]:
    """With their kinds' names as merged, and off the layers that are gone."""
    names = {kind.id: kind.name for kind in merged.kinds}
    renamed = {kind.name: names[kind.id] for kind in own.kinds if names.get(kind.id, kind.name) != kind.name}
    layers = {layer.id for layer in merged.entity_layers}
    return {
        id_: replace(
            entity, kind=renamed.get(entity.kind, entity.kind), layer=entity.layer * (entity.layer in layers)
        )
        if entity.kind in renamed or entity.layer not in layers
        else entity
        for id_, entity in entities.items()
    }


def clash_in_words(clashes: list[str], ours: object, theirs: object) -> str:
    if ours is ABSENT or theirs is ABSENT:
        return (
            "removed in ours, but changed or used in theirs"
            if ours is ABSENT
            else ("removed in theirs, but changed or used in ours")
        )
    return "both changed " + ", ".join(place.removeprefix("properties.") for place in clashes[:6])


def box_of(entity: Entity) -> Rect:
    left, top = math.floor(entity.x - entity.width / 2), math.floor(entity.y - entity.height / 2)
    right, bottom = math.ceil(entity.x + entity.width / 2), math.ceil(entity.y + entity.height / 2)
    return Rect(left, top, max(1, right - left), max(1, bottom - top))
