"""Where the sky ends: the surface and floating islands."""

import numpy as np

from ..world.spec import Spec
from .noise import Floats, Noise, level_for
from .recipe import Islands, Recipe, Surface

FAR = 1e6
_HIGHEST_PEAK = 1.5
"""In multiples of `hills`. Noise is squashed to stay below this."""


def cells_underground(recipe: Recipe, spec: Spec, noise: Noise, rough: Floats) -> Floats:
    """How far each cell lies beneath the sky. It is negative in the open air."""
    height = spec.height
    if recipe.surface is None:
        under = np.full(rough.shape, -FAR if recipe.islands else FAR, np.float32)
    else:
        under = _rows(noise) - surface_rows(recipe.surface, height, noise)
        if under.min() < 4 * recipe.surface.overhangs:
            crags = np.clip(noise.line("crags", recipe.surface.size * 0.8) + 0.3, 0.1, 1.5)
            bulges = noise.field("overhangs", 22, octaves=2).clip(-2, 2) * crags
            under += (
                bulges * _overhangs(recipe.surface, height) * (1 - under / _fade(recipe.surface)).clip(0, 1)
            )
    if recipe.islands:
        for tier in _tiers(recipe.islands, height, noise):
            np.maximum(under, _island_tier(recipe.islands, tier, spec.width, noise, rough), out=under)
    return under


def surface_rows(surface: Surface, height: int, noise: Noise) -> Floats:
    """The row of the surface in each column, overhangs left out."""
    line = noise.line("hills", surface.size, octaves=4)
    squashed: Floats = line / np.sqrt(1 + line * line / (_HIGHEST_PEAK * _HIGHEST_PEAK))
    return surface.level * height + squashed * _hills(surface, height)


def sky_rows(recipe: Recipe, seed: int, width: int, height: int) -> int:
    """How far down the sky shows: to just below the lowest valley."""
    if recipe.surface is None:
        return height if recipe.islands else 0
    columns = Noise(seed, np.arange(width), np.arange(1))
    lowest = surface_rows(recipe.surface, height, columns).max() + 3 * _overhangs(recipe.surface, height)
    return min(height, int(lowest) + 2)


def _fade(surface: Surface) -> float:
    return 4 * surface.overhangs or 1


def _hills(surface: Surface, height: int) -> float:
    """Hills are flattened in a world that is too low for them."""
    return min(surface.hills, min(surface.level, 1 - surface.level) * height * 0.4)


def _overhangs(surface: Surface, height: int) -> float:
    return min(surface.overhangs, surface.level * height * 0.06)


def _rows(noise: Noise) -> Floats:
    return np.repeat(noise.ys.astype(np.float32)[:, None], len(noise.xs), axis=1)


def _tiers(islands: Islands, height: int, noise: Noise) -> list[int]:
    """The rows of the tiers that can reach into the grid."""
    top, bottom = (int(share * height) for share in islands.depth)
    reach = islands.spacing + 3 * islands.thickness
    tiers = range(top, bottom + 1, islands.spacing)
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
