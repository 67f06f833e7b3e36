"""A thing that is not a cell. It is saved with the chunk that holds its centre."""

from typing import Any

from .fields import Record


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
