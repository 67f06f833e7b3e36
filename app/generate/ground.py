"""Where the sky ends: the surface and floating islands."""

import numpy as np
from msgspec.structs import replace

from ..world.spec import Spec
from .biomes import Biomes
from .noise import Floats, Noise, chance_at, level_for, salt_of
from .recipe import Islands, Recipe, Surface

FAR = 1e6
_HIGHEST_PEAK = 1.5
"""In multiples of `hills`. Noise is squashed to stay below this."""
_SMALLEST_SINKHOLE = 12
_TREE_HEIGHT = 12


def cells_underground(recipe: Recipe, spec: Spec, noise: Noise, rough: Floats) -> Floats:
    """How far each cell lies beneath the sky. It is negative in the open air."""
    height = spec.height
    if recipe.surface is None:
        under = np.full(rough.shape, -FAR if recipe.islands else FAR, np.float32)
    else:
        rows, crags = _surface(recipe, recipe.surface, spec.width, height, noise)
        under = noise.ys.astype(np.float32)[:, None] - rows
        if under.min() < (fade := 4 * recipe.surface.overhangs):
            bulges = noise.field("overhangs", 22, octaves=2).clip(-2, 2) * crags
            under += bulges * (1 - under / max(1, fade)).clip(0, 1)
    if recipe.islands:
        islands = _fitted(recipe.islands, height)
        for tier in _tiers(islands, height, noise):
            np.maximum(under, _island_tier(islands, tier, spec.width, noise, rough), out=under)
    return under


def sky_rows(recipe: Recipe, seed: int, width: int, height: int) -> int:
    """How far down the sky shows: to just below the lowest valley."""
    if recipe.surface is None:
        return height if recipe.islands else 0
    rows, crags = _surface(recipe, recipe.surface, width, height, Noise(seed, np.arange(width), np.arange(1)))
    return min(height, int((rows + 2 * crags).max()) + 3)


def sinkhole_columns(recipe: Recipe, seed: int, width: int, height: int) -> tuple[list[int], int]:
    """Their middles and their radius. They shrink in a small world, and a tiny one has none."""
    if not (recipe.sinkholes and recipe.surface):
        return [], 0
    count = max(1, round(width / recipe.sinkholes.spacing))
    radius = int(min(recipe.sinkholes.size / 2, width / count / 5, (1 - recipe.surface.level) * height / 5))
    numbers = np.arange(count if radius >= _SMALLEST_SINKHOLE else 0)
    shares = numbers + 0.35 + 0.3 * chance_at(numbers, 0, salt_of(seed, "sinkholes"))
    return [int(share * width / count) for share in shares], radius


def _surface(
    recipe: Recipe, surface: Surface, width: int, height: int, noise: Noise
) -> tuple[Floats, Floats]:
    """For each column, the row of the surface and the size of its overhangs. Both fit a low world."""
    hills = min(surface.hills, min(surface.level, 1 - surface.level) * height * 0.4)
    line = noise.line("hills", surface.size, octaves=4)
    line /= np.sqrt(1 + line * line / (_HIGHEST_PEAK * _HIGHEST_PEAK))
    crags = np.clip(noise.line("crags", surface.size * 0.8) + 0.3, 0.1, 1.5)
    if recipe.biomes:
        biomes = Biomes(recipe, width)
        line *= biomes.of("hills", noise.xs)
        crags *= biomes.of("hills", noise.xs).clip(0, 1)
    columns, radius = sinkhole_columns(recipe, noise.seed, width, height)
    for column in columns:
        near = (1 - np.abs(noise.xs - column).astype(np.float32) / (4 * radius)).clip(0, 1)
        valley = near * near * (3 - 2 * near)
        line += (_HIGHEST_PEAK - line) * valley
        crags *= 1 - 0.6 * valley
    rows = surface.level * height + line * hills
    if recipe.biomes:
        rows = (rows - biomes.of("rise", noise.xs)).clip(0, height - 1)
    return rows, crags * min(surface.overhangs, surface.level * height * 0.06)


def _fitted(islands: Islands, height: int) -> Islands:
    """Islands shrink in a world too low for a few tiers of them."""
    scale = min(1, max(0.35, height / (6 * islands.spacing)))
    spacing, size, thickness = (
        scale * length for length in (islands.spacing, islands.size, islands.thickness)
    )
    return replace(islands, spacing=round(spacing), size=size, thickness=thickness)


def _tiers(islands: Islands, height: int, noise: Noise) -> list[int]:
    """The rows of the tiers that can reach into the grid."""
    top, bottom = (int(share * height) for share in islands.depth)
    reach = islands.spacing + 3 * islands.thickness
    headroom = int((islands.spacing + islands.thickness) * 0.4) + _TREE_HEIGHT
    tiers = range(max(top, headroom), bottom + 1, islands.spacing)
    return [row for row in tiers if noise.ys[0] - reach <= row <= noise.ys[-1] + reach]


def _island_tier(islands: Islands, row: int, width: int, noise: Noise, rough: Floats) -> Floats:
    """Islands have a low top with dips for ponds, and a keel that hangs in points."""
    bulk = (noise.line(f"islands {row}", islands.size, octaves=2) - level_for(islands.share)).clip(-1, 2)
    from_side = np.minimum(noise.xs, width - noise.xs).astype(np.float32)
    bulk = np.minimum(bulk, (from_side - 12) / 40)
    body = np.sqrt(bulk.clip(0, None))
    drift = noise.line(f"drift {row}", islands.size * 3).clip(-2, 2) * islands.spacing * 0.16
    top = row + drift - body * islands.thickness * 0.16 + noise.line(f"bumps {row}", 24).clip(-2, 2) * body
    top += (noise.line(f"dips {row}", 44) - 0.3).clip(0, 1.4) * body.clip(0, 1) * islands.thickness * 0.16
    points = 1.15 - 0.3 * np.abs(noise.line(f"keel {row}", 26, octaves=3))
    keel = row + drift + (body + bulk) * islands.thickness * 0.5 * points
    rows = noise.ys.astype(np.float32)[:, None]
    inside = (rows + rough.clip(-2, 2) * 1.5 < keel) & (bulk > 0.03)
    return np.where(inside, rows - top, np.float32(-FAR))
