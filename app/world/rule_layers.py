"""What a rule layer knows: the patterns that it looks for in another layer, and what it draws at them."""

import math
from collections.abc import Callable, Container, Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from ..errors import CenoteError
from .blocks import FLIP_X, FLIP_Y
from .fields import BlockId, CellSize, Length, Name, Record, Share

RADIUS = 4
"""A pattern is at most 9 x 9."""
MAX_RULES = 2048
MAX_SPREAD = 24
"""How many cells from its match a tile may lie."""
MAX_PLACINGS = 100_000
"""Every tile is worked out beforehand at each of its flips and offsets."""

_Near = Annotated[int, Meta(ge=-RADIUS, le=RADIUS)]
_Pixels = Annotated[int, Meta(ge=-(2**15), le=2**15)]
_Period = Annotated[int, Meta(ge=1, le=1024)]
_Phase = Annotated[int, Meta(ge=0, le=1024)]
_Far = Annotated[int, Meta(ge=-(2**30), le=2**30)]
"""Every resize may carry a corner further from the world."""
DiceSeed = Annotated[int, Meta(ge=0, le=2**31 - 1)]


class Test(Record, frozen=True):
    """The cell x and y from the match holds `block`, where 0 is empty, or else one of the `set`."""

    x: _Near
    y: _Near
    block: BlockId = 0
    set: Name | None = None
    negated: bool = False


class BlockSet(Record, frozen=True):
    name: Name
    blocks: Annotated[tuple[BlockId, ...], Meta(max_length=4096)] = ()


class Tile(Record, frozen=True):
    """A sprite, x and y pixels from the cell that matched."""

    sheet: int
    index: Annotated[int, Meta(ge=0)]
    x: _Pixels = 0
    y: _Pixels = 0
    flip: Annotated[int, Meta(ge=0, le=7)] = 0


class Variant(Record, frozen=True):
    """One tile, or a stamp of several."""

    tiles: Annotated[tuple[Tile, ...], Meta(max_length=1024)]
    stops: bool = False
    """It closes the cell to later rules, even if its rule does not."""


class Noise(Record, frozen=True):
    """Patches about `size` cells wide, over about a share `cover` of the world."""

    size: Annotated[int, Meta(ge=1, le=256)] = 8
    cover: Share = 0.5
    seed: DiceSeed = 0


class LayerRule(Record, frozen=True):
    pattern: Annotated[tuple[Test, ...], Meta(max_length=(2 * RADIUS + 1) ** 2)] = ()
    variants: Annotated[tuple[Variant, ...], Meta(max_length=1024)] = ()
    on: bool = True
    stops: bool = True
    """A match closes the cell to its other flips and to later rules. Otherwise they draw there too."""
    flip_x: bool = False
    flip_y: bool = False
    chance: Share = 1.0
    seed: DiceSeed = 0
    """Rules with the same seed are lucky in the same cells."""
    every: tuple[_Period, _Period] = (1, 1)
    start: tuple[_Phase, _Phase] = (0, 0)
    checker: Literal["none", "rows", "columns"] = "none"
    noise: Noise | None = None
    offset_x: tuple[_Pixels, _Pixels] = (0, 0)
    """The least and the most. Each match gets one at random."""
    offset_y: tuple[_Pixels, _Pixels] = (0, 0)
    opacity: Share = 1.0
    outside: BlockId | Literal["edge", "fail"] = "edge"
    """What a test finds beyond the edge: the edge cell, this block, or that it fails."""

    @property
    def flips(self) -> list[int]:
        """In the order that they are tried."""
        allowed = FLIP_X * self.flip_x | FLIP_Y * self.flip_y
        return [flip for flip in (0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y) if flip & allowed == flip]

    @property
    def spans(self) -> tuple[int, int]:
        """How many offsets there are in x and in y."""
        return self.offset_x[1] - self.offset_x[0] + 1, self.offset_y[1] - self.offset_y[0] + 1

    def tiles(self) -> Iterator[Tile]:
        return (tile for variant in self.variants for tile in variant.tiles)


class RuleGroup(Record, frozen=True):
    name: Name
    rules: tuple[LayerRule, ...] = ()
    on: bool = True
    only_in: tuple[Annotated[int, Meta(ge=0)], ...] | None = None
    """Places in the layer's areas."""


class Area(Record, frozen=True):
    """A level that is matched on its own, as in LDtk: it has its own edge, corner and seed."""

    name: Name
    box: tuple[_Far, _Far, Length, Length]
    seed: DiceSeed = 0


