"""The tileset that every new world starts with. `python -m scripts.tileset` draws it."""

import functools
from importlib import resources

import msgspec

from ...world.blocks import Block, Rule, Sprite
from ...world.fields import Record
from ...world.world import World
from ..layouts import SHAPES, Terrain, terrain_rules
from ..sheets import cut, read_image
from ..tileset import Tileset, add_tileset

CELL_SIZE = 8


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
    add_tileset(world, builtin_tileset())


@functools.cache
def builtin_tileset() -> Tileset:
    folder = resources.files(__name__)
    grid = cut(read_image((folder / "sheet.png").read_bytes(), "the built-in sheet"), CELL_SIZE)
    entries = msgspec.json.decode((folder / "blocks.json").read_bytes(), type=list[Entry])
    by_id = dict(enumerate(entries, 1))
    blocks = tuple(_block(block_id, by_id) for block_id in by_id)
    return Tileset("built-in", grid.reshape(-1, *grid.shape[2:]), grid.shape[1], blocks)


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
