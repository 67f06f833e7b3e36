"""Waiting for the bodies that are still falling, sinking or rising when the liquids have settled."""

from .motion import Motion
from .movers import Crate, Creature

MAX_BOBS = 8
"""A body that has turned between rising and sinking this often rides a surface that never rests."""


class Landing:
    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._moving: dict[Crate, tuple[bool, int]] = {body: (body.vy > 0, 0) for body in motion.movers}
        """Whether each was last going down, and how often it has turned."""

    def is_over(self) -> bool:
        """Ask once a step. A creature wanders for ever, so it is enough that it has had a footing."""
        movers, before, self._moving = self._motion.movers, self._moving, {}
        for body, (sank, bobs) in before.items():
            has_landed = body not in movers or (isinstance(body, Creature) and not body.vy)
            if not has_landed and bobs < MAX_BOBS:
                self._moving[body] = body.vy > 0, bobs + (sank != (body.vy > 0))
        return not self._moving
