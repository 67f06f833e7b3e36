"""Springs and sinks, as data."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ..errors import CenoteError
from .fields import Coordinate, Record
from .grid import Rect
from .liquid_table import Chance, LiquidId

MAX_SPRINGS = 1024
MAX_SPRING_SIDE = 256

SpringSide = Annotated[int, Meta(ge=1, le=MAX_SPRING_SIDE)]


class Spring(Record, frozen=True, omit_defaults=False):
    """A rectangle whose free cells fill with `liquid`. One that `takes` is a sink, and removes it instead."""

    id: Annotated[int, Meta(ge=1)]
    x: Coordinate
    y: Coordinate
    liquid: LiquidId | None = None
    """A sink without one takes every liquid."""
    rate: Chance = 1.0
    """The share of steps in which each of its cells acts."""
    takes: bool = False
    width: SpringSide = 1
    height: SpringSide = 1
    enabled: bool = True

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)


def springs_within(springs: Sequence[Spring], region: Rect) -> tuple[Spring, ...]:
    """The parts of them that lie in a region, as a world made of that region has them."""
    return tuple(
        replace(spring, x=part.x - region.x, y=part.y - region.y, width=part.width, height=part.height)
        for spring in springs
        if (part := spring.rect.clip(region)).size
    )


def check_springs(springs: Sequence[Spring], liquid_ids: Collection[int], bounds: Rect) -> None:
    if len(springs) > MAX_SPRINGS:
        raise CenoteError(f"a world has at most {MAX_SPRINGS:,} springs and sinks")
    for id_, uses in Counter(spring.id for spring in springs).items():
        if uses > 1:
            raise CenoteError(f"two springs have the id {id_}")
    for spring in springs:
        name = f"the {'sink' if spring.takes else 'spring'} at ({spring.x}, {spring.y})"
        if not bounds.contains(spring.x, spring.y):
            raise CenoteError(f"{name} is outside the world")
        if spring.liquid is None and not spring.takes:
            raise CenoteError(f"{name} needs a liquid to give")
        if spring.liquid is not None and spring.liquid not in liquid_ids:
            raise CenoteError(f"{name} names liquid {spring.liquid}, which is not in the table")
