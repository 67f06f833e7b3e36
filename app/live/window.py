"""The chunks around a client's camera."""

from dataclasses import dataclass
from typing import Literal

from ..world.grid import CHUNK, Key, Rect, chunk_at

Mode = Literal["view", "game", "world"]

CORE_RADIUS = 2
SLACK = CHUNK // 4
"""How far the camera may stray past a chunk border before the window follows."""


@dataclass(frozen=True)
class Window:
    centre: Key
    shown: Rect
    """The 5 x 5 chunks around the centre, widened to cover the view. Not clipped to the world."""
    mode: Mode

    @property
    def active(self) -> Rect | None:
        """Where liquids and entities run. None is everywhere."""
        return {"view": self.shown, "game": _core(self.centre), "world": None}[self.mode]


def follow(window: Window | None, view: Rect, mode: Mode) -> Window:
    """The window for a camera that now sees the cells of `view`."""
    x, y = view.x + view.width / 2, view.y + view.height / 2
    centre = chunk_at(x, y)
    shown = _core(centre)
    if not _covers(shown, view.chunks()):
        shown = shown.union(view.grow(SLACK).chunks())
    if window and window.mode == mode:
        near = all(
            abs(at - (was + 0.5) * CHUNK) <= CHUNK / 2 + SLACK
            for at, was in zip((x, y), window.centre, strict=True)
        )
        if near and _covers(window.shown, view.chunks()) and _covers(shown.grow(1), window.shown):
            return window
    return Window(centre, shown, mode)


def _core(centre: Key) -> Rect:
    return Rect(*centre, 1, 1).grow(CORE_RADIUS)


def _covers(outer: Rect, inner: Rect) -> bool:
    return outer.clip(inner) == inner
