"""Why a linked sheet could not follow its file."""

from collections.abc import Iterator

from ..feed import Feed, Message, feed
from ..messages import SheetLinks
from ..sheet_watcher import problems


@feed
class SheetLinkFeed(Feed):
    def messages(self) -> Iterator[Message]:
        found = problems.get(self.live)
        if found is not None and self.is_new("problems", found):
            yield SheetLinks(found)
