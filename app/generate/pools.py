"""Pools, made by cavity fills. A filled cavity has nowhere to flow to, so every pool starts at rest."""

import itertools
from collections.abc import Iterator

from msgspec.structs import replace

from ..progress import Progress
from ..world.grid import Key, chunk_rect
from ..world.region import Region, bits_of
from ..world.spec import LIQUIDS
from .hollows import Hollows
from .noise import luck_at, salt_of
from .recipe import Pool
from .sinkholes import chambers_of
from .sites import Plot, Point, Sites, built_walls
from .walls import wall_plane

_TRIES = 6
_LAST_TRIES = 300
_DEEPEST = 48
_HEADROOM = 3
"""Cells of air left above a pool, so that it has a surface to look at."""


class Pourer:
    def __init__(self, plot: Plot) -> None:
        world, recipe, _ = plot
        self._plot, self._world, self._walls = plot, world, wall_plane(world.spec)
        self._rules = {number: rule for number, rule in enumerate(recipe.pools) if rule.chance}
        self._chambers = chambers_of(recipe, world.spec)
        self._below_chambers = max((chamber.rect.bottom for chamber in self._chambers), default=0)
        self._chamber_liquid = world.spec.value(LIQUIDS, recipe.sinkholes.liquid) if recipe.sinkholes else 0
        self._salt = salt_of(world.spec.seed, "pool size")
        self._is_built = built_walls(recipe, world.spec)
        self._liquids = {rule.liquid: world.spec.value(LIQUIDS, rule.liquid) for rule in recipe.pools}
        self._hollows = Hollows(world)
        self._kept_off: dict[tuple[Key, bool], int] = {}

    def pour(self, progress: Progress) -> None:
        """Luck alone may leave a rule without a pool, so such rules get a closer search at the end."""
        self._flood_sinkholes()
        dry = dict(self._rules)
        for sites in self._sites(progress) if dry else ():
            for number, rule in self._rules.items():
                for places in sites.scatter(rule, f"pool {number}", _TRIES):
                    if any(self._pour_at(rule, place) for place in places):
                        dry.pop(number, None)
        for rule in dry.values() if self._plot.rect == self._world.spec.bounds else ():
            self._pour_one(replace(rule, spacing=16, chance=1), lambda label, _: progress(label, 1))

    def _sites(self, progress: Progress) -> Iterator[Sites]:
        """What is known of one tract's chunks is forgotten at the next."""
        for sites in self._plot.sites("Pouring pools", progress):
            self._hollows, self._kept_off = Hollows(self._world), {}
            yield sites

    def _flood_sinkholes(self) -> None:
        for chamber in self._chambers if self._chamber_liquid else ():
            for x in range(chamber.x - chamber.radius, chamber.x + chamber.radius):
                if region := self._hollows.cavity((x, chamber.waterline), 2 * chamber.radius**2):
                    self._hollows.fill(region, self._chamber_liquid)

    def _pour_one(self, rule: Pool, progress: Progress) -> None:
        everywhere = self._sites(progress)
        places = (places[0] for sites in everywhere for places in sites.scatter(rule, "last pool", 1))
        any(self._pour_at(rule, place) for place in itertools.islice(places, _LAST_TRIES))

    def _pour_at(self, rule: Pool, floor: Point) -> bool:
        """Raise the level above `floor`, by doubling and then by halving, for as long as the pool holds."""
        x, y = floor
        most = max(rule.min_fill, int(rule.max_fill * (0.3 + 0.7 * luck_at(x, y, self._salt))))
        best, low, high = None, 0, self._hollows.height_above(floor, _DEEPEST) - _HEADROOM
        while high - low > 1:
            rise = min(2 * low + 3, (low + high) // 2)
            region = self._hollows.cavity((x, y - rise), most)
            if region is not None and len(region) < rule.min_fill:
                low = rise
            elif region and self._is_allowed(rule, region):
                best, low = region, rise
            else:
                high = rise
        if best is None:
            return False
        self._hollows.fill(best, self._liquids[rule.liquid])
        return True

    def _is_allowed(self, rule: Pool, region: Region) -> bool:
        if any(bits & self._forbidden(key, rule.place == "floor") for key, bits in region.parts.items()):
            return False
        return not self._hollows.meets_another(region, self._liquids[rule.liquid])

    def _forbidden(self, key: Key, is_cave: bool) -> int:
        """Bits where no pool may be: the drain, structures, sinkholes and, for a cave's, the sky."""
        if (key, is_cave) not in self._kept_off:
            spec, rect, walls = self._world.spec, chunk_rect(key), self._world.cells(self._walls, key)
            forbidden = self._is_built.take(walls)
            forbidden[max(0, spec.height - spec.drain_depth - rect.y) :] = True
            if is_cave and (sky := spec.sky_rows - rect.y) > 0:
                forbidden[:sky] |= walls[:sky] == 0
            for chamber in self._chambers if rect.y < self._below_chambers else ():
                if (part := chamber.rect.clip(rect)).size:
                    forbidden[part.within(rect)] = True
            self._kept_off[key, is_cave] = bits_of(forbidden)
        return self._kept_off[key, is_cave]
