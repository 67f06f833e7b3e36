"""Merging a world's settings and tables, row by row."""

from collections.abc import Callable
from itertools import count
from typing import Any

from msgspec.structs import asdict, replace

from ..errors import CenoteError
from ..world.conflict import Conflict
from ..world.spec import Spec, check_spec
from ..world.world import World
from .conflicts import Other, kept, row_conflict, tables_of
from .entities import clash_in_words
from .naming import row_title
from .renumbering import Renumbering
from .three_way import ABSENT, Merging, keyed, ordered

Uses = set[tuple[str, int]]
"""Rows, each by its table and id."""

_NAMES_DIFFER = ("layers", "sheets", "liquids", "kinds", "enums", "entity_layers")
_MAX_NAME = 60


class TableMerge:
    """All three specs are in our numbering, and of one size."""

    def __init__(self, world: World, base: Spec, theirs: Spec) -> None:
        self._world, self._base, self._ours, self._theirs = world, base, world.spec, theirs
        self._tables = tables_of(theirs)
        self._rows: dict[str, dict[Any, Any]] = {}
        """With ABSENT for those that go."""
        self._conflicts: dict[tuple[str, Any], Conflict] = {}

    def run(self, uses_by_cells: Callable[[], Uses]) -> tuple[Spec, list[Conflict]]:
        settings = {name: self._setting(name) for name in asdict(self._ours) if name not in self._tables}
        for table in self._tables:
            self._merge_table(table)
        self._keep_used(uses_by_cells)
        for table in _NAMES_DIFFER:
            self._tell_names_apart(table)
        spec = replace(
            self._ours, **settings, **{table: _present(rows) for table, rows in self._rows.items()}
        )
        if _fault(spec):
            spec = self._what_fits(replace(self._ours, **settings))
        return spec, list(self._conflicts.values())

    def _setting(self, name: str) -> Any:
        base, ours, theirs = (getattr(spec, name) for spec in (self._base, self._ours, self._theirs))
        if name == "lineage" or theirs in (base, ours):
            return ours
        if ours == base:
            return theirs
        label = f"the setting {name}: {str(ours)[:40]} in ours, {str(theirs)[:40]} in theirs"
        self._conflicts[name, None] = kept(self._world, label, None, Other(field=name, value=theirs))
        return ours

    def _sides(self, table: str) -> list[dict[Any, Any]]:
        return [keyed(getattr(spec, table)) for spec in (self._base, self._ours, self._theirs)]

    def _merge_table(self, table: str) -> None:
        sides, rows = self._sides(table), self._rows.setdefault(table, {})
        for key in ordered(*map(list, sides)):
            versions, merging = [side.get(key, ABSENT) for side in sides], Merging(prefers_theirs=False)
            rows[key] = merging.of(*versions)
            if merging.clashes:
                self._disagree(
                    table, key, merging.clashes, rows[key], Merging(prefers_theirs=True).of(*versions)
                )

    def _disagree(self, table: str, key: Any, clashes: list[str], ours: Any, theirs: Any) -> None:
        shown = self._rows[table][key] = theirs if ours is ABSENT else ours
        label = (
            f"{row_title(table, shown, self._ours, self._theirs)}: {clash_in_words(clashes, ours, theirs)}"
        )
        box = shown.rect if table == "springs" else None
        self._conflicts[table, key] = row_conflict(self._world, label, box, table, ours, theirs)

    def _keep_used(self, uses_by_cells: Callable[[], Uses]) -> None:
        """A row that one side has removed stays if the other has come to need it."""
        removed = {(table, key) for table, rows in self._rows.items() for key in rows if rows[key] is ABSENT}
        if not removed:
            return
        used = uses_by_cells()
        finding = Renumbering.noting(used)
        while True:
            finding.spec(replace(self._ours, **{table: _present(rows) for table, rows in self._rows.items()}))
            if not (needed := removed & used):
                return
            removed -= needed
            for table, key in sorted(needed):
                self._disagree(table, key, [], *(side.get(key, ABSENT) for side in self._sides(table)[1:]))

    def _tell_names_apart(self, table: str) -> None:
        rows, ours = self._rows[table], keyed(getattr(self._ours, table))
        named = {key: row.name.casefold() for key, row in rows.items() if row is not ABSENT}
        own = {key for key, name in named.items() if key in ours and ours[key].name.casefold() == name}
        taken = {named[key] for key in own}
        for key in (key for key in named if key not in own):
            rows[key] = replace(rows[key], name=free_name(rows[key].name, taken))
            taken.add(rows[key].name.casefold())

    def _what_fits(self, spec: Spec) -> Spec:
        """Each side is sound, but not both together. Their rows go in one by one, and the rest conflict."""
        waiting = {
            (table, key): ""
            for table, rows in self._rows.items()
            for ours in [keyed(getattr(spec, table))]
            for key, row in rows.items()
            if row != ours.get(key, ABSENT)
        }
        before = None
        while before != (before := len(waiting)):
            for table, key in list(waiting):
                rows = keyed(getattr(spec, table)) | {key: self._rows[table][key]}
                trial = replace(spec, **{table: _present(rows)})
                if fault := _fault(trial):
                    waiting[table, key] = fault
                else:
                    spec = trial
                    del waiting[table, key]
        for (table, key), fault in waiting.items():
            row = self._rows[table][key]
            named = keyed(getattr(spec, table))[key] if row is ABSENT else row
            other = Other(field=table, value=[named], removes=row is ABSENT)
            label = f"{row_title(table, named, self._ours, self._theirs)}: theirs does not fit, since {fault}"
            self._conflicts[table, key] = kept(self._world, label, None, other)
        return spec


def free_name(name: str, taken: set[str]) -> str:
    """`taken` is in folded case."""
    endings = (f" (theirs{f' {number}' if number > 1 else ''})" for number in count(1))
    while name.casefold() in taken:
        name = name.partition(" (theirs")[0][:_MAX_NAME] + next(endings)
    return name


def _present(rows: dict[Any, Any]) -> tuple[Any, ...]:
    return tuple(row for row in rows.values() if row is not ABSENT)


def _fault(spec: Spec) -> str:
    try:
        check_spec(spec)
    except CenoteError as error:
        return str(error)
    return ""
