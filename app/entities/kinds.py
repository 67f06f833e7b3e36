"""The built-in kinds of entity. Any other kind behaves as a marker."""

from typing import NamedTuple

from ..world.entity import Entity


class Kind(NamedTuple):
    width: float
    height: float
    moves: bool


KINDS = {
    "spawn": Kind(2.0, 3.0, moves=False),
    "marker": Kind(1.0, 1.0, moves=False),
    "crate": Kind(2.0, 2.0, moves=True),
    "creature": Kind(1.5, 1.25, moves=True),
}


def kind_of(name: str) -> Kind:
    return KINDS.get(name, KINDS["marker"])


def new_entity(kind: str, x: float, y: float) -> Entity:
    """An entity of its kind's usual size, centred on (x, y). `World.add_entities` gives it an id."""
    usual = kind_of(kind)
    return Entity(0, kind, float(x), float(y), usual.width, usual.height)
