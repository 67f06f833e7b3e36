"""The socket's JSON news. `python scripts/message_types.py` writes the page's types from it."""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import UNSET, Struct, UnsetType

from ..edit.results import InFull, Table
from ..entities.forces import Readings
from ..world.blocks import Sheet
from ..world.grid import Key, Rect
from ..world.kinds import EntityLayer, Enum, Field, Image, Kind, Picture, Shape
from ..world.liquid_table import Liquid, Reaction
from ..world.spec import Layer, Spec, Stamp


class News(Struct, tag_field="type"):
    pass


class Hello(News, tag="hello"):
    saved_ops: list[str]


class FileNews(News, tag="file"):
    name: str
    identity: str
    replacements: int
    problem: str | None


class BlockSummary(Struct):
    """Without its rules, which are most of a spec's size."""

    id: int
    name: str
    group: str
    turned: tuple[int, int] | None
    tile: tuple[int, int] | None
    """The sheet and index of its first sprite, if it has no rules."""
    shape: tuple[str, tuple[tuple[float, float], ...]] | None
    """Its name and outline, if it is not solid."""


class SpecForPage(Struct):
    layers: list[Annotated[Table, InFull(Layer)]]
    sheets: list[Annotated[Table, InFull(Sheet)]]
    liquids: list[Annotated[Table, InFull(Liquid)]]
    reactions: list[Annotated[Table, InFull(Reaction)]]
    stamps: list[Annotated[Table, InFull(Stamp)]]
    blocks: list[BlockSummary]
    overhang: int
    cell_pixels: tuple[int, int]
    sky_colours: tuple[str, ...]
    look: str
    """Changes whenever the art or the rules do."""


class SpecNews(News, tag="spec"):
    spec: Annotated[Table, InFull(Spec, SpecForPage)]


class DamagedChunks(News, tag="damaged"):
    chunks: list[Key]


class Busy(Struct):
    label: str
    share: float


class State(News, tag="state"):
    step: int
    playing: bool
    speed: float
    stopped_because: str | None
    moved_on: bool
    busy: Busy | None


class Filled(News, tag="filled"):
    level: int
    area: Rect
    tiles: dict[int, list[Key]]


class Windows(News, tag="window"):
    """In chunks. None is everywhere."""

    shown: Rect
    own: Rect | None
    active: list[Rect] | None


class Sleep(News, tag="sleep"):
    awake: list[Key]
    asleep: list[Key]


class Dirty(News, tag="dirty"):
    layer: int
    cells: list[Rect]


class SheetLinks(News, tag="sheet_links"):
    problems: dict[int, str]


Row = TypeVar("Row")


class ChunkNews(News, Generic[Row]):
    """Outside the area the client forgets. A chunk is its x, its y and a description."""

    area: Rect
    chunks: list[tuple[int, int, list[Row]]]


class Colliders(ChunkNews[int], tag="colliders"):
    pass


class Shapes(ChunkNews[int], tag="shapes"):
    pass


class Unusual(Struct):
    """What few entities have."""

    flip_y: bool | UnsetType = UNSET
    turn: float | UnsetType = UNSET
    layer: int | UnsetType = UNSET
    points: tuple[tuple[float, float], ...] | UnsetType = UNSET
    shape: Shape | UnsetType = UNSET
    sprite: Picture | UnsetType = UNSET
    properties: Table | UnsetType = UNSET
    """Those that hold links and points."""


EntityRow = (
    tuple[int, str, str, float, float, float, float, int]
    | tuple[int, str, str, float, float, float, float, int, Unusual]
)
"""Its id, kind, name, x, y, width, height and facing."""


class Entities(ChunkNews[EntityRow], tag="entities"):
    pass


class Strides(Struct):
    shape: tuple[int, ...]
    rgba: bytes


class EntityArt(News, tag="entity_art"):
    art: dict[str, Strides]


class FieldsInFull(Struct):
    fields: "list[Annotated[Table, InFull(Field, FieldsInFull)]]"


class Kinds(News, tag="kinds"):
    kinds: list[Annotated[Table, InFull(Kind, FieldsInFull)]]
    enums: list[Annotated[Table, InFull(Enum)]]
    images: tuple[Image, ...]
    layers: list[Annotated[Table, InFull(EntityLayer)]]


class CharacterReport(Struct):
    entry: int
    """The play-test's id in the history."""
    tick: int
    x: float
    y: float
    vx: float
    vy: float
    facing: int
    grounded: bool
    width: float
    height: float
    patch: Rect | None
    """The cells that digging would remove."""
    forces: Readings


class CharacterNews(News, tag="character"):
    character: CharacterReport | None
    own: bool


class HistoryEntry(Struct):
    id: int
    label: str
    by: Literal["me", "other"] | None
    """A script's is by nobody."""


class CutOff(Struct):
    """A future, by its last edit."""

    id: int
    label: str
    edits: int


class HistoryNews(News, tag="history"):
    done: list[HistoryEntry]
    undone: list[HistoryEntry]
    """The next to redo comes first."""
    cut_off: list[CutOff]


class SnapshotSummary(Struct):
    name: str
    taken: float
    step: int


class Snapshots(News, tag="snapshots"):
    snapshots: list[SnapshotSummary]


class Timeline(News, tag="timeline"):
    step: int
    first: int
    last: int
    bytes: int
    max_bytes: int


class TimelineEdits(News, tag="timeline_edits"):
    steps: list[int]


class Breakpoint(Struct):
    box: Rect
    liquid: int


class Breakpoints(News, tag="breakpoints"):
    regions: list[Breakpoint]
    reaction: bool
