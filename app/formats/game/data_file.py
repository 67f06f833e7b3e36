"""Putting a world's data file together."""

import hashlib
from itertools import islice
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from ...progress import silent, tracked
from ...world.entity import Entity
from ...world.grid import CHUNK, Cells, Key, chunk_at, chunk_rect
from ...world.spec import ENTITIES
from ...world.world import World
from ..entity_art import fitting_values
from ..manifest import Manifest
from ..writing import Export, ExportOptions
from .art import Atlas
from .envelope import GAME, MAX_BODY, seal, section
from .kinds import entity_tables
from .planes import cell_records, entity_record, plane_section
from .tables import materials, settings

_BATCH = 128


class DataFile(NamedTuple):
    edition: str
    content: bytes


def data_file(job: Export, name: str) -> DataFile:
    spec, atlas = job.spec, Atlas(job.world, job.spec)
    figures_png, kinds = entity_tables(job)
    head = {"step": job.world.step, **settings(spec), **materials(spec), **atlas.tables(), **kinds}
    head["layers"] = [layer | {"rules": atlas.rules(layer["id"])} for layer in head["layers"]]
    parts = [section(b"ATLS", atlas.png()), section(b"FIGS", figures_png)]
    for layer in spec.layers:
        if layer.image:
            parts.append(
                section(b"IMAG", layer.id.to_bytes(4, "little") + job.world.asset(layer.image.asset))
            )
    for plane in tracked(list(spec.planes.values()), "Packing chunks", job.progress):
        parts.append(plane_section(plane, _cell_records(job, plane), spec.area.width))
        job.refuse_over(sum(map(len, parts)), MAX_BODY * 7 // 8, "bytes")
    parts.append(plane_section(ENTITIES, _entity_records(job), spec.area.width))
    parts.append(section(b"EDIT", msgspec.json.encode(_manifest(job))))
    digest = hashlib.sha256(msgspec.json.encode(head))
    for part in parts:
        digest.update(part)
    edition = digest.hexdigest()[:16]
    first = section(b"HEAD", msgspec.json.encode({"name": name, "edition": edition, **head}))
    return DataFile(edition, seal(GAME, b"".join([first, *parts])))


def whole_data_file(world: World) -> DataFile:
    path = world.store.path
    return data_file(Export(world, path, ExportOptions(), silent), path.stem)


def _cell_records(job: Export, plane: int) -> dict[Key, bytes]:
    if job.is_whole:
        chunks = job.world.scan(plane)
    else:
        cut = ((key, job.cells(plane, chunk_rect(key).clip(job.bounds))) for key in job.keys(plane))
        chunks = ((key, _whole_chunk(cells)) for key, cells in cut if cells.any())
    records: dict[Key, bytes] = {}
    while batch := dict(islice(chunks, _BATCH)):
        records.update(zip(batch, cell_records(np.array(list(batch.values()))), strict=True))
    return records


def _whole_chunk(cells: Cells) -> Cells:
    return np.pad(cells, [(0, CHUNK - side) for side in cells.shape])


def _entity_records(job: Export) -> dict[Key, bytes]:
    held: dict[Key, list[Entity]] = {}
    for entity in job.entities:
        trusted = replace(entity, properties=fitting_values(entity, job.spec))
        held.setdefault(chunk_at(entity.x, entity.y), []).append(trusted)
    return {key: entity_record(entities) for key, entities in held.items()}


def _manifest(job: Export) -> Manifest:
    """Stamps are the maker's tools, and do not ship."""
    spec = replace(job.spec, stamps=())
    assets = {name: job.world.asset(name) for name in sorted(spec.assets)}
    return Manifest(world=spec, step=job.world.step, assets=assets)
