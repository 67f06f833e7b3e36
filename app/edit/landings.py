"""The pieces that were lately put down, and what they covered."""

from collections.abc import Set
from dataclasses import dataclass
from typing import NamedTuple

from ..world.clip import Clip
from ..world.grid import Rect

MAX_REMEMBERED_CELLS = 2048 * 2048
MAX_REMEMBERED = 200


class Company(NamedTuple):
    entities: Set[int] = frozenset()
    points: Set[tuple[int, int, int]] = frozenset()
    """Each with its entity's id first."""


@dataclass(frozen=True)
class Landing:
    rect: Rect
    """It may reach out of the world."""
    piece: Clip
    covered: Clip
    """What lay there before."""
    left: Clip
    """What lay there afterwards."""
    places: int
    passengers: Company
    bystanders: Company


class Landings(list[Landing]):
    """The newest first. Undo can bring a piece back to an older one."""

    def remember(self, landing: Landing) -> None:
        self.insert(0, landing)
        while len(self) > MAX_REMEMBERED or sum(one.rect.size for one in self) > MAX_REMEMBERED_CELLS:
            self.pop()
