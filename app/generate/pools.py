"""Pools, made by cavity fills. A filled cavity has nowhere to flow to, so every pool starts at rest."""

from msgspec.structs import replace

from ..liquids.cavity import cavity, fill
from ..progress import Progress
from ..world.flood import Region
from ..world.grid import CHUNK, Rect, chunk_rect
from ..world.spec import BLOCKS, LIQUIDS, WALLS
from ..world.world import World
from .noise import chance_at, salt_of
from .recipe import Pool, Recipe
from .sites import Point, Sites, patches

_TRIES = 16
_DEEPEST = 48
_HEADROOM = 3
"""Cells of air left above a pool, so that it has a surface to look at."""
_SEARCHED_PATCHES = 16


def pour_pools(world: World, recipe: Recipe, progress: Progress) -> None:
    """Luck alone may leave a rule without a pool, so those rules then get a closer search."""
    rules = {number: rule for number, rule in enumerate(recipe.pools) if rule.chance}
    dry = dict(rules)
    for patch in patches(world.spec.bounds, "Pouring pools", progress) if rules else ():
        sites = Sites(world, patch)
        for number, rule in rules.items():
            for places in sites.scatter(rule, f"pool {number}", _TRIES):
                if any(_pour(world, rule, place) for place in places):
                    dry.pop(number, None)
    for rule in dry.values():
        _pour_one(world, rule, lambda label, _: progress(label, 1))


def _pour_one(world: World, rule: Pool, progress: Progress) -> None:
    top, bottom = (int(share * world.spec.height) for share in rule.depth)
    within = Rect.between(0, top, world.spec.width, bottom + 1).clip(world.spec.bounds)
    for _, patch in zip(range(_SEARCHED_PATCHES), patches(within, "Pouring pools", progress), strict=False):
        for places in Sites(world, patch).scatter(replace(rule, spacing=32, chance=1), "last pool", _TRIES):
            if any(_pour(world, rule, place) for place in places):
                return


def _pour(world: World, rule: Pool, floor: Point) -> bool:
    luck = float(chance_at(*floor, salt_of(world.spec.seed, "pool size"))[0])
    most = max(rule.min_fill, int(rule.max_fill * (0.3 + 0.7 * luck)))
    region = _fullest(world, floor, most)
    if region is None or region.count < rule.min_fill or not _is_clear(world, rule, region):
        return False
    fill(world, region, world.spec.value(LIQUIDS, rule.liquid))
    return True


def _fullest(world: World, floor: Point, most: int) -> Region | None:
    """The cavity from the highest cell above `floor` that still holds at most `most` cells."""
    x, y = floor
    above = Rect(x, y + 1 - _DEEPEST, 1, _DEEPEST)
    taken = (world.read(BLOCKS, above) | world.read(LIQUIDS, above))[::-1, 0].nonzero()[0]
    low, high = 0, min(y, int(taken[0]) if taken.size else _DEEPEST) - _HEADROOM
    best = cavity(world, floor, most) if high > 0 else None
    while best is not None and high - low > 1:
        rise = (low + high) // 2
        if (region := cavity(world, (x, y - rise), most)) is None:
            high = rise
        else:
            low, best = rise, region
    return best


def _is_clear(world: World, rule: Pool, region: Region) -> bool:
    """A pool keeps away from the drain and from other liquid and, under the sky, drowns no trees."""
    for key, mask in region.masks():
        rect = chunk_rect(key)
        wet = world.read(LIQUIDS, rect.grow(1)) != 0
        touching = wet[2:, 1:-1] | wet[:-2, 1:-1] | wet[1:-1, 2:] | wet[1:-1, :-2]
        drained = min(CHUNK, max(0, world.spec.height - world.spec.drain_depth - rect.y))
        if (touching & mask).any() or mask[drained:].any():
            return False
        if rule.place == "surface" and world.cells(WALLS, key)[mask].any():
            return False
    return True
