"""Editing a block's rules, and asking what they do."""

from collections import Counter
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, to_builtins
from msgspec.structs import replace

from ...errors import CenoteError
from ...tiles.border import with_proxies
from ...tiles.chooser import Chooser
from ...tiles.rules import NO_RULE, compile_rules, uncovered
from ...tiles.tileset import free_name
from ...tiles.turning import following_bases
from ...world.block_shapes import plain_form, shape_of
from ...world.blocks import Block, Rule, Sprite
from ...world.fields import MAX_BLOCK_ID, Name, Point
from ...world.grid import Rect
from ...world.polygons import Polygon
from ...world.properties import check_properties
from ...world.spec import BLOCKS, LIQUIDS
from ...world.world import World
from .. import results
from ..command import Edit, Query, command, trimmed
from ..editor import Editor

MAX_RULES, MAX_VARIANTS = 512, 256


@command
class SetBlock(Edit, tag="set_block"):
    """Change a block's name, palette group, rules, default sprites, the blocks that it connects to, or how it
    behaves. `shape` is a name such as `one_way`, or a polygon's corners. `stops_liquid` overrules the shape,
    until it is set to `shape` again. `properties` replaces all of them. What is left out stays."""

    block: int | str
    name: Name | None = None
    group: Annotated[str, Meta(max_length=120)] | None = None
    rules: Annotated[tuple[Rule, ...], Meta(max_length=MAX_RULES)] | None = None
    sprites: Annotated[tuple[Sprite, ...], Meta(max_length=MAX_VARIANTS)] | None = None
    connects: Annotated[tuple[int | str, ...], Meta(max_length=4096)] | None = None
    shape: str | Polygon | None = None
    stops_liquid: bool | Literal["shape"] | None = None
    properties: dict[str, Any] | None = None

    def label(self) -> str:
        return "Edit block"

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        block = spec.block(self.block)
        if block.turned:
            raise CenoteError(f"{block.name} follows {spec.block(block.turned[0]).name}; change that instead")
        others = {other.name.casefold() for other in spec.blocks if other is not block}
        name = block.name if self.name in (None, block.name) else trimmed(self.name or "", "block")
        if name != block.name and name.casefold() in others:
            raise CenoteError(f"there is already a block called {name!r}")
        if any(len(rule.sprites) > MAX_VARIANTS for rule in self.rules or ()):
            raise CenoteError(f"a rule has at most {MAX_VARIANTS} sprites")
        group = self.group and self.group.strip()
        given: dict[str, Any] = {"name": name, "group": group, "rules": self.rules, "sprites": self.sprites}
        if self.connects is not None:
            ids = {other if other == 0 else spec.block(other).id for other in self.connects}
            given["connects"] = tuple(sorted(ids - {block.id}))
        changed = replace(block, **{field: value for field, value in given.items() if value is not None})
        changed = self._behaving(changed)
        blocks = tuple(changed if other is block else other for other in spec.blocks)
        editor.world.set_spec(replace(spec, blocks=following_bases(blocks)))
        if shape_of(changed).stops_liquid and not shape_of(block).stops_liquid:
            _dry(editor.world, [b.id for b in spec.blocks if (b.turned or (b.id,))[0] == block.id])

    def _behaving(self, block: Block) -> Block:
        if self.shape is not None:
            block = replace(block, shape=plain_form(self.shape))
        if self.stops_liquid is not None:
            block = replace(block, stops_liquid=None if self.stops_liquid == "shape" else self.stops_liquid)
        if self.properties is not None:
            check_properties(self.properties, "a block")
            block = replace(block, properties=self.properties)
        return block


def _dry(world: World, blocks: list[int]) -> None:
    for key in world.keys(LIQUIDS) & world.keys(BLOCKS):
        world.replace(
            LIQUIDS, key, np.where(np.isin(world.cells(BLOCKS, key), blocks), 0, world.cells(LIQUIDS, key))
        )


@command
class CopyBlock(Edit, tag="copy_block"):
    """Add a block with the same rules and sprites as another, and answer with its id."""

    block: int | str

    def apply(self, editor: Editor) -> results.BlockId:
        spec = editor.world.spec
        block, new_id = spec.block(self.block), max((other.id for other in spec.blocks), default=0) + 1
        if new_id > MAX_BLOCK_ID:
            raise CenoteError(f"a world holds at most {MAX_BLOCK_ID:,} blocks")
        name = free_name(block.name[:110], {other.name.casefold() for other in spec.blocks})
        editor.world.set_spec(
            replace(spec, blocks=(*spec.blocks, replace(block, id=new_id, name=name, turned=None)))
        )
        return {"block": new_id}


@command
class BlockRules(Query, tag="block_rules"):
    """A `block` with its rules, as `set_block` takes them; `matched`, how many of the 256 neighbourhoods each
    rule is the first to fit; and `uncovered`, patterns for the neighbourhoods that none fits."""

    block: int | str

    def apply(self, editor: Editor) -> results.Coverage:
        block = editor.world.spec.block(self.block)
        table = compile_rules(block)
        uses = Counter(table.match(mask).rule for mask in range(256))
        matched = [uses[place] for place in range(len(block.rules))]
        return {"block": to_builtins(block), "matched": matched, "uncovered": uncovered(table)}


@command
class MatchedRules(Query, tag="matched_rules"):
    """For each layer that holds a block at a cell: its neighbourhood, the place of the rule that matched (-1
    for none) and its pattern, how it was turned, and the sprite drawn. Bit 0 of a neighbourhood is the top
    left neighbour, and the rest follow row by row."""

    at: Point

    def apply(self, editor: Editor) -> results.Matches:
        world = editor.world
        matches: list[results.MatchedRule] = []
        for layer in reversed(world.spec.layers) if world.spec.bounds.contains(*self.at) else ():
            bordered = with_proxies(world, layer.id, Rect(*self.at, 1, 1))
            for block in (block for block in world.spec.blocks if block.id == bordered[1, 1]):
                chooser = Chooser([block])
                mask, number = chooser.masks(bordered).item(), chooser.choose(bordered, *self.at).item()
                sprite = list(chooser.numbers)[number]._asdict() if number else None
                match = compile_rules(block).match(mask)
                pattern = None if match.rule == NO_RULE else block.rules[match.rule].pattern
                matches.append(
                    {
                        "layer": layer.name,
                        "block": block.id,
                        "neighbours": mask,
                        "sprite": sprite,
                        "rule": match.rule,
                        "flip": match.flip,
                        "pattern": pattern,
                    }
                )
        return {"matches": matches}
