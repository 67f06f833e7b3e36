"""A thing that is not a cell. It is saved with the chunk that holds its centre."""

from typing import Any

from .fields import Record
from .kinds import Picture, Shape


class Entity(Record, frozen=True):
    """`x` and `y` are its centre. Lengths are in cells, and speeds in cells a second."""

    id: int
    kind: str
    x: float
    y: float
    width: float = 1.0
    height: float = 1.0
    name: str = ""
    properties: dict[str, Any] = {}  # noqa: RUF012  (msgspec copies it)
    vx: float = 0.0
    vy: float = 0.0
    facing: int = 1
    """-1 mirrors it left to right."""
    flip_y: bool = False
    turn: float = 0.0
    """Degrees clockwise about its centre, after any mirroring."""
    layer: int = 0
    points: tuple[tuple[float, float], ...] = ()
    """A polygon's or path's corners, from its centre, before mirroring and turning."""
    shape: Shape | None = None
    """In place of its kind's, as is `sprite`."""
    sprite: Picture | None = None
