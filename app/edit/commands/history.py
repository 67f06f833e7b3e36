"""Moving along the history."""

from typing import Annotated

from msgspec import Meta

from ...errors import CenoteError
from ..command import Command, command
from ..editor import Editor


@command
class Undo(Command, tag="undo"):
    """Return to the moment before the last edit, liquids and step number included."""

    def apply(self, editor: Editor) -> None:
        editor.history.undo()


@command
class Redo(Command, tag="redo"):
    """Return to the moment when the last undo was asked for."""

    def apply(self, editor: Editor) -> None:
        editor.history.redo()


@command
class GoToEdit(Command, tag="go_to_edit"):
    """Undo or redo until the history's `entry` is the last edit done. 0 undoes them all."""

    entry: Annotated[int, Meta(ge=0)]

    def apply(self, editor: Editor) -> None:
        history = editor.history
        if self.entry and all(entry.id != self.entry for entry in history.done + history.undone):
            raise CenoteError(f"the history has no entry {self.entry}")
        while history.done and history.done[-1].id > self.entry:
            history.undo()
        while history.undone and history.undone[0].id <= self.entry:
            history.redo()
