"""Art beyond one still square a cell: tiles that move or overhang, and how a layer lies in the picture."""

from typing import Annotated

from msgspec import Meta

from .fields import Record

MAX_FRAMES, MAX_MS = 256, 3_600_000
MAX_OVERHANG = 31
MAX_OFFSET, MAX_PARALLAX = 2**24, 100
UNTINTED = "#ffffff"

TileIndex = Annotated[int, Meta(ge=0)]
_Reach = Annotated[int, Meta(ge=0, le=MAX_OVERHANG)]
Overhang = tuple[_Reach, _Reach, _Reach, _Reach]
"""Left, top, right and bottom, in cells."""
_Pixels = Annotated[float, Meta(ge=-MAX_OFFSET, le=MAX_OFFSET)]
Offset = tuple[_Pixels, _Pixels]
_Factor = Annotated[float, Meta(ge=-MAX_PARALLAX, le=MAX_PARALLAX)]
Parallax = tuple[_Factor, _Factor]
_Part = Annotated[int, Meta(ge=1, le=65_536)]
CellShape = tuple[_Part, _Part]
"""A cell's width to its height."""


class Frame(Record, frozen=True):
    index: TileIndex
    ms: Annotated[int, Meta(ge=1, le=MAX_MS)]


Frames = Annotated[tuple[Frame, ...], Meta(max_length=MAX_FRAMES)]


class SheetTile(Record, frozen=True):
    """A tile of a sheet that is animated, oversized or both, wherever it is drawn."""

    index: TileIndex
    frames: Frames = ()
    """Tiles of the same sheet, shown in its stead. Still pictures show the first."""
    overhang: Overhang = (0, 0, 0, 0)
    """How many of its neighbours on the sheet are drawn with it, over the cells around its own."""


class LayerImage(Record, frozen=True):
    """An asset that is an RGBA PNG, drawn pixel for pixel from its layer's offset."""

    asset: str
    width: Annotated[int, Meta(ge=1)]
    height: Annotated[int, Meta(ge=1)]
    repeat_x: bool = False
    repeat_y: bool = False


class SheetLink(Record, frozen=True):
    """The file that a sheet follows, and how that is cut."""

    path: str
    """From the world's folder, with forward slashes, so that it holds in every copy of a repository."""
    digest: str
    """Of the file, as it was last read."""
    margin: Annotated[int, Meta(ge=0)] = 0
    spacing: Annotated[int, Meta(ge=0)] = 0
    cell_width: Annotated[int, Meta(ge=1)] | None = None
    cell_height: Annotated[int, Meta(ge=1)] | None = None
    """Both are set only if its cells are not square."""
