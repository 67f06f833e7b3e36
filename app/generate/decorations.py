"""Plants and dripstones, which block nothing."""

import numpy as np

from ..world.spec import BLOCKS
from .noise import chance_at, salt_of
from .recipe import Recipe
from .sites import Sites
from .walls import wall_plane


def decorate(sites: Sites, recipe: Recipe) -> None:
    """A decoration shares its layer with the back walls, so it goes only where there is none."""
    if not recipe.decorations:
        return
    world, rect = sites.world, sites.rect
    walls = sites.walls.copy()
    for number, rule in enumerate(recipe.decorations):
        salt = salt_of(world.spec.seed, f"decoration {number}")
        xs, ys = sites.places(rule)
        chosen = chance_at(xs, ys, salt) < rule.chance
        xs, ys = xs[chosen], ys[chosen]
        lengths = chance_at(xs, ys, salt + 1) * rule.length
        columns, rows = xs - rect.x, ys - rect.y
        block = world.spec.value(BLOCKS, rule.block)
        for grown in range(rule.length):
            held = rows.clip(0, rect.height - 1)
            grows = (
                (lengths >= grown) & (rows == held) & sites.free[held, columns] & (walls[held, columns] == 0)
            )
            columns, rows, lengths = columns[grows], rows[grows], lengths[grows]
            walls[rows, columns] = block
            rows = rows + (1 if rule.place == "ceiling" else -1)
    world.write(wall_plane(world.spec), rect, walls, np.not_equal(walls, sites.walls))
