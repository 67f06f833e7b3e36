"""Where a piece's entities and points go when the piece is moved, flipped and turned."""

from typing import NamedTuple

from msgspec.structs import replace

from ..world.entity import Entity
from ..world.grid import Rect
from ..world.kinds import Kind
from .geometry import Spot


class Placement(NamedTuple):
    """The cells of `source` are flipped, given clockwise quarter `turns`, and put with their corner `at`."""

    source: Rect
    at: tuple[int, int]
    flip_x: bool = False
    flip_y: bool = False
    turns: int = 0

    def spot(self, x: float, y: float) -> Spot:
        left, top, width, height = self.source
        if not (self.flip_x or self.flip_y or self.turns):
            return x + (self.at[0] - left), y + (self.at[1] - top)
        x, y = x - left, y - top
        x, y = width - x if self.flip_x else x, height - y if self.flip_y else y
        for _ in range(self.turns % 4):
            x, y, width, height = height - y, x, height, width
        return x + self.at[0], y + self.at[1]

    def cell(self, x: int, y: int) -> tuple[int, int]:
        across, down = self.spot(x + 0.5, y + 0.5)
        return round(across - 0.5), round(down - 0.5)

    def entity(self, entity: Entity, kind: Kind) -> Entity:
        """What walks, falls or is spawned stays upright."""
        x, y = self.spot(entity.x, entity.y)
        moved = replace(entity, x=x, y=y, vx=0.0, vy=0.0)
        if kind.behaviour != "still" or kind.name == "spawn":
            is_reversed = self.spot(entity.x + 1, entity.y)[0] < x
            return replace(moved, facing=-entity.facing if is_reversed else entity.facing)
        if not (self.flip_x or self.flip_y or self.turns):
            return moved
        flip_x, flip_y = self.flip_x != (entity.facing < 0), self.flip_y != entity.flip_y
        turn = (90 * self.turns + (-entity.turn if self.flip_x != self.flip_y else entity.turn)) % 360
        if turn >= 180 and (flip_x or flip_y):  # Half a turn is both mirrorings, which reads more simply.
            flip_x, flip_y, turn = not flip_x, not flip_y, turn - 180
        return replace(moved, facing=-1 if flip_x else 1, flip_y=flip_y, turn=float(turn))
