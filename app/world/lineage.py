"""Which block, liquid or layer is which, whatever it is called today and whoever had its id before."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, Protocol

from .fields import Record

Table = Literal["block", "liquid", "layer"]


class Row(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def name(self) -> str: ...


class Identity(NamedTuple):
    """It never changes, and no later row has the same."""

    id: int
    first_name: str
    arrival: int
    """Which of the world's additions brought it; 0 if it was there from the start."""


class Lineage(Record, frozen=True):
    """Lists only the rows that were added or renamed, so a world without one needs no change."""

    arrivals: int = 0
    rows: tuple[tuple[Table, Identity], ...] = ()

    def identities(self, table: Table, rows: Iterable[Row]) -> dict[int, Identity]:
        """By id."""
        listed = {identity.id: identity for its_table, identity in self.rows if its_table == table}
        return {row.id: listed.get(row.id) or Identity(row.id, row.name, 0) for row in rows}

    def after(self, changes: Iterable[tuple[Table, Iterable[Row], Iterable[Row]]]) -> "Lineage":
        """The lineage once each table has gone from its old rows to its new."""
        arrival, listed = self.arrivals + 1, []
        for table, old, new in changes:
            known = self.identities(table, old)
            for row in new:
                identity = known.get(row.id) or Identity(row.id, row.name, arrival)
                if identity != (row.id, row.name, 0):
                    listed.append((table, identity))
        arrivals = max([self.arrivals, *(identity.arrival for _, identity in listed)])
        later = Lineage(arrivals, tuple(listed))
        return self if later == self else later
