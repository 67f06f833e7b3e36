"""Placing, changing, deleting and looking at entities."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from ...entities.body import Body
from ...entities.forces import MAX_SPEED, readings
from ...entities.kinds import new_entity, spelled
from ...entities.movers import MOVERS
from ...entities.records import find, rewrite
from ...errors import CenoteError
from ...world.entity import Entity
from ...world.fields import REACH, Box, Name
from ...world.grid import Rect
from ..command import Edit, Query, Result, command
from ..editor import Editor

MAX_PROPERTY_BYTES = 64 * 2**10
MAX_PROPERTY_DEPTH = 32
MAX_LISTED = 100_000

Position = Annotated[float, Meta(ge=-REACH, le=REACH)]
Extent = Annotated[float, Meta(ge=0, le=REACH)]
Speed = Annotated[float, Meta(ge=-MAX_SPEED, le=MAX_SPEED)]
EntityName = Annotated[str, Meta(max_length=120)]


class Details(Edit, kw_only=True):
    """What both placing and editing may set. A field that is left out stays as it is."""

    name: EntityName | None = None
    size: tuple[Extent, Extent] | None = None
    velocity: tuple[Speed, Speed] | None = None
    properties: dict[str, Any] | None = None

    def applied_to(self, entity: Entity) -> Entity:
        if self.name is not None:
            entity = replace(entity, name=self.name)
        if self.size:
            entity = replace(entity, width=self.size[0], height=self.size[1])
        if self.velocity:
            entity = replace(entity, vx=self.velocity[0], vy=self.velocity[1])
        if self.properties is not None:
            _check_properties(self.properties)
            entity = replace(entity, properties=self.properties)
        return entity


@command
class PlaceEntity(Details, tag="place_entity"):
    """Add an entity centred on `at`, and answer with its id as `entity`.
    `kind` is spawn, marker, crate or creature; any other behaves as a marker."""

    kind: Name
    at: tuple[Position, Position]

    def apply(self, editor: Editor) -> Result:
        [placed] = editor.world.add_entities([self.applied_to(new_entity(spelled(self.kind), *self.at))])
        return {"entity": placed.id}

    def label(self) -> str:
        return f"Place {self.kind}"


@command
class EditEntity(Details, tag="edit_entity"):
    """Move an entity to `at`, which stops it, or change any other field given.
    `properties` replaces all of its custom properties."""

    entity: int
    kind: Name | None = None
    at: tuple[Position, Position] | None = None

    def apply(self, editor: Editor) -> None:
        old = new = find(editor.world, self.entity)
        if self.at:
            x, y = self.at
            if not editor.world.spec.bounds.contains(x, y):
                raise CenoteError(f"({x:g}, {y:g}) is outside the world")
            new = replace(new, x=x, y=y, vx=0.0, vy=0.0)
        if self.kind:
            new = replace(new, kind=spelled(self.kind))
        rewrite(editor.world, [(old, self.applied_to(new))])

    def label(self) -> str:
        return "Move entity" if self.at else "Edit entity"


@command
class DeleteEntity(Edit, tag="delete_entity"):
    """Remove an entity."""

    entity: int

    def apply(self, editor: Editor) -> None:
        rewrite(editor.world, [(find(editor.world, self.entity), None)])


@command
class InspectEntity(Query, tag="inspect_entity"):
    """Answer with an `entity` and, if it is a body, the `forces` on it: its liquid, lift and drag."""

    entity: int

    def apply(self, editor: Editor) -> Result:
        entity = find(editor.world, self.entity)
        forces = readings(Body(entity), editor.world) if entity.kind in MOVERS else None
        return {"entity": msgspec.structs.asdict(entity), "forces": forces}


@command
class ListEntities(Query, tag="list_entities"):
    """Answer with the `entities` whose centres are in `region`, or in the whole world.
    With `kind`, only those of that kind."""

    region: Box | None = None
    kind: Name | None = None

    def apply(self, editor: Editor) -> Result:
        region = Rect(*self.region) if self.region else editor.world.spec.bounds
        found = []
        for entity in editor.world.all_entities(region.chunks()):
            if region.contains(entity.x, entity.y) and (not self.kind or entity.kind == spelled(self.kind)):
                found.append(msgspec.structs.asdict(entity))
            if len(found) > MAX_LISTED:
                raise CenoteError(f"there are over {MAX_LISTED:,} entities there; ask for a smaller region")
        return {"entities": found}


def _check_properties(properties: dict[str, Any]) -> None:
    level: list[Any] = [properties]
    for _ in range(MAX_PROPERTY_DEPTH):
        nests = [value for value in level if isinstance(value, dict | list)]
        level = [item for nest in nests for item in (nest.values() if isinstance(nest, dict) else nest)]
    if any(isinstance(value, dict | list) for value in level):
        raise CenoteError(f"properties are nested at most {MAX_PROPERTY_DEPTH} deep")
    if len(msgspec.json.encode(properties)) > MAX_PROPERTY_BYTES:
        raise CenoteError(f"an entity's properties are at most {MAX_PROPERTY_BYTES // 2**10} KB")
