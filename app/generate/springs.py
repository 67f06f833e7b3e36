"""Scattering springs and sinks."""

import heapq
from collections.abc import Iterator

from msgspec.structs import replace

from ..progress import Progress
from ..world.spec import LIQUIDS
from ..world.springs import MAX_SPRINGS, Spring
from .noise import chance_at, salt_of
from .sites import Plot


def open_springs(plot: Plot, progress: Progress) -> None:
    """Of more than a world can hold, chance picks those that stay, so that they lie all over it."""
    world = plot.world
    if not plot.recipe.springs:
        return
    salt = salt_of(world.spec.seed, "springs kept")
    found = _found(plot, progress)
    kept = heapq.nsmallest(MAX_SPRINGS, found, key=lambda spring: chance_at(spring.x, spring.y, salt)[0])
    springs = tuple(replace(spring, id=number) for number, spring in enumerate(kept, 1))
    world.set_spec(replace(world.spec, springs=springs))


def _found(plot: Plot, progress: Progress) -> Iterator[Spring]:
    world, recipe, _ = plot
    for sites in plot.sites("Opening springs", progress):
        for number, rule in enumerate(recipe.springs):
            liquid = world.spec.value(LIQUIDS, rule.liquid) or None
            for (place,) in sites.scatter(rule, f"spring {number}", 1):
                yield Spring(1, *place, liquid, rule.rate, rule.takes)
