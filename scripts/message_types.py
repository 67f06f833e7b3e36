"""Writes the page's types for the socket's news from the server's: `python scripts/message_types.py`."""

import json
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from msgspec import Struct, structs

from cenote.live.messages import InFull, News

FILE = Path(__file__).parent.parent / "static" / "js" / "net" / "messages.js"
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
    def __init__(self) -> None:
        self.records: dict[str, str] = {}
        self._classes: dict[str, type] = {}

    def of(self, hint: Any) -> str:
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return (
                self._record(parts[1].record, parts[1]) if isinstance(parts[1], InFull) else self.of(parts[0])
            )
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.of, parts)))
        if origin is dict:
            return f"Record<{self.of(parts[0])}, {self.of(parts[1])}>"
        if origin is list or (origin is tuple and parts[-1] is ...):
            return f"Array<{self.of(parts[0])}>"
        if origin is tuple:
            return f"[{', '.join(map(self.of, parts))}]"
        if hint in _PLAIN:
            return _PLAIN[hint]
        if issubclass(hint, tuple):
            return f"[{', '.join(map(self.of, get_type_hints(hint).values()))}]"
        return self._record(hint)

    def _record(self, record: type[Struct], in_full: InFull | None = None) -> str:
        name = record.__name__ + "InFull" * bool(in_full)
        if self._classes.setdefault(name, record) is not record:
            raise TypeError(f"two records are called {name}")
        if name not in self.records:
            self.records[name] = ""  # It may hold records of its own kind.
            hints = get_type_hints(record, include_extras=True)
            if in_full and in_full.changes:
                hints |= get_type_hints(in_full.changes, include_extras=True)
            omits = record.__struct_config__.omit_defaults and not in_full
            optional = {field.name for field in structs.fields(record) if omits and not field.required}
            fields = (f"{key}{'?' * (key in optional)}: {self.of(hint)}" for key, hint in hints.items())
            self.records[name] = _typedef(name, fields)
        return name


def _typedef(name: str, fields: Iterable[str]) -> str:
    """Lines break only between fields."""
    joined = ", ".join(field.replace(" ", "\0") for field in fields)
    lines = textwrap.wrap(f"@typedef {{{{{joined}}}}} {name}", 104, break_long_words=False)
    return "/** {} */".format("\n *   ".join(lines).replace("\0", " "))


def _tagged(kind: type[News]) -> Iterator[type[News]]:
    for each in kind.__subclasses__():
        yield from _tagged(each) if each.__subclasses__() else [each]


def text() -> str:
    types = _Types()
    whole = _typedef(
        "Messages", (f"{each.__struct_config__.tag}: {types.of(each)}" for each in _tagged(News))
    )
    head = (
        "/** The socket's news. `python scripts/message_types.py` writes this from app/live/messages.py. */\n"
    )
    return "\n".join([head, whole, *types.records.values(), "\nexport {};\n"])


if __name__ == "__main__":
    FILE.write_text(text(), "utf-8", newline="\n")
