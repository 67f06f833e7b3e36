"""Carrying the values that entities hold over to fields that have changed, and listing what cannot go."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from ..errors import CenoteError
from ..world.kinds import Field
from ..world.spec import Spec
from ..world.values import Values, checked_value, default_of

_NOTHING: tuple[Any, ...] = (None, "", [])


class Succession(NamedTuple):
    """A field as it will be, and the one whose values it takes."""

    new: Field
    old: Field | None
    inner: "Sequence[Succession]"
    """For a record's fields."""

    @property
    def changes_nothing(self) -> bool:
        return self.new == self.old and all(each.changes_nothing for each in self.inner)


class Carrier:
    def __init__(self, old: Spec, new: Spec) -> None:
        self._old, self._new = old, new
        self.lost: list[tuple[str, Any]] = []
        """Each value that could not be carried, under its field's name."""

    def carry(
        self, before: Sequence[Field], after: Sequence[Succession], values: Values, path: str = ""
    ) -> Values:
        """A property that was no field stays, or becomes the value of a new field of its name."""
        heirs = {each.old.name for each in after if each.old}
        loose = dict(values)
        for field in before:
            value = loose.pop(field.name, None)
            if field.name not in heirs and value not in (*_NOTHING, default_of(field, self._old)):
                self.lost.append((path + field.name, value))
        carried = {}
        for each in after:
            name, source = each.new.name, values if each.old else loose
            if (former := (each.old or each.new).name) in source:
                carried[name] = self._value(each, source[former], path + name)
            else:
                carried[name] = default_of(each.new, self._new)
            if (covered := loose.pop(name, None)) is not None and each.old:
                self.lost.append((path + name, covered))
        return carried | loose

    def _value(self, each: Succession, value: Any, where: str) -> Any:
        new, old = each.new, each.old
        if each.changes_nothing:
            return value
        is_default = old is not None and value == default_of(old, self._old)
        if old and is_default and new.default not in (None, old.default):
            return new.default
        if value is None:
            return None
        lost = len(self.lost)
        kept = self._items(each, value, where)
        if old and is_default and old.default is None:
            del self.lost[lost:]  # Nobody chose it.
        if new.type == "list":
            return kept
        return kept[0] if kept else default_of(new, self._new)

    def _items(self, each: Succession, value: Any, where: str) -> list[Any]:
        if each.old:
            is_many = each.old.type == "list" and isinstance(value, list)
        else:
            is_many = isinstance(value, list) and not (each.new.item == "point" and _is_pair(value))
        kept: list[Any] = []
        for item in value if is_many else [value]:
            has_room = each.new.type == "list" or not kept
            if has_room and (carried := self._item(each, item, where)) is not None:
                kept.append(carried)
            elif item not in _NOTHING:
                self.lost.append((where, item))
        return kept

    def _item(self, each: Succession, item: Any, where: str) -> Any:
        field = Field(
            where, each.new.item, None, None, min=each.new.min, max=each.new.max, enum=each.new.enum
        )
        if field.type == "record" and isinstance(item, dict):
            record = self.carry(each.old.fields if each.old else (), each.inner, item, f"{where}.")
            names = [inner.new.name for inner in each.inner]
            self.lost += [(f"{where}.{name}", record[name]) for name in record if name not in names]
            return {name: record[name] for name in names}
        for reading in _readings(item):
            with contextlib.suppress(CenoteError):
                return checked_value(field, reading, self._new)
        if field.type in ("int", "float") and isinstance(item, int | float) and abs(item) < 2**53:
            self.lost.append((where, item))
            nearest = min(
                max(item, item if field.min is None else field.min), 2**53 if field.max is None else field.max
            )
            return round(nearest) if field.type == "int" else float(nearest)
        return None


def _is_pair(value: list[Any]) -> bool:
    return len(value) == 2 and not isinstance(value[0], list)


def _readings(item: Any) -> Iterator[Any]:
    """The value, and the same value in other types."""
    yield item
    if isinstance(item, str):
        with contextlib.suppress(ValueError, RecursionError):
            yield msgspec.json.decode(item.strip().lower())
    elif isinstance(item, int | float):
        if item in (0, 1):
            yield from (int(item), bool(item))
        yield msgspec.json.encode(item).decode()
