"""What a runtime draws from: one atlas with the tables that pick its sprites."""

import math
from itertools import accumulate
from typing import Any

import numpy as np

from ...errors import CenoteError
from ...tiles.chooser import SpriteKey, shares
from ...tiles.look import Look
from ...tiles.rule_plan import Plan
from ...tiles.rules import compile_rules, sprites_of
from ...tiles.sheets import join, to_png
from ...world.block_shapes import shape_of
from ...world.spec import Spec
from ...world.world import World
from ..sheet import MAX_PIXELS


class Atlas:
    """Its sprite numbers are the editor's."""

    def __init__(self, world: World, spec: Spec) -> None:
        self._look = Look(world, spec)
        self._count = len(self._look.chooser.numbers)
        self._columns = 2 ** math.ceil(math.log2(self._count) / 2)
        if self._count * self._look.cell_size**2 > MAX_PIXELS:
            raise CenoteError(
                f"the blocks' {self._count:,} sprites do not fit an atlas of {MAX_PIXELS:,} pixels; "
                "remove the art that the game does not need, or give the world a smaller cell size"
            )

    def png(self) -> bytes:
        return to_png(join(self._look.own_pixels(np.arange(self._count)), self._columns))

    def rules(self, plane: int) -> Plan | None:
        return matcher.plan if (matcher := self._look.matchers.get(plane)) else None

    def tables(self) -> dict[str, Any]:
        numbers = self._look.chooser.numbers
        rule_tables: dict[bytes, int] = {}
        blocks = []
        for block in self._look.spec.blocks:
            table = compile_rules(block)
            choices = [
                {
                    "sprites": [numbers[SpriteKey(s.sheet, s.index, s.flip)] for s in sprites] or [0],
                    "ends": shares(sprites),
                }
                for sprites in (sprites_of(block, match) for match in table.matches)
            ]
            place = rule_tables.setdefault(table.by_mask.tobytes(), len(rule_tables))
            facts: dict[str, Any] = {"id": block.id, "name": block.name, "connects": block.connects}
            shape = shape_of(block)
            facts |= {"shape": shape.name, "stops_liquid": shape.stops_liquid, "polygons": shape.pieces}
            blocks.append({**facts, "properties": block.properties, "table": place, "choices": choices})
        return {
            "cell_size": self._look.cell_size,
            "atlas_columns": self._columns,
            "sprite_count": self._count,
            "blocks": blocks,
            "rule_tables": [list(table) for table in rule_tables],
            "animations": [
                {
                    "sprite": number,
                    "frames": [frame.sprite for frame in frames],
                    "ends": list(accumulate(frame.ms for frame in frames)),
                }
                for number, frames in self._look.animations.items()
            ],
            "oversized": [
                {"sprite": number, "parts": parts} for number, parts in self._look.oversized.items()
            ],
            "overhang": self._look.overhang,
        }
