"""What a file holds that its reader's model has no field for, so that the report misses nothing."""

import functools
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw
from msgspec import inspect as kinds

from .reading import Report

_BLANKS = {b"null", b"false", b"0", b"0.0", b'""', b'"0"', b"[]", b"{}"}
_BLANK_ROOM = 64
_as_table, _as_list = msgspec.json.Decoder(dict[str, Raw]).decode, msgspec.json.Decoder(list[Raw]).decode


class Part(NamedTuple):
    """How to speak of one of a model's records."""

    noun: str
    idle: str = ""
    """Its keys that follow from others, or that only matter in the other editor's window."""
    usual: Mapping[str, object] = {}
    """Keys that say nothing while they have these values."""


def note_unread(
    document: Raw | dict[str, Any], model: type, parts: Mapping[type, Part], report: Report
) -> None:
    """`document` has been read as `model`, and is its JSON or its plain data."""
    for part, key in _unread(document, _record_of(model), parts):
        report.note(f"What {part.noun} has under {key[:60]!r} is not kept.")


def _unread(value: Any, record: kinds.StructType, parts: Mapping[type, Part]) -> Iterator[tuple[Part, str]]:
    part, fields = parts[record.cls], _fields(record.cls)
    for key, item in (_as_table(value) if isinstance(value, Raw) else value).items():
        if key not in fields:
            if key not in _idle(part.idle) and not _says_nothing(item, part.usual.get(key)):
                yield part, key
        elif (inner := fields[key]) and inner.cls in parts:
            for each in _records(item):
                yield from _unread(each, inner, parts)


def _records(value: Any) -> list[Any]:
    if isinstance(value, Raw):
        opening = bytes(memoryview(value)[:1])
        return _as_list(value) if opening == b"[" else [value] if opening == b"{" else []
    return value if isinstance(value, list) else [value] if isinstance(value, dict) else []


def _says_nothing(value: Any, usual: object) -> bool:
    if isinstance(value, Raw) and len(value) > _BLANK_ROOM:
        return False
    text = b"".join(msgspec.json.encode(value).split())
    return text in _BLANKS or (
        usual is not None and text.strip(b'"') == msgspec.json.encode(usual).strip(b'"')
    )


@functools.cache
def _idle(keys: str) -> frozenset[str]:
    return frozenset(keys.split())


@functools.cache
def _record_of(model: Any) -> kinds.StructType:
    record = kinds.type_info(model)
    assert isinstance(record, kinds.StructType)
    return record


@functools.cache
def _fields(model: Any) -> dict[str, kinds.StructType | None]:
    """By key, the record that it holds one or a list of."""
    return {field.encode_name: _record_in(field.type) for field in _record_of(model).fields}


def _record_in(info: kinds.Type) -> kinds.StructType | None:
    if isinstance(info, kinds.UnionType):
        return next(filter(None, map(_record_in, info.types)), None)
    if isinstance(info, kinds.ListType):
        return _record_in(info.item_type)
    return info if isinstance(info, kinds.StructType) else None
