"""What commands add to their acks. `python scripts/message_types.py` writes the page's types from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from ..entities.forces import Readings
from ..entities.kinds import Mention
from ..entities.problems import Problem
from ..tiles.cutting import Cutting
from ..world.blocks import Block
from ..world.entity import Entity
from ..world.fields import Box
from ..world.grid import Key, Rect
from ..world.kinds import EntityLayer, Enum, Image, Kind
from ..world.liquid_table import Liquid
from ..world.polygons import Polygon
from ..world.snapshots import Snapshot
from ..world.springs import Spring

Result = Mapping[str, object] | None
"""Any of those below, or nothing."""

Table = dict[str, Any]


@dataclass(frozen=True)
class InFull:
    """Marks a dict that has every field of a record, defaults too, but with those of `changes` on top."""

    record: type
    changes: type | None = None
    without: tuple[str, ...] = ()
    name: str | None = None
    """On the page, if the record has two such forms."""


@dataclass(frozen=True)
class AsStored:
    """Marks a dict that is a record less the fields that it omits."""

    record: type


# Cells and selections


class CellValues(TypedDict):
    cell: dict[str, int]


class CellRows(TypedDict):
    cells: list[list[int]]


class PourPreview(TypedDict):
    cells: int
    over: bool
    runs: list[int]
    reason: str | None


class ResizePreview(TypedDict):
    cells: int
    entities: int
    springs: int


class Selected(TypedDict):
    count: int
    boxes: list[Box]


class Skipped(TypedDict, total=False):
    skipped: dict[str, str]
    """By layer: "locked" or "hidden"."""


class Copied(Skipped):
    clip: bytes


class Regenerated(Skipped, total=False):
    missing: list[str]


class Pasted(Regenerated, total=False):
    entities: list[int]


class ClipPreview(Skipped):
    width: int
    height: int
    boxes: list[Box]
    missing: list[str]
    png: bytes


# Blocks and sheets


class BlockId(TypedDict):
    block: int


class ShapeFacts(TypedDict):
    name: str
    outline: Polygon
    stops_liquid: bool


class ShapeList(TypedDict):
    shapes: list[ShapeFacts]


class Behaviour(ShapeFacts, BlockId):
    shape: str
    properties: Table


class Coverage(TypedDict):
    block: Annotated[Table, AsStored(Block)]
    matched: list[int]
    uncovered: list[str]


class ShownSprite(TypedDict):
    sheet: int
    index: int
    flip: int


class MatchedRule(BlockId):
    layer: str
    neighbours: int
    sprite: ShownSprite | None
    rule: int
    flip: int
    pattern: str | None


class Matches(TypedDict):
    matches: list[MatchedRule]


class SheetLayout(TypedDict):
    rows: list[list[int]]
    autotiles: list[int]


class Autotiles(TypedDict):
    blocks: list[int]
    layout: str
    recognised: bool


class ArtRead(TypedDict):
    cell_size: int
    notes: list[str]


class ArtAdded(ArtRead):
    blocks: list[int]


class ArtPreview(ArtRead):
    name: str
    cutting: Cutting | None
    count: int
    terrains: int
    scene: bytes
    sheet: bytes | None
    """Only for files that a browser cannot show."""


# Liquids and springs


class LiquidId(TypedDict):
    liquid: int


class Erased(TypedDict):
    erased: int


class MaterialsAdded(TypedDict):
    added: dict[str, int]


class MaterialNotes(TypedDict):
    about: str
    fades_to: str | None
    needs: list[str]


class Materials(TypedDict):
    materials: list[Annotated[Table, InFull(Liquid, MaterialNotes, without=("id",), name="Material")]]


class SpringId(TypedDict):
    spring: int


class Springs(TypedDict):
    springs: list[Annotated[Table, InFull(Spring)]]


# Runs


class Stopped(TypedDict):
    stopped: str


class Settled(TypedDict):
    steps: int
    at_rest: bool
    restless: NotRequired[str]


Phase = Literal["fall", "drain", "react", "spread"]


class NoTrace(TypedDict):
    step: None


class Trace(TypedDict):
    step: int
    counts: dict[Phase, int]
    moves: list[list[int]]
    """x, y, new x, new y, liquid, index of the phase."""
    drains: list[list[int]]
    """x, y, liquid; and so are `gifts`."""
    gifts: list[list[int]]
    reactions: list[list[int]]
    """x, y, liquid, new liquid, new block."""
    cells: str | None


class Reason(TypedDict):
    phase: str
    text: str


class Story(TypedDict):
    liquid: int
    reasons: list[Reason]


class Trail(TypedDict):
    first: int | None
    places: list[tuple[int, int]]
    fate: str | None


class Counting(TypedDict):
    counted: float


class Account(TypedDict):
    id: int
    start: int
    painted: int
    drained: int
    converted: int
    given: int
    taken: int
    now: int


class Chart(TypedDict):
    steps: list[int]
    moving: list[int | None]
    amounts: list[list[int]]


class Accounts(Counting):
    liquids: list[Account]
    balanced: bool
    chart: Chart


# Entities


class EntityId(TypedDict):
    entity: int


class Unlinked(TypedDict):
    unlinked: list[int]


class Inspected(TypedDict):
    entity: Annotated[Table, InFull(Entity)]
    forces: Readings | None


class EntityList(TypedDict):
    entities: list[Annotated[Table, InFull(Entity)]]


class Found(TypedDict):
    total: int
    entities: list[Annotated[Table, InFull(Mention)]]
    counts: dict[str, int]


class Culprit(TypedDict):
    entity: Annotated[Table, InFull(Mention)]


class Findings(TypedDict):
    total: int
    problems: list[Annotated[Table, InFull(Problem, Culprit)]]


class LayerId(TypedDict):
    layer: int


class Lost(TypedDict, total=False):
    lost: str


class KindSet(Lost):
    kind: int


class EnumSet(Lost):
    enum: int


class KindTables(TypedDict):
    kinds: list[Annotated[Table, InFull(Kind, name="ListedKind")]]
    enums: list[Annotated[Table, InFull(Enum)]]
    images: list[Annotated[Table, InFull(Image)]]
    entity_layers: list[Annotated[Table, InFull(EntityLayer)]]


class ImageAdded(TypedDict):
    image: int
    width: int
    height: int


# Snapshots


class Restored(TypedDict):
    damaged: list[Key]


class SnapshotList(TypedDict):
    snapshots: list[Annotated[Table, InFull(Snapshot)]]


class Differences(TypedDict):
    lines: list[str]
    boxes: list[Rect]
