"""Placing, changing, deleting and looking at entities."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from ...entities import references
from ...entities.body import Body
from ...entities.forces import MAX_SPEED, readings
from ...entities.geometry import outlined, resized, usual_points, with_shape
from ...entities.kinds import found, kind_of, new_entity, spelled
from ...entities.records import find, rewrite
from ...entities.typed import check_room, check_unlocked, typed
from ...errors import CenoteError
from ...world.entity import Entity
from ...world.fields import REACH, Box, Name
from ...world.grid import Rect
from ...world.kinds import MAX_SHAPE_POINTS, Extent, Picture, Shape
from ...world.spec import Spec
from ...world.values import check_picture
from .. import results
from ..command import Edit, Query, command
from ..editor import Editor

MAX_LISTED = 100_000

Position = Annotated[float, Meta(ge=-REACH, le=REACH)]
Speed = Annotated[float, Meta(ge=-MAX_SPEED, le=MAX_SPEED)]
EntityName = Annotated[str, Meta(max_length=120)]
Outline = Annotated[list[tuple[Position, Position]], Meta(max_length=MAX_SHAPE_POINTS)]


class Details(Edit, kw_only=True):
    """What both placing and editing may set. A field that is left out stays as it is."""

    name: EntityName | None = None
    size: tuple[Extent, Extent] | None = None
    velocity: tuple[Speed, Speed] | None = None
    properties: dict[str, Any] | None = None
    layer: int | Name | None = None
    flip_x: bool | None = None
    flip_y: bool | None = None
    turn: Annotated[float, Meta(ge=-3600, le=3600)] | None = None
    shape: Shape | Literal["kind"] | None = None
    points: Outline | None = None
    sprite: Picture | Literal["kind"] | None = None

    def applied_to(self, entity: Entity, spec: Spec) -> Entity:
        given: dict[str, Any] = {
            "name": self.name,
            "properties": self.properties,
            "layer": None if self.layer is None else found("entity layer", spec.entity_layers, self.layer).id,
            "facing": None if self.flip_x is None else -1 if self.flip_x else 1,
            "flip_y": self.flip_y,
            "turn": self.turn and self.turn % 360,
        }
        entity = replace(entity, **{name: value for name, value in given.items() if value is not None})
        if self.velocity:
            entity = replace(entity, vx=self.velocity[0], vy=self.velocity[1])
        if self.sprite:
            entity = replace(entity, sprite=None if self.sprite == "kind" else self.sprite)
            if entity.sprite:
                check_picture(entity.sprite, spec)
        if self.shape:
            entity = replace(entity, shape=None if self.shape == "kind" else self.shape)
        entity = self._shaped(resized(entity, *self.size) if self.size else entity, spec)
        if not spec.bounds.contains(entity.x, entity.y):
            raise CenoteError(f"({entity.x:g}, {entity.y:g}) is outside the world")
        check_unlocked(spec, entity)
        return entity

    def _shaped(self, entity: Entity, spec: Spec) -> Entity:
        shape = entity.shape or kind_of(entity.kind, spec).shape
        usual = usual_points(shape, entity.width, entity.height)
        if self.points is None:
            return with_shape(entity, shape)
        if not usual:
            raise CenoteError(f'a {shape} has no points; give it the "shape" polygon or path')
        if len(self.points) < (least := 3 if shape == "polygon" else 2):
            raise CenoteError(f"a {shape} needs at least {least} points")
        return outlined(entity, self.points)


@command
class PlaceEntity(Details, tag="place_entity"):
    """Add an entity centred on `at`, and answer with its id as `entity`. `kind` is spawn, marker, crate,
    creature or one from `set_kind`; any other behaves as a marker. Its fields' values go in `properties`.
    It is mirrored, then given a `turn` in degrees clockwise. A polygon's or path's `points` are measured from
    `at`, and set its centre and size. A `shape` or `sprite` of its own takes the place of its kind's."""

    kind: Name
    at: tuple[Position, Position]

    def apply(self, editor: Editor) -> results.EntityId:
        world, spec = editor.world, editor.world.spec
        entity = typed(world, self.applied_to(new_entity(spelled(self.kind, spec), *self.at, spec), spec))
        check_room(world, [entity.kind])
        return {"entity": world.add_entities([entity])[0].id}

    def label(self) -> str:
        return f"Place {self.kind}"


@command
class EditEntity(Details, tag="edit_entity"):
    """Move an entity to `at`, which stops it, or change any other field given. `properties` replaces all of
    its properties, and `values` only those that it names. With `with_points`, its point fields move as far
    as it does."""

    entity: int
    kind: Name | None = None
    at: tuple[Position, Position] | None = None
    values: dict[str, Any] | None = None
    with_points: bool = False

    def apply(self, editor: Editor) -> None:
        world, spec = editor.world, editor.world.spec
        old = new = find(world, self.entity)
        check_unlocked(spec, old)
        if self.at:
            new = replace(new, x=self.at[0], y=self.at[1], vx=0.0, vy=0.0)
        if self.kind and (kind := spelled(self.kind, spec)) != old.kind:
            check_room(world, [kind])
            new = replace(new, kind=kind)
        new = self.applied_to(new, spec)
        if self.values:
            new = replace(new, properties=new.properties | self.values)
        new = typed(world, new, old)
        if self.with_points:
            dx, dy = round(new.x - old.x), round(new.y - old.y)
            new = references.Retargeting(spec.kinds, point=lambda x, y: (x + dx, y + dy))(new)
        rewrite(world, [(old, new)])

    def label(self) -> str:
        if self.values:
            return f"Set {', '.join(self.values)}"[:80]
        return "Resize entity" if self.size else "Move entity" if self.at else "Edit entity"


@command
class DeleteEntity(Edit, tag="delete_entity"):
    """Remove an entity and the links to it. The answer lists as `unlinked` the entities that had one."""

    entity: int

    def apply(self, editor: Editor) -> results.Unlinked | None:
        entity = find(editor.world, self.entity)
        check_unlocked(editor.world.spec, entity)
        unlinked = references.delete(editor.world, [entity])
        return {"unlinked": unlinked} if unlinked else None


@command
class InspectEntity(Query, tag="inspect_entity"):
    """Answer with an `entity` and, if it is a body, the `forces` on it: its liquid, lift and drag."""

    entity: int

    def apply(self, editor: Editor) -> results.Inspected:
        entity = find(editor.world, self.entity)
        moves = kind_of(entity.kind, editor.world.spec).behaviour != "still"
        forces = readings(Body(entity), editor.world) if moves else None
        return {"entity": msgspec.structs.asdict(entity), "forces": forces}


@command
class ListEntities(Query, tag="list_entities"):
    """Answer with the `entities` whose centres are in `region`, or in the whole world.
    With `kind`, only those of that kind."""

    region: Box | None = None
    kind: Name | None = None

    def apply(self, editor: Editor) -> results.EntityList:
        spec = editor.world.spec
        region, kind = Rect(*self.region or spec.bounds), self.kind and spelled(self.kind, spec)
        listed = []
        for entity in editor.world.all_entities(region.chunks()):
            if region.contains(entity.x, entity.y) and (not kind or entity.kind == kind):
                listed.append(msgspec.structs.asdict(entity))
            if len(listed) > MAX_LISTED:
                raise CenoteError(f"there are over {MAX_LISTED:,} entities there; ask for a smaller region")
        return {"entities": listed}
