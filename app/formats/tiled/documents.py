"""Loading a Tiled map, tileset or template, from JSON or from XML."""

import json
from collections.abc import Callable
from typing import Any, TypeVar
from xml.etree.ElementTree import Element

import msgspec

from ...checking import checked
from ...errors import CenoteError
from ...progress import Progress, silent
from ..parsing import BoundedTree, load_json, load_xml
from ..reading import Report
from ..sources import Source
from ..unread import note_unread
from . import model
from .origin import OUR_COLLIDERS, PROPERTY
from .parts import PARTS, TAGS

T = TypeVar("T")
Fields = dict[str, Any]

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}


def load_map(source: Source, progress: Progress = silent, report: Report | None = None) -> model.Map:
    tiled_map = _load(source, model.Map, "map", _map, progress, report)
    if (orientation := tiled_map.orientation.lower()[:40]) != "orthogonal":
        # Tiled's own menus call it so.
        orientation = orientation.replace("staggered", "isometric (staggered)")
        raise CenoteError(f"its orientation is {orientation}, and only orthogonal maps can be imported")
    return tiled_map


def load_tileset(source: Source, report: Report | None = None) -> model.Tileset:
    return _load(source, model.Tileset, "tileset", _tileset, silent, report)


def load_template(source: Source, report: Report | None = None) -> model.Template:
    return _load(source, model.Template, "template", _template, silent, report)


def is_json(name: str) -> bool:
    return name.lower().endswith((".json", ".tmj", ".tsj", ".tj"))


def _load(
    source: Source,
    shape: type[T],
    tag: str,
    fields: Callable[[Element], Fields],
    progress: Progress,
    report: Report | None,
) -> T:
    if is_json(source.name):
        return load_json(source, shape, PARTS, report)
    root = load_xml(source, _Tree(), progress)
    if root.tag != tag:
        raise CenoteError(f"{source.name} is not a Tiled {tag}: it starts with <{root.tag[:40]}>")
    try:
        found = fields(root)
    except ValueError as error:
        raise CenoteError(f"{source.name} has a Wang id that is not a list of numbers") from error
    try:
        document = checked(found, shape, strict=False)
    except CenoteError as error:
        raise CenoteError(f"{source.name} has a wrong or missing value: {error}") from error
    if report:
        note_unread(found, shape, PARTS, report)
        for element in root.iter():
            for child in element if element.tag in TAGS else ():
                if child.tag not in TAGS:
                    report.note(f"The <{child.tag[:60]}> in a <{element.tag}> is not kept.")
    return document


class _Tree(BoundedTree):
    """Makes no element for a cell or for a collider of our own export: there are enough to fill memory."""

    _in_data = _in_colliders = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._in_data and tag == "tile":
            self.data(attributes.get("gid", "0") + ",")
        elif not (self._in_colliders and tag == "object"):
            self._in_data |= tag == "data"
            self._in_colliders |= (attributes.get("name"), attributes.get("value")) == (
                PROPERTY,
                OUR_COLLIDERS,
            )
            super().start(tag, attributes)

    def end(self, tag: str) -> None:
        if not (self._in_data and tag == "tile") and not (self._in_colliders and tag == "object"):
            self._in_data &= tag != "data"
            self._in_colliders &= tag != "objectgroup"
            super().end(tag)


def _described(element: Element) -> Fields:
    """Its attributes and custom properties."""
    return element.attrib | {"properties": _properties(element), "propertytypes": _types(element)}


def _types(element: Element) -> model.Types:
    return {each.get("name", ""): _type(each) for each in element.iterfind("properties/property")}


def _type(element: Element) -> Any:
    kind = element.get("type", "string")
    return _types(element) if kind == "class" else list(map(_type, element)) if kind == "list" else kind


def _properties(element: Element) -> Fields:
    return {each.get("name", ""): property_value(each) for each in element.iterfind("properties/property")}


def property_value(element: Element) -> Any:
    kind, text = element.get("type", "string"), element.get("value", element.text or "")
    if kind == "class":
        return _properties(element)
    if kind == "list":
        return [property_value(item) for item in element.iterfind("item")]
    return model.typed(kind, text)


