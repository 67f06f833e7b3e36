"""The values of typed fields: their defaults, what is wrong with one, and finding those of a type."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol

from ..checking import checked, hint
from ..errors import CenoteError
from .blocks import Sheet
from .fields import REACH
from .kinds import Enum, Field, FieldType, Image, Picture

Values = dict[str, Any]
Change = Callable[[Field, Any], Any]
"""Gives the value to keep in place of one. None removes it from a list, and empties any other field."""

MAX_WHOLE = 2**53 - 1
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?")
_PLAIN_DEFAULTS = {"bool": False, "text": "", "colour": "#ffffff", "file": ""}
_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "text": "text",
    "colour": 'a colour such as "#2f8fe0"',
    "file": "a file's path",
    "enum": "the name of one of its enum's values",
    "point": "a cell, as [x, y]",
    "entity": "an entity's id",
    "tile": 'a tile such as {"sheet": 1, "column": 0, "row": 0}',
    "record": "a table",
    "list": "a list",
}


class Tables(Protocol):
    """What a value may refer to."""

    @property
    def enums(self) -> Sequence[Enum]: ...

    @property
    def sheets(self) -> Sequence[Sheet]: ...

    @property
    def images(self) -> Sequence[Image]: ...


def enum_of(field: Field, tables: Tables) -> Enum:
    return next(enum for enum in tables.enums if enum.id == field.enum)


def default_of(field: Field, tables: Tables) -> Any:
    """Its own, or else its type's, unless it must be filled in by hand."""
    if field.default is not None:
        return field.default
    if field.type == "record":
        return filled(field.fields, {}, tables)
    if field.type == "list":
        return []
    if field.required:
        return None
    if field.type in ("int", "float"):
        nearest = field.min if (field.min or 0) > 0 else field.max if (field.max or 0) < 0 else 0
        return int(nearest or 0) if field.type == "int" else float(nearest or 0)
    if field.type == "enum":
        return next((choice.name for choice in enum_of(field, tables).values), None)
    return _PLAIN_DEFAULTS.get(field.type)


def filled(fields: Iterable[Field], values: Values, tables: Tables) -> Values:
    """With a value for every field, and the fields first."""
    return {f.name: values[f.name] if f.name in values else default_of(f, tables) for f in fields} | values


def checked_value(field: Field, value: Any, tables: Tables, where: str = "") -> Any:
    """The value as it is stored. An error names the field. Any field may be left empty, as None."""
    where = where or field.name
    if value is None:
        return None
    if field.type != "list":
        return _checked_item(field, value, tables, where)
    if not isinstance(value, list):
        raise _unexpected(where, "list", value)
    return [_checked_item(field, item, tables, f"{where}[{place}]") for place, item in enumerate(value)]


def _checked_item(field: Field, value: Any, tables: Tables, where: str) -> Any:
    match field.item, value:
        case "bool", bool():
            return value
        case _, bool():
            pass
        case "int", int() | float() if _is_whole(value, MAX_WHOLE):
            return _in_range(field, int(value), where)
        case "float", int() | float() if abs(value) < 1e308:
            return _in_range(field, float(value), where)
        case "text" | "file", str():
            return value
        case "colour", str() if _COLOUR.fullmatch(value):
            return value.lower()
        case "enum", str():
            return _choice(enum_of(field, tables), value, where)
        case "point", [x, y] if _is_whole(x, REACH) and _is_whole(y, REACH):
            return [int(x), int(y)]
        case "entity", int() | float() if _is_whole(value, MAX_WHOLE) and value > 0:
            return int(value)
        case "tile", dict():
            return _tile(value, tables, where)
        case "record", dict():
            return _record(field.fields, value, tables, where)
    raise _unexpected(where, field.item, value)


def _is_whole(value: object, most: int) -> bool:
    return (
        isinstance(value, int | float)
        and not isinstance(value, bool)
        and abs(value) <= most
        and value % 1 == 0
    )


