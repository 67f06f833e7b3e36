"""Writes Cenote's JSON. Each record and row of cells has a line, so a small edit is a small diff."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec
from msgspec.json import encode

from ...world.entity import Entity
from ...world.grid import CHUNK, Cells, Key, Rect, chunk_at
from ...world.spec import BLOCKS, ENTITIES
from ..behaviour import platforms, polygons
from ..digits import comma_separated_rows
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
        file.write(_object(head).removesuffix(b"\n}") + b',\n"chunks": [\n')
        file.writelines(_spaced(_chunks(job), job.spec.area))
        file.write(b"]\n}\n")


def _spaced(chunks: Iterable[tuple[Key, bytes]], area: Rect) -> Iterator[bytes]:
    """With a blank line for each chunk, empty or not, so that git can merge two that become neighbours.

    There are none before the first: two new firsts would merge without the comma between them.
    """
    last = None
    for (x, y), text in chunks:
        place = y * area.width + x
        yield text if last is None else b"\n" * (place - last) + b"," + text
        yield b"\n"
        last = place
    if last is not None:
        yield b"\n" * (area.size - last)


def _object(members: dict[str, bytes]) -> bytes:
    return b"{\n%s\n}" % b",\n".join(b"%s: %s" % (encode(name), value) for name, value in members.items())


def _table(value: object) -> bytes:
    if isinstance(value, tuple) and value and isinstance(value[0], msgspec.Struct):
        return _list(map(_in_full, value))
    return encode(value)


def _list(items: Iterable[object]) -> bytes:
    return b"[\n%s\n]" % b",\n".join(map(encode, items))


def _in_full(value: object) -> object:
    """With every default written out, so that a loader need not know them."""
    if isinstance(value, msgspec.Struct):
        return {name: _in_full(part) for name, part in msgspec.structs.asdict(value).items()}
    return [_in_full(item) for item in value] if isinstance(value, tuple) else value


def _chunks(job: Export) -> Iterator[tuple[Key, bytes]]:
    entities: dict[Key, list[Entity]] = {}
    for entity in job.entities:
        entities.setdefault(chunk_at(entity.x, entity.y), []).append(entity)
    for rect in job.chunks("Writing chunks", ENTITIES, *job.spec.planes.values()):
        x, y = chunk_at(rect.x, rect.y)
        content = _layers(job, rect)
        if (x, y) in entities:
            content["entities"] = _list(map(msgspec.structs.asdict, entities[x, y]))
        if content:
            place = encode({"x": x, "y": y, "width": rect.width, "height": rect.height})
            yield (x, y), place.removesuffix(b"}") + b"," + _object(content).removeprefix(b"{")


def _layers(job: Export, rect: Rect) -> dict[str, bytes]:
    cells = {layer: job.cells(layer.id, rect) for layer in job.layers}
    filled = [layer for layer in job.layers if cells[layer].any()]
    content = {}
    if filled:
        content["layers"] = _object({layer.name: _array(cells[layer]) for layer in filled})
    if filled and job.options.tiles:
        content["tiles"] = _object({layer.name: _array(job.tiles(layer.id, rect)) for layer in filled})
    if job.options.colliders and any(layer.id == BLOCKS for layer in filled):
        # Numbers alone, so no name can hold the brackets.
        boxes = encode(job.colliders(rect))[1:-1].replace(b"],[", b"],\n[")
        content["colliders"] = b"[\n%s\n]" % boxes
        shaped: dict[str, Sequence[object]] = {
            "platforms": platforms(job, rect),
            "polygons": polygons(job, rect),
        }
        content |= {name: _list(found) for name, found in shaped.items() if found}
    return content


def _array(cells: Cells) -> bytes:
    return b"[\n%s\n]" % comma_separated_rows(cells)
