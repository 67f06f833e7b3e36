"""A moving entity's box, and how it slides among solid cells.

A move tests every row or column that the box's leading edge enters, so no speed carries it through
a wall. It tests cells, not rectangles' sides, so there is no seam to catch on. Polygons and platforms
shorten the move beforehand.
"""

from math import floor
from typing import Protocol

from msgspec.structs import replace

from ..world.block_shapes import Shape
from ..world.entity import Entity
from ..world.grid import chunk_at
from ..world.polygons import extent

MIN_SIDE, MAX_SIDE = 0.25, 32.0
ESCAPE_RANGE = 8
"""How many cells a body moves, at most, to get out of a block that was painted over it."""

MAX_GRADE = 2.0
"""The steepest slope that can be walked, in cells up for one across."""

SKIN = 1e-6
"""A box that overlaps a cell by less than this only touches it."""

_OFFSETS = range(-ESCAPE_RANGE, ESCAPE_RANGE + 1)
_ESCAPES = sorted(
    ((dx, dy) for dx in _OFFSETS for dy in _OFFSETS), key=lambda by: (by[0] ** 2 + by[1] ** 2, by[1])
)


class Solids(Protocol):
    has_shapes: bool

    def shapes_in(self, left: int, top: int, right: int, bottom: int) -> list[tuple[int, int, Shape]]:
        """The cells there that are platforms, ladders or polygons."""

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
        cells = floor(x - across), floor(y - down), floor(x + across), floor(y + down)
        if solids.touch(*cells):
            return False
        for column, row, shape in solids.shapes_in(*cells):
            for piece in shape.pieces:
                rows = extent(piece, 1, x - across - column, x + across - column)
                if rows and rows[0] < y + down - row and rows[1] > y - down - row:
                    return False
        return True

    def shapes_near(self, solids: Solids, across: float, down: float) -> list[tuple[int, int, Shape]]:
        """Those in the cells that its box would overlap if it reached this much further each way."""
        across, down = self.half_width - SKIN + across, self.half_height - SKIN + down
        return solids.shapes_in(
            floor(self.x - across), floor(self.y - down), floor(self.x + across), floor(self.y + down)
        )

    def walk(self, solids: Solids, distance: float, footed: bool) -> bool:
        """Like `slide_x`, but up a slope, and if it is `footed` down one."""
        rise, goal = abs(distance) * MAX_GRADE + 4 * SKIN, self.x + distance
        sloped = solids.has_shapes and any(
            shape.pieces for _, _, shape in self.shapes_near(solids, abs(distance), rise)
        )
        blocked, level = self.slide_x(solids, distance), self.y
        if sloped and blocked:
            self.slide_y(solids, -rise)
            blocked = self.slide_x(solids, goal - self.x)
            self.slide_y(solids, level - self.y)
        elif sloped and footed and not self.slide_y(solids, rise):
            self.y = level
        return blocked

    def slide_x(self, solids: Solids, distance: float) -> bool:
        """Move sideways, up to the first wall. Returns whether it met one."""
        way = 1 if distance > 0 else -1
        meets = solids.has_shapes and (room := self._room(solids, 0, distance)) < abs(distance)
        distance = way * room if meets else distance
        edge = self.x + way * (self.half_width - SKIN)
        column, last = floor(edge), floor(edge + distance)
        while column != last:
            column += way
            down = self.half_height - SKIN
            if solids.touch(column, floor(self.y - down), column, floor(self.y + down)):
                self.x = column + (way < 0) - way * self.half_width
                return True
        self.x += distance
        return meets

    def slide_y(self, solids: Solids, distance: float, drops: bool = False) -> bool:
        """Move up or down, up to the first ceiling or floor. Returns whether it met one.

        A platform is a floor unless it `drops`.
        """
        way = 1 if distance > 0 else -1
        lands = way > 0 and not drops
        meets = solids.has_shapes and (room := self._room(solids, 1, distance, lands)) < abs(distance)
        distance = way * room if meets else distance
        edge = self.y + way * (self.half_height - SKIN)
        row, last = floor(edge), floor(edge + distance)
        while row != last:
            row += way
            across = self.half_width - SKIN
            if solids.touch(floor(self.x - across), row, floor(self.x + across), row):
                self.y = row + (way < 0) - way * self.half_height
                return True
        self.y += distance
        return meets

    def _room(self, solids: Solids, axis: int, distance: float, lands: bool = False) -> float:
        """How far it can go along an axis before it meets a polygon or, if it `lands`, a platform."""
        way, room = 1 if distance > 0 else -1, abs(distance)
        centre, half = (self.x, self.y), (self.half_width - SKIN, self.half_height - SKIN)
        low, high = centre[1 - axis] - half[1 - axis], centre[1 - axis] + half[1 - axis]
        reach = (0.0, room + SKIN) if axis else (room + SKIN, 0.0)
        for x, y, shape in self.shapes_near(solids, *reach):
            start, side = (y, x) if axis else (x, y)
            spans = filter(None, (extent(piece, axis, low - side, high - side) for piece in shape.pieces))
            for near in [0.0] if lands and shape.kind == "one_way" else [span[way < 0] for span in spans]:
                gap = way * (start + near - centre[axis]) - half[axis]
                if gap >= 0:
                    # A gap within rounding of the skin is none, so that a body at rest stays exactly so.
                    room = min(room, gap - SKIN if gap > 2 * SKIN else 0.0)
        return room

    def step_up(self, solids: Solids, way: int) -> bool:
        """Having met a wall, get on top of it if that is at most one cell above the feet."""
        y = floor(self.y + self.half_height - SKIN) - self.half_height
        x = self.x + way / 16
        if not (self.fits(solids, self.x, y) and self.fits(solids, x, y)):
            return False
        self.x, self.y = x, y
        if solids.has_shapes:
            self.slide_y(solids, 1)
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
