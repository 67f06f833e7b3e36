"""All that a world holds besides its cells, entities and step number."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from ..errors import CenoteError
from .block_shapes import check_shapes
from .blocks import Block, Sheet
from .conflict import Conflict
from .fields import MAX_BLOCK_ID, MAX_CELL_SIZE, CellSize, Colour, Name, Record, Seed, Share, Side
from .grid import MAX_SIDE, Rect
from .kind_checks import check_kinds
from .kinds import BUILT_IN, MAIN_LAYER, EntityLayer, Enum, Image, Kind
from .lineage import Lineage
from .liquid_table import DEFAULT_LIQUIDS, DEFAULT_REACTIONS, Liquid, Reaction, check_liquid_table
from .looks import UNTINTED, CellShape, LayerImage, Offset, Parallax
from .rule_layers import LayerRules, check_rules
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
    tint: Colour = UNTINTED
    offset: Offset = (0.0, 0.0)
    """In pixels. Like parallax, it moves only the layer's picture."""
    parallax: Parallax = (1.0, 1.0)
    """How fast it passes as the camera moves: 0 is not at all, and 1 is as the world does."""
    image: LayerImage | None = None
    rules: LayerRules | None = None
    """A layer with an image or with rules has no cells."""

    @property
    def stand_in(self) -> str | None:
        """In words, what it is if it has no cells."""
        return "an image" if self.image else "drawn by rules" if self.rules else None


class Stamp(Record, frozen=True):
    """A saved selection, kept as an asset."""

    name: Name
    asset: str
    width: int
    height: int
    entities: int = 0
    """How many it holds."""


class Imported(Record, frozen=True):
    """The Tiled map that a world came from, kept as an asset so that it can be written back."""

    name: str
    asset: str
    origin: tuple[int, int]
    """The map's cell that is the world's (0, 0)."""


# Defaults are written out, so that a stored world keeps them whatever a later release prefers.
class Spec(Record, frozen=True, omit_defaults=False, dict=True):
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
    imported: Imported | None = None
    history_edits: HistoryEdits = 1000
    history_megabytes: HistoryMegabytes = 32
    cell_shape: CellShape = (1, 1)
    """Sprites are square, and are squeezed to this when shown. `cell_size` is the longer side."""
    parallax_origin: Offset = (0.0, 0.0)
    """With this pixel in the middle of the view, parallax moves no layer."""
    kinds: tuple[Kind, ...] = ()
    enums: tuple[Enum, ...] = ()
    images: tuple[Image, ...] = ()
    """For entities' sprites, enums' icons and tile fields."""
    entity_layers: tuple[EntityLayer, ...] = (MAIN_LAYER,)
    """Back to front."""
    recipe: str = ""
    """The asset that holds the recipe that made it, if one did."""
    shift: tuple[int, int] = (0, 0)
    """How far resizing has moved the cells in all, so that a merge can line two versions up."""
    conflicts: tuple[Conflict, ...] = ()
    lineage: Lineage = field(default_factory=Lineage)

    @cached_property
    def all_kinds(self) -> dict[str, Kind]:
        """By name, the built-in ones first."""
        return BUILT_IN | {kind.name: kind for kind in self.kinds}

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    @property
    def area(self) -> Rect:
        return self.bounds.chunks()

    @property
    def cell_pixels(self) -> tuple[int, int]:
        """A cell's width and height as it is shown."""
        across, down = (
            max(1, round(self.cell_size * side / max(self.cell_shape))) for side in self.cell_shape
        )
        return across, down

    @property
    def overhang(self) -> int:
        """How many cells from its own the largest tile reaches."""
        return max((max(tile.overhang) for sheet in self.sheets for tile in sheet.tiles), default=0)

    def is_seen(self, layer: Layer) -> bool:
        """Whether painting on it shows: it is visible, or a visible layer draws from it."""
        drawn = (other.rules.source for other in self.layers if other.rules and other.visible)
        return layer.visible or layer.id in drawn

    @property
    def assets(self) -> set[str]:
        """The name of every asset that it uses."""
        others = filter(None, (self.imported, *(layer.image for layer in self.layers)))
        tables = (self.sheets, self.stamps, self.images, self.conflicts, others)
        used = {row.asset for rows in tables for row in rows}.union(*(each.art for each in self.conflicts))
        return used | {self.recipe} if self.recipe else used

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
        if reference not in self._blocks_found:
            self._blocks_found[reference] = _find("block", self.blocks, reference)
        return self._blocks_found[reference]

    @cached_property
    def _blocks_found(self) -> dict[int | str, Block]:
        return {}

    def liquid(self, reference: int | str) -> Liquid:
        """By id or by name."""
        return _find("liquid", self.liquids, reference)

    def values(self, plane: int) -> list[int]:
        """All the ids that `plane` may hold, with 0."""
        return [0, *(row.id for row in (self.liquids if plane == LIQUIDS else self.blocks))]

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


