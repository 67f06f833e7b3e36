"""Entities as the objects of our own export, and as entities again, with what was done to them in Tiled."""

import cmath
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from ...checking import parsed
from ...errors import CenoteError
from ...world.entity import Entity
from ...world.kinds import Field, Shape
from ...world.spec import Spec
from ...world.values import Values, enum_of
from .origin import as_tiled_value, same_value
from .typed import TILED_TYPES, as_in_tiled, as_in_world, fields_of

Json = dict[str, Any]

_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}
_DECLARED = {("entity", int), ("colour", str), ("file", str), ("float", int)}
"""The fields whose type is not plain from their values."""
_UNSET = {"entity": 0, "colour": "", "file": "", "text": "", "enum": ""}


def tiled_properties(values: Values, fields: Sequence[Field] = ()) -> list[Json]:
    """Tiled has no empty number, so such a field is left out."""
    types, listed = {field.name: field.type for field in fields}, []
    for name, value in as_in_tiled(fields, values).items():
        kind = types.get(name, "")
        if value is None and kind and (value := _UNSET.get(kind)) is None:
            continue
        plain = as_tiled_value(value)
        declared = TILED_TYPES.get(kind) if (kind, type(plain)) in _DECLARED else None
        listed.append({"name": name, "type": declared or _TYPES[type(plain)], "value": plain})
    return listed


def as_object(entity: Entity, spec: Spec) -> Json:
    cell, shape = spec.cell_pixels, _shape(entity, spec)

    def pixels(x: float, y: float) -> complex:
        return complex(x * cell[0], y * cell[1])

    corners = [pixels(*point) for point in _mirrored(entity)] if shape in ("polygon", "path") else []
    size = 0j if corners or shape == "point" else pixels(entity.width, entity.height)
    start = corners[0] if corners else -size / 2
    position = pixels(entity.x, entity.y) + start * cmath.rect(1, math.radians(entity.turn))
    fields: Json = {"id": entity.id, "name": entity.name, "type": entity.kind}
    fields |= {"x": position.real, "y": position.imag, "width": size.real, "height": size.imag}
    if entity.turn:
        fields["rotation"] = entity.turn
    if corners:
        points = [{"x": (corner - start).real, "y": (corner - start).imag} for corner in corners]
        fields["polygon" if shape == "polygon" else "polyline"] = points
    elif shape in ("point", "ellipse"):
        fields[shape] = True
    typed = fields_of(entity, spec)
    enums = {each.name: {"propertytype": enum_of(each, spec).name} for each in typed if each.type == "enum"}
    properties = [each | enums.get(each["name"], {}) for each in tiled_properties(entity.properties, typed)]
    return fields | {"properties": properties}


def as_edited(exported: Entity | None, found: Entity, spec: Spec) -> Entity:
    """The exported entity, with those of its fields that were changed in Tiled."""
    fields = fields_of(found, spec)
    values = as_in_world(fields, found.properties | _from_text(fields, found.properties))
    if exported is None:
        return replace(found, properties=values)
    # An object with no size is read as one cell.
    as_read = replace(exported, width=exported.width or 1.0, height=exported.height or 1.0)
    names = [
        "kind",
        "name",
        "x",
        "y",
        "turn",
        *(() if found.shape == "point" else ("width", "height")),
    ]
    changed = {f: getattr(found, f) for f in names if not same_value(getattr(as_read, f), getattr(found, f))}
    was, now = ([part for point in each for part in point] for each in (_mirrored(exported), found.points))
    if now and not (len(was) == len(now) and all(map(same_value, was, now))):
        changed |= {"points": found.points, "shape": found.shape, "facing": 1, "flip_y": False}
    old = exported.properties
    written = {each["name"]: each["value"] for each in tiled_properties(old, fields_of(exported, spec))}
    same = {name for name in written.keys() & values if same_value(written[name], found.properties[name])}
    kept = {name: value for name, value in old.items() if name in same or name not in written}
    properties = {name: kept[name] if name in same else value for name, value in values.items()}
    return replace(exported, **changed, properties=kept | properties)


def _from_text(fields: Sequence[Field], values: Values) -> Values:
    """Those that Tiled has no type for."""
    read = {}
    for field in fields:
        if field.type in ("point", "tile", "record", "list") and isinstance(values.get(field.name), str):
            with suppress(CenoteError):
                read[field.name] = parsed(values[field.name])
    return read


def _shape(entity: Entity, spec: Spec) -> Shape:
    kind = spec.all_kinds.get(entity.kind)
    return entity.shape or (kind.shape if kind else "box")


def _mirrored(entity: Entity) -> list[tuple[float, float]]:
    return [(x * entity.facing, -y if entity.flip_y else y) for x, y in entity.points]