def _unexpected(where: str, expected: FieldType, value: object) -> CenoteError:
    got = {dict: "a table", type(None): "nothing", bool: str(value).lower()}.get(type(value), repr(value))
    return CenoteError(f"{where}: expected {_EXPECTED[expected]}, got {got[:60]}")


def _in_range(field: Field, number: float, where: str) -> float:
    if field.min is not None and number < field.min:
        raise CenoteError(f"{where}: {number:.15g} is less than its least, {field.min:.15g}")
    if field.max is not None and number > field.max:
        raise CenoteError(f"{where}: {number:.15g} is more than its greatest, {field.max:.15g}")
    return number


def _choice(enum: Enum, text: str, where: str) -> str:
    names = [choice.name for choice in enum.values]
    if text in names:
        return text
    for name in names:
        if name.casefold() == text.strip().casefold():
            return name
    advice = hint(text, names) or f"; choose from {', '.join(names[:20]) or 'nothing yet'}"
    raise CenoteError(f"{where}: {text[:60]!r} is not a value of {enum.name}{advice}")


def _tile(value: Values, tables: Tables, where: str) -> Values:
    try:
        picture = checked(value, Picture)
        check_picture(picture, tables)
    except CenoteError as error:
        raise CenoteError(f"{where}: {error}") from error
    if picture.image:
        return {"image": picture.image}
    return {name: getattr(picture, name) for name in ("sheet", "column", "row", "columns", "rows")}


def _record(fields: Sequence[Field], value: Values, tables: Tables, where: str) -> Values:
    names = [field.name for field in fields]
    for name in value.keys() - names:
        raise CenoteError(f"{where}: it has no field {name[:60]!r}{hint(name, names)}")
    whole = filled(fields, value, tables)
    return {f.name: checked_value(f, whole[f.name], tables, f"{where}.{f.name}") for f in fields}


def check_picture(picture: Picture, tables: Tables) -> None:
    if picture.image:
        if all(image.id != picture.image for image in tables.images):
            raise CenoteError(f"there is no image {picture.image}")
        return
    sheet = next((sheet for sheet in tables.sheets if sheet.id == picture.sheet), None)
    if sheet is None:
        raise CenoteError(f"there is no sheet {picture.sheet}")
    rows = -(-sheet.count // sheet.columns)
    if picture.column + picture.columns > sheet.columns or picture.row + picture.rows > rows:
        raise CenoteError(f"the sheet {sheet.name!r} is only {sheet.columns} x {rows} cells")


def all_fields(fields: Iterable[Field]) -> Iterator[Field]:
    """With those of their records."""
    for field in fields:
        yield field
        yield from all_fields(field.fields)


def holds(fields: Iterable[Field], *types: FieldType) -> bool:
    return any(field.item in types for field in all_fields(fields))


def items(
    fields: Iterable[Field], values: Mapping[str, Any], path: str = ""
) -> Iterator[tuple[str, Field, Any]]:
    """Each single value that is set, through lists and records, with where it is, as in `loot[2].item`."""
    for field in fields:
        value, where = values.get(field.name), path + field.name
        if field.type != "list":
            found = [(where, value)]
        else:
            found = (
                [(f"{where}[{n}]", item) for n, item in enumerate(value)] if isinstance(value, list) else []
            )
        for place, item in found:
            if field.item == "record" and isinstance(item, dict):
                yield from items(field.fields, item, f"{place}.")
            elif item is not None:
                yield place, field, item


def mapped(fields: Iterable[Field], values: Values, changes: Mapping[FieldType, Change]) -> Values:
    """With each single value of the given types changed, through lists and records."""

    def one(field: Field, item: Any) -> Any:
        if field.item == "record" and isinstance(item, dict):
            return mapped(field.fields, item, changes)
        return changes[field.item](field, item) if item is not None and field.item in changes else item

    result = dict(values)
    for field in fields:
        value = values.get(field.name)
        if field.type == "list" and isinstance(value, list):
            result[field.name] = [new for item in value if (new := one(field, item)) is not None]
        elif field.type != "list" and value is not None:
            result[field.name] = one(field, value)
    return result
