"""Entities for LDtk, which wants a definition of each kind, with a typed field for each property."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import floor
from typing import Any

from msgspec.structs import replace

from ...entities.geometry import in_world
from ...errors import CenoteError
from ...world.entity import Entity
from ...world.grid import Rect
from ...world.kinds import LEVEL_KIND, Field, ItemType, Kind
from ...world.spec import Spec
from ...world.values import checked_value
from ..writing import Export, distinct
from .carried import Carried
from .levels import COLOUR, DEPTH
from .write_defaults import ENTITY, Json, identifier, iid
from .write_fields import Fields
from .write_levels import Level, Levels

Reader = Callable[[Entity, Mapping[str, Any]], Any]

_RENDER_MODES = {"ellipse": "Ellipse", "point": "Cross"}
_ROUNDING = 1e-6
_EXTRAS: tuple[tuple[Field, Reader], ...] = (
    (Field("flip_x", "bool"), lambda entity, _: entity.facing < 0),
    (Field("flip_y", "bool"), lambda entity, _: entity.flip_y),
    (Field("turn", "float"), lambda entity, _: entity.turn),
    (
        Field("points", "list", of="point"),
        lambda e, _: [list(map(floor, in_world(e, *at))) for at in e.points],
    ),
)
"""What LDtk's entities have no place for."""


class Form:
    """The fields of one kind in LDtk: its own, and one for whatever else its entities hold."""

    def __init__(
        self, columns: Sequence[tuple[Field, Reader]], fields: Fields, spec: Spec, kind: Kind | None
    ) -> None:
        self._columns, self._fields, self._spec = columns, fields, spec
        carried = Carried.by(kind)
        self._typed = [_lenient(field) for field in kind.fields] if kind else []
        names = distinct((field.name for field, _ in columns), identifier)
        self.definitions = [
            fields.definition(field, name, carried.for_field(field))
            for (field, _), name in zip(columns, names, strict=True)
        ]

    def filled_in(self, entity: Entity | None, level: Rect) -> list[Json]:
        values = dict(entity.properties) if entity else {}
        for field in self._typed:
            try:
                values[field.name] = checked_value(field, values.get(field.name), self._spec)
            except CenoteError:
                values[field.name] = None
        return [
            self._fields.instance(field, definition, read(entity, values) if entity else None, level)
            for (field, read), definition in zip(self._columns, self.definitions, strict=True)
        ]


