"""Entities, standing where they have room."""

import numpy as np

from ..entities.kinds import kind_of, new_entity
from ..world.entity import Entity
from ..world.grid import Rect
from ..world.spec import BLOCKS, LIQUIDS
from ..world.world import World
from .recipe import Recipe
from .sites import Point, Sites

_TRIES = 12


def populate(sites: Sites, recipe: Recipe) -> None:
    entities = []
    for number, rule in enumerate(recipe.entities):
        for places in sites.scatter(rule, f"entity {number}", _TRIES):
            fitting = (standing(sites.world, rule.kind, place) for place in places)
            if entity := next(filter(None, fitting), None):
                entities.append(entity)
    sites.world.add_entities(entities)


def standing(world: World, kind: str, place: Point) -> Entity | None:
    """An entity with its feet in the given cell, if there is dry room for it."""
    size, (x, y) = kind_of(kind, world.spec), place
    width, height = int(np.ceil(size.width)), int(np.ceil(size.height))
    room = Rect(x, y + 1 - height, width, height)
    if room.clip(world.spec.bounds) != room or any(
        world.read(plane, room).any() for plane in (BLOCKS, LIQUIDS)
    ):
        return None
    return new_entity(kind, x + width / 2, y + 1 - size.height / 2, world.spec)
