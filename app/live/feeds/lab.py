"""The timeline, sent after every step and edit, and the breakpoints."""

from collections.abc import Iterator

from ...lab.timeline import MAX_BYTES
from ..client import Client
from ..feed import Feed, Message, feed
from ..live_world import LiveWorld
from ..messages import Breakpoint, Breakpoints, Timeline, TimelineEdits

_EDITS_MARKED = 200


@feed
class TimelineFeed(Feed):
    order = 85

    def __init__(self, live: LiveWorld, client: Client) -> None:
        super().__init__(live, client)
        self._run = self.live.editor.run
        self._run.stepwise = True

    def messages(self) -> Iterator[Message]:
        timeline, log, breakpoints = self._run.timeline, self._run.history.log, self._run.breakpoints
        with self.world.lock:  # A past step is explained by going back and forth, which should not show.
            step, (first, last, way), head = self.world.step, timeline.span(), log.present[-1]
        if self.is_new("moment", (step, head, first, last)):
            yield Timeline(step, first, last, timeline.bytes, MAX_BYTES)
        if self.is_new("way", (way[0], way[-1], len(way))):
            steps = sorted({entry.step for entry in way[1:] if entry.kind == "edit"})[-_EDITS_MARKED:]
            if self.is_new("edits", steps):
                yield TimelineEdits(steps)
        if self.is_new("breakpoints", (breakpoints.marks, breakpoints.on_reaction)):
            regions = [Breakpoint(mark.region, mark.liquid) for mark in breakpoints.marks]
            yield Breakpoints(regions, breakpoints.on_reaction)
