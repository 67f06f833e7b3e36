"""Writes docs/commands.md from the commands themselves: `python scripts/reference.py`."""

import inspect
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import msgspec
from msgspec import inspect as types

from cenote.cli.frame import cenote
from cenote.discover import modules_of
from cenote.edit.command import Command, Edit, Query, commands
from cenote.live.command import LiveCommand

Records = list[types.StructType]
"""The objects that fields have named so far."""

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
INTRODUCTION = """\
# Command reference

[Scripting](scripting.md) explains how to use these. `python scripts/reference.py` writes this page.
"""
KINDS = """\
| mark | meaning |
|---|---|
| *edit* | One undo step. It also takes `stroke`: edits in a row with the same text there share one step. |
| *query* | Changes nothing. |
| *socket only* | About a connection or the clock, so `cenote edit` and Python refuse it. |
"""


def page() -> str:
    for package in ("cenote.cli", "cenote.live.commands"):
        modules_of(package)
    parts = [INTRODUCTION, "## The command line\n", *_command_line(), "## Edit commands\n", KINDS]
    records: Records = []
    module = ""
    for kind in sorted(
        commands().values(), key=lambda kind: (issubclass(kind, LiveCommand), kind.__module__)
    ):
        if module != (module := kind.__module__):
            parts.append(f"### {module.rpartition('.')[2].replace('_', ' ').capitalize()}\n")
        parts.append(_command(kind, records))
    parts.append("## Objects\n")
    for record in records:  # Describing one may add others.
        parts.append(f"**{record.cls.__name__}**. {_doc(record.cls)}".strip())
        parts[-1] += f"\n{_fields(record.fields, records)}"
    return "\n".join(parts)


def _command_line() -> Iterator[str]:
    for name, command in sorted(cenote.commands.items()):
        if command.hidden:
            continue
        context = click.Context(command, info_name=f"cenote {name}", terminal_width=104, show_default=True)
        context.help_option_names = []
        yield f"```\n{command.get_help(context).removeprefix('Usage: ')}\n```\n"


def _command(kind: type[Command], records: Records) -> str:
    marks = {Edit: " *edit*", Query: " *query*", LiveCommand: " *socket only*"}
    mark = next((mark for base, mark in marks.items() if issubclass(kind, base)), "")
    info = types.type_info(kind)
    assert isinstance(info, types.StructType)
    fields = [field for field in info.fields if field.name != "stroke" or not issubclass(kind, Edit)]
    return f"**`{info.tag}`**{mark}. {_doc(kind)}\n{_fields(fields, records)}"


def _doc(kind: type) -> str:
    return " ".join(inspect.cleandoc(kind.__doc__ or "").split())


def _fields(fields: Sequence[types.Field], records: Records) -> str:
    lines = [
        f"- `{field.encode_name}`: {_describe(field.type, records)}{_default(field)}\n"
        for field in sorted(fields, key=lambda field: not field.required)
    ]
    return "\n" * bool(lines) + "".join(lines)


def _default(field: types.Field) -> str:
    if field.default in (msgspec.NODEFAULT, msgspec.UNSET, None, ()):
        return "" if field.required else "; optional"
    return f"; default `{msgspec.json.encode(field.default).decode()}`"


def _describe(kind: types.Type, records: Records) -> str:
    match kind:
        case types.Metadata():
            return _describe(kind.type, records)
        case types.UnionType():
            return " or ".join(
                _describe(one, records) for one in kind.types if not isinstance(one, types.NoneType)
            )
        case types.IntType() | types.FloatType():
            noun = "integer" if isinstance(kind, types.IntType) else "number"
            low = kind.ge if kind.gt is None else kind.gt
            return noun if low is None or kind.le is None else f"{noun} {low:,.16g} to {kind.le:,.16g}"
        case types.LiteralType():
            return " or ".join(f"`{msgspec.json.encode(value).decode()}`" for value in kind.values)
        case types.TupleType():
            shapes = {2: "[x, y]", 4: "[x, y, width, height]"}
            is_place = all(isinstance(item, types.IntType | types.FloatType) for item in kind.item_types)
            parts = f"[{', '.join(_describe(item, records) for item in kind.item_types)}]"
            return shapes.get(len(kind.item_types), parts) if is_place else parts
        case types.CollectionType():
            most = f"up to {kind.max_length:,} " if kind.max_length else ""
            return f"list of {most}({_describe(kind.item_type, records)})"
        case types.StructType():
            if all(known.cls is not kind.cls for known in records):
                records.append(kind)
            return f"[{kind.cls.__name__}](#objects)"
    names = {
        types.StrType: "text",
        types.BoolType: "true or false",
        types.BytesType: "base64",
        types.DictType: "object",
    }
    return names.get(type(kind), "any value")


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
