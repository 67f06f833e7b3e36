"""The kinds of command, their registry, and reading one from JSON."""

import functools
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, TypeVar

import msgspec

from ..checking import checked, hint, parsed
from ..discover import modules_of
from ..errors import CenoteError
from .editor import Editor
from .results import Result as Result

MAX_COMMAND_BYTES = 64 * 2**20


class Command(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, tag_field="op"):
    """A subclass's `tag` is its op. A plain command is saved before its ack, but is no undo step."""

    only_reads: ClassVar[bool] = False
    travels: ClassVar[bool] = False
    """Whether it moves along the history."""

    def apply(self, editor: Editor) -> Result:
        raise NotImplementedError

    def perform(self, editor: Editor) -> Result:
        return self.apply(editor)

    @property
    def op(self) -> str:
        return str(self.__struct_config__.tag)


class Travel(Command):
    travels: ClassVar[bool] = True


class Query(Command):
    only_reads: ClassVar[bool] = True


class Edit(Command, kw_only=True):
    """One undo step, applied whole or not at all. Edits in a row with the same `stroke` share a step."""

    stroke: Annotated[str, msgspec.Meta(max_length=80)] | None = None

    def perform(self, editor: Editor) -> Result:
        with editor.editing(self.label(), self.stroke):
            return self.apply(editor)

    def label(self) -> str:
        """Its name in the history list."""
        return self.op.replace("_", " ").capitalize()


C = TypeVar("C", bound=type[Command])
_commands: dict[str, type[Command]] = {}


def command(cls: C) -> C:
    """Register a command."""
    _commands[str(cls.__struct_config__.tag)] = cls
    return cls


@functools.cache
def commands() -> Mapping[str, type[Command]]:
    modules_of(f"{__package__}.commands")
    return _commands


def decode_message(text: str | bytes) -> dict[str, Any]:
    if len(text) > MAX_COMMAND_BYTES:
        raise CenoteError(f"a command is at most {MAX_COMMAND_BYTES // 2**20} MB")
    message = parsed(text)
    if not isinstance(message, dict):
        raise CenoteError('a command is a JSON object, such as {"op": "undo"}')
    return message


def parse(message: Mapping[str, Any]) -> Command:
    op = message.get("op")
    if not isinstance(op, str):
        raise CenoteError('a command needs an "op", such as "paint"')
    if op not in commands():
        raise CenoteError(f"unknown op {op[:80]!r}{hint(op, commands())}")
    try:
        return checked({name: value for name, value in message.items() if name != "id"}, commands()[op])
    except CenoteError as error:
        raise CenoteError(f"{op}: {error}") from error


def travels(message: Mapping[str, Any]) -> bool:
    return commands().get(str(message.get("op")), Command).travels


def trimmed(name: str, of: str) -> str:
    """A new name, without the spaces round it."""
    if not name.strip():
        raise CenoteError(f"a {of} needs a name")
    return name.strip()
