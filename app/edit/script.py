"""What a script does to a world: commands, alone or in a transaction."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any
from uuid import uuid4

from ..errors import CenoteError, StorageError
from ..world.fields import Box
from ..world.grid import Cells, Rect
from ..world.world import World
from .command import parse
from .editor import Editor


class Script:
    """On an editor of its own or, through the door of a running server, on the one that the tabs share."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._is_in_transaction = False
        self._failure: StorageError | None = None

    def do(self, message: Mapping[str, Any]) -> dict[str, Any]:
        command, editor = parse(message), self._editor
        editor.active = None
        if not self._is_in_transaction:
            return dict(editor.execute(command) or {})
        if editor.group and command.travels:
            raise CenoteError(f"{command.op} cannot be part of a transaction, which is one undo step")
        try:
            return dict(editor.apply(command) or {})
        except StorageError as error:
            self._failure = error  # It may have been applied in part, so the transaction cannot go on.
            raise

    @contextmanager
    def transaction(self, label: str | None) -> Iterator[None]:
        """All that is done inside is saved, or none. With a `label`, it is one undo step."""
        if self._is_in_transaction:
            raise CenoteError("a transaction cannot begin inside another")
        editor = self._editor
        with editor.saving():
            editor.world.commit()  # Steps that have been played are not the script's to lose.
            self._is_in_transaction, self._failure, editor.client = True, None, None
            editor.group = (label, uuid4().hex) if label else None
            try:
                yield
                if self._failure:
                    raise self._failure
            except BaseException:
                editor.world.rollback()
                raise
            finally:
                self._is_in_transaction, editor.group = False, None

    def cells(self, layer: str, region: Box | None) -> Cells:
        spec = self._editor.world.spec
        return self._editor.world.read(spec.plane(layer), Rect(*(region or spec.bounds)))

    def reading(self) -> AbstractContextManager[World]:
        return nullcontext(self._editor.world)

    def close(self) -> None:
        self._editor.world.close()
