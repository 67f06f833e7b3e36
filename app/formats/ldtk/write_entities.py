"""Entities for LDtk, which wants a definition of each kind, with a typed field for each property."""

import re
import uuid
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from ...world.entity import Entity
from ...world.grid import Rect
from ..writing import distinct
from .write_defaults import ENTITY, FIELD, Json

_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_OID, "cenote")


def identifier(name: str) -> str:
    """LDtk allows only ASCII letters, digits and underscores, and no digit first."""
    return re.sub(r"^(?=\d|$)", "_", re.sub(r"\W", "_", name, flags=re.ASCII))


def iid(*path: object) -> str:
    """An id that is the same in every export."""
    return str(uuid.uuid5(_NAMESPACE, repr(path)))


class Kind:
    def __init__(self, name: str, members: Sequence[Entity], cell_size: int, uids: Iterator[int]) -> None:
        self._cell_size = cell_size
        # None stands for the entity's name, which LDtk can hold only as a field.
        keys = [None, *sorted({key for entity in members for key in entity.properties})]
        names = distinct(("name" if key is None else key for key in keys), identifier)
        self._fields: dict[str | None, Json] = {}
        for key, field in zip(keys, names, strict=True):
            kind = _field_type([_value(entity, key) for entity in members])
            self._fields[key] = FIELD | {
                "identifier": field,
                "uid": next(uids),
                "__type": kind,
                "type": f"F_{kind}",
            }
        self.definition = ENTITY | self._size(members[0])
        self.definition |= {"identifier": name, "uid": next(uids), "fieldDefs": list(self._fields.values())}

    def instance(self, entity: Entity, level: Rect) -> Json:
        x, y = (int(place * self._cell_size) for place in (entity.x, entity.y))
        return self._size(entity) | {
            "__identifier": self.definition["identifier"],
            "defUid": self.definition["uid"],
            "iid": iid("entity", entity.id),
            "px": [x - level.x * self._cell_size, y - level.y * self._cell_size],
            "__grid": [int(entity.x) - level.x, int(entity.y) - level.y],
            "__worldX": x,
            "__worldY": y,
            "__pivot": [ENTITY["pivotX"], ENTITY["pivotY"]],
            "__smartColor": ENTITY["color"],
            "__tags": [],
            "__tile": None,
            "fieldInstances": [_field(field, _value(entity, key)) for key, field in self._fields.items()],
        }

    def _size(self, entity: Entity) -> Json:
        width, height = (max(1, round(side * self._cell_size)) for side in (entity.width, entity.height))
        return {"width": width, "height": height}


def _value(entity: Entity, key: str | None) -> Any:
    return (entity.name or None) if key is None else entity.properties.get(key)


def _field_type(values: Sequence[Any]) -> str:
    types = {type(value) for value in values if value is not None}
    for name, allowed in (("String", {str}), ("Bool", {bool}), ("Int", {int}), ("Float", {int, float})):
        if types <= allowed:
            return name
    return "String"


def _field(definition: Json, value: Any) -> Json:
    kind = definition["__type"]
    if kind == "String" and not isinstance(value, str | None):
        value = msgspec.json.encode(value).decode()
    return {
        "__identifier": definition["identifier"],
        "__type": kind,
        "__value": value,
        "__tile": None,
        "defUid": definition["uid"],
        "realEditorValues": [] if value is None else [{"id": f"V_{kind}", "params": [value]}],
    }
