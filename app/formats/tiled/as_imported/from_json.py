"""Tiled's JSON as its XML."""

from typing import Any
from xml.etree.ElementTree import Element

from .markup import LAYER_TAGS, OTHER_LAYER, child, spelled
from .properties import write_value
from .to_json import LISTS, RECORDS, Json

_IMAGE = {"image": "source", "transparentcolor": "trans", "imagewidth": "width", "imageheight": "height"}
_MARKS = ("point", "ellipse", "capsule")
_NO_ATTRIBUTES = {*_IMAGE, *_MARKS, "data", "encoding", "compression", "startx", "starty"}
_TYPED_BY_TAG = ("map", "tileset", *LAYER_TAGS.values())


class FromJson:
    def __init__(self, originals: dict[Element, Json]) -> None:
        """`originals` is filled with what each element was made from."""
        self._originals = originals

    def element(self, tag: str, fields: Json) -> Element:
        element = Element(tag)
        self._originals[element] = fields
        for key, value in fields.items():
            is_implied = key in _NO_ATTRIBUTES or (key == "type" and tag in _TYPED_BY_TAG)
            if key in ("wangid", "terrain") and isinstance(value, list):
                element.set(key, ",".join("" if each == -1 else str(each) for each in value))
            elif isinstance(value, str | int | float) and not is_implied and key.isidentifier():
                element.set(key, spelled(value))
        if tag == "text":
            element.text = element.attrib.pop("text", "")
        self._add_properties(element, fields.get("properties"), fields.get("propertytypes"))
        _add_image(element, fields)
        self._add_parts(element, fields)
        _add_shape(element, fields)
        if tag == "layer":
            _add_cells(element, fields)
        return element

    def _add_properties(self, element: Element, listed: Any, types: Any) -> None:
        if isinstance(listed, dict):  # Before Tiled 1.2.
            types = types if isinstance(types, dict) else {}
            listed = [{"name": key, "type": types.get(key), "value": value} for key, value in listed.items()]
        if listed:
            holder = child(element, "properties")
            for fields in listed:
                made = child(holder, "property", name=fields.get("name", ""))
                write_value(made, fields.get("value", ""), fields.get("type"))
                if "propertytype" in fields:
                    made.set("propertytype", spelled(fields["propertytype"]))
                self._originals[made] = fields

    def _add_parts(self, element: Element, fields: Json) -> None:
        element.extend(self.element(key, fields[key]) for key in RECORDS if isinstance(fields.get(key), dict))
        for key, path in LISTS.items():
            items = _old_tiles(fields) if key == "tiles" else fields.get(key)
            if isinstance(items, list) and items:
                wrapper, _, tag = path.rpartition("/")
                holder = child(element, wrapper) if wrapper else element
                holder.extend(self.element(tag, item) for item in items if isinstance(item, dict))
        for layer in fields.get("layers") or ():
            element.append(self.element(LAYER_TAGS.get(layer["type"], OTHER_LAYER), layer))


def _old_tiles(tileset: Json) -> Any:
    """Before Tiled 1.2 they were tables by id, with their properties in tables of their own."""
    if isinstance(tiles := tileset.get("tiles") or {}, list):
        return tiles
    values, types = (tileset.get(key) or {} for key in ("tileproperties", "tilepropertytypes"))
    return [
        tiles.get(key, {}) | {"id": int(key), "properties": values.get(key), "propertytypes": types.get(key)}
        for key in sorted(tiles | values, key=int)
    ]


def _add_image(element: Element, fields: Json) -> None:
    if fields.get("image"):
        image = child(
            element, "image", **{name: fields[key] for key, name in _IMAGE.items() if key in fields}
        )
        if "trans" in image.attrib:
            image.set("trans", image.attrib["trans"].lstrip("#"))


def _add_shape(element: Element, fields: Json) -> None:
    element.extend(Element(mark) for mark in _MARKS if fields.get(mark))
    for tag in ("polygon", "polyline"):
        if isinstance(points := fields.get(tag), list):
            pairs = (f"{spelled(point.get('x', 0))},{spelled(point.get('y', 0))}" for point in points)
            child(element, tag, points=" ".join(pairs))


def _add_cells(layer: Element, fields: Json) -> None:
    data = child(layer, "data", encoding="base64" if fields.get("encoding") == "base64" else "csv")
    if fields.get("compression"):
        data.set("compression", spelled(fields["compression"]))
    for chunk in fields.get("chunks") or ():
        place = {key: chunk[key] for key in ("x", "y", "width", "height")}
        child(data, "chunk", **place).text = _cells_text(chunk)
    if fields.get("data"):
        data.text = _cells_text(fields)


def _cells_text(fields: Json) -> str:
    if isinstance(gids := fields["data"], str):
        return gids
    width = int(fields.get("width") or len(gids) or 1)
    rows = (",".join(map(str, gids[start : start + width])) for start in range(0, len(gids), width))
    return "\n" + ",\n".join(rows) + "\n"
