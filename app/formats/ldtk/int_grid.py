"""LDtk's IntGrid layers: a block for each value, in the value's colour."""

import re
from collections.abc import Mapping

import numpy as np

from ...errors import CenoteError
from ...world.block_shapes import shape_of
from ...world.blocks import Block
from ...world.fields import MAX_BLOCK_ID
from ...world.grid import Cells, Rect
from ..behaviour import behaving
from ..palette import Palette
from ..reading import Report
from . import model
from .tile_behaviour import TileFacts

MAX_LEVEL_CELLS = 2**26


def colours_of(layer: model.LayerDef) -> dict[int, tuple[int, ...]]:
    """The RGB of each value."""
    return {value: rgb_of(each.color) for value, each in _values(layer).items()}


def add_value_blocks(
    layer: model.LayerDef, palette: Palette, facts: Mapping[int, TileFacts], report: Report, *, keep_ids: bool
) -> dict[int, int]:
    """Returns each value's block. It behaves as its name says, or as the tile that is its icon does."""
    blocks = {0: 0}
    for value, each in _values(layer).items():
        name = each.identifier or f"{layer.identifier} {value}"
        sprite = palette.add_colour(rgb_of(each.color))
        block = Block(value * keep_ids, name, (sprite,), group=layer.identifier[:80])
        if each.tile and (tiles := facts.get(each.tile.tileset_uid)):
            block = tiles.behaving(block, tiles.tile_at(each.tile), name)
        else:
            block = behaving(block, {}, report, [name])
        if keep_ids and block.shape != "solid":
            report.facts.append(f"The value {name!r} has the shape {shape_of(block).name}.")
        blocks[value] = palette.add(block)
    return blocks


def _values(layer: model.LayerDef) -> dict[int, model.IntGridValue]:
    counts_from_zero = any(not each.value for each in layer.int_grid_values)
    values = {
        place + 1 if counts_from_zero else each.value or 0: each
        for place, each in enumerate(layer.int_grid_values)
    }
    for value in values:
        if not 1 <= value <= MAX_BLOCK_ID:
            raise CenoteError(
                f"the value {value} of {layer.identifier!r} is out of range (1 to {MAX_BLOCK_ID:,})"
            )
    return values


def rgb_of(colour: str | int) -> tuple[int, ...]:
    if isinstance(colour, int):
        return tuple((colour % 2**24).to_bytes(3))
    return tuple(bytes.fromhex(colour[1:])) if re.fullmatch("#[0-9a-fA-F]{6}", colour) else (128, 128, 128)


def values_in(instance: model.LayerInstance, blocks: dict[int, int]) -> Cells:
    """The grid of one level, checked against the layer's values."""
    count = instance.columns * instance.rows
    if count > MAX_LEVEL_CELLS:
        raise CenoteError(f"it has more than {MAX_LEVEL_CELLS:,} cells")
    if instance.int_grid_csv is not None:
        values = np.array(instance.int_grid_csv, np.int64)
    else:
        values = np.zeros(count, np.int32)
        for cell in instance.int_grid or ():
            if cell.coord_id >= count:
                raise CenoteError(f"the cell {cell.coord_id} is out of range")
            values[cell.coord_id] = min(cell.v + 1, 2**31 - 1)
    if len(values) != count:
        raise CenoteError(f"it is truncated or too long: {len(values):,} values for {count:,} cells")
    if unknown := set(np.unique(values).tolist()) - blocks.keys():
        raise CenoteError(f"the value {min(unknown)} is out of range: the layer does not define it")
    return values.astype(np.uint16).reshape(instance.rows, instance.columns)


def cells_rect(instance: model.LayerInstance, level: Rect, grid: int) -> Rect:
    """Where a cell-sized IntGrid lies in the world, to the nearest cell."""
    across, down = ((offset + grid // 2) // grid for offset in (instance.offset_x, instance.offset_y))
    return Rect(level.x + across, level.y + down, instance.columns, instance.rows)
