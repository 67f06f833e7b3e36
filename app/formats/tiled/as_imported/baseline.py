"""What a world keeps of the map that it came from, and how it stood then. Edits are what differs."""

from functools import cached_property

import msgspec
from msgspec import Struct

from ....errors import CenoteError
from ....world.blocks import Block
from ....world.codec import pack, unpack
from ....world.lineage import Table
from ....world.spec import Spec
from ....world.world import World
from ..objects import Placed

MAX_BYTES = 256 * 2**20


class Baseline(Struct, kw_only=True):
    name: str
    document: bytes
    folders: list[str]
    """The names of as many of the folders that the map lay in as its references climb out of."""
    files: dict[str, bytes]
    """Its tilesets, templates and images, by their paths from the map."""
    needs: dict[str, list[str]]
    """For each reference in the map, those of `files` that come with it."""
    spec: Spec
    origin: tuple[int, int]
    planes: dict[str, int]
    """The id of the world's layer for each of the map's, by its path."""
    shifts: dict[str, tuple[int, int]]
    """By how many cells a tile layer's offset moved its cells."""
    entity_layers: dict[str, int]
    gids: dict[int, int]
    """By block."""
    free_gid: int
    objects: list[Placed]
    """In the order of the document."""


def store(world: World, baseline: Baseline) -> str | None:
    """Its asset, unless it is too large for one."""
    data = msgspec.msgpack.encode(baseline)
    return world.add_asset(pack(data)) if len(data) <= MAX_BYTES else None


class Since:
    """A world, beside what it was when it was imported."""

    def __init__(self, world: World) -> None:
        self.now = world.spec
        if not (imported := self.now.imported):
            raise CenoteError("this world was not imported from a map made in Tiled, so export it plainly")
        try:
            self.baseline = msgspec.msgpack.decode(unpack(world.asset(imported.asset)), type=Baseline)
        except ValueError as error:
            raise CenoteError(f"the world's copy of {imported.name} is damaged; export it plainly") from error
        self.was, self.origin = self.baseline.spec, imported.origin
        self.moved = (self.baseline.origin[0] - self.origin[0], self.baseline.origin[1] - self.origin[1])
        """How far resizing has moved every cell."""
        self.grown = (self.now.width - self.was.width, self.now.height - self.was.height)

    def surviving(self, table: Table) -> set[int]:
        """The ids of the blocks or layers that are still the imported ones."""
        was, now = (
            spec.lineage.identities(table, spec.blocks if table == "block" else spec.layers)
            for spec in (self.was, self.now)
        )
        return {row for row, identity in was.items() if now.get(row) == identity}

    @cached_property
    def tiles(self) -> list[tuple[Block, int]]:
        """The blocks that stand for the map's tiles, each with its gid."""
        gids, surviving = self.baseline.gids, self.surviving("block")
        return [
            (block, gids[block.id]) for block in self.now.blocks if block.id in surviving and block.id in gids
        ]

    @cached_property
    def sprite_gids(self) -> dict[tuple[int, int], int]:
        """By sheet and index."""
        plain = ((block.sprites[0], gid) for block, gid in self.tiles if len(block.sprites) == 1)
        return {(sprite.sheet, sprite.index): gid for sprite, gid in reversed(list(plain)) if not sprite.flip}
