"""Art on its way into a world: a sheet and the blocks that it draws."""

import itertools
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from ..errors import CenoteError
from ..world.blocks import Block, Sheet, Sprite
from ..world.fields import MAX_BLOCK_ID
from ..world.looks import CellShape, SheetTile
from ..world.world import World
from .sheets import Pixels, join, to_png

_NAME_ROOM = 112


class Tileset(NamedTuple):
    name: str
    sprites: Pixels
    """(count, cell, cell, 4) RGBA."""
    columns: int
    blocks: tuple[Block, ...]
    """Their ids, `connects` too, are local. A sprite's `index` is into `sprites`; its `sheet` is ignored."""
    tiles: tuple[SheetTile, ...] = ()
    cell_shape: CellShape = (1, 1)
    """What its cells were, before they were made square."""

    @property
    def cell_size(self) -> int:
        return int(self.sprites.shape[1])


def add_sheet(world: World, tileset: Tileset, sheet_id: int) -> Sheet:
    """Store a tileset's pixels. The caller puts the sheet in the spec."""
    asset = world.add_asset(to_png(join(tileset.sprites, tileset.columns)))
    name = tileset.name[:_NAME_ROOM] or "sheet"
    return Sheet(
        sheet_id, name, asset, tileset.cell_size, tileset.columns, len(tileset.sprites), tileset.tiles
    )


def add_tileset(world: World, tileset: Tileset) -> dict[int, int]:
    """Add a sheet and its blocks, and return each block's id in the world by its local one.

    A name that is taken gets a number. Blocks with no group are grouped under the tileset's name.
    """
    _first_id(world, tileset.name, tileset.blocks)  # Refused before the sheet is stored.
    return add_blocks(world, add_sheet(world, tileset, next_sheet_id(world)), tileset.blocks)


def next_sheet_id(world: World) -> int:
    return max((sheet.id for sheet in world.spec.sheets), default=0) + 1


def add_blocks(world: World, sheet: Sheet, blocks: Sequence[Block]) -> dict[int, int]:
    """As `add_tileset`, for a sheet whose pixels the world holds."""
    spec, first = world.spec, _first_id(world, sheet.name, blocks)
    ids = {block.id: first + place for place, block in enumerate(blocks)}
    sheet = replace(sheet, name=free_name(sheet.name, {other.name.casefold() for other in spec.sheets}))
    taken = {block.name.casefold() for block in spec.blocks}

    def on_sheet(sprites: tuple[Sprite, ...]) -> tuple[Sprite, ...]:
        return tuple(Sprite(sheet.id, sprite.index, sprite.flip, sprite.weight) for sprite in sprites)

    def adopted() -> Iterator[Block]:
        for block in blocks:
            name = free_name(block.name[:_NAME_ROOM] or sheet.name, taken)
            taken.add(name.casefold())
            rules = tuple(replace(rule, sprites=on_sheet(rule.sprites)) for rule in block.rules)
            connects = tuple(ids[other] for other in block.connects if other in ids)
            yield replace(
                block,
                id=ids[block.id],
                name=name,
                sprites=on_sheet(block.sprites),
                rules=rules,
                connects=connects,
                group=block.group or sheet.name,
            )

    world.set_spec(replace(spec, sheets=(*spec.sheets, sheet), blocks=(*spec.blocks, *adopted())))
    return ids


def _first_id(world: World, name: str, blocks: Sequence[Block]) -> int:
    first = max((block.id for block in world.spec.blocks), default=0) + 1
    if first + len(blocks) - 1 > MAX_BLOCK_ID:
        raise CenoteError(f"{name} has {len(blocks):,} blocks, and a world holds at most {MAX_BLOCK_ID:,}")
    return first


def free_name(name: str, taken: Set[str]) -> str:
    """`name`, with a number if its case-folded form is taken."""
    candidates = itertools.chain([name], (f"{name} ({number})" for number in itertools.count(2)))
    return next(candidate for candidate in candidates if candidate.casefold() not in taken)
