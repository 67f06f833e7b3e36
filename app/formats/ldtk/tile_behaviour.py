"""A block's shape and properties as the custom data of an LDtk tile, and from its data and enum tags."""

from typing import Any

import msgspec

from ...world.blocks import Block
from ..behaviour import behaving, facts_of
from ..reading import Report
from . import model


def custom_data(block: Block) -> dict[str, Any]:
    return facts_of(block) | ({} if isinstance(block.shape, str) else {"shape": block.shape})


class TileFacts:
    """Data that is a JSON object gives a property for each member, and any other text the property `data`."""

    def __init__(self, tileset: model.TilesetDef, report: Report) -> None:
        self._tileset, self._report = tileset, report
        self._data = {each.tile_id: each.data for each in tileset.custom_data}
        self._tags: dict[int, list[str]] = {}
        for tag in tileset.enum_tags:
            for tile_id in tag.tile_ids:
                self._tags.setdefault(tile_id, []).append(tag.enum_value_id)

    def behaving(self, block: Block, tile_id: int, *words: str) -> Block:
        data, tags = self._data.get(tile_id, ""), self._tags.get(tile_id, [])
        if not (data or tags or words):
            return block
        try:
            values = msgspec.json.decode(data, type=dict[str, Any])
        except (msgspec.DecodeError, RecursionError):
            values = {"data": data} if data else {}
        return behaving(block, ({"tags": tags} if tags else {}) | values, self._report, [*tags, data, *words])

    def tile_at(self, rect: model.TileRect) -> int:
        tileset = self._tileset
        column, row = (
            (at - tileset.padding) // (tileset.tile_grid_size + tileset.spacing) for at in (rect.x, rect.y)
        )
        return row * tileset.columns + column
