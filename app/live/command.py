"""Commands about a client or the clock, rather than the world."""

from typing import TYPE_CHECKING, ClassVar

from ..edit.command import Command, Result
from ..edit.editor import Editor
from ..errors import CenoteError

if TYPE_CHECKING:
    from .client import Client


class LiveCommand(Command):
    immediate: ClassVar[bool] = False
    """Handled as it arrives, even during long work. Such a command must not change the world."""

    def handle(self, client: "Client") -> Result:
        raise NotImplementedError

    def apply(self, editor: Editor) -> Result:
        raise CenoteError(f"{self.op} works only on the editor's socket")
