"""Finding a world's kinds, enums and entity layers, and making an entity of a kind."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from ..checking import hint
from ..errors import CenoteError
from ..world.entity import Entity
from ..world.kinds import BUILT_IN, EntityLayer, Enum, Image, Kind
from ..world.spec import Spec
from ..world.values import filled
from ..world.world import World
from .geometry import usual_points

Row = TypeVar("Row", Kind, Enum, EntityLayer, Image)


def kind_of(name: str, spec: Spec | None = None) -> Kind:
    """A kind that nobody has defined behaves as a marker."""
    return (spec.all_kinds if spec else BUILT_IN).get(name, BUILT_IN["marker"])


def spelled(name: str, spec: Spec) -> str:
    """A defined kind however it was typed, and any other as it is."""
    kind = named(spec.all_kinds.values(), name)
    return kind.name if kind else name


def named(rows: Iterable[Row], reference: int | str) -> Row | None:
    """By id or by name."""
    if isinstance(reference, int):
        return next((row for row in rows if row.id == reference), None)
    alike = [row for row in rows if row.name.casefold() == reference.strip().casefold()]
    # An imported kind may differ from a built-in one in case alone.
    return min(alike, key=lambda row: row.name != reference.strip(), default=None)


def found(noun: str, rows: Iterable[Row], reference: int | str) -> Row:
    listed = list(rows)
    if row := named(listed, reference):
        return row
    raise CenoteError(f"unknown {noun} {reference!r}{hint(str(reference), (row.name for row in listed))}")


def new_id(world: World) -> int:
    """For a kind, enum, image or entity layer. The count lies outside the spec, so undo frees no id."""
    spec = world.spec
    ids = [row.id for rows in (spec.kinds, spec.enums, spec.images, spec.entity_layers) for row in rows]
    with world.lock:
        fresh: int = max(world.store.meta("last_kind_id") or 0, *ids) + 1
        world.store.set_meta("last_kind_id", fresh)
    return fresh


def new_entity(name: str, x: float, y: float, spec: Spec | None = None) -> Entity:
    """With its kind's size and defaults, centred on (x, y). `World.add_entities` gives it an id."""
    kind = kind_of(name, spec)
    return Entity(
        0,
        name,
        float(x),
        float(y),
        kind.width,
        kind.height,
        properties=filled(kind.fields, {}, spec) if spec and kind.name == name else {},
        points=usual_points(kind.shape, kind.width, kind.height),
    )


class Mention(NamedTuple):
    """As much of an entity as a list shows."""

    id: int
    kind: str
    name: str
    x: float
    y: float
    layer: int

    @classmethod
    def of(cls, entity: Entity) -> "Mention":
        return cls(entity.id, entity.kind, entity.name, entity.x, entity.y, entity.layer)


def title(entity: Entity | Mention) -> str:
    """What a message calls it."""
    return f"{entity.kind} {entity.name!r}" if entity.name else f"{entity.kind} #{entity.id}"
