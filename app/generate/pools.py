"""Pools, made by cavity fills. A filled cavity has nowhere to flow to, so every pool starts at rest."""

import functools
import itertools

import numpy as np
from msgspec.structs import replace

from ..liquids.cavity import cavity, fill
from ..progress import Progress
from ..world.grid import Key, Rect, chunk_rect
from ..world.spec import BLOCKS, LIQUIDS, WALLS
from ..world.world import World
from .noise import Mask, chance_at, salt_of
from .recipe import Pool, Recipe
from .sinkholes import chambers_of
from .sites import Point, built_walls, sites_in

_TRIES = 6
_LAST_TRIES = 300
_DEEPEST = 48
_HEADROOM = 3
"""Cells of air left above a pool, so that it has a surface to look at."""


class Pourer:
    def __init__(self, world: World, recipe: Recipe) -> None:
        self._world = world
        self._rules = {number: rule for number, rule in enumerate(recipe.pools) if rule.chance}
        self._chambers = chambers_of(recipe, world.spec)
        self._chamber_liquid = world.spec.value(LIQUIDS, recipe.sinkholes.liquid) if recipe.sinkholes else 0
        self._salt = salt_of(world.spec.seed, "pool size")
        self._is_built = built_walls(recipe, world.spec)

    def pour(self, progress: Progress) -> None:
        """Luck alone may leave a rule without a pool, so such rules get a closer search at the end."""
        self._flood_sinkholes()
        dry = dict(self._rules)
        for sites in sites_in(self._world, "Pouring pools", progress) if dry else ():
            for number, rule in self._rules.items():
                for places in sites.scatter(rule, f"pool {number}", _TRIES):
                    if any(self._pour_at(rule, place) for place in places):
                        dry.pop(number, None)
        for rule in dry.values():
            self._pour_one(replace(rule, spacing=16, chance=1), lambda label, _: progress(label, 1))

    def _flood_sinkholes(self) -> None:
        for chamber in self._chambers if self._chamber_liquid else ():
            for x in range(chamber.x - chamber.radius, chamber.x + chamber.radius):
                if (region := cavity(self._world, (x, chamber.waterline), 2 * chamber.radius**2)) is not None:
                    fill(self._world, region, self._chamber_liquid)

    def _pour_one(self, rule: Pool, progress: Progress) -> None:
        everywhere = sites_in(self._world, "Pouring pools", progress)
        places = (places[0] for sites in everywhere for places in sites.scatter(rule, "last pool", 1))
        any(self._pour_at(rule, place) for place in itertools.islice(places, _LAST_TRIES))

    def _pour_at(self, rule: Pool, floor: Point) -> bool:
        """Raise the level above `floor`, by doubling and then by halving, for as long as the pool holds."""
        x, y = floor
        most = max(rule.min_fill, int(rule.max_fill * (0.3 + 0.7 * float(chance_at(x, y, self._salt)[0]))))
        forbidden = functools.cache(lambda key: self._forbidden(rule, key))
        best, low, high = None, 0, self._height_above(floor) - _HEADROOM
        while high - low > 1:
            rise = min(2 * low + 3, (low + high) // 2)
            region = cavity(self._world, (x, y - rise), most)
            if region is not None and len(region) < rule.min_fill:
                low = rise
            elif region and not any((forbidden(key) & region.mask(key)).any() for key in region.parts):
                best, low = region, rise
            else:
                high = rise
        if best is None:
            return False
        fill(self._world, best, self._world.spec.value(LIQUIDS, rule.liquid))
        return True

    def _height_above(self, floor: Point) -> int:
        """How many free cells are stacked on the floor."""
        column = Rect.between(floor[0], max(0, floor[1] + 1 - _DEEPEST), floor[0] + 1, floor[1] + 1)
        taken = np.flatnonzero((self._world.read(BLOCKS, column) | self._world.read(LIQUIDS, column))[::-1])
        return int(taken[0]) if taken.size else column.height

    def _forbidden(self, rule: Pool, key: Key) -> Mask:
        """A pool keeps off the drain, structures, sinkholes and other liquids; a cave's, off the sky."""
        world, spec, rect = self._world, self._world.spec, chunk_rect(key)
        rows, walls = np.arange(rect.y, rect.bottom)[:, None], world.cells(WALLS, key)
        forbidden: Mask = self._is_built.take(walls) | (rows >= spec.height - spec.drain_depth)
        if rule.place == "floor" and rect.y < spec.sky_rows:
            forbidden |= (walls == 0) & (rows < spec.sky_rows)
        for chamber in self._chambers:
            if (part := chamber.rect.clip(rect)).size:
                forbidden[part.within(rect)] = True
        liquids = world.read(LIQUIDS, rect.grow(1))
        other = (liquids != 0) & (liquids != spec.value(LIQUIDS, rule.liquid))
        forbidden |= other[2:, 1:-1] | other[:-2, 1:-1] | other[1:-1, 2:] | other[1:-1, :-2]
        return forbidden
