"""The list of named snapshots."""

from collections.abc import Iterator
from contextlib import suppress

from ...errors import StorageError
from ...world.snapshots import snapshots
from ..feed import Feed, Message, feed
from ..messages import Snapshots, SnapshotSummary


@feed
class SnapshotsFeed(Feed):
    def messages(self) -> Iterator[Message]:
        if self.is_new("changes", self.live.editor.snapshot_changes):
            listed = []
            with suppress(StorageError):  # A damaged list must not keep the page from the rest.
                listed = [SnapshotSummary(*snapshot) for snapshot in snapshots(self.world)]
            yield Snapshots(listed)
