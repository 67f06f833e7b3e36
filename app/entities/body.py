"""A moving entity's box, and how it slides among solid cells.

A move tests every row or column that the box's leading edge enters, so no speed carries it through
a wall. It tests cells, not rectangles' sides, so there is no seam to catch on.
"""

from math import floor
from typing import Protocol

from msgspec.structs import replace

from ..world.entity import Entity
from ..world.grid import chunk_at

MIN_SIDE, MAX_SIDE = 0.25, 32.0
ESCAPE_RANGE = 8
"""How many cells a body moves, at most, to get out of a block that was painted over it."""

SKIN = 1e-6
"""A box that overlaps a cell by less than this only touches it."""

_OFFSETS = range(-ESCAPE_RANGE, ESCAPE_RANGE + 1)
_ESCAPES = sorted(
    ((dx, dy) for dx in _OFFSETS for dy in _OFFSETS), key=lambda by: (by[0] ** 2 + by[1] ** 2, by[1])
)


class Solids(Protocol):
    def touch(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Whether any cell from (left, top) to (right, bottom), both included, stops a body."""


class Body:
    """The working copy of an entity while it is simulated."""

    __slots__ = ("facing", "half_height", "half_width", "key", "record", "vx", "vy", "x", "y")

    def __init__(self, record: Entity) -> None:
        self.record = record
        """The entity as the world last had it."""
        self.x, self.y, self.vx, self.vy = record.x, record.y, record.vx, record.vy
        self.facing = record.facing
        self.half_width = min(max(record.width, MIN_SIDE), MAX_SIDE) / 2
        self.half_height = min(max(record.height, MIN_SIDE), MAX_SIDE) / 2
        self.key = chunk_at(record.x, record.y)

    def entity(self) -> Entity:
        return replace(self.record, x=self.x, y=self.y, vx=self.vx, vy=self.vy, facing=self.facing)

    def fits(self, solids: Solids, x: float, y: float) -> bool:
        across, down = self.half_width - SKIN, self.half_height - SKIN
        return not solids.touch(floor(x - across), floor(y - down), floor(x + across), floor(y + down))

    def slide_x(self, solids: Solids, distance: float) -> bool:
        """Move sideways, up to the first wall. Returns whether it met one."""
        way = 1 if distance > 0 else -1
        edge = self.x + way * (self.half_width - SKIN)
        column, last = floor(edge), floor(edge + distance)
        while column != last:
            column += way
            down = self.half_height - SKIN
            if solids.touch(column, floor(self.y - down), column, floor(self.y + down)):
                self.x = column + (way < 0) - way * self.half_width
                return True
        self.x += distance
        return False

    def slide_y(self, solids: Solids, distance: float) -> bool:
        """Move up or down, up to the first ceiling or floor. Returns whether it met one."""
        way = 1 if distance > 0 else -1
        edge = self.y + way * (self.half_height - SKIN)
        row, last = floor(edge), floor(edge + distance)
        while row != last:
            row += way
            across = self.half_width - SKIN
            if solids.touch(floor(self.x - across), row, floor(self.x + across), row):
                self.y = row + (way < 0) - way * self.half_height
                return True
        self.y += distance
        return False

    def step_up(self, solids: Solids, way: int) -> bool:
        """Having met a wall, get on top of it if that is at most one cell above the feet."""
        y = floor(self.y + self.half_height - SKIN) - self.half_height
        x = self.x + way / 16
        if not (self.fits(solids, self.x, y) and self.fits(solids, x, y)):
            return False
        self.x, self.y = x, y
        return True

    def escape(self, solids: Solids) -> bool:
        """If inside a block, move to the nearest free place, upwards for choice. False if it is buried."""
        if self.fits(solids, self.x, self.y):
            return True
        self.vx = self.vy = 0.0
        # Lined up with the cells, it fits any gap that is big enough.
        x = round(self.x - self.half_width) + self.half_width
        y = round(self.y + self.half_height) - self.half_height
        for dx, dy in _ESCAPES:
            for place in ((self.x + dx, y + dy), (x + dx, y + dy)):
                if self.fits(solids, *place):
                    self.x, self.y = place
                    return True
        return False
