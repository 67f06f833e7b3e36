"""All that a world holds besides its cells, entities and step number."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from ..errors import CenoteError
from .blocks import Block, Sheet
from .fields import MAX_BLOCK_ID, MAX_CELL_SIZE, CellSize, Colour, Name, Record, Seed, Share, Side
from .grid import MAX_SIDE, Rect
from .lineage import Lineage
from .liquid_table import DEFAULT_LIQUIDS, DEFAULT_REACTIONS, Liquid, Reaction, check_liquid_table
from .springs import Spring, check_springs

# A plane is one of the things that a chunk holds. A tile layer's plane is the layer's id.
ENTITIES, LIQUIDS, BLOCKS, WALLS = -1, 0, 1, 2

MAX_LAYERS = 256
SKY_COLOURS = ("#27507f", "#6fa3c9", "#b9d6dc")
"""From the top to the horizon."""
RESERVED_LAYER_NAMES = ("liquids", "entities", "colliders", ".", "..")
"""Exports use the first three, and a browser folds the others out of a tile's address."""

Model = Literal["classic", "level"]
Depth = Annotated[int, Meta(ge=0, le=MAX_SIDE)]
HistoryEdits = Annotated[int, Meta(ge=1, le=100_000)]
HistoryMegabytes = Annotated[int, Meta(ge=1, le=1024)]
Row = TypeVar("Row", Block, Liquid)


class Layer(Record, frozen=True):
    id: int
    name: Name
    visible: bool = True
    locked: bool = False
    opacity: Share = 1.0


class Stamp(Record, frozen=True):
    """A saved selection, kept as an asset."""

    name: Name
    asset: str
    width: int
    height: int


# Defaults are written out, so that a stored world keeps them whatever a later release prefers.
class Spec(Record, frozen=True, omit_defaults=False):
    width: Side
    height: Side
    seed: Seed = 0
    cell_size: CellSize = 8
    layers: tuple[Layer, ...] = (Layer(WALLS, "walls"), Layer(BLOCKS, "blocks"))
    """Back to front. Liquids are drawn just behind `blocks`, entities just in front."""
    sheets: tuple[Sheet, ...] = ()
    blocks: tuple[Block, ...] = ()
    liquids: tuple[Liquid, ...] = DEFAULT_LIQUIDS
    reactions: tuple[Reaction, ...] = DEFAULT_REACTIONS
    stamps: tuple[Stamp, ...] = ()
    model: Model = "classic"
    drain_depth: Depth = 3
    background: Colour = "#11151c"
    sky_rows: Depth = 0
    """How many rows from the top the editor shows against a sky. Exports leave empty cells clear."""
    home: tuple[int, int] | None = None
    """The cell that the editor opens on; the middle if unset."""
    springs: tuple[Spring, ...] = ()
    history_edits: HistoryEdits = 1000
    history_megabytes: HistoryMegabytes = 32
    lineage: Lineage = field(default_factory=Lineage)

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    @property
    def area(self) -> Rect:
        return self.bounds.chunks()

    @property
    def planes(self) -> dict[str, int]:
        """Every plane of cells by name: the tile layers, back to front, then `liquids`."""
        return {layer.name: layer.id for layer in self.layers} | {"liquids": LIQUIDS}

    def plane(self, name: str) -> int:
        for known, plane in self.planes.items():
            if known.casefold() == name.strip().casefold():
                return plane
        raise CenoteError(f"unknown layer {name!r}; this world has {', '.join(self.planes)}")

    def block(self, reference: int | str) -> Block:
        """By id or by name."""
        return _find("block", self.blocks, reference)

    def liquid(self, reference: int | str) -> Liquid:
        """By id or by name."""
        return _find("liquid", self.liquids, reference)

    def value(self, plane: int, reference: int | str) -> int:
        """The id to store in `plane` for a block or liquid. 0 is empty."""
        if reference == 0:
            return 0
        return self.liquid(reference).id if plane == LIQUIDS else self.block(reference).id


def _find(kind: str, rows: Iterable[Row], reference: int | str) -> Row:
    if isinstance(reference, str):
        found = [row for row in rows if row.name.strip().casefold() == reference.strip().casefold()]
        found.sort(key=lambda row: row.name.casefold() != reference.casefold())
    else:
        found = [row for row in rows if row.id == reference]
    if not found:
        raise CenoteError(f"unknown {kind} {reference!r}")
    return found[0]


def traced(old: Spec, new: Spec) -> Spec:
    """`new`, with its lineage noting what was added, renamed and removed since `old`.

    A spec that was not made from `old`, such as a snapshot's, brings its own lineage.
    """
    if new is old or new.lineage is not old.lineage:
        return new
    lineage = old.lineage.after(
        [
            ("block", old.blocks, new.blocks),
            ("liquid", old.liquids, new.liquids),
            ("layer", old.layers, new.layers),
        ]
    )
    return new if lineage is old.lineage else replace(new, lineage=lineage)


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise CenoteError(f"a world is 1 to {MAX_SIDE:,} cells a side, not {width} x {height}")


def check_spec(spec: Spec) -> None:
    """Refuse a spec whose parts do not fit together."""
    check_size(spec.width, spec.height)
    if not 1 <= spec.cell_size <= MAX_CELL_SIZE:
        raise CenoteError(f"a cell is 1 to {MAX_CELL_SIZE} pixels wide, not {spec.cell_size}")
    _check_layers(spec.layers)
    _check_blocks(spec.blocks, spec.sheets)
    check_liquid_table(spec.liquids, spec.reactions, {block.id: block.name for block in spec.blocks})
    check_springs(spec.springs, {liquid.id for liquid in spec.liquids}, spec.bounds)


def _check_layers(layers: tuple[Layer, ...]) -> None:
    if len(layers) > MAX_LAYERS:
        raise CenoteError(f"a world has at most {MAX_LAYERS} layers")
    if not any((layer.id, layer.name) == (BLOCKS, "blocks") for layer in layers):
        raise CenoteError("the solid layer 'blocks' cannot be renamed or removed")
    if len({layer.id for layer in layers if layer.id > 0}) < len(layers):
        raise CenoteError("every layer needs a positive id of its own")
    for name, uses in Counter(layer.name.casefold() for layer in layers).items():
        if uses > 1:
            raise CenoteError(f"there is already a layer called {name!r}")
        if name in RESERVED_LAYER_NAMES:
            raise CenoteError(f"the layer name {name!r} is reserved")


def _check_blocks(blocks: tuple[Block, ...], sheets: tuple[Sheet, ...]) -> None:
    if len({block.id for block in blocks if 1 <= block.id <= MAX_BLOCK_ID}) < len(blocks):
        raise CenoteError(f"every block needs an id of its own, from 1 to {MAX_BLOCK_ID:,}")
    counts = {sheet.id: sheet.count for sheet in sheets}
    for block in blocks:
        for sprites in (block.sprites, *(rule.sprites for rule in block.rules)):
            for sprite in sprites:
                if sprite.index >= counts.get(sprite.sheet, 0):
                    raise CenoteError(
                        f"block {block.name!r} uses sprite {sprite.index} of sheet {sprite.sheet}, "
                        "which does not exist"
                    )
