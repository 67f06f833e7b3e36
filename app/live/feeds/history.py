"""The history, as the History panel lists it."""

from collections.abc import Iterator
from typing import Literal

from ...world.log import Way
from ..feed import Feed, Message, feed
from ..messages import CutOff, HistoryEntry, HistoryNews

_ENTRIES_LISTED = 200
_FUTURES_LISTED = 50


@feed
class HistoryFeed(Feed):
    order = 91

    def messages(self) -> Iterator[Message]:
        history = self.live.editor.history
        log = history.log
        if self.is_new("ends", (log.present[0], log.present[-1], log.line[-1], len(log.entries))):
            news = HistoryNews(
                done=self._listed(history.done[-_ENTRIES_LISTED:]),
                undone=self._listed(history.undone[:_ENTRIES_LISTED]),
                cut_off=[_summary(future) for future in history.cut_off()[:_FUTURES_LISTED]],
            )
            if self.is_new("history", news):
                yield news

    def _listed(self, entries: Way) -> list[HistoryEntry]:
        by: dict[str | None, Literal["me", "other"] | None] = {self.client.name: "me", None: None}
        return [HistoryEntry(entry.id, entry.label, by.get(entry.client, "other")) for entry in entries]


def _summary(future: Way) -> CutOff:
    return CutOff(future[-1].id, future[-1].label, edits=len(future))
