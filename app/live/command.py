"""Commands about a client or the clock, rather than the world."""

from typing import ClassVar

from ..edit.command import Command, Result
from ..edit.editor import Editor
from ..errors import CenoteError
from .client import Client
from .live_world import LiveWorld


class LiveCommand(Command):
    immediate: ClassVar[bool] = False
    """Handled as it arrives, even during long work. Such a command must not change the world."""

    def handle(self, live: LiveWorld, client: Client) -> Result:
        raise NotImplementedError

    def apply(self, editor: Editor) -> Result:
        raise CenoteError(f"{self.op} works only on the editor's socket")
