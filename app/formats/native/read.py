"""Reads Cenote's JSON, however it has been reformatted or merged since."""

from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta, Raw

from ...checking import explain
from ...errors import CenoteError
from ...progress import tracked
from ...world.entity import Entity
from ...world.fields import BlockId, Coordinate
from ...world.grid import Key, chunk_rect
from ...world.spec import LIQUIDS
from ...world.world import World
from ..manifest import CellWriter, Manifest, restore_entities, world_from
from ..parsing import load_json
from ..reading import Import
from .write import VERSION

_ids = msgspec.json.Decoder(Annotated[list[BlockId], Meta(max_length=4096)], strict=False)


class _Head(msgspec.Struct):
    format: Literal["cenote"]
    version: int


class _Chunk(msgspec.Struct):
    x: Coordinate
    y: Coordinate
    layers: dict[str, Raw] = {}
    """Left as text until its turn, since a list of numbers takes far more memory."""
    entities: tuple[Entity, ...] = ()


class _Document(Manifest, kw_only=True):
    chunks: list[_Chunk]


def read_native(job: Import) -> None:
    if (version := load_json(job.source, _Head).version) > VERSION:
        raise CenoteError(f"it has version {version}, and this Cenote reads up to {VERSION}; upgrade Cenote")
    document = load_json(job.source, _Document)
    with world_from(document, job.target) as world:
        writer = CellWriter(world, job.report)
        seen: set[Key] = set()
        for chunk in tracked(document.chunks, "Reading chunks", job.progress):
            if (chunk.x, chunk.y) in seen:
                raise CenoteError(f"chunk ({chunk.x}, {chunk.y}) is there twice, perhaps after a merge")
            seen.add((chunk.x, chunk.y))
            _read_chunk(chunk, world, writer)
        restore_entities(world, [entity for chunk in document.chunks for entity in chunk.entities])


def _read_chunk(chunk: _Chunk, world: World, writer: CellWriter) -> None:
    where = f"chunk ({chunk.x}, {chunk.y})"
    rect = chunk_rect((chunk.x, chunk.y)).clip(world.spec.bounds)
    if not rect.size:
        raise CenoteError(f"{where} is outside the world")
    for name in sorted(chunk.layers, key=lambda name: world.spec.plane(name) == LIQUIDS):
        try:
            ids = np.array(_ids.decode(chunk.layers[name]))
        except msgspec.ValidationError as error:
            raise CenoteError(
                f"{name!r} of {where} is not a list of ids: {explain(error, _ids.type)}"
            ) from error
        if ids.size != rect.size:
            raise CenoteError(f"{name!r} of {where} has {ids.size:,} cells, and needs {rect.size:,}")
        writer.write(world.spec.plane(name), rect, ids.reshape(rect.height, rect.width))
