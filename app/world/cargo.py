"""The entities that travel in a clip, with all that another world needs to take them in."""

from .entity import Entity
from .fields import Record
from .kinds import EntityLayer, Enum, Kind, Picture


class Cargo(Record, frozen=True):
    """Centres and point fields are measured from the clip's top left corner."""

    entities: tuple[Entity, ...] = ()
    kinds: tuple[Kind, ...] = ()
    enums: tuple[Enum, ...] = ()
    layers: tuple[EntityLayer, ...] = ()
    pictures: tuple[tuple[Picture, bytes], ...] = ()
    """Each with its PNG."""
