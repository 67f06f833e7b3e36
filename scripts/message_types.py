"""Writes the page's types for the socket from the server's: `python scripts/message_types.py`."""

import json
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from msgspec import Struct, UnsetType, structs

from cenote.discover import modules_of
from cenote.edit.command import Command, commands
from cenote.edit.results import AsStored, InFull
from cenote.live.command import LiveCommand
from cenote.live.messages import News

FOLDER = Path(__file__).parent.parent / "static" / "js" / "net"
_PLAIN = {
    int: "number",
    float: "number",
    str: "string",
    bytes: "string",
    bool: "boolean",
    NoneType: "null",
    Any: "any",
}


class _Types:
    """Of what travels one way. The server fills in what the page leaves out, and changes no array of its."""

    def __init__(self, *, to_server: bool) -> None:
        self._to_server = to_server
        self._records: dict[str, str] = {}
        self._sources: dict[str, object] = {}

    def of(self, hint: Any) -> str:
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Annotated:
            if isinstance(mark := parts[1], InFull):
                return self._record(mark.record, mark)
            return self.of(mark.record if isinstance(mark, AsStored) else parts[0])
        if self._to_server and origin in (tuple, Literal) and self._are_numbers(parts):
            # The page works these out, and `tsc` knows neither a product's value nor a mapped array's length.
            return "number" if origin is Literal else "ReadonlyArray<number>"
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(self.of(part) for part in parts if part is not UnsetType))
        if origin is dict:
            return f"Record<{self.of(parts[0])}, {self.of(parts[1])}>"
        if origin is list or (origin is tuple and parts[-1] is ...):
            return f"{'Readonly' * self._to_server}Array<{self.of(parts[0])}>"
        if origin is tuple:
            return f"{'readonly ' * self._to_server}[{', '.join(map(self.of, parts))}]"
        if origin:
            return self.of(parts[0])  # Required and NotRequired.
        if hint in _PLAIN:
            return _PLAIN[hint]
        if issubclass(hint, tuple):
            return self.of(tuple[*get_type_hints(hint).values()])
        return self._record(hint)

    def result(self, kind: type[Command]) -> str:
        hint = get_type_hints(kind.handle if issubclass(kind, LiveCommand) else kind.apply)["return"]
        parts = get_args(hint) or (hint,)
        if not all(part is NoneType or is_typeddict(part) for part in parts):
            raise TypeError(f"{kind.__name__} must return None, or a record of app/edit/results.py")
        names = " | ".join(self.of(part) for part in parts if part is not NoneType)
        return "{}" if not names else f"Partial<{names}>" if NoneType in parts else names

    def text(self, about: str, **tables: dict[str, str]) -> str:
        head = f"/** {about} `python scripts/message_types.py` writes this from the server's types. */\n"
        listed = [
            _typedef(name, (f"{key}: {kind}" for key, kind in table.items()))
            for name, table in tables.items()
        ]
        return "\n".join([head, *listed, *self._records.values(), "\nexport {};\n"])

    def _are_numbers(self, parts: Iterable[Any]) -> bool:
        plain = (get_args(part)[0] if get_origin(part) is Annotated else part for part in parts)
        return all(part in (int, float) or type(part) is int for part in plain)

    def _record(self, record: type, in_full: InFull | None = None) -> str:
        name = (in_full.name or f"{record.__name__}InFull") if in_full else record.__name__
        if self._sources.setdefault(name, in_full or record) != (in_full or record):
            raise TypeError(f"two records are called {name}")
        if name not in self._records:
            self._records[name] = ""  # It may hold records of its own kind.
            hints, optional = self._fields(record)
            if in_full:
                hints |= self._fields(in_full.changes)[0] if in_full.changes else {}
                hints, optional = {key: hints[key] for key in hints if key not in in_full.without}, set()
            fields = [f"{key}{'?' * (key in optional)}: {self.of(hint)}" for key, hint in hints.items()]
            self._records[name] = _typedef(name, fields)
        return name

    def _fields(self, record: Any) -> tuple[dict[str, Any], set[str]]:
        """Their types by name, and those that may be absent."""
        if not issubclass(record, Struct):
            return get_type_hints(record, include_extras=True), set(getattr(record, "__optional_keys__", ()))
        fields, omits = structs.fields(record), self._to_server or record.__struct_config__.omit_defaults
        optional = {
            field.encode_name
            for field in fields
            if not field.required and (omits or UnsetType in get_args(field.type))
        }
        return {field.encode_name: field.type for field in fields}, optional


def _typedef(name: str, fields: Iterable[str]) -> str:
    """Lines break only between fields."""
    joined = ", ".join(field.replace(" ", "\0") for field in fields)
    lines = textwrap.wrap(f"@typedef {{{{{joined}}}}} {name}", 104, break_long_words=False)
    return "/** {} */".format("\n *   ".join(lines).replace("\0", " "))


def _tagged(kind: type[News]) -> Iterator[type[News]]:
    for each in kind.__subclasses__():
        yield from _tagged(each) if each.__subclasses__() else [each]


def files() -> dict[Path, str]:
    modules_of("cenote.live.commands")
    ops = dict(sorted(commands().items()))
    sent, received = _Types(to_server=True), _Types(to_server=False)
    return {
        FOLDER / "commands.js": sent.text(
            "The fields of each op.", Commands={op: sent.of(kind) for op, kind in ops.items()}
        ),
        FOLDER / "messages.js": received.text(
            "The socket's news and acks.",
            Messages={str(each.__struct_config__.tag): received.of(each) for each in _tagged(News)},
            Results={op: received.result(kind) for op, kind in ops.items()},
        ),
    }


if __name__ == "__main__":
    for file, text in files().items():
        file.write_text(text, "utf-8", newline="\n")
