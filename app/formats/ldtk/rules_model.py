"""LDtk's auto-layer rules, which are read only to bring them alive."""

from typing import Literal

from .model import Count, Number, Pixels, Record


class Rule(Record):
    uid: Count
    size: Count
    pattern: list[Pixels]
    active: bool = True
    tile_rects_ids: list[list[Count]] | None = None
    tile_ids: list[Count] | None = None
    """Before 1.5: the variants or, in a stamp, its tiles."""
    tile_mode: Literal["Single", "Stamp"] = "Single"
    alpha: Number = 1
    chance: Number = 1
    break_on_match: bool = False
    flip_x: bool = False
    flip_y: bool = False
    x_modulo: Count = 1
    y_modulo: Count = 1
    x_offset: Pixels = 0
    y_offset: Pixels = 0
    checker: Literal["None", "Horizontal", "Vertical"] = "None"
    pivot_x: Number = 0
    pivot_y: Number = 0
    tile_x_offset: Pixels = 0
    tile_y_offset: Pixels = 0
    tile_random_x_min: Pixels = 0
    tile_random_x_max: Pixels = 0
    tile_random_y_min: Pixels = 0
    tile_random_y_max: Pixels = 0
    out_of_bounds_value: Count | None = None
    perlin_active: bool = False
    perlin_seed: Number = 0
    perlin_scale: Number = 0.2

    @property
    def stamps(self) -> list[list[int]]:
        if self.tile_rects_ids is not None:
            return self.tile_rects_ids
        tiles = self.tile_ids or []
        return [tiles] if tiles and self.tile_mode == "Stamp" else [[tile] for tile in tiles]


class Group(Record):
    uid: int
    name: str = ""
    rules: tuple[Rule, ...] = ()
    active: bool = True
    is_optional: bool = False
    required_biome_values: tuple[str, ...] = ()
    biome_requirement_mode: int = 0
    """0 asks for any of the values, and 1 for all."""
