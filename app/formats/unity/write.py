"""Writes the little-endian chunk data that CenoteWorld.cs reads, with y pointing up."""

import struct
from collections.abc import Sequence
from importlib.resources import files

import msgspec
from PIL import ImageColor

from ...errors import CenoteError
from ...world.block_shapes import shape_of
from ...world.blocks import Block
from ...world.entity import Entity
from ...world.grid import Rect
from ...world.liquid_table import Liquid
from ...world.spec import BLOCKS, Layer
from ..behaviour import platforms, polygons
from ..writing import Export

LOADER = "CenoteWorld.cs"
MAX_CHUNKS = 16_384
MAX_TILES = 65_535
_MAGIC = b"CNU1"


def write_unity(job: Export) -> None:
    job.refuse_over(sum(len(job.keys(layer.id)) for layer in job.layers), MAX_CHUNKS, "Tilemaps")
    sheet, height = job.sheet, job.bounds.height
    if len(sheet.tiles) > MAX_TILES:
        raise CenoteError(f"the blocks have {len(sheet.tiles):,} tiles, and Unity's data holds {MAX_TILES:,}")
    with job.open(job.out.name) as file:
        file.write(_MAGIC + _ints(job.bounds.width, height, sheet.cell_size, sheet.width, sheet.height))
        file.write(_list([_text(tile.of.name) for tile in sheet.tiles]))
        file.write(_list([_liquid(liquid) for liquid in job.spec.liquids]))
        file.write(_list([_entity(entity, height) for entity in job.entities]))
        file.write(_ints(len(job.layers)))
        for layer in job.layers:
            chunks = (_chunk(job, layer, rect) for rect in job.chunks(f"Writing {layer.name}", layer.id))
            file.write(_text(layer.name) + struct.pack("<?f", layer.visible, layer.opacity))
            file.write(_ints(len(job.keys(layer.id))))
            file.writelines(chunks)
        file.write(_list([_block(block) for block in job.spec.blocks]))
        file.write(_shaped(job))
    job.save_sheet()
    # Every export brings the same loader under the same name: a project can hold the class only once.
    with job.open(LOADER) as file:
        file.write(files(__package__).joinpath(LOADER).read_bytes())


def _ints(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}i", *numbers)


def _text(text: str) -> bytes:
    return _ints(len(text.encode())) + text.encode()


def _list(items: Sequence[bytes]) -> bytes:
    return _ints(len(items)) + b"".join(items)


def _box(rect: Rect, height: int) -> bytes:
    return _ints(rect.x, height - rect.bottom, rect.width, rect.height)


def _liquid(liquid: Liquid) -> bytes:
    figures = (liquid.opacity, liquid.buoyancy, liquid.velocity_kept, liquid.density, liquid.glow)
    return (
        _ints(liquid.id)
        + _text(liquid.name)
        + struct.pack("<3B4f?", *ImageColor.getrgb(liquid.colour), *figures)
    )


def _block(block: Block) -> bytes:
    shape = shape_of(block)
    texts = (block.name, shape.name, msgspec.json.encode(block.properties).decode())
    return _ints(block.id) + b"".join(map(_text, texts)) + struct.pack("<?", shape.stops_liquid)


def _shaped(job: Export) -> bytes:
    """The boxes of the platforms, and then the polygons."""
    height, rects = (
        job.bounds.height,
        list(job.chunks("Writing shapes", BLOCKS)) if job.options.colliders else [],
    )
    runs = [_box(run, height) for rect in rects for run in platforms(job, rect)]
    pieces = (piece for rect in rects for piece in polygons(job, rect))
    return _list(runs) + _list(
        [_list([struct.pack("<2f", x, height - y) for x, y in piece]) for piece in pieces]
    )


def _entity(entity: Entity, height: int) -> bytes:
    texts = (entity.kind, entity.name, msgspec.json.encode(entity.properties).decode())
    place = struct.pack("<q4f", entity.id, entity.x, height - entity.y, entity.width, entity.height)
    return place + b"".join(map(_text, texts))


def _chunk(job: Export, layer: Layer, rect: Rect) -> bytes:
    height = job.bounds.height
    colliders = job.colliders(rect) if layer.id == BLOCKS and job.options.colliders else []
    bottom_up = job.tiles(layer.id, rect)[::-1].astype("<u2").tobytes()
    return _box(rect, height) + bottom_up + _list([_box(collider, height) for collider in colliders])
