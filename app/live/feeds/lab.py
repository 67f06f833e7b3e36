"""The timeline, sent after every step and edit, and the breakpoints."""

from collections.abc import Iterator

from ...lab.tape import MAX_BYTES
from ..client import Client
from ..feed import Feed, Message, feed

_EDITS_MARKED = 200


@feed
class TimelineFeed(Feed):
    order = 85

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._run = self.live.editor.run
        self._run.stepwise = True

    def messages(self) -> Iterator[Message]:
        tape, history, breakpoints = self._run.timeline.tape, self._run.history, self._run.breakpoints
        with self.world.lock:  # A past step is explained by going back and forth, which should not show.
            step, cursor, first, last = self.world.step, tape.cursor, tape.moments[0], tape.moments[-1]
        if self.is_new("moment", (step, cursor, first, last)):
            memory = {"bytes": tape.bytes, "max_bytes": MAX_BYTES}
            yield {"type": "timeline", "step": step, "first": first.step, "last": last.step, **memory}
        if self.is_new("edits", (tape, history.done[-1:], history.undone[:1], step == last.step)):
            steps = sorted({moment.step for moment in tape.moments[1:] if moment.cause == "edit"})
            yield {"type": "timeline_edits", "steps": steps[-_EDITS_MARKED:]}
        if self.is_new("breakpoints", (breakpoints.marks, breakpoints.on_reaction)):
            regions = [{"box": mark.region, "liquid": mark.liquid} for mark in breakpoints.marks]
            yield {"type": "breakpoints", "regions": regions, "reaction": breakpoints.on_reaction}
