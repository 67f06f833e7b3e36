"""Writes docs/commands.md from the commands themselves: `python scripts/reference.py`."""

import inspect
from collections.abc import Iterator
from pathlib import Path

import click
import msgspec
from msgspec import inspect as types

from cenote.cli.frame import cenote
from cenote.discover import modules_of
from cenote.edit.command import Command, Edit, Query, commands
from cenote.live.command import LiveCommand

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
    records: dict[str, types.StructType] = {}
    module = ""
    for kind in sorted(
        commands().values(), key=lambda kind: (issubclass(kind, LiveCommand), kind.__module__)
    ):
        if module != (module := kind.__module__):
            parts.append(f"### {module.rpartition('.')[2].replace('_', ' ').capitalize()}\n")
        parts.append(_command(kind, records))
    parts.append("## Objects\n")
    while waiting := [name for name in records if not any(part.startswith(f"**{name}**") for part in parts)]:
        parts.append(
            f"**{waiting[0]}**. {_doc(records[waiting[0]].cls)}".strip()
            + "\n"
            + _fields(records[waiting[0]], records)
        )
    return "\n".join(parts)


def _command_line() -> Iterator[str]:
    for name, command in sorted(cenote.commands.items()):
        context = click.Context(command, info_name=f"cenote {name}", terminal_width=104, show_default=True)
        context.help_option_names = []
        yield f"```\n{command.get_help(context).removeprefix('Usage: ')}\n```\n"


def _command(kind: type[Command], records: dict[str, types.StructType]) -> str:
    marks = {Edit: " *edit*", Query: " *query*", LiveCommand: " *socket only*"}
    mark = next((mark for base, mark in marks.items() if issubclass(kind, base)), "")
    info = types.type_info(kind)
    assert isinstance(info, types.StructType)
    return f"**`{info.tag}`**{mark}. {_doc(kind)}\n{_fields(info, records, ('stroke',) if mark == marks[Edit] else ())}"


def _doc(kind: type) -> str:
    return " ".join(inspect.cleandoc(kind.__doc__ or "").split())


def _fields(
    info: types.StructType, records: dict[str, types.StructType], skipped: tuple[str, ...] = ()
) -> str:
    lines = []
    for field in sorted(info.fields, key=lambda field: not field.required):
        if field.name not in skipped:
            is_plain = field.default not in (msgspec.NODEFAULT, msgspec.UNSET, None, ())
            default = (
                f"; default `{msgspec.json.encode(field.default).decode()}`" if is_plain else "; optional"
            )
            lines.append(
                f"- `{field.encode_name}`: {_describe(field.type, records)}{'' if field.required else default}\n"
            )
    return "\n" * bool(lines) + "".join(lines)


def _describe(kind: types.Type, records: dict[str, types.StructType]) -> str:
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
            return noun if low is None or kind.le is None else f"{noun} {low:,} to {kind.le:,}"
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
            records.setdefault(kind.cls.__name__, kind)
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
