"""Playing, pausing, and stopping long work."""

from typing import Annotated, ClassVar

from msgspec import Meta

from ...edit.command import command
from ..client import Client
from ..command import LiveCommand
from ..live_world import LiveWorld


@command
class Play(LiveCommand, tag="play"):
    """Run the simulation until it is paused, or the last socket closes."""

    def handle(self, live: LiveWorld, client: Client) -> None:
        live.clock.play()


@command
class Pause(LiveCommand, tag="pause"):
    """Stop the simulation at a whole step, and save."""

    def handle(self, live: LiveWorld, client: Client) -> None:
        live.pause()


@command
class Speed(LiveCommand, tag="speed"):
    """Set how fast the simulation plays. 50 is the game's own speed."""

    steps_per_second: Annotated[float, Meta(ge=0.5, le=1000)]

    def handle(self, live: LiveWorld, client: Client) -> None:
        live.clock.speed = self.steps_per_second


@command
class Cancel(LiveCommand, tag="cancel"):
    """Stop the long command that is running, whichever socket sent it."""

    immediate: ClassVar[bool] = True

    def handle(self, live: LiveWorld, client: Client) -> None:
        live.cancel()
