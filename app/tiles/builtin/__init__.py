"""The tileset that every new world starts with. `python -m scripts.tileset` draws it."""

import functools
import struct
from collections.abc import Sequence
from pathlib import Path

import msgspec

from ...world.blocks import Block, Rule, Sheet, Sprite
from ...world.fields import Record
from ...world.world import World
from ..layouts import SHAPES, Terrain, terrain_rules
from ..sheets import stored_sprites
from ..tileset import Tileset, add_blocks, next_sheet_id

CELL_SIZE = 8
_NAME = "built-in"
_SHEET = Path(__file__).with_name("sheet.png")


class Entry(Record, frozen=True):
    """A block of `blocks.json`. Numbers are places on the sheet."""

    name: str
    group: str
    sprites: tuple[int, ...]
    family: str = ""
    """Blocks of a family join without an outline."""
    layout: Terrain | None = None
    first: int = 0
    """Where the layout's shapes start, in rising order."""
    variants: dict[int, tuple[int, ...]] = msgspec.field(default_factory=dict)
    """Further sprites, by shape."""
    rules: dict[str, tuple[int, ...]] = msgspec.field(default_factory=dict)


def with_builtin_tileset(world: World) -> None:
    add_builtin_blocks(world, builtin_blocks())


def add_builtin_blocks(world: World, blocks: Sequence[Block]) -> None:
    """The sheet is stored as it is, so a new world never waits for an image to be decoded."""
    png = _SHEET.read_bytes()
    columns, rows = _grid_of(png)
    sheet = Sheet(next_sheet_id(world), _NAME, world.add_asset(png), CELL_SIZE, columns, columns * rows)
    add_blocks(world, sheet, blocks)


@functools.cache
def builtin_blocks() -> tuple[Block, ...]:
    entries = msgspec.json.decode(_SHEET.with_name("blocks.json").read_bytes(), type=list[Entry])
    by_id = dict(enumerate(entries, 1))
    return tuple(_block(block_id, by_id) for block_id in by_id)


@functools.cache
def builtin_tileset() -> Tileset:
    png = _SHEET.read_bytes()
    return Tileset(_NAME, stored_sprites(png, CELL_SIZE), _grid_of(png)[0], builtin_blocks())


def _grid_of(png: bytes) -> tuple[int, int]:
    """Its columns and rows of sprites, from the size in its header."""
    width, height = struct.unpack_from(">II", png, 16)
    return width // CELL_SIZE, height // CELL_SIZE


def _block(block_id: int, entries: dict[int, Entry]) -> Block:
    entry = entries[block_id]
    rules = tuple(Rule(pattern, _sprites(*places)) for pattern, places in entry.rules.items())
    if entry.layout:
        shapes = enumerate(SHAPES[entry.layout], entry.first)
        by_shape = {shape: _sprites(place, *entry.variants.get(shape, ())) for place, shape in shapes}
        rules += terrain_rules(entry.layout, by_shape)
    family = (other for other in entries if entry.family and entries[other].family == entry.family)
    connects = tuple(other for other in family if other != block_id)
    return Block(block_id, entry.name, _sprites(*entry.sprites), rules, connects, entry.group)


def _sprites(*places: int) -> tuple[Sprite, ...]:
    return tuple(Sprite(0, place) for place in places)
