"""Changes that are not on the tape yet, and what they mean for the ledger."""

from ..world.spec import LIQUIDS
from ..world.world import ChunkUpdate
from .difference import Changes
from .ledger import Totals, added, as_amounts, histogram


class Unfiled:
    def __init__(self) -> None:
        self.changes = Changes()
        self.liquid = histogram(None)
        self.explained = Totals()

    def note(self, update: ChunkUpdate) -> None:
        self.changes.note(update)
        if update.plane == LIQUIDS:
            self.liquid += histogram(update.after) - histogram(update.before)

    def totals(self) -> Totals:
        return self.explained._replace(painted=added(as_amounts(self.liquid), self.explained.net(), -1))
