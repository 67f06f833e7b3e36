"""Waiting for the bodies that are still falling, sinking or rising when the liquids have settled."""

from .forces import DRY
from .motion import Motion
from .movers import Crate, Creature

MAX_BOBS = 8
"""A body that has turned between rising and sinking this often rides a surface that never rests."""
_HANGING_SPEED = 1e-4


class Landing:
    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._moving: dict[Crate, tuple[bool, int]] | None = None
        """Whether each was last going down, and how often it has turned."""

    def is_over(self, liquids_rest: bool) -> bool:
        """Ask once a step."""
        if not liquids_rest:
            self._moving = None
            return False
        movers = self._motion.movers
        before = {body: (body.vy > 0, 0) for body in movers} if self._moving is None else self._moving
        self._moving = {
            body: (body.vy > 0, bobs + (sank != (body.vy > 0)))
            for body, (sank, bobs) in before.items()
            if body in movers and bobs < MAX_BOBS and not _has_landed(body)
        }
        return not self._moving


def _has_landed(body: Crate) -> bool:
    """A creature wanders for ever, so it is enough that it has had a footing."""
    is_hanging = body.wet is not DRY and abs(body.vx) + abs(body.vy) < _HANGING_SPEED
    return is_hanging or (isinstance(body, Creature) and not body.vy)
