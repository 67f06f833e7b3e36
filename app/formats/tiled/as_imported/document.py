"""A Tiled file as an XML tree, whichever form it has, saved so that what was not changed stays as it was."""

import json
import re
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder, indent, tostring

from ...parsing import BoundedTree, load_json, load_xml
from ...sources import Source
from ..documents import is_json
from .from_json import FromJson
from .to_json import Json, Rows, ToJson

# Stand-ins for the brackets of cells that are written as elements. XML allows neither character.
_BRACKETS = {1: "<", 2: ">"}


class Document:
    def __init__(self, source: Source, tag: str) -> None:
        self._bytes, self.is_json = source.read(), is_json(source.name)
        originals: dict[Element, Json] = {}
        if self.is_json:
            self.root = FromJson(originals).element(tag, load_json(source, dict[str, Any]))
        else:
            self.root = load_xml(source, _Tree())
        self._to_json = ToJson(originals)
        if self.is_json:
            self._to_json.of(self.root)
        self._unedited = _fingerprint(self.root)

    @property
    def is_edited(self) -> bool:
        return _fingerprint(self.root) != self._unedited

    def saved(self, *, as_json: bool) -> bytes:
        if as_json == self.is_json and not self.is_edited:
            return self._bytes
        text = _json_text(self._to_json.of(self.root), "\n") if as_json else _xml_text(self.root)
        return (text + "\n").replace("\n", "\r\n" if b"\r\n" in self._bytes[:4096] else "\n").encode()


class _Tree(BoundedTree):
    """Keeps comments. Cells that are elements become numbers in the text of their data or chunk."""

    _in_data = False

    def __init__(self) -> None:
        super().__init__()
        self._builder = TreeBuilder(insert_comments=True)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._in_data and tag == "tile":
            self.data(attributes.get("gid", "0") + ",")
        else:
            self._in_data |= tag == "data"
            super().start(tag, attributes)

    def end(self, tag: str) -> None:
        if not (self._in_data and tag == "tile"):
            self._in_data &= tag != "data"
            super().end(tag)

    def comment(self, text: str) -> None:
        if not self._in_data:
            self._builder.comment(text)


def _fingerprint(root: Element) -> list[object]:
    return [(each, dict(each.attrib), each.text, len(each)) for each in root.iter()]


def _xml_text(root: Element) -> str:
    for data in root.iterfind(".//layer/data"):
        if not data.get("encoding"):
            for holder in data.findall("chunk") or [data]:
                gids = re.findall("[0-9]+", holder.text or "")
                cells = ("\n\1tile/\2" if gid == "0" else f'\n\1tile gid="{gid}"/\2' for gid in gids)
                holder.text = "".join(cells) + "\n"
    indent(root, " ")
    text = tostring(root, "unicode").replace(" />", "/>").translate(_BRACKETS)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}'


def _json_text(value: Any, line_start: str) -> str:
    """With a line for each member, and for each row of cells."""
    inner = line_start + " "
    if isinstance(value, Rows):
        return f"[{inner}{value.text.strip().replace(chr(10), inner)}{line_start}]"
    if isinstance(value, dict) and value:
        members = (f"{inner}{_json_text(key, '')}: {_json_text(item, inner)}" for key, item in value.items())
        return f"{{{','.join(members)}{line_start}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return f"[{','.join(inner + _json_text(item, inner) for item in value)}{line_start}]"
    return json.dumps(value, ensure_ascii=False)