def with_art_moved(spec: Spec, dx: int, dy: int) -> Spec:
    """For when every cell moves this far: images, rule layers and origins go with them."""
    across, down = dx * spec.cell_pixels[0], dy * spec.cell_pixels[1]
    layers = tuple(
        replace(layer, offset=(layer.offset[0] + across, layer.offset[1] + down))
        if layer.image
        else replace(layer, rules=layer.rules and layer.rules.moved(dx, dy))
        for layer in spec.layers
    )
    if source := spec.imported:
        spec = replace(spec, imported=replace(source, origin=(source.origin[0] - dx, source.origin[1] - dy)))
    x, y = spec.parallax_origin
    has_parallax = any(layer.parallax != (1, 1) for layer in layers)
    return replace(spec, layers=layers, parallax_origin=(x + across, y + down) if has_parallax else (x, y))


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
    _check_sheet_tiles(spec.sheets)
    _check_rule_layers(spec)
    check_liquid_table(spec.liquids, spec.reactions, {block.id: block.name for block in spec.blocks})
    check_shapes(spec.blocks, spec.reactions)
    check_kinds(spec)
    check_springs(spec.springs, {liquid.id for liquid in spec.liquids}, spec.bounds)


def _check_layers(layers: tuple[Layer, ...]) -> None:
    if len(layers) > MAX_LAYERS:
        raise CenoteError(f"a world has at most {MAX_LAYERS} layers")
    if not any((layer.id, layer.name) == (BLOCKS, "blocks") for layer in layers):
        raise CenoteError("the solid layer 'blocks' cannot be renamed or removed")
    if stand_in := next(layer.stand_in for layer in layers if layer.id == BLOCKS):
        raise CenoteError(f"the solid layer 'blocks' cannot be {stand_in}")
    if len({layer.id for layer in layers if layer.id > 0}) < len(layers):
        raise CenoteError("every layer needs a positive id of its own")
    for name, uses in Counter(layer.name.casefold() for layer in layers).items():
        if uses > 1:
            raise CenoteError(f"there is already a layer called {name!r}")
        if name in RESERVED_LAYER_NAMES:
            raise CenoteError(f"the layer name {name!r} is reserved")


def _check_rule_layers(spec: Spec) -> None:
    for layer in spec.layers:
        if rules := layer.rules:
            if layer.image or not any(
                other.id == rules.source and not other.stand_in for other in spec.layers
            ):
                raise CenoteError(f"the rule layer {layer.name!r} needs a layer of cells to draw from")
            sheets = {sheet.id: sheet.count for sheet in spec.sheets}
            check_rules(layer.name, rules, {block.id for block in spec.blocks}, sheets)


def _check_blocks(blocks: tuple[Block, ...], sheets: tuple[Sheet, ...]) -> None:
    if len({block.id for block in blocks if 1 <= block.id <= MAX_BLOCK_ID}) < len(blocks):
        raise CenoteError(f"every block needs an id of its own, from 1 to {MAX_BLOCK_ID:,}")
    bases = {block.turned[0] for block in blocks if block.turned}
    if lacking := bases and bases - {block.id for block in blocks if not block.turned}:
        raise CenoteError(f"a flipped tile is a copy of block {min(lacking)}, which does not exist")
    counts = {sheet.id: sheet.count for sheet in sheets}
    for block in blocks:
        for sprites in (block.sprites, *(rule.sprites for rule in block.rules)):
            for sprite in sprites:
                if sprite.index >= counts.get(sprite.sheet, 0):
                    raise CenoteError(
                        f"block {block.name!r} uses sprite {sprite.index} of sheet {sprite.sheet}, "
                        "which does not exist"
                    )


def _check_sheet_tiles(sheets: tuple[Sheet, ...]) -> None:
    for sheet in sheets:
        for tile in sheet.tiles:
            left, top, right, bottom = tile.overhang
            for index in (tile.index, *(frame.index for frame in tile.frames)):
                row, column = divmod(index, max(1, sheet.columns))
                if index >= sheet.count:
                    raise CenoteError(f"{sheet.name} has tiles 0 to {sheet.count - 1}, and no tile {index}")
                last = index + bottom * sheet.columns + right
                if left > column or top > row or column + right >= sheet.columns or last >= sheet.count:
                    raise CenoteError(f"with its overhang, tile {index} passes the edge of {sheet.name}")