Groups = Annotated[tuple[RuleGroup, ...], Meta(max_length=MAX_RULES)]
Sets = Annotated[tuple[BlockSet, ...], Meta(max_length=256)]
Areas = Annotated[tuple[Area, ...], Meta(max_length=10_000)]


class LayerRules(Record, frozen=True):
    """Earlier rules are tried first, and lie on top."""

    source: int
    """The layer whose cells are matched."""
    pixels: CellSize
    """How many of the offsets' pixels make a cell, whatever size the world's cells are given later."""
    groups: Groups = ()
    sets: Sets = ()
    seed: DiceSeed = 0
    origin: tuple[_Far, _Far] = (0, 0)
    """The cell from which chance, noise and `every` count."""
    areas: Areas = ()
    """If there are any, it draws only inside them, and their corners and seeds stand in for its own."""

    def rules(self) -> Iterator[LayerRule]:
        return (rule for group in self.groups for rule in group.rules)

    def spread(self, rule: LayerRule) -> int:
        """How many cells from its match a tile of this rule can lie."""
        ends = (
            abs(at + offset)
            for tile in rule.tiles()
            for at, offsets in ((tile.x, rule.offset_x), (tile.y, rule.offset_y))
            for offset in offsets
        )
        return -(-max(ends, default=0) // self.pixels)

    @property
    def reach(self) -> int:
        """How many cells away a changed cell of the source can show, but for oversized tiles."""
        radius = max((max(abs(t.x), abs(t.y)) for rule in self.rules() for t in rule.pattern), default=0)
        return radius + max(map(self.spread, self.rules()), default=0)

    def moved(self, dx: int, dy: int) -> "LayerRules":
        """For when every cell moves this far, so that the picture goes with them."""
        areas = (replace(a, box=(a.box[0] + dx, a.box[1] + dy, *a.box[2:])) for a in self.areas)
        return replace(self, origin=(self.origin[0] + dx, self.origin[1] + dy), areas=tuple(areas))

    def with_tiles(self, change: Callable[[Tile], Tile]) -> "LayerRules":
        def changed(rule: LayerRule) -> LayerRule:
            variants = (replace(each, tiles=tuple(map(change, each.tiles))) for each in rule.variants)
            return replace(rule, variants=tuple(variants))

        groups = (replace(group, rules=tuple(map(changed, group.rules))) for group in self.groups)
        return replace(self, groups=tuple(groups))


def check_rules(name: str, rules: LayerRules, blocks: Container[int], sheets: Mapping[int, int]) -> None:
    """`sheets` has the number of sprites on each."""
    every = list(rules.rules())
    if len(every) > MAX_RULES:
        raise CenoteError(f"a rule layer has at most {MAX_RULES:,} rules")
    if len(sets := {each.name for each in rules.sets}) < len(rules.sets):
        raise CenoteError(f"two sets of blocks in {name!r} have the same name")
    named = [block for each in rules.sets for block in each.blocks]
    for group in rules.groups:
        if any(place >= len(rules.areas) for place in group.only_in or ()):
            raise CenoteError(f"the group {group.name!r} of {name!r} is in an area that does not exist")
        for number, rule in enumerate(group.rules, 1):
            if fault := _fault(rules, rule, sets, sheets):
                raise CenoteError(f"rule {number} of {group.name!r} in the layer {name!r} {fault}")
            named += [test.block for test in rule.pattern]
            named += [rule.outside] if isinstance(rule.outside, int) else []
    if lacking := [block for block in named if block and block not in blocks]:
        raise CenoteError(f"the rules of the layer {name!r} need block {lacking[0]}, which would not exist")
    placings = sum(
        len(rule.flips) * max(1, len(variant.tiles)) * math.prod(rule.spans)
        for rule in every
        for variant in rule.variants
    )
    if placings > MAX_PLACINGS:
        raise CenoteError(
            f"the tiles of {name!r} can be placed in {placings:,} ways, and the limit is {MAX_PLACINGS:,}; "
            "narrow the ranges of its offsets"
        )


def _fault(rules: LayerRules, rule: LayerRule, sets: Container[str], sheets: Mapping[int, int]) -> str | None:
    for test in rule.pattern:
        if test.set is not None and test.set not in sets:
            return f"needs the set {test.set!r}, which does not exist"
    for tile in rule.tiles():
        if tile.index >= sheets.get(tile.sheet, 0):
            return f"needs sprite {tile.index} of sheet {tile.sheet}, which would not exist"
    if min(rule.spans) < 1:
        return "has an offset whose least is above its most"
    if rules.spread(rule) > MAX_SPREAD:
        return f"draws more than {MAX_SPREAD} cells from its match"
    return None
