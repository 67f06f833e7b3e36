"""What a client looks at."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from ...edit.command import command
from ...world.fields import MAX_CELL_SIZE, Box
from ...world.grid import Rect
from ..client import Client
from ..command import LiveCommand
from ..live_world import LiveWorld
from ..window import Mode, follow

Topic = Annotated[str, Meta(max_length=40)]


@command
class Camera(LiveCommand, tag="camera"):
    """Report the cells in `view`, which places this socket's window and starts its updates.

    `level` is the pyramid level drawn, and liquids are sent for one cell in `liquid_stride` each way.
    With `cell_pixels`, a small edit comes with its picture at that size. Updates that no ack waits for
    come at least `pause_ms` apart.
    """

    immediate: ClassVar[bool] = True
    view: Box
    mode: Mode = "view"
    level: Annotated[int, Meta(ge=0, le=9)] = 0
    liquid_stride: Literal[1, 2, 4, 8, 16, 32, 64] = 1
    cell_pixels: Annotated[int, Meta(ge=0, le=MAX_CELL_SIZE)] = 0
    pause_ms: Annotated[int, Meta(ge=0, le=1000)] = 0

    def handle(self, live: LiveWorld, client: Client) -> None:
        client.level, client.liquid_stride = self.level, self.liquid_stride
        client.cell_pixels, client.pause = self.cell_pixels, self.pause_ms / 1000
        window = follow(client.window, Rect(*self.view), self.mode)
        if window is not client.window:
            client.window = window
            for other in live.clients:
                other.wake()


@command
class Watch(LiveCommand, tag="watch"):
    """Choose the optional updates that this socket gets, such as `chunks` or `colliders`."""

    immediate: ClassVar[bool] = True
    topics: Annotated[list[Topic], Meta(max_length=32)]

    def handle(self, live: LiveWorld, client: Client) -> None:
        client.topics = frozenset(self.topics)


@command
class Ping(LiveCommand, tag="ping"):
    """Does nothing. Its ack comes after those of all earlier commands, and after their news."""

    def handle(self, live: LiveWorld, client: Client) -> None:
        pass
