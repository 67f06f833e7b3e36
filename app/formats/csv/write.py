"""Writes a CSV grid for each layer, and tables that say what the ids mean."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence

import msgspec

from ...world.block_shapes import shape_of
from ...world.blocks import Block
from ...world.entity import Entity
from ...world.grid import Cells, Rect
from ...world.liquid_table import Liquid
from ...world.spec import BLOCKS, Layer
from ...world.springs import Spring
from ..behaviour import facts_of
from ..digits import comma_separated
from ..writing import Export, distinct, safe_name

MAX_CELLS = 2**28
_NAME_BYTES = 60
_BLOCK_COLUMNS = ("id", "name", "shape", "outline", "stops_liquid", "properties")


def write_csv(job: Export) -> None:
    """`out` itself holds `blocks`, so that it can be imported again."""
    job.refuse_over(job.bounds.size, MAX_CELLS, "cells")
    stem = job.out.stem
    for layer, name in zip(
        job.layers, distinct((layer.name for layer in job.layers), _in_file_name), strict=True
    ):
        _write_grid(job, job.out.name if layer.id == BLOCKS else f"{stem}.{name}.csv", layer, job.cells)
        if job.options.tiles:
            _write_grid(job, f"{stem}.{name}.tiles.csv", layer, job.tiles)
    if job.options.tiles:
        job.save_sheet()
    columns = len(_BLOCK_COLUMNS) if any(map(facts_of, job.spec.blocks)) else 2
    _write_table(
        job,
        "blocks.table",
        _BLOCK_COLUMNS[:columns],
        (_block_row(block)[:columns] for block in job.spec.blocks),
    )
    _write_table(
        job, "liquids.table", Liquid.__struct_fields__, map(msgspec.structs.astuple, job.spec.liquids)
    )
    if springs := job.spec.springs:
        _write_table(job, "springs", Spring.__struct_fields__, map(msgspec.structs.astuple, springs))
    _write_table(job, "entities", Entity.__struct_fields__, map(msgspec.structs.astuple, job.entities))
    if job.options.colliders:
        boxes = (box for rect in job.chunks("Writing colliders", BLOCKS) for box in job.colliders(rect))
        _write_table(job, "colliders", Rect._fields, boxes)


def _block_row(block: Block) -> Sequence[object]:
    shape = shape_of(block)
    return block.id, block.name, shape.name, shape.outline, shape.stops_liquid, block.properties


def _in_file_name(layer: str) -> str:
    """Short enough to follow the longest name that a world can have."""
    return safe_name(layer).encode()[:_NAME_BYTES].decode(errors="ignore")


def _write_grid(job: Export, name: str, layer: Layer, read: Callable[[int, Rect], Cells]) -> None:
    with job.open(name) as file:
        for band in job.bands(f"Writing {layer.name}"):
            file.writelines(comma_separated(row) + b"\n" for row in read(layer.id, band))


def _write_table(job: Export, part: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with io.TextIOWrapper(job.open(f"{job.out.stem}.{part}.csv"), encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(header)
        table.writerows(map(_field, row) for row in rows)


def _field(value: object) -> object:
    if isinstance(value, dict | tuple | bool | msgspec.Struct):
        return msgspec.json.encode(value).decode()
    # A spreadsheet would run such a name as a formula.
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value
