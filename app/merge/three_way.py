"""Merging plain values three ways: records by field, tables by row, and anything else whole."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from ..world.blocks import Block
from ..world.conflict import Conflict
from ..world.kinds import Choice, Field
from ..world.liquid_table import Reaction
from ..world.looks import SheetTile
from ..world.rule_layers import BlockSet, RuleGroup

ABSENT: Any = object()
"""In place of a row or a property that one version lacks."""

_LISTED_BY_KEY = (Block, Choice, Field, SheetTile, RuleGroup, BlockSet)


class Merging:
    """Where both sides changed one thing differently, it takes the preferred side's and notes the place."""

    def __init__(self, *, prefers_theirs: bool) -> None:
        self._prefers_theirs = prefers_theirs
        self.clashes: list[str] = []

    def of(self, base: Any, ours: Any, theirs: Any, *, place: str = "") -> Any:
        if theirs in (ours, base):
            return ours
        if ours == base:
            return theirs
        if isinstance(ours, Struct) and type(ours) is type(theirs):
            was = asdict(base) if isinstance(base, Struct) else {}
            return type(ours)(**self._by_key(was, asdict(ours), asdict(theirs), place))
        if isinstance(ours, dict) and isinstance(theirs, dict):
            return self._by_key(base if isinstance(base, dict) else {}, ours, theirs, place)
        if _are_rows(ours) and _are_rows(theirs):
            was = keyed(base) if _are_rows(base) else {}
            return tuple(self._by_key(was, keyed(ours), keyed(theirs), place).values())
        self.clashes.append(place)
        return theirs if self._prefers_theirs else ours

    def _by_key(
        self, base: Mapping[Any, Any], ours: Mapping[Any, Any], theirs: Mapping[Any, Any], place: str
    ) -> dict[Any, Any]:
        merged = {
            key: self.of(
                *(side.get(key, ABSENT) for side in (base, ours, theirs)), place=f"{place}.{key}".lstrip(".")
            )
            for key in ordered(list(base), list(ours), list(theirs))
        }
        return {key: value for key, value in merged.items() if value is not ABSENT}


def key_of(row: Any) -> Hashable:
    """What tells a row from the others of its table."""
    if isinstance(row, Reaction):
        return row.key
    if isinstance(row, Conflict):
        return row.asset
    key: Hashable = next(getattr(row, name) for name in ("id", "index", "name") if hasattr(row, name))
    return key


def keyed(rows: Iterable[Any]) -> dict[Any, Any]:
    return {key_of(row): row for row in rows}


def _are_rows(value: Any) -> bool:
    is_listed = isinstance(value, tuple) and all(isinstance(row, _LISTED_BY_KEY) for row in value)
    return is_listed and len(keyed(value)) == len(value)


def ordered(base: Sequence[Any], ours: Sequence[Any], theirs: Sequence[Any]) -> list[Any]:
    """Both sides' keys, in the order of the side that changed it. The other's stay before their followers."""
    shared = set(base) & set(ours) & set(theirs)
    was, our_order, their_order = ([key for key in side if key in shared] for side in (base, ours, theirs))
    leading, other = (theirs, ours) if our_order == was != their_order else (ours, theirs)
    before: dict[Any, list[Any]] = {key: [] for key in leading}
    waiting: list[Any] = []
    for key in other:
        if key in before:
            before[key], waiting = waiting, []
        else:
            waiting.append(key)
    return [key for follower, keys in before.items() for key in (*keys, follower)] + waiting
