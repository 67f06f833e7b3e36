"""Entities, and the place where the player starts."""

import numpy as np
from msgspec.structs import replace

from ..entities.kinds import kind_of, new_entity
from ..world.entity import Entity
from ..world.grid import Cells, Rect
from ..world.spec import BLOCKS, LIQUIDS, WALLS
from ..world.world import World
from .recipe import Recipe, Scatter
from .sites import PATCH, Point, Sites

_TRIES = 12
_VIEW = Rect(-60, -22, 120, 70)
"""About what the editor shows at first, measured from the spawn point."""


def populate(sites: Sites, recipe: Recipe) -> None:
    entities = []
    for number, rule in enumerate(recipe.entities):
        for places in sites.scatter(rule, f"entity {number}", _TRIES):
            fitting = (_standing(sites.world, rule.kind, place) for place in places)
            if entity := next(filter(None, fitting), None):
                entities.append(entity)
    sites.world.add_entities(entities)


def choose_home(world: World) -> None:
    """Put the spawn point, on the surface if there is one, where the view is best. The editor opens there."""
    spec = world.spec
    for top in range(0, spec.height, PATCH):
        rect = Rect(spec.width // 2 - PATCH, top, 2 * PATCH, PATCH).clip(spec.bounds)
        sites = Sites(world, rect)
        xs, ys = sites.places(Scatter(place="surface" if spec.sky_rows else "floor"))
        if not xs.size:
            continue
        for best in np.argsort(-_appeal(world, rect, xs, ys), kind="stable")[:200]:
            x, y = int(xs[best]), int(ys[best])
            if spawn := _standing(world, "spawn", (x, y)):
                world.add_entities([spawn])
                world.set_spec(replace(spec, home=(x, min(spec.height - 1, y + _VIEW.y + _VIEW.height // 2))))
                return


def _appeal(world: World, rect: Rect, xs: Cells, ys: Cells) -> Cells:
    """A good view has a pool, caves and things under the sky in it, and lies well inside the world."""
    around = rect.grow(_VIEW.width)
    blocks, walls, liquids = (world.read(plane, around) for plane in (BLOCKS, WALLS, LIQUIDS))
    left, top = xs - around.x + _VIEW.x, ys - around.y + _VIEW.y
    right, bottom = left + _VIEW.width, top + _VIEW.height

    def in_view(cells: Cells) -> Cells:
        sums = cells.cumsum(0, dtype=np.int32).cumsum(1, dtype=np.int32)
        count: Cells = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        return count

    pool, sheltered = liquids != 0, (blocks == 0) & (walls != 0)
    from_middle = np.abs(xs - world.spec.width // 2)
    from_edge = np.minimum(xs, world.spec.width - xs).clip(0, _VIEW.width)
    score: Cells = 6 * in_view(pool).clip(0, 350) + 6 * in_view(pool & sheltered).clip(0, 200)
    return score + in_view(sheltered).clip(0, 2000) + 40 * from_edge - from_middle - ys


def _standing(world: World, kind: str, place: Point) -> Entity | None:
    """An entity with its feet in the given cell, if there is dry room for it."""
    size, (x, y) = kind_of(kind), place
    width, height = int(np.ceil(size.width)), int(np.ceil(size.height))
    room = Rect(x, y + 1 - height, width, height)
    if room.clip(world.spec.bounds) != room or any(
        world.read(plane, room).any() for plane in (BLOCKS, LIQUIDS)
    ):
        return None
    return new_entity(kind, x + width / 2, y + 1 - size.height / 2)
