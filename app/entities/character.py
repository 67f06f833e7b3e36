"""The play-test's character: it runs, jumps, climbs steps and ladders, swims and digs."""

from math import floor

from ..world.entity import Entity
from ..world.grid import Rect
from ..world.world import World
from .body import SKIN, Body, Solids
from .colliders import Colliders
from .forces import DRY, GRAVITY, TICK, accelerate, immersion, liquids_by_id, stored_liquids
from .ground import Ground, firm_materials

WIDTH, HEIGHT = 1.5, 2.75
RUN_SPEED = 16.0
GROUND_GRIP, AIR_GRIP = 130.0, 85.0
"""How fast the keys change its speed, in cells a second squared."""
JUMP_SPEED = 29.0
SHORT_JUMP_WEIGHT = 3.0
"""Gravity's factor while it rises with the jump key let go."""
FALL_WEIGHT = 1.5
COYOTE_TICKS = 5
"""It may still jump this long after running off a ledge."""
BUFFER_TICKS = 6
"""A jump asked for this long before landing happens on landing."""
CORNER_SLIP = 0.5
"""A head that clips a corner by at most this much slips past it."""
SWIM_GRIP = 110.0
STROKE = 2.6
"""The push of swimming up or down, in gravities: enough to dive in magma."""
CLIMB_SPEED = 10.0
REACH = 7.0


class Character(Body):
    def __init__(self, x: float, y: float) -> None:
        super().__init__(Entity(0, "character", x, y, WIDTH, HEIGHT))
        self.grounded = self.climbing = False
        self._run = 0
        self._jump = self._dive = False
        self._coyote = self._buffered = 0

    def steer(self, run: int, jump: bool, dive: bool) -> None:
        """The keys now held. A tap that begins and ends between two ticks still jumps."""
        if jump and not self._jump:
            self._buffered = BUFFER_TICKS
        self._run, self._jump, self._dive = run, jump, dive

    def find_room(self, world: World, blocks: Colliders) -> bool:
        """Move to the nearest place that has neither block nor powder, if there is one."""
        return self.escape(Ground(blocks, stored_liquids(world), firm_materials(world.spec)))

    def tick(self, world: World, blocks: Colliders) -> None:
        self.facing = self._run or self.facing
        if not self.escape(blocks):
            return
        liquid_at, table = stored_liquids(world), liquids_by_id(world)
        solids = Ground(blocks, liquid_at, firm_materials(world.spec))
        wet = immersion(self, liquid_at, table)
        head_is_dry = liquid_at(floor(self.x), floor(self.y - self.half_height + SKIN)) not in table
        swims = wet is not DRY and not (self.grounded and head_is_dry)
        self._steer_sideways(swims)
        if self._holds_ladder(solids):
            self._climb(solids)
            return
        surfacing = swims and head_is_dry and self._jump and self.vy <= 0
        self._coyote = COYOTE_TICKS + 1 if self.grounded else max(0, self._coyote - 1)
        if surfacing or (self._buffered and self._coyote):
            self.vy = -JUMP_SPEED
            self._coyote = self._buffered = 0
        self._buffered = max(0, self._buffered - 1)
        accelerate(self, wet, self._weight(swims))
        self._move_sideways(solids, may_climb=self.grounded or swims or self.vy >= 0)
        self._move_upright(solids)

    def hole_at(self, x: float, y: float) -> Rect:
        """The cells that digging towards a point removes: around it, or as near as it can reach."""
        dx, dy = x - self.x, y - self.y
        share = REACH / max(REACH, (dx * dx + dy * dy) ** 0.5)
        return Rect(floor(self.x + dx * share), floor(self.y + dy * share), 1, 1).grow(1)

    def hole_ahead(self) -> Rect:
        """The cells that it must remove to go on: below if diving, above if jumping, else in front."""
        across, down = self.half_width - SKIN, self.half_height - SKIN
        box = Rect.between(
            floor(self.x - across), floor(self.y - down), floor(self.x + across) + 1, floor(self.y + down) + 1
        )
        if self._dive:
            return box._replace(y=box.bottom, height=1)
        if self._jump and not self._run:
            return box._replace(y=box.y - 2, height=2)
        return Rect(box.right if self.facing > 0 else box.x - 2, box.y - 1, 2, box.height + 1)

    def _holds_ladder(self, solids: Solids) -> bool:
        """Up or down alone takes hold, so that it can run and jump past. A jump to one side lets go."""
        grabs = self._jump != self._dive and not self._run
        stays = self.climbing and not self.grounded and not (self._buffered and self._run)
        self.climbing = (grabs or stays) and any(
            shape.kind == "ladder" for _, _, shape in self.shapes_near(solids, 0, 0)
        )
        return self.climbing

    def _climb(self, solids: Solids) -> None:
        self._coyote, self._buffered = COYOTE_TICKS + 1, 0
        self.vy = CLIMB_SPEED * (self._dive - self._jump)
        self._move_sideways(solids, may_climb=True)
        self._move_upright(solids)

    def _steer_sideways(self, swims: bool) -> None:
        grip = SWIM_GRIP if swims else GROUND_GRIP if self.grounded or self.climbing else AIR_GRIP
        change = self._run * RUN_SPEED - self.vx
        self.vx += max(-grip * TICK, min(grip * TICK, change))

    def _weight(self, swims: bool) -> float:
        if swims:
            return 1 + STROKE * (self._dive - self._jump)
        if self.vy > GRAVITY * TICK:
            return FALL_WEIGHT
        return SHORT_JUMP_WEIGHT if self.vy < 0 and not self._jump else 1.0

    def _move_sideways(self, solids: Solids, may_climb: bool) -> None:
        blocked = self.vx and self.walk(solids, self.vx * TICK, self.grounded and self.vy >= 0)
        if blocked and not (may_climb and self._run and self.step_up(solids, self._run)):
            self.vx = 0.0

    def _move_upright(self, solids: Solids) -> None:
        blocked = bool(self.vy) and self.slide_y(solids, self.vy * TICK, drops=self._dive)
        self.grounded = blocked and self.vy > 0
        if blocked and (self.grounded or not self._slip_past_corner(solids)):
            self.vy = 0.0

    def _slip_past_corner(self, solids: Solids) -> bool:
        for way in (-1, 1):
            x = way * (floor(way * self.x + self.half_width) - self.half_width)
            near = abs(x - self.x) <= CORNER_SLIP and self._run != way
            if near and self.fits(solids, x, self.y) and self.fits(solids, x, self.y - 0.5):
                self.x = x
                return True
        return False
