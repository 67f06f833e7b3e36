"""The built-in kinds of entity. Any other kind behaves as a marker."""

from typing import NamedTuple

from ..world.entity import Entity


class Kind(NamedTuple):
    width: float
    height: float


KINDS = {
    "spawn": Kind(2.0, 3.0),
    "marker": Kind(1.0, 1.0),
    "crate": Kind(2.0, 2.0),
    "creature": Kind(1.5, 1.25),
}


def kind_of(name: str) -> Kind:
    return KINDS.get(name, KINDS["marker"])


def spelled(kind: str) -> str:
    """A built-in kind however it was typed, and any other as it is."""
    return kind.lower() if kind.lower() in KINDS else kind


def new_entity(kind: str, x: float, y: float) -> Entity:
    """An entity of its kind's usual size, centred on (x, y). `World.add_entities` gives it an id."""
    return Entity(0, kind, float(x), float(y), *kind_of(kind))
