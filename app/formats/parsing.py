"""JSON and XML from other people's files, read within limits."""

import codecs
from collections.abc import Mapping
from typing import Any, TypeVar
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

import msgspec
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from ..checking import explain
from ..errors import CenoteError
from ..progress import Progress, silent
from .reading import Report
from .sources import Source
from .unread import Part, note_unread

T = TypeVar("T")

MAX_DEPTH = 100
MAX_ELEMENTS = 2_000_000
_BLOCK_BYTES = 2**20


def load_json(
    source: Source, shape: type[T], parts: Mapping[type, Part] | None = None, report: Report | None = None
) -> T:
    """With `parts` and a report, it notes what `shape` has no field for."""
    data = memoryview(source.read())
    start = len(codecs.BOM_UTF8) if bytes(data[:3]) == codecs.BOM_UTF8 else 0
    try:
        document = msgspec.json.decode(data[start:], type=shape, strict=False)
        if parts and report:
            note_unread(msgspec.Raw(data[start:]), shape, parts, report)
        return document
    except RecursionError:
        raise CenoteError(f"{source.name} is nested too deeply") from None
    except msgspec.ValidationError as error:
        raise CenoteError(f"{source.name} has a wrong or missing value: {explain(error, shape)}") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise CenoteError(f"{source.name} is not whole, valid JSON in UTF-8: {explain(error)}") from error


def check_depth(value: Any, room: int = MAX_DEPTH // 3) -> None:
    """Refuse a free-form value, such as a custom property, that is nested too deeply to store."""
    if isinstance(value, dict | list):
        if not room:
            raise CenoteError(f"a property is nested more than {MAX_DEPTH // 3} deep")
        for item in value.values() if isinstance(value, dict) else value:
            check_depth(item, room - 1)


class BoundedTree:
    """Builds an XML tree, and stops as soon as it is too deep or too large."""

    def __init__(self) -> None:
        self._builder = TreeBuilder()
        self._depth = self._elements = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._elements += 1
        if self._depth > MAX_DEPTH:
            raise CenoteError(f"its XML is nested more than {MAX_DEPTH} deep")
        if self._elements > MAX_ELEMENTS:
            raise CenoteError(f"it has more than {MAX_ELEMENTS:,} XML elements")
        self._builder.start(tag, attributes)

    def data(self, text: str) -> None:
        self._builder.data(text)

    def end(self, tag: str) -> None:
        self._depth -= 1
        self._builder.end(tag)

    def close(self) -> Element:
        return self._builder.close()


def load_xml(source: Source, tree: BoundedTree, progress: Progress = silent) -> Element:
    source.check_size()
    parser = DefusedXMLParser(target=tree)
    try:
        with source.open() as stream:
            while block := stream.read(_BLOCK_BYTES):
                parser.feed(block)
                progress(f"Reading {source.name}", stream.tell() / source.size)
        root: Element = parser.close()
    except DefusedXmlException:
        raise CenoteError(f"{source.name} declares XML entities, which are not allowed") from None
    except (ParseError, LookupError, ValueError) as error:
        raise CenoteError(f"{source.name} is not whole, valid XML: {error}") from error
    return root
