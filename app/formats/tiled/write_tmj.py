"""Writes a Tiled map as JSON. By default its tileset is inside and nothing is compressed, as Phaser needs."""

from collections.abc import Iterable, Iterator

from msgspec.json import encode

from ...world.grid import CHUNK, Cells, Rect
from ...world.spec import Layer
from ..writing import Encoding, Export
from .as_imported.write import write_as_imported
from .write_art import TiledArt
from .write_data import encoding_fields, layer_chunks, whole_layer
from .write_map import Json, Objects, TiledMap

_OBJECT = {"name": "", "type": "", "rotation": 0, "visible": True}
_BOX = encode(_OBJECT)[:-1] + b',"id":%d,"x":%d,"y":%d,"width":%d,"height":%d}'


def write_tmj(job: Export) -> None:
    if job.options.as_imported:
        return write_as_imported(job, as_json=True)
    tiled, encoding = TiledMap(job), job.options.encoding or "csv"
    layers = [_layer(job, tiled.art, layer, head, encoding) for layer, head in tiled.drawn_layers()]
    layers += [_object_layer(head, objects) for head, objects in tiled.object_layers()]
    head = {"type": "map", **tiled.head(), "tilesets": tiled.tilesets()}
    if job.options.chunked:
        head["editorsettings"] = {"chunksize": {"width": CHUNK, "height": CHUNK}}
    with job.open(job.out.name) as file:
        file.writelines(_ending_in(head, "layers", _array(layers)))
        file.write(b"\n")


def _ending_in(head: Json, name: str, value: Iterable[bytes]) -> Iterator[bytes]:
    """An object whose last member is streamed."""
    yield b"%s,\n%s:" % (encode(head).removesuffix(b"}"), encode(name))
    yield from value
    yield b"}"


def _array(items: Iterable[Iterable[bytes]]) -> Iterator[bytes]:
    yield b"["
    for number, item in enumerate(items):
        yield b",\n" if number else b"\n"
        yield from item
    yield b"]"


def _data(text: Iterable[bytes], encoding: Encoding) -> Iterator[bytes]:
    yield b"[" if encoding == "csv" else b'"'
    yield from text
    yield b"]" if encoding == "csv" else b'"'


def _layer(job: Export, art: TiledArt, layer: Layer, head: Json, encoding: Encoding) -> Iterator[bytes]:
    if layer.image:
        return iter([encode({"type": "imagelayer", "x": 0, "y": 0} | head)])
    head = {"type": "tilelayer", "x": 0, "y": 0} | head | encoding_fields(encoding)
    if not job.options.chunked:
        return _ending_in(head, "data", _data(whole_layer(job, art, layer, encoding), encoding))
    area = job.bounds.chunks()
    head |= {"startx": 0, "starty": 0, "width": area.width * CHUNK, "height": area.height * CHUNK}
    chunks = (_chunk(rect, text, encoding) for rect, text in layer_chunks(job, art, layer, encoding))
    return _ending_in(head, "chunks", _array(chunks))


def _chunk(rect: Rect, text: bytes, encoding: Encoding) -> Iterator[bytes]:
    return _ending_in(rect._asdict(), "data", _data([text], encoding))


def _object_layer(head: Json, objects: Objects) -> Iterator[bytes]:
    head = {"type": "objectgroup", "x": 0, "y": 0, "draworder": "topdown"} | head
    return _ending_in(head, "objects", _array([_objects(item)] for item in objects))


def _objects(item: Json | Cells) -> bytes:
    if isinstance(item, dict):
        return encode(_OBJECT | item)
    return b",\n".join([_BOX] * len(item)) % tuple(item.ravel().tolist())
