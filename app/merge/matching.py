"""Which row of theirs is which of ours, and ids for those that only they have.

Ids are given in order, so two branches give one id to different things. A merge renumbers theirs, and
remembers that in the file, since the version that it merged is the base of their next merge.
"""

from collections.abc import Container, Iterator
from itertools import chain, count
from typing import Any

import msgspec
from msgspec.structs import replace

from ..errors import CenoteError
from ..world.fields import MAX_BLOCK_ID
from ..world.lineage import Table
from ..world.liquid_table import MAX_LIQUIDS
from ..world.world import World
from .renumbering import Ids, Renumbering
from .version import Version

# Each comes after those that its rows refer to.
TABLES = (
    "sheets",
    "images",
    "blocks",
    "liquids",
    "layers",
    "springs",
    "enums",
    "kinds",
    "entity_layers",
    "entities",
)
_KNOWN_BY_NAME = ("liquids", "layers", "enums", "kinds", "entity_layers")
_WITH_LINEAGE: dict[str, Table] = {"blocks": "block", "liquids": "liquid", "layers": "layer"}
_SHARING_IDS = ("images", "enums", "kinds", "entity_layers")
_MOST = {"blocks": MAX_BLOCK_ID, "liquids": MAX_LIQUIDS}
_MERGES_REMEMBERED = 50


def merges_of(world: World) -> dict[str, Ids]:
    """By the fingerprint of each version that was merged into it, the ids that its rows have here."""
    try:
        return msgspec.msgpack.decode(world.store.meta("merges") or b"\x80", type=dict[str, Ids])
    except (ValueError, TypeError):
        return {}


def remember(world: World, merges: dict[str, Ids]) -> None:
    with world.lock:
        world.store.set_meta(
            "merges", msgspec.msgpack.encode(dict(list(merges.items())[-_MERGES_REMEMBERED:]))
        )


class Matching:
    def __init__(self, base: Version, ours: Version, theirs: Version) -> None:
        self._base, self._ours, self._theirs = base, ours, theirs
        self._given: dict[str, set[int]] = {}
        self.base_ids: Ids = {}
        """What the base's ids are in our numbering."""
        self.their_ids: Ids = {}
        for table in TABLES:
            self._match(table)

    def _match(self, table: str) -> None:
        taken = self._taken(table)
        fresh = self._fresh_ids(table, taken)
        in_ours, in_theirs = (self._survivors(table, side) for side in (self._ours, self._theirs))
        our_rows, their_rows = self._ours.rows(table), self._theirs.rows(table)
        # A row that we have removed needs an id all the same, and we may have given its own to another.
        base_ids = self.base_ids[table] = {
            old: in_ours[old] if old in in_ours else next(fresh) if old in our_rows else old
            for old in self._base.rows(table)
        }
        ids = self.their_ids[table] = {new: base_ids[old] for old, new in in_theirs.items()}
        kept = set(in_ours.values())
        added = {self._likeness(table, row): id_ for id_, row in our_rows.items() if id_ not in kept}
        for id_, row in their_rows.items():
            if id_ not in ids:
                row = row if table == "entities" else Renumbering.by(self.their_ids).row(table, row)
                twin = added.pop(self._likeness(table, row), None)
                ids[id_] = twin or (next(fresh) if id_ in taken else id_)
                taken.add(ids[id_])

    def _survivors(self, table: str, side: Version) -> dict[int, int]:
        """The id that each of the base's rows has on a side, unless it has been removed there."""
        merged = merges_of(side.world).get(self._base.fingerprint, {}).get(table, {})
        was, now = identities(self._base, table), identities(side, table)
        return {
            old: merged.get(old, old)
            for old in was
            if (merged[old] in now if old in merged else now.get(old) == was[old])
        }

    @staticmethod
    def _likeness(table: str, row: Any) -> object:
        """The same for what both sides have added alike."""
        if table in _KNOWN_BY_NAME:
            return row.name.casefold()
        if table == "blocks":
            row = replace(row, connects=(), turned=None)
        return msgspec.msgpack.encode(row if table == "entities" else replace(row, id=0))

    def _taken(self, table: str) -> set[int]:
        pool = _SHARING_IDS if table in _SHARING_IDS else (table,)
        if pool[0] not in self._given:
            sides = (self._base, self._ours)
            used = {id_ for side in sides for name in pool for id_ in side.rows(name)}
            spent = range(self._base.last_id(table) + 1, self._ours.last_id(table) + 1)
            self._given[pool[0]] = used | set(spent)
        return self._given[pool[0]]

    def _fresh_ids(self, table: str, taken: set[int]) -> Iterator[int]:
        pool = _SHARING_IDS if table in _SHARING_IDS else (table,)
        theirs: Container[int] = {id_ for name in pool for id_ in self._theirs.rows(name)}
        first = max(self._theirs.last_id(table), *taken, *theirs, 0) + 1  # type: ignore[misc]
        most = _MOST.get(table)
        for id_ in chain(range(first, most + 1), range(1, first)) if most else count(first):
            if id_ not in taken and id_ not in theirs:
                taken.add(id_)
                yield id_
        raise CenoteError(f"together the two versions have more than {most:,} {table}")


def identities(version: Version, table: str) -> dict[int, object]:
    """By id, what tells a row from one that had its id before."""
    rows = version.rows(table)
    if table in _WITH_LINEAGE:
        return dict(version.world.spec.lineage.identities(_WITH_LINEAGE[table], rows.values()))
    return {id_: id_ for id_ in rows}
