"""Writes a Tiled map as XML."""

from collections.abc import Iterable, Iterator
from xml.sax.saxutils import quoteattr

from ...world.grid import CHUNK
from ...world.spec import Layer
from ..writing import Encoding, Export
from .as_imported.markup import spelled
from .as_imported.write import write_as_imported
from .write_art import TiledArt
from .write_data import encoding_fields, layer_chunks, whole_layer
from .write_map import Json, Objects, TiledMap

_BOX = b'<object id="%d" x="%d" y="%d" width="%d" height="%d"/>\n'


def write_tmx(job: Export) -> None:
    if job.options.as_imported:
        return write_as_imported(job, as_json=False)
    tiled, encoding = TiledMap(job), job.options.encoding or "zlib"
    chunk_size = _element("editorsettings", {}, _element("chunksize", {"width": CHUNK, "height": CHUNK}))
    parts = [chunk_size] if job.options.chunked else []
    parts += map(_tileset, tiled.tilesets())
    for layer, head in tiled.drawn_layers():
        content = _image(head) if layer.image else _data(job, tiled.art, layer, encoding)
        parts.append(_element("imagelayer" if layer.image else "layer", head, content))
    parts += [_element("objectgroup", head, _objects(items)) for head, items in tiled.object_layers()]
    with job.open(job.out.name) as file:
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
        file.writelines(_element("map", tiled.head(), *parts))


def _element(tag: str, fields: Json, *children: Iterable[bytes]) -> Iterator[bytes]:
    """Of `fields`, `properties` becomes a child, and the rest attributes."""
    attributes = "".join(
        f" {name}={_quoted(value)}" for name, value in fields.items() if name != "properties"
    )
    if properties := fields.get("properties"):
        children = (_element("properties", {}, _each("property", map(_property, properties))), *children)
    if not children:
        yield f"<{tag}{attributes}/>\n".encode()
        return
    yield f"<{tag}{attributes}>\n".encode()
    for child in children:
        yield from child
    yield f"</{tag}>\n".encode()


def _each(tag: str, items: Iterable[Json]) -> Iterator[bytes]:
    return (piece for item in items for piece in _element(tag, item))


def _quoted(value: object) -> str:
    if isinstance(value, str):
        return quoteattr(spelled(value))
    if isinstance(value, list):
        return f'"{",".join(map(str, value))}"'
    return f'"{int(value) if isinstance(value, bool) else value}"'


def _property(fields: Json) -> Json:
    """Here alone, Tiled spells truth as a word."""
    return fields | {"value": str(fields["value"]).lower()} if fields["type"] == "bool" else fields


def _image(fields: Json) -> Iterator[bytes]:
    """Takes it out of its parent's fields."""
    image = {
        "source": fields.pop("image"),
        "width": fields.pop("imagewidth"),
        "height": fields.pop("imageheight"),
    }
    return _element("image", image)


def _tileset(fields: Json) -> Iterator[bytes]:
    offset = [_element("tileoffset", fields.pop("tileoffset"))] if "tileoffset" in fields else []
    tiles = (piece for tile in fields.pop("tiles") for piece in _tile(tile))
    sets = map(_wang_set, fields.pop("wangsets", ()))
    return _element("tileset", fields, *offset, _image(fields), tiles, _element("wangsets", {}, *sets))


def _tile(fields: Json) -> Iterator[bytes]:
    children = []
    if group := fields.pop("objectgroup", None):
        children.append(_element("objectgroup", {"draworder": "index"}, _objects(group["objects"])))
    if frames := fields.pop("animation", None):
        children.append(_element("animation", {}, _each("frame", frames)))
    return _element("tile", fields, *children)


def _objects(items: Objects) -> Iterator[bytes]:
    for fields in items:
        if not isinstance(fields, dict):
            yield _BOX * len(fields) % tuple(fields.ravel().tolist())
            continue
        shapes = [_element(tag, {}) for tag in ("point", "ellipse") if fields.pop(tag, False)]
        for tag in ("polygon", "polyline"):
            if points := " ".join(f"{at['x']},{at['y']}" for at in fields.pop(tag, ())):
                shapes.append(_element(tag, {"points": points}))
        yield from _element("object", fields, *shapes)


def _wang_set(fields: Json) -> Iterator[bytes]:
    head = {name: fields[name] for name in ("name", "type", "tile")}
    return _element(
        "wangset", head, _each("wangcolor", fields["colors"]), _each("wangtile", fields["wangtiles"])
    )


def _data(job: Export, art: TiledArt, layer: Layer, encoding: Encoding) -> Iterator[bytes]:
    if not job.options.chunked:
        return _element("data", encoding_fields(encoding), whole_layer(job, art, layer, encoding), [b"\n"])
    chunks = (
        _element("chunk", rect._asdict(), [text, b"\n"])
        for rect, text in layer_chunks(job, art, layer, encoding)
    )
    return _element("data", encoding_fields(encoding), (piece for chunk in chunks for piece in chunk))
