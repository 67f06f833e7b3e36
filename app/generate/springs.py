"""Scattering springs and sinks."""

import heapq
from collections.abc import Iterator

from msgspec.structs import replace

from ..progress import Progress
from ..world.spec import LIQUIDS
from ..world.springs import MAX_SPRINGS, Spring
from ..world.world import World
from .noise import chance_at, salt_of
from .recipe import Recipe
from .sites import sites_in


def open_springs(world: World, recipe: Recipe, progress: Progress) -> None:
    """Of more than a world can hold, chance picks those that stay, so that they lie all over it."""
    if not recipe.springs:
        return
    salt = salt_of(world.spec.seed, "springs kept")
    found = _found(world, recipe, progress)
    kept = heapq.nsmallest(MAX_SPRINGS, found, key=lambda spring: chance_at(spring.x, spring.y, salt)[0])
    springs = tuple(replace(spring, id=number) for number, spring in enumerate(kept, 1))
    world.set_spec(replace(world.spec, springs=springs))


def _found(world: World, recipe: Recipe, progress: Progress) -> Iterator[Spring]:
    for sites in sites_in(world, "Opening springs", progress):
        for number, rule in enumerate(recipe.springs):
            liquid = world.spec.value(LIQUIDS, rule.liquid) or None
            for (place,) in sites.scatter(rule, f"spring {number}", 1):
                yield Spring(1, *place, liquid, rule.rate, rule.takes)
