"""What a world knows about its art: sheets, the sprites on them, and blocks with their rules."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from .fields import BlockId, CellSize, Name, Record
from .looks import SheetLink, SheetTile
from .polygons import Polygon

# As in Tiled: the diagonal flip is applied first, then x, then y.
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1, 2, 4

Pattern = Annotated[str, Meta(pattern=r"^[#.?]{4}#[#.?]{4}\Z")]
"""3 x 3 cells, row by row: `#` is this block, `.` is not, `?` is either."""

Transform = Literal["fixed", "rotate", "mirror_x", "mirror_y", "mirror_xy"]


class Sheet(Record, frozen=True):
    """An asset that is an RGBA PNG of square sprites, with no margin or spacing, numbered row by row."""

    id: int
    name: Name
    asset: str
    cell_size: CellSize
    columns: int
    count: int
    tiles: tuple[SheetTile, ...] = ()
    """Those that are animated or oversized."""
    link: SheetLink | None = None


class Sprite(Record, frozen=True):
    sheet: int
    index: Annotated[int, Meta(ge=0)]
    flip: Annotated[int, Meta(ge=0, le=7)] = 0
    weight: Annotated[float, Meta(ge=0, le=1e6)] = 1.0


class Rule(Record, frozen=True):
    pattern: Pattern
    sprites: tuple[Sprite, ...]
    transform: Transform = "fixed"


class Block(Record, frozen=True):
    id: BlockId
    name: Name
    sprites: tuple[Sprite, ...] = ()
    """Drawn where no rule matches. With none, the cell is invisible there."""
    rules: tuple[Rule, ...] = ()
    connects: tuple[BlockId, ...] = ()
    """The other blocks that its rules count as "this"."""
    group: str = ""
    """Its heading in the palette."""
    turned: tuple[BlockId, Annotated[int, Meta(ge=1, le=7)]] | None = None
    """If it is a flipped copy of a plain tile: that block, and the flip."""
    shape: str | Polygon = "solid"
    """A name from `block_shapes`, or an outline. It counts in the layer `blocks` alone."""
    stops_liquid: bool | None = None
    """If unset, as its shape does."""
    properties: dict[str, Any] = {}  # noqa: RUF012  (msgspec copies it)

    def __hash__(self) -> int:
        return hash((self.id, self.name, self.sprites))
