"""Remembers how far each named client has come, so that a command that is resent is not applied twice."""

from collections import OrderedDict

from ..errors import CenoteError
from ..world.world import World

_KEPT = 1024


class Receipts:
    def __init__(self, world: World) -> None:
        self._world = world
        self._refusals: OrderedDict[tuple[str, int], CenoteError] = OrderedDict()

    def seen(self, client: str, number: int) -> bool:
        """Whether the command was applied before. If it was refused, it is refused again."""
        if (client, number) in self._refusals:
            raise self._refusals[client, number]
        with self._world.lock:
            sql = "SELECT 1 FROM receipts WHERE client = ? AND command >= ?"
            return bool(self._world.store.query(sql, client, number))

    def write(self, client: str, number: int) -> None:
        """Call in the transaction that saves the command."""
        store = self._world.store
        with self._world.lock:
            store.change("INSERT OR REPLACE INTO receipts VALUES (?1, ?2, seal(?1, ?2))", [(client, number)])
            store.change("DELETE FROM receipts WHERE rowid <= last_insert_rowid() - ?", [(_KEPT,)])

    def refuse(self, client: str, number: int, error: CenoteError) -> None:
        self._refusals[client, number] = error.with_traceback(None)
        if len(self._refusals) > _KEPT:
            self._refusals.popitem(last=False)
