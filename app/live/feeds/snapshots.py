"""The list of named snapshots."""

from collections.abc import Iterator

from ...edit.commands.snapshots import SnapshotList
from ...world.snapshots import snapshots
from ..feed import Feed, Message, feed


@feed
class SnapshotsFeed(Feed):
    def messages(self) -> Iterator[Message]:
        if self.is_new("version", self.live.editor.state(SnapshotList).version):
            listed = [snapshot._asdict() for snapshot in snapshots(self.world)]
            yield {"type": "snapshots", "snapshots": listed}