def _map(element: Element) -> Fields:
    tilesets = [_tileset(each) for each in element.iterfind("tileset")]
    return _described(element) | {"tilesets": tilesets, "layers": _layers(element)}


def _layers(parent: Element) -> list[Fields]:
    return [_layer(child) for child in parent if child.tag in _LAYER_TYPES]


def _layer(element: Element) -> Fields:
    objects = [_object(each) for each in element.iterfind("object")]
    fields = _described(element) | {"type": _LAYER_TYPES[element.tag], "objects": objects}
    fields |= _image(element) | {"layers": _layers(element)}
    if (data := element.find("data")) is not None:
        encoding = data.get("encoding", "csv").lower()
        if encoding not in ("csv", "base64", ""):
            raise CenoteError(f"layer {element.get('name', '')!r} has the unknown encoding {encoding!r}")
        chunks = [chunk.attrib | {"data": _raw(chunk, encoding)} for chunk in data.iterfind("chunk")]
        fields |= {
            "compression": data.get("compression"),
            "chunks": chunks or None,
            "data": _raw(data, encoding),
        }
    return fields


def _raw(element: Element, encoding: str) -> msgspec.Raw:
    text, element.text = (element.text or "").strip(), None
    if not text:
        return msgspec.Raw()
    return msgspec.Raw(json.dumps(text).encode() if encoding == "base64" else f"[{text}]".encode())


def _object(element: Element) -> Fields:
    fields = _described(element)
    for child in element:
        if child.tag in ("point", "ellipse", "capsule"):
            fields[child.tag] = True
        elif child.tag in ("polygon", "polyline"):
            pairs = (pair.split(",") for pair in child.get("points", "").split())
            fields[child.tag] = [dict(zip("xy", pair, strict=False)) for pair in pairs]
        elif child.tag == "text":
            fields["text"] = {"text": child.text or ""}
    return fields


def _template(element: Element) -> Fields:
    return {child.tag: _object(child) for child in element}


def _tileset(element: Element) -> Fields:
    parts = {child.tag: child.attrib for child in element if child.tag in ("tileoffset", "transformations")}
    return (
        _described(element)
        | _image(element)
        | parts
        | {
            "tiles": [_tile(each) for each in element.iterfind("tile")],
            "terrains": [each.attrib for each in element.iterfind("terraintypes/terrain")],
            "wangsets": [_wang_set(each) for each in element.iterfind("wangsets/wangset")],
        }
    )


def _image(parent: Element) -> Fields:
    if (image := parent.find("image")) is None:
        return {}
    embedded = image.findtext("data")
    reference = f"data:;base64,{embedded}" if embedded else image.get("source", "")
    size = (
        {f"image{side}": image.get(side, 0) for side in ("width", "height")}
        if parent.tag == "tileset"
        else {}
    )
    return {"image": reference, "transparentcolor": image.get("trans", ""), **size}


def _tile(element: Element) -> Fields:
    fields = _described(element) | _image(element)
    fields["animation"] = [frame.attrib for frame in element.iterfind("animation/frame")]
    if objects := [_object(each) for each in element.iterfind("objectgroup/object")]:
        fields["objectgroup"] = {"objects": objects}
    if "terrain" in fields:
        fields["terrain"] = [corner or -1 for corner in fields["terrain"].split(",")]
    return fields


def _wang_set(element: Element) -> Fields:
    lists = {"colors": "wangcolor", "edgecolors": "wangedgecolor", "cornercolors": "wangcornercolor"}
    fields: Fields = {name: [each.attrib for each in element.iterfind(tag)] for name, tag in lists.items()}
    fields["wangtiles"] = [
        tile.attrib | {"wangid": wang_id(tile.get("wangid", ""))} for tile in element.iterfind("wangtile")
    ]
    return element.attrib | fields


def wang_id(text: str) -> list[int]:
    if text.startswith("0x"):  # Before Tiled 1.5: a hex digit a place, with the top edge last.
        return [int(text, 16) >> 4 * place & 15 for place in range(8)]
    return [int(colour) for colour in text.split(",")]
