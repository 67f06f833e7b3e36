"""Resolving a merge's conflicts, and comparing the world with a snapshot."""

from ...errors import CenoteError
from ...merge.changes import compare
from ...merge.conflicts import resolve
from ...world import snapshots
from ...world.conflict import Branch
from ...world.fields import Name
from ...world.world import World
from .. import results
from ..command import Edit, Query, command
from ..editor import Editor

MAX_BOXES = 2000


@command
class Resolve(Edit, tag="resolve"):
    """Settle a merge's `conflict`, or without one all of them, by taking one `side`."""

    side: Branch
    conflict: int | None = None

    def apply(self, editor: Editor) -> None:
        chosen = [each for each in editor.world.spec.conflicts if self.conflict in (None, each.id)]
        if not chosen:
            raise CenoteError(f"there is no conflict {self.conflict or 'to resolve'}")
        resolve(editor.world, chosen, self.side)

    def label(self) -> str:
        return f"Take {self.side}"


@command
class ChangesSince(Query, tag="changes_since"):
    """Answer with what has changed since a snapshot: a few `lines`, and the first 2,000 `boxes` round it."""

    name: Name

    def apply(self, editor: Editor) -> results.Differences:
        with World(editor.world.store.path, writable=False) as then:
            snapshots.restore(then, self.name, editor.progress)
            changes = compare(then, editor.world)
        return {"lines": changes.lines, "boxes": changes.boxes[:MAX_BOXES]}
