"""Named snapshots of the whole world."""

from ...world import snapshots
from ...world.fields import Name
from .. import results
from ..command import Command, Edit, Query, command
from ..editor import Editor


@command
class TakeSnapshot(Command, tag="take_snapshot"):
    """Keep the whole world as it is now, in its own file, under a new `name`. It is not an undo step."""

    name: Name

    def apply(self, editor: Editor) -> None:
        snapshots.take(editor.world, self.name, editor.progress)
        editor.snapshot_changes += 1


@command
class RestoreSnapshot(Edit, tag="restore_snapshot"):
    """Return the whole world to a snapshot, as one undo step: cells, entities, size, tables and step number.
    It pauses a running simulation. Answers with `damaged`, any chunks that could not be read from it and
    came back empty."""

    name: Name

    def apply(self, editor: Editor) -> results.Restored:
        return {"damaged": snapshots.restore(editor.world, self.name, editor.progress)}

    def label(self) -> str:
        return f"Restore {self.name}"


@command
class DeleteSnapshot(Command, tag="delete_snapshot"):
    """Remove a snapshot. This cannot be undone."""

    name: Name

    def apply(self, editor: Editor) -> None:
        snapshots.delete(editor.world, self.name)
        editor.history.log.frees_assets = True
        editor.snapshot_changes += 1


@command
class ListSnapshots(Query, tag="list_snapshots"):
    """Answer with the `snapshots`, newest first: each `name`, `step`, and time `taken` in Unix seconds."""

    def apply(self, editor: Editor) -> results.SnapshotList:
        return {"snapshots": [snapshot._asdict() for snapshot in snapshots.snapshots(editor.world)]}
