"""Tiled's typed properties as the fields of entity kinds, and back."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ...world.entity import Entity
from ...world.kinds import MAX_FIELD_DEPTH, MAX_FIELDS, Field, ItemType
from ...world.spec import Spec
from ...world.values import MAX_WHOLE, Values, mapped
from .model import Types

TILED_TYPES: dict[str, str] = {
    "int": "int",
    "float": "float",
    "bool": "bool",
    "enum": "string",
    "text": "string",
    "colour": "color",
    "file": "file",
    "entity": "object",
    "record": "class",
}
"""By a field's type."""
_ITEM_TYPES: dict[str, Any] = {tiled: own for own, tiled in TILED_TYPES.items()}
_UNDECLARED = {str: "string", bool: "bool", int: "int", float: "float", dict: "class", list: "list"}
_COLOUR = re.compile("#([0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)
_MAX_NAME = 120


def fields_for(objects: Iterable[tuple[Mapping[str, Any], Types]], depth: int = 1) -> tuple[Field, ...]:
    """From the values and types of several objects: a field for each property that has one type in all."""
    uses: dict[str, list[tuple[Any, Any]]] = {}
    for values, types in objects:
        for name, value in values.items():
            uses.setdefault(name, []).append((value, types.get(name)))
    fields = (_field(name, its, depth) for name, its in uses.items() if 0 < len(name) <= _MAX_NAME)
    return tuple(filter(None, fields))[:MAX_FIELDS]


def _field(name: str, uses: Sequence[tuple[Any, Any]], depth: int) -> Field | None:
    kinds = {kind if isinstance(kind, str) else _UNDECLARED.get(type(value), "") for value, kind in uses}
    if kinds == {"list"} and all(isinstance(value, list) for value, _ in uses):
        pairs = [
            (item, kind[0] if isinstance(kind, list) and kind else None)
            for value, kind in uses
            for item in value
        ]
        item = _field(name, pairs, depth)
        return replace(item, type="list", of=item.type) if item and item.type != "list" else None
    own = _ITEM_TYPES.get(kinds.pop()) if len(kinds) == 1 else None
    if not own or not all(_fits(own, value) for value, _ in uses):
        return None
    if own != "record":
        return Field(name, own, multiline=own == "text" and any("\n" in value for value, _ in uses))
    if depth >= MAX_FIELD_DEPTH:
        return None
    members = fields_for(((value, kind if isinstance(kind, dict) else {}) for value, kind in uses), depth + 1)
    is_whole = len(members) == len({key for value, _ in uses for key in value})
    return Field(name, own, fields=members) if is_whole else None


def _fits(kind: ItemType, value: Any) -> bool:
    match kind:
        case "int" | "entity":
            return type(value) is int and -MAX_WHOLE * (kind == "int") <= value <= MAX_WHOLE
        case "float":
            return type(value) in (int, float) and abs(value) < 1e308
        case "colour":
            return isinstance(value, str) and bool(not value or _COLOUR.fullmatch(value))
    return type(value) is {"bool": bool, "record": dict}.get(kind, str)


def fields_of(entity: Entity, spec: Spec) -> tuple[Field, ...]:
    kind = spec.all_kinds.get(entity.kind)
    return kind.fields if kind else ()


def as_in_world(fields: Sequence[Field], values: Values) -> Values:
    """Tiled puts a colour's alpha first, and spells no colour and no object as "" and 0."""

    def colour(_: Field, text: Any) -> str | None:
        found = _COLOUR.fullmatch(str(text).lower())
        return f"#{found[2]}{(found[1] or '').replace('ff', '')}" if found else None

    return mapped(fields, values, {"colour": colour, "entity": lambda _, target: target or None})


def as_in_tiled(fields: Sequence[Field], values: Values) -> Values:
    def colour(_: Field, text: Any) -> Any:
        return (
            f"#{text[7:] or 'ff'}{text[1:7]}" if isinstance(text, str) and _COLOUR.fullmatch(text) else text
        )

    return mapped(fields, values, {"colour": colour})
