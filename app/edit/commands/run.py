"""Running the simulation, and moving along its timeline."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ...errors import Cancelled
from ...lab.simulation import MAX_STEPS
from ...liquids.settle import STEP_LIMIT
from ...world.spec import Model
from .. import results
from ..command import Command, Edit, Travel, command
from ..editor import Editor

Count = Annotated[int, Meta(ge=1, le=MAX_STEPS)]


@command
class Step(Command, tag="step"):
    """Take `count` steps of liquids and entities. If they end early, `stopped` says why."""

    count: Annotated[int, Meta(ge=0, le=MAX_STEPS)] = 1

    def apply(self, editor: Editor) -> results.Stopped | None:
        try:
            reason = editor.run.advance(self.count, editor.active, editor.progress)
        except Cancelled:
            reason = "cancelled"  # The steps taken so far stand, and so have to be saved.
        return {"stopped": reason} if reason else None


@command
class Back(Travel, tag="back"):
    """Go `count` steps back along the timeline, or as far as it reaches."""

    count: Count = 1

    def apply(self, editor: Editor) -> None:
        first = editor.run.timeline.span().first
        editor.run.seek(max(first, editor.world.step - self.count), editor.progress)


@command
class Seek(Travel, tag="seek"):
    """Go to a `step` of the timeline. Edits on the way are undone or redone."""

    step: Annotated[int, Meta(ge=0)]

    def apply(self, editor: Editor) -> None:
        editor.run.seek(self.step, editor.progress)


@command
class Rewind(Travel, tag="rewind"):
    """Return to the level as designed: just after the last edit that steps have followed, on any day."""

    def apply(self, editor: Editor) -> None:
        editor.run.rewind()


@command
class Keep(Command, tag="keep"):
    """Make the world as it has run the design, to which `rewind` returns."""

    def apply(self, editor: Editor) -> None:
        editor.history.keep()


@command
class Settle(Edit, tag="settle"):
    """Run the whole world until liquids rest, or for `limit` steps, after switching it to the `model` if one
    is given. Answers with `steps`, `at_rest` and, if the world cannot rest, the reason as `restless`."""

    limit: Count = STEP_LIMIT
    model: Model | None = None

    def apply(self, editor: Editor) -> results.Settled:
        if self.model not in (None, editor.world.spec.model):
            editor.world.set_spec(replace(editor.world.spec, model=self.model))
        settled = editor.run.settle(None, self.limit, editor.progress)
        answer: results.Settled = {"steps": settled.report.steps, "at_rest": settled.at_rest}
        return {**answer, "restless": settled.restless} if settled.restless else answer
