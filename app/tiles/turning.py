"""Flipped and turned plain tiles. Each is a block, made when first needed, that follows its base."""

import re
from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from ..errors import CenoteError
from ..world.block_shapes import turned
from ..world.blocks import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Block, Sprite
from ..world.fields import MAX_BLOCK_ID
from ..world.spec import Spec
from ..world.world import World
from .look import sheet_sprites
from .rules import flipped, then
from .sheets import Pixels
from .tileset import free_name

_LETTERS = {"d": FLIP_DIAGONAL, "x": FLIP_X, "y": FLIP_Y}
_NAME_ROOM = 100


def flip_of(flip_x: bool, flip_y: bool, turns: int) -> int:
    """Flipped first, then turned clockwise by quarters."""
    flip = FLIP_X * flip_x | FLIP_Y * flip_y
    for _ in range(turns % 4):
        flip = then(flip, FLIP_DIAGONAL | FLIP_X)
    return flip


def turned_block(base: Block, flip: int, block_id: int = 0) -> Block:
    letters = "".join(letter for letter, bit in _LETTERS.items() if flip & bit)
    return replace(
        base,
        id=block_id,
        name=f"{base.name[:_NAME_ROOM]} flipped {letters}",
        sprites=tuple(replace(sprite, flip=then(sprite.flip, flip)) for sprite in base.sprites),
        shape=turned(base.shape, flip),
        turned=(base.id, flip),
    )


def with_turned(world: World, spec: Spec, ids: Iterable[int], flip: int) -> tuple[Spec, dict[int, int]]:
    """The block that each of `ids` becomes under a flip, and `spec` with those that it lacked.

    A block with rules stays as it is, since it finds its own way round. So does one that would be the same.
    """
    by_id = {block.id: block for block in spec.blocks}
    known = {block.turned or (block.id, 0): block.id for block in spec.blocks}
    taken, last = {block.name.casefold() for block in spec.blocks}, max(by_id, default=0)
    symmetry, becomes = _Symmetry(world, spec), {}
    for own in sorted(by_id.keys() & set(ids)):
        base_id, before = by_id[own].turned or (own, 0)
        base, wanted = by_id[base_id], then(before, flip)
        if base.rules:
            continue
        if (base_id, wanted) not in known:
            wanted = symmetry.simplest(base, wanted)
        if (base_id, wanted) not in known:
            if (last := last + 1) > MAX_BLOCK_ID:
                raise CenoteError(f"a flipped tile is a block, and a world holds at most {MAX_BLOCK_ID:,}")
            block = turned_block(base, wanted, last)
            by_id[last] = replace(block, name=free_name(block.name, taken))
            taken.add(by_id[last].name.casefold())
            known[base_id, wanted] = last
        becomes[own] = known[base_id, wanted]
    if len(by_id) > len(spec.blocks):
        spec = replace(spec, blocks=following_bases(tuple(by_id.values())))
    return spec, becomes


def with_named(world: World, names: Iterable[str]) -> Spec:
    """The spec, with the flipped tiles that a piece from another world names, if it has their bases."""
    spec = world.spec
    known = {block.name.casefold(): block.id for block in spec.blocks}
    for name in sorted({name.casefold() for name in names} - known.keys()):
        if (found := re.fullmatch(r"(.+) flipped (d?x?y?)", name)) and found[1] in known:
            spec, _ = with_turned(world, spec, [known[found[1]]], sum(_LETTERS[sign] for sign in found[2]))
    return spec


def following_bases(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """With every flipped tile as its base now is, and joined by whatever joins its base."""
    by_id, copies = {block.id: block for block in blocks}, [block for block in blocks if block.turned]
    bases = {block.id: block.turned[0] for block in copies if block.turned}
    taken = {block.name.casefold() for block in blocks if not block.turned}
    for block in copies:
        base_id, flip = block.turned or (0, 0)
        fresh = turned_block(by_id[base_id], flip, block.id)
        by_id[block.id] = replace(fresh, name=free_name(fresh.name, taken))
        taken.add(by_id[block.id].name.casefold())

    def joined(block: Block) -> Block:
        named = {other for other in block.connects if other not in bases}
        connects = named | {copy for copy, base in bases.items() if base in named}
        return block if connects == set(block.connects) else replace(block, connects=tuple(sorted(connects)))

    return tuple(joined(block) if block.connects else block for block in by_id.values()) if copies else blocks


class _Symmetry:
    def __init__(self, world: World, spec: Spec) -> None:
        self._world, self._sheets = world, {sheet.id: sheet for sheet in spec.sheets}
        self._pixels: dict[int, Pixels] = {}

    def simplest(self, base: Block, flip: int) -> int:
        """The lowest flip under which a block is as it is under this one."""
        wanted = turned_block(base, flip)
        return next((lower for lower in range(flip) if self._alike(turned_block(base, lower), wanted)), flip)

    def _alike(self, one: Block, other: Block) -> bool:
        return one.shape == other.shape and all(map(self._look_alike, one.sprites, other.sprites))

    def _look_alike(self, one: Sprite, other: Sprite) -> bool:
        sheet = self._sheets[one.sheet]
        if any(tile.index == one.index for tile in sheet.tiles):
            return False
        if sheet.id not in self._pixels:
            self._pixels[sheet.id] = sheet_sprites(self._world, sheet)
        pixels = self._pixels[sheet.id][one.index]
        return np.array_equal(flipped(pixels, one.flip), flipped(pixels, other.flip))
