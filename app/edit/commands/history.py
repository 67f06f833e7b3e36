"""Moving along the history."""

from ...errors import CenoteError
from ..command import Travel, command
from ..editor import Editor
from ..personal import own_edits, take_back


@command
class Undo(Travel, tag="undo"):
    """Return to the moment before the last edit, liquids and step number included.

    With `mine`, take back this socket's `?client=`'s last edit, and leave the cells that others have changed.
    """

    mine: bool = False

    def apply(self, editor: Editor) -> None:
        if not self.mine:
            editor.history.undo()
        elif standing := own_edits(editor.history, editor.client)[0]:
            take_back(editor.world, editor.history, standing[-1])
        else:
            raise CenoteError("there is nothing of yours to undo")


@command
class Redo(Travel, tag="redo"):
    """Return to the moment when the last undo was asked for. With `mine`, reverse a personal undo first."""

    mine: bool = False

    def apply(self, editor: Editor) -> None:
        history = editor.history
        undos = own_edits(history, editor.client)[1] if self.mine else []
        next_edit = next(iter(history.undone), None)
        if undos and not (next_edit and not next_edit.takes_back):
            take_back(editor.world, history, undos[-1], "Redo")
        else:
            history.redo()


@command
class GoToEdit(Travel, tag="go_to_edit"):
    """Undo or redo until the history's `entry` is the last edit done. 0 undoes them all.

    An entry of a future that a new edit has cut off brings that future back, and the present becomes one.
    """

    entry: int

    def apply(self, editor: Editor) -> None:
        history = editor.history
        done, entry = history.done, history.log.entries.get(self.entry)
        if self.entry and not (entry and entry.kind not in ("start", "run")):
            raise CenoteError(f"the history has no entry {self.entry}")
        if not self.entry or entry in done:
            if later := done[done.index(entry) + 1 :] if self.entry and entry else done:
                history.go_before(later[0])
        elif entry:
            history.go_after(entry)
