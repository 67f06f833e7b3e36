"""Bounded field types, shared by the world's tables, commands and recipes."""

from typing import Annotated

from msgspec import Meta, Struct

from .grid import MAX_SIDE

MAX_BLOCK_ID = 65_535
MAX_CELL_SIZE = 256
REACH = 4 * MAX_SIDE
"""How far from the origin a command may point. What lies outside the world is clipped."""

Name = Annotated[str, Meta(min_length=1, max_length=120)]
Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
Share = Annotated[float, Meta(ge=0, le=1)]
Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
Seed = Annotated[int, Meta(ge=0, le=2**53 - 1)]
BlockId = Annotated[int, Meta(ge=0, le=MAX_BLOCK_ID)]
CellSize = Annotated[int, Meta(ge=1, le=MAX_CELL_SIZE)]
Coordinate = Annotated[int, Meta(ge=-REACH, le=REACH)]
Length = Annotated[int, Meta(ge=1, le=2 * REACH)]
Point = tuple[Coordinate, Coordinate]
Box = tuple[Coordinate, Coordinate, Length, Length]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable value. Change one with `msgspec.structs.replace`."""
