"""Tiled's XML as its JSON."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

from ..documents import property_value, wang_id
from .markup import LAYER_TAGS, layers_in

Json = dict[str, Any]

RECORDS = (
    "editorsettings",
    "chunksize",
    "export",
    "tileoffset",
    "grid",
    "transformations",
    "objectgroup",
    "text",
)
"""Members that are one child of the same name."""
LISTS = {
    "tilesets": "tileset",
    "terrains": "terraintypes/terrain",
    "tiles": "tile",
    "animation": "animation/frame",
    "wangsets": "wangsets/wangset",
    "colors": "wangcolor",
    "edgecolors": "wangedgecolor",
    "cornercolors": "wangcornercolor",
    "wangtiles": "wangtile",
    "objects": "object",
}
# fmt: off
_FLAGS = {
    "infinite", "visible", "locked", "repeatx", "repeaty", "hflip", "vflip", "dflip", "rotate",
    "preferuntransformed", "wrap", "bold", "italic", "underline", "strikeout", "kerning",
}
_NUMBERS = {
    "id", "x", "y", "width", "height", "tilewidth", "tileheight", "nextlayerid", "nextobjectid", "firstgid",
    "compressionlevel", "parallaxoriginx", "parallaxoriginy", "parallaxx", "parallaxy", "offsetx", "offsety",
    "opacity", "rotation", "gid", "spacing", "margin", "tilecount", "columns", "probability", "tile",
    "tileid", "duration", "pixelsize", "hexsidelength", "skewx", "skewy",
}
# fmt: on
_LAYER: Json = {"name": "", "x": 0, "y": 0, "opacity": 1, "visible": True}
_IMPLIED: dict[str, Json] = {
    "map": {"type": "map", "compressionlevel": -1, "infinite": False, "tilesets": [], "layers": []},
    "tileset": {"margin": 0, "spacing": 0},
    "layer": _LAYER | {"type": "tilelayer"},
    "objectgroup": _LAYER | {"type": "objectgroup", "draworder": "topdown", "objects": []},
    "imagelayer": _LAYER | {"type": "imagelayer", "image": ""},
    "group": _LAYER | {"type": "group", "layers": []},
    "object": {
        "name": "",
        "type": "",
        "x": 0,
        "y": 0,
        "width": 0,
        "height": 0,
        "rotation": 0,
        "visible": True,
    },
}
"""What XML leaves out and JSON spells out."""


@dataclass(frozen=True)
class Rows:
    """A list of gids, as text with a line for each row."""

    text: str


class ToJson:
    """An element that came from JSON gives that again, but for what has changed since it was first asked."""

    def __init__(self, originals: Mapping[Element, Json]) -> None:
        self._originals = originals
        self._first: dict[Element, Json] = {}

    def of(self, element: Element) -> Json:
        fields = _typed_value(element) if element.tag == "property" else self._fields(element)
        if element not in self._originals:
            return fields
        first, merged = self._first.setdefault(element, fields), dict(self._originals[element])
        for key in first | fields:
            if key not in fields:
                merged.pop(key, None)
            elif fields[key] != first.get(key) or key in ("data", "chunks"):
                merged[key] = fields[key]
        return merged

    def _fields(self, element: Element) -> Json:
        refers = "template" in element.attrib or "source" in element.attrib
        fields = {key: _attribute(key, text) for key, text in element.items()}
        fields |= {
            key: value
            for key, value in _IMPLIED.get(element.tag, {}).items()
            if not (refers or key in fields)
        }
        if element.tag == "object" and "class" in fields and "type" not in element.attrib:
            fields.pop("type", None)
        if element.tag == "text":
            fields["text"] = element.text or ""
        holds_layers = element.tag in ("map", "group")
        for key in RECORDS:
            if (part := element.find(key)) is not None and not (holds_layers and key == "objectgroup"):
                fields[key] = self.of(part)
        for key, path in (LISTS | {"properties": "properties/property"}).items():
            if parts := element.findall(path):
                fields[key] = [self.of(part) for part in parts]
        if holds_layers:
            fields["layers"] = [self.of(layer) for layer in layers_in(element)]
        return fields | _image(element) | _shape(element) | _cells(element)


def _attribute(key: str, text: str) -> Any:
    if key in _FLAGS:
        return text not in ("0", "false")
    if key == "wangid":
        return wang_id(text)
    if key == "terrain":
        return [_number(corner or "-1") for corner in text.split(",")]
    return _number(text) if key in _NUMBERS else text


def _number(text: str) -> int | float:
    """0 for what is no number, as Tiled reads it."""
    try:
        value = float(text)
    except ValueError:
        return 0
    return int(value) if value.is_integer() else value if math.isfinite(value) else 0


def _typed_value(element: Element) -> Json:
    kind = element.get("type", "string")
    value = (
        [_typed_value(item) for item in element.iterfind("item")]
        if kind == "list"
        else property_value(element)
    )
    return dict(element.attrib) | {"type": kind, "value": value}


def _image(parent: Element) -> Json:
    if (image := parent.find("image")) is None:
        return {}
    fields: Json = {"image": image.get("source", "")}
    if embedded := image.findtext("data"):
        fields["image"] = f"data:image/{image.get('format', 'png')};base64,{embedded.strip()}"
    if colour := image.get("trans"):
        fields["transparentcolor"] = "#" + colour.lstrip("#")
    return fields | {
        f"image{side}": _number(text) for side in ("width", "height") if (text := image.get(side))
    }


def _shape(parent: Element) -> Json:
    fields: Json = {}
    for part in parent if parent.tag == "object" else ():
        if part.tag in ("point", "ellipse", "capsule"):
            fields[part.tag] = True
        elif part.tag in ("polygon", "polyline"):
            pairs = (map(_number, pair.split(",")) for pair in part.get("points", "").split())
            fields[part.tag] = [dict(zip("xy", pair, strict=False)) for pair in pairs]
    return fields


def _cells(layer: Element) -> Json:
    if layer.tag != LAYER_TAGS["tilelayer"] or (data := layer.find("data")) is None:
        return {}
    is_packed = data.get("encoding") == "base64"
    fields: Json = {"encoding": "base64", "compression": data.get("compression", "")} if is_packed else {}

    def gids(holder: Element) -> str | Rows:
        text = holder.text or ""
        return "".join(text.split()) if is_packed else Rows(re.sub(r"[ \t]", "", text).strip("\n,"))

    if (data.text or "").strip():
        return fields | {"data": gids(data)}
    chunks: list[Json] = [
        {key: _number(text) for key, text in chunk.items()} | {"data": gids(chunk)}
        for chunk in data.iterfind("chunk")
    ]
    for start, side in (("x", "width"), ("y", "height")):
        first = fields[f"start{start}"] = min((chunk[start] for chunk in chunks), default=0)
        if chunks:
            fields[side] = max(chunk[start] + chunk[side] for chunk in chunks) - first
    return fields | {"chunks": chunks}
