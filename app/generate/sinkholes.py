"""Cenotes: a shaft from the floor of a valley down to a flooded chamber."""

from typing import NamedTuple

import numpy as np

from ..world.grid import Rect
from ..world.spec import Spec
from .ground import sinkhole_columns
from .noise import Floats, Mask, Noise
from .recipe import Recipe

_SHELL = 1.9
"""How far out, in squared radii, the rock around a chamber is kept whole so that it holds its pool."""


class Chamber(NamedTuple):
    x: int
    y: int
    radius: int
    """Half its width. It is half as high as it is wide."""

    @property
    def waterline(self) -> int:
        return self.y

    @property
    def beach_side(self) -> int:
        return 1 if self.x % 2 else -1

    @property
    def rect(self) -> Rect:
        """With the rock that holds its pool."""
        return Rect(self.x - self.radius, self.y - self.radius // 2, 2 * self.radius, self.radius).grow(8)

    @property
    def reach(self) -> Rect:
        """All that it can touch, the shaft included."""
        return Rect(self.x - 2 * self.radius, 0, 4 * self.radius, self.y + self.radius)


class Cut(NamedTuple):
    hollow: Mask
    sealed: Mask
    """Where no other cave may come."""
    walled: Mask
    recesses: Mask
    """Gaps between the columns of the back wall, in which plants can grow."""


def chambers_of(recipe: Recipe, spec: Spec) -> list[Chamber]:
    """They lie just below the sky's rows, where plants can grow without a back wall."""
    columns, radius = sinkhole_columns(recipe, spec.seed, spec.width, spec.height)
    return [Chamber(x, spec.sky_rows + radius // 2 + 1, radius) for x in columns]


def cut(chamber: Chamber, noise: Noise, rough: Floats) -> Cut:
    across = (noise.xs - chamber.x).astype(np.float32) / chamber.radius
    down = (noise.ys - chamber.y).astype(np.float32)[:, None] / (chamber.radius / 2)
    distance = across * across + down * down
    teeth = noise.line("sinkhole teeth", 7).clip(0, 2) * 0.2 * (down < 0)
    banks = noise.line("sinkhole banks", chamber.radius * 0.6).clip(-0.5, 1.5) * 0.18
    lumpy = distance + rough.clip(-2, 2) * 0.07 + teeth + banks
    # A beach on one side, for plants and for whoever climbs down.
    shore = across * chamber.beach_side
    beach = down > 0.95 - (shore * 3 - 0.5).clip(0, 1) * 1.08 + rough * 0.04
    shaft = (np.abs(across + rough * 0.03) < 0.15 + (down + 1.1) ** 2 * 0.12) & (down < 0) & (down > -3)
    hollow = ((lumpy < 1) & ~(beach & (shore > 0))) | shaft
    doorway = np.abs(down + 0.4 + rough.clip(-2, 2) * 0.04) < 0.19
    waist = (down + 0.35) * (down + 0.35)
    columns = noise.line("sinkhole columns", 9).clip(-1, 2) + waist * 1.6 + rough * 0.1
    daylit = np.abs(across) < 0.17 + waist * 0.5 + rough * 0.015
    shell = distance < _SHELL
    return Cut(hollow, shell & ~doorway & ~hollow, shell, (lumpy < 1.2) & (columns < 0.6) & ~daylit)
