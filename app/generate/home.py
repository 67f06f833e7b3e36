"""Where the player starts, which is also where the editor opens."""

import numpy as np
from msgspec.structs import replace

from ..world.grid import Cells, Rect
from ..world.spec import BLOCKS, LIQUIDS, WALLS
from ..world.world import World
from .noise import Ints
from .population import standing
from .recipe import Recipe, Scatter
from .sinkholes import chambers_of
from .sites import Sites, built_walls

_SEARCHED = 1024
"""The side of the square that is searched, at the top and in the middle of the world."""
_VIEW = Rect(-60, -22, 120, 70)
"""About what the editor shows at first, measured from the spawn point."""
_TRIES = 200


def choose_home(world: World, recipe: Recipe) -> None:
    """At the brink of the middle sinkhole, or else where the view is best, on the surface if there is one."""
    spec = world.spec
    chamber = min(chambers_of(recipe, spec), key=lambda it: abs(it.x - spec.width // 2), default=None)
    middle = chamber.x if chamber else spec.width // 2
    for top in range(0, spec.height, _SEARCHED):
        rect = Rect(middle - _SEARCHED // 2, top, _SEARCHED, _SEARCHED).clip(spec.bounds)
        xs, ys = Sites(world, rect).places(Scatter(place="surface" if spec.sky_rows else "floor"))
        if not xs.size:
            continue
        if chamber:
            appeal = -np.abs(np.abs(xs - middle) - chamber.radius // 3 - 3)
        else:
            appeal = _appeal(world, recipe, rect, xs, ys)
        for best in np.argsort(-appeal, kind="stable")[:_TRIES]:
            x, y = int(xs[best]), int(ys[best])
            if spawn := standing(world, "spawn", (x, y)):
                world.add_entities([spawn])
                below = min(spec.height - 1, y + _VIEW.y + _VIEW.height // 2)
                home = (middle, chamber.y - chamber.radius // 4) if chamber else (x, below)
                world.set_spec(replace(spec, home=home))
                return


def _appeal(world: World, recipe: Recipe, rect: Rect, xs: Ints, ys: Ints) -> Cells:
    """A good view has pools, caves, plants and buildings in it, and lies well inside the world."""
    spec, around = world.spec, rect.grow(_VIEW.width)
    blocks, walls, liquids = (world.read(plane, around) for plane in (BLOCKS, WALLS, LIQUIDS))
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
    return appeal + 2 * in_view(things, 400) + 4 * from_edge.clip(0, _VIEW.width) / _VIEW.width
