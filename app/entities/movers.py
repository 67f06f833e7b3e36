"""What a crate and a creature do in one tick."""

from math import floor

from ..world.entity import Entity
from ..world.grid import CHUNK
from .body import SKIN, Body, Solids
from .forces import DRY, TICK, Immersion, LiquidAt, accelerate

GROUND_FRICTION = 0.8
WALK_SPEED = 3.0
MOOD_STEPS = 75
"""A creature chooses this often whether to walk or rest, and whether to turn round."""
_WORD = 2**64 - 1


class Crate(Body):
    """A body that only falls, floats and slides."""

    __slots__ = ("clear", "wet")

    def __init__(self, record: Entity) -> None:
        super().__init__(record)
        self.clear = False
        """Known to be in no block."""
        self.wet: Immersion = DRY

    def tick(self, solids: Solids, step: int, seed: int) -> None:
        accelerate(self, self.wet)
        if self.vx and self.slide_x(solids, self.vx * TICK):
            self.vx = 0.0
        if self.vy and self.slide_y(solids, self.vy * TICK):
            self.vx *= GROUND_FRICTION
            self.vy = 0.0

    def alarm(self, step: int) -> int | None:
        """The step at which it would stir again by itself, having rested in this one."""
        return None

    def plain_ticks(self, solids: Solids, liquid_at: LiquidAt, step: int) -> int:
        """How many ticks after this one will only `coast`, unless blocks or liquids change."""
        return 0

    def coast(self, ticks: int) -> None:
        x, stride = self.x, self.vx * TICK
        for _ in range(ticks):  # Added one by one, so that it rounds as single ticks do.
            x += stride
        self.x = x


class Creature(Crate):
    """It wanders, climbs single cells and turns at walls. Its moods follow from seed, step and id alone."""

    __slots__ = ("_mood_ends", "_walks")

    def __init__(self, record: Entity) -> None:
        super().__init__(record)
        self._mood_ends = -1
        self._walks = False

    def tick(self, solids: Solids, step: int, seed: int) -> None:
        if step >= self._mood_ends:
            self._choose_mood(step, seed)
        footed = self.vy == 0 or self.wet is not DRY
        if footed:
            self.vx = self.facing * WALK_SPEED if self._walks else 0.0
        accelerate(self, self.wet)
        if self.vx and self.walk(solids, self.vx * TICK, footed and self.wet is DRY):
            way = 1 if self.vx > 0 else -1
            if not (footed and self.step_up(solids, way)):
                self.facing, self.vx = -way, 0.0
        if self.vy and self.slide_y(solids, self.vy * TICK):
            self.vy = 0.0

    def alarm(self, step: int) -> int:
        return step + MOOD_STEPS - self._age_of_mood(step)

    def plain_ticks(self, solids: Solids, liquid_at: LiquidAt, step: int) -> int:
        """Those in which it walks over a dry, level floor, within its chunk and its mood."""
        if self.vy or self.wet is not DRY or self.vx != self.facing * WALK_SPEED:
            return 0
        ground = round(self.y + self.half_height)
        if self.y != ground - self.half_height or not self._walks:
            return 0
        way, top = self.facing, floor(self.y - self.half_height + SKIN)

        def until(column: int) -> float:
            """From its centre to the near side of a column."""
            return way * (column + (way < 0) - self.x)

        room = (self._mood_ends - step - 1) * WALK_SPEED * TICK
        room = min(room, CHUNK - self.x % CHUNK if way > 0 else self.x % CHUNK)
        column, supported = floor(self.x - way * self.half_width), -self.half_width
        while (near := until(column)) < room + self.half_width:
            if solids.touch(column, top, column, ground - 1) or solids.shapes_in(column, top, column, ground):
                room = min(room, near - self.half_width)
            elif -1 <= near < room and any(liquid_at(column, row) for row in range(top, ground)):
                room = near
            elif near < supported + 2 * self.half_width - 2 * SKIN and solids.touch(
                column, ground, column, ground
            ):
                supported = near + 1
            column += way
        return int(max(0, min(room, supported + self.half_width) - 4 * SKIN) / (WALK_SPEED * TICK))

    def _age_of_mood(self, step: int) -> int:
        # Offset by the id, so that creatures do not all change their minds at once.
        return (step + 31 * self.record.id) % MOOD_STEPS

    def _choose_mood(self, step: int, seed: int) -> None:
        self._mood_ends = self.alarm(step)
        dice = _dice(seed, self._mood_ends, self.record.id)
        self._walks = dice % 100 < 60
        if self._age_of_mood(step) == 0 and dice // 100 % 100 < 20:
            self.facing = -self.facing


def _dice(*numbers: int) -> int:
    bits = 0
    for number in numbers:
        bits = (bits + number + 1) * 0x9E3779B97F4A7C15 & _WORD
        bits ^= bits >> 29
    return bits * 0xBF58476D1CE4E5B9 >> 32 & _WORD


MOVERS = {"body": Crate, "creature": Creature}
"""By their kind's behaviour."""
