"""Writes Cenote's JSON. Each block, liquid, asset and chunk has a line, so a small edit is a small diff."""

from collections.abc import Iterator

import msgspec
from msgspec import Raw
from msgspec.json import encode

from ...world.entity import Entity
from ...world.grid import CHUNK, Cells, Key, Rect, chunk_at
from ...world.spec import BLOCKS, ENTITIES
from ..digits import comma_separated
from ..manifest import assets_of
from ..writing import Export

VERSION = 1


def write_native(job: Export) -> None:
    head = {
        "format": encode("cenote"),
        "version": encode(VERSION),
        "chunk_size": encode(CHUNK),
        "step": encode(job.world.step),
        "world": _object({name: _table(value) for name, value in msgspec.structs.asdict(job.spec).items()}),
        "assets": _object({name: encode(data) for name, data in assets_of(job).items()}),
    }
    if job.options.tiles:
        head["sheet"] = encode({"image": job.save_sheet(), "columns": job.sheet.columns})
    with job.open(job.out.name) as file:
        file.write(_object(head).removesuffix(b"\n}") + b',\n"chunks": [')
        for number, line in enumerate(_chunk_lines(job)):
            file.write((b",\n" if number else b"\n") + line)
        file.write(b"\n]\n}\n")


def _object(members: dict[str, bytes]) -> bytes:
    return b"{\n%s\n}" % b",\n".join(b"%s: %s" % (encode(name), value) for name, value in members.items())


def _table(value: object) -> bytes:
    if isinstance(value, tuple) and value and isinstance(value[0], msgspec.Struct):
        return b"[\n%s\n]" % b",\n".join(encode(_in_full(row)) for row in value)
    return encode(value)


def _in_full(value: object) -> object:
    """With every default written out, so that a loader need not know them."""
    if isinstance(value, msgspec.Struct):
        return {name: _in_full(part) for name, part in msgspec.structs.asdict(value).items()}
    return [_in_full(item) for item in value] if isinstance(value, tuple) else value


def _chunk_lines(job: Export) -> Iterator[bytes]:
    entities: dict[Key, list[Entity]] = {}
    for entity in job.entities:
        entities.setdefault(chunk_at(entity.x, entity.y), []).append(entity)
    for rect in job.chunks("Writing chunks", ENTITIES, *job.spec.planes.values()):
        x, y = chunk_at(rect.x, rect.y)
        content = _layers(job, rect)
        if (x, y) in entities:
            content["entities"] = [msgspec.structs.asdict(entity) for entity in entities[x, y]]
        if content:
            yield encode({"x": x, "y": y, "width": rect.width, "height": rect.height, **content})


def _layers(job: Export, rect: Rect) -> dict[str, object]:
    cells = {layer: job.cells(layer.id, rect) for layer in job.layers}
    filled = [layer for layer in job.layers if cells[layer].any()]
    content: dict[str, object] = {}
    if filled:
        content["layers"] = {layer.name: _array(cells[layer]) for layer in filled}
    if filled and job.options.tiles:
        content["tiles"] = {layer.name: _array(job.tiles(layer.id, rect)) for layer in filled}
    if job.options.colliders and any(layer.id == BLOCKS for layer in filled):
        content["colliders"] = job.colliders(rect)
    return content


def _array(cells: Cells) -> Raw:
    return Raw(b"[%s]" % comma_separated(cells))
