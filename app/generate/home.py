"""Where the player starts, which is also where the editor opens."""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from ..world.entity import Entity
from ..world.flood import flood
from ..world.grid import Cells, Rect
from ..world.spec import BLOCKS, LIQUIDS
from ..world.world import World
from .noise import Ints
from .population import standing
from .recipe import Recipe, Scatter
from .sinkholes import chambers_of
from .sites import Point, Sites, built_walls
from .walls import wall_plane

_SEARCHED = 1024
"""The side of the square that is searched, at the top and in the middle of the world."""
_VIEW = Rect(-60, -22, 120, 70)
"""About what the editor shows at first, measured from the spawn point."""
_TRIES = 200
_POCKET = 4000
"""A closed cave of up to this many cells is no place to start."""


def choose_home(world: World, recipe: Recipe) -> None:
    """At the brink of the middle sinkhole, or else where the view is best, on the surface if there is one."""
    spec = world.spec
    chamber = min(chambers_of(recipe, spec), key=lambda it: abs(it.x - spec.width // 2), default=None)
    middle = chamber.x if chamber else spec.width // 2
    for top in range(max(0, chamber.y - _SEARCHED // 2) if chamber else 0, spec.height, _SEARCHED):
        rect = Rect(middle - _SEARCHED // 2, top, _SEARCHED, _SEARCHED).clip(spec.bounds)
        xs, ys = _footholds(Sites(world, recipe, rect), recipe)
        if not xs.size:
            continue
        if chamber:
            appeal = -np.abs(np.abs(xs - middle) - chamber.radius // 3 - 3)
        else:
            appeal = _appeal(world, recipe, rect, xs, ys)
        best = np.argsort(-appeal, kind="stable")[:_TRIES]
        if spawn := _spawn_at(world, zip(xs[best].tolist(), ys[best].tolist(), strict=True)):
            world.add_entities([spawn])
            x, y = int(spawn.x), int(spawn.y) + _VIEW.y + _VIEW.height // 2
            x, y = (middle, chamber.y - chamber.radius // 4) if chamber else (x, y)
            home = _inside(x, _VIEW.width, spec.width), _inside(y, _VIEW.height, spec.height)
            world.set_spec(replace(spec, home=home))
            return


def _footholds(sites: Sites, recipe: Recipe) -> tuple[Ints, Ints]:
    """On the topmost kind of ground and on an island where there is any, rather than on a roof."""
    anywhere = Scatter(place="surface" if sites.world.spec.sky_rows else "floor")
    ground = (recipe.soil.cover or recipe.soil.block) if recipe.soil else recipe.bands[0].block
    xs, ys = sites.places(replace(anywhere, on=(ground,), depth=(recipe.islands or anywhere).depth))
    return (xs, ys) if xs.size else sites.places(anywhere)


def _spawn_at(world: World, places: Iterable[Point]) -> Entity | None:
    """At the first place that is not in a sealed pocket, or else the first that has room at all."""
    shut_in = None
    for place in places:
        if spawn := standing(world, "spawn", place):
            if (
                flood(place, lambda key: world.cells(BLOCKS, key) == 0, world.spec.bounds, limit=_POCKET)
                is None
            ):
                return spawn
            shut_in = shut_in or spawn
    return shut_in


def _inside(middle: int, view: int, side: int) -> int:
    """The nearest middle for which a view stays within the world, or has all of it in the centre."""
    return side // 2 if side <= view else min(max(middle, view // 2), side - view // 2)


def _appeal(world: World, recipe: Recipe, rect: Rect, xs: Ints, ys: Ints) -> Cells:
    """A good view has pools, caves, plants and buildings in it, and lies well inside the world."""
    spec, around = world.spec, rect.grow(_VIEW.width)
    blocks, walls, liquids = (world.read(plane, around) for plane in (BLOCKS, wall_plane(spec), LIQUIDS))
    left, top = xs - around.x + _VIEW.x, ys - around.y + _VIEW.y
    right, bottom = left + _VIEW.width, top + _VIEW.height

    def in_view(cells: Cells, enough: int) -> Cells:
        sums = cells.cumsum(0, dtype=np.int32).cumsum(1, dtype=np.int32)
        count = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        share: Cells = count.clip(0, enough) / enough
        return share

    pools, caves = liquids != 0, (blocks == 0) & (walls != 0)
    things = built_walls(recipe, spec).take(walls)
    from_edge = np.minimum(np.minimum(xs, spec.width - xs), 2 * np.minimum(ys, spec.height - ys))
    appeal: Cells = 4 * in_view(pools, 700) + in_view(pools & caves, 200) + in_view(caves, 1500)
    appeal += 2 * in_view(things, 400) + 4 * from_edge.clip(0, _VIEW.width) / _VIEW.width
    return appeal