class Entities:
    """`layer_of` gives the identifier of an entity's layer."""

    def __init__(
        self, job: Export, levels: Levels, uids: Iterator[int], layer_of: Callable[[Entity], str]
    ) -> None:
        spec, self._size, self._levels, self._layer_of = job.spec, job.spec.cell_size, levels, layer_of
        self._by_id = {entity.id: entity for entity in levels.entities}
        defined = {kind.name: kind for kind in spec.kinds}
        level_kind = defined.pop(LEVEL_KIND, None)
        members: dict[str, list[Entity]] = {name: [] for name in defined}
        for entity in levels.entities:
            members.setdefault(entity.kind, []).append(entity)
        self._uids = {name: next(uids) for name in members}
        by_id = {kind.id: self._uids[name] for name, kind in spec.all_kinds.items() if name in members}
        self.fields = Fields(job, uids, by_id, self._link)
        self._forms = {
            name: Form(_entity_columns(defined.get(name), own), self.fields, spec, defined.get(name))
            for name, own in members.items()
        }
        columns = [each for each in _columns(level_kind, levels.areas) if each[0].name not in (COLOUR, DEPTH)]
        self.level_form = Form(columns, self.fields, spec, level_kind)
        self._kinds = {name: defined.get(name) or _usual(own[0], spec) for name, own in members.items()}
        self.definitions = {
            name: self._definition(self._kinds[name], shown)
            for name, shown in zip(members, distinct(members, identifier), strict=True)
        }

    def _definition(self, kind: Kind, name: str) -> Json:
        tile, carried = self.fields.icons.rect(kind.sprite), Carried.by(kind).ldtk
        return (
            ENTITY
            | carried
            | self._pixels(kind)
            | {
                "identifier": name,
                "uid": self._uids[kind.name],
                "doc": kind.help or None,
                "tags": [*carried.get("tags", ()), *self.fields.tags.get(kind.id, ())],
                "color": kind.colour.upper(),
                "renderMode": "Tile" if tile else _RENDER_MODES.get(kind.shape, "Rectangle"),
                "tilesetId": tile and tile["tilesetUid"],
                "tileRect": tile,
                "maxCount": kind.max_count or carried.get("maxCount", 0),
                "pivotX": kind.pivot[0],
                "pivotY": kind.pivot[1],
                "fieldDefs": self._forms[kind.name].definitions,
            }
        )

    def instance(self, entity: Entity, level: Level) -> Json:
        kind, definition, rect = self._kinds[entity.kind], self.definitions[entity.kind], level.rect
        x, y = (
            floor((centre + (pivot - 0.5) * side) * self._size + _ROUNDING)
            for centre, pivot, side in zip(
                (entity.x, entity.y), kind.pivot, (entity.width, entity.height), strict=True
            )
        )
        return self._pixels(entity) | {
            "__identifier": definition["identifier"],
            "defUid": definition["uid"],
            "iid": iid("entity", entity.id),
            "px": [x - rect.x * self._size, y - rect.y * self._size],
            # A pivot on the right or bottom side belongs to the cell before.
            "__grid": [
                (x - (kind.pivot[0] == 1)) // self._size - rect.x,
                (y - (kind.pivot[1] == 1)) // self._size - rect.y,
            ],
            "__worldX": x,
            "__worldY": y,
            "__pivot": kind.pivot,
            "__smartColor": definition["color"],
            "__tags": definition["tags"],
            "__tile": self.fields.icons.rect(entity.sprite or kind.sprite),
            "fieldInstances": self._forms[entity.kind].filled_in(entity, rect),
        }

    def _link(self, entity_id: int) -> Json | None:
        if not (target := self._by_id.get(entity_id)):
            return None
        level = self._levels.holding(target)
        return {
            "entityIid": iid("entity", entity_id),
            "layerIid": iid("layer", level.iid, self._layer_of(target)),
            "levelIid": level.iid,
            "worldIid": iid("world"),
        }

    def _pixels(self, box: Entity | Kind) -> Json:
        width, height = (max(1, round(side * self._size)) for side in (box.width, box.height))
        return {"width": width, "height": height}


def _lenient(field: Field) -> Field:
    """LDtk's own files hold numbers out of range, and values that an enum has lost."""
    if field.item == "enum":
        return replace(field, type="list", of="text") if field.of else replace(field, type="text")
    return replace(field, min=None, max=None)


def _usual(first: Entity, spec: Spec) -> Kind:
    """For a kind that the world has not defined."""
    built_in = spec.all_kinds.get(first.kind)
    return Kind(built_in.id if built_in else 0, first.kind, first.width, first.height, colour="#F2C14E")


def _entity_columns(kind: Kind | None, members: Sequence[Entity]) -> list[tuple[Field, Reader]]:
    columns = _columns(kind, members) + [each for each in _EXTRAS if any(each[1](e, {}) for e in members)]
    name: tuple[Field, Reader] = (Field("name", "text"), lambda entity, _: entity.name or None)
    if kind is None:
        return [name, *columns]
    own = next((field.name for field in kind.fields if field.name.casefold() == "name"), "")
    return columns + [name] * any(e.name and e.name != e.properties.get(own) for e in members)


def _columns(kind: Kind | None, members: Sequence[Entity]) -> list[tuple[Field, Reader]]:
    typed = kind.fields if kind else ()
    loose = sorted({key for entity in members for key in entity.properties} - {field.name for field in typed})
    fields = [*typed, *(Field(key, _type_of([e.properties.get(key) for e in members])) for key in loose)]
    return [(field, _reader(field.name)) for field in fields]


def _reader(name: str) -> Reader:
    return lambda _, values: values.get(name)


def _type_of(values: Sequence[Any]) -> ItemType:
    """The narrowest that holds them all. As text, anything is JSON."""
    types = {type(value) for value in values if value is not None}
    choices: dict[ItemType, set[type]] = {"text": {str}, "bool": {bool}, "int": {int}, "float": {int, float}}
    return next((name for name, allowed in choices.items() if types <= allowed), "text")
