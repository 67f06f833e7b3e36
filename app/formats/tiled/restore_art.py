"""The tiles of our own Tiled export as blocks and liquids again."""

import msgspec
import numpy as np
from msgspec.structs import replace

from ...errors import CenoteError
from ...tiles.chooser import SpriteKey
from ...tiles.look import Look
from ...tiles.rules import flipped, then
from ...tiles.sheets import Pixels, join, nearest, scaled, to_png
from ...world.blocks import Block
from ...world.grid import Cells
from ...world.spec import LIQUIDS
from ...world.world import World
from ..reading import Report
from . import model
from .art import TilesetArt
from .map_blocks import MapBlocks, Tilesets
from .origin import (
    ART_DIGEST,
    OUR_LARGE_TILES,
    OUR_TILESET,
    PROPERTY,
    Origin,
    art_digest,
    same_value,
    wang_digest,
)
from .tile_behaviour import as_tile_has_it
from .write_map import tile_fields


def find_our_art(origin: Origin, tilesets: Tilesets, grid: tuple[int, int]) -> TilesetArt | None:
    """The exported tileset, wherever it now is among the map's, if its tiles are still where they were."""
    for art in tilesets.arts:
        cut_alike = (art.tileset.tilewidth, art.tileset.tileheight) == grid == origin.world.cell_pixels
        laid_alike = art.columns == origin.columns and len(art.ids) >= len(origin.tiles)
        if art.tileset.values.get(PROPERTY) == OUR_TILESET and cut_alike and laid_alike:
            return art
    return None


class OurTiles:
    def __init__(
        self, origin: Origin, art: TilesetArt, tilesets: Tilesets, world: World, report: Report
    ) -> None:
        self._origin, self._art, self._world, self._report = origin, art, world, report
        blocks, liquids = (
            {block.id: block for block in world.spec.blocks},
            {row.id for row in world.spec.liquids},
        )
        if not all(tile.id in (liquids if tile.is_liquid else blocks) for tile in origin.tiles):
            raise CenoteError(
                f"the map's property {PROPERTY!r} names a block or liquid that it does not define"
            )
        # One more entry stands for every tile that is not ours.
        self._ids = np.array([*(tile.id for tile in origin.tiles), 0], np.uint16)
        self._is_liquid = np.array([*(tile.is_liquid for tile in origin.tiles), False])
        self._has_rules = np.array([*(t.is_liquid or bool(blocks[t.id].rules) for t in origin.tiles), False])
        terrain = (
            (each.name, tile.tileid, tile.wangid) for each in art.tileset.wangsets for tile in each.wangtiles
        )
        if wang_digest(terrain) != origin.terrain:
            report.note("Changes to the exported terrain sets are not kept; the blocks have their old rules.")
        self._large: dict[int, int] = {}
        """For the gid of each large tile, that of the same tile on the sheet."""
        for other in tilesets.arts:
            is_large = other.tileset.values.get(PROPERTY) == OUR_LARGE_TILES and bool(other.tileset.image)
            if is_large or other is art:
                self._note_changed_art(other, is_large=is_large)
            for tile in other.tiles.values() if is_large else ():
                if isinstance(place := tile.values.get(PROPERTY), int) and 0 <= place < len(origin.tiles):
                    self._large[other.first_gid + tile.id] = art.first_gid + place

    def _note_changed_art(self, art: TilesetArt, *, is_large: bool) -> None:
        moving = {
            t.id: [(f.tileid, f.duration) for f in t.animation] for t in art.tiles.values() if t.animation
        }
        if art_digest(moving, art.whole_image() if is_large else None) != art.tileset.values.get(
            ART_DIGEST, ""
        ):
            self._report.note("Changes to the exported animations and large tiles are not kept.")

    def values(self, plane: int, gids: Cells, others: MapBlocks) -> Cells:
        """Tiles of other tilesets, and flipped plain ones, become new blocks."""
        if self._large:
            used, where = np.unique(gids, return_inverse=True)
            gids = np.array([self._large.get(gid, gid) for gid in used.tolist()], gids.dtype)[where].reshape(
                gids.shape
            )
        places = (gids & model.GID_MASK).astype(np.int64) - self._art.first_gid
        places[(places < 0) | (places >= len(self._origin.tiles))] = -1
        ids, fits = self._ids.take(places), self._is_liquid.take(places) == (plane == LIQUIDS)
        if gids[~fits].any():
            self._report.note("A liquid outside the liquids layer, or a block inside it, was left out.")
        if (turned := gids > model.GID_MASK).any():
            keeps = self._has_rules.take(places)
            if (turned & keeps).any():
                self._report.note(
                    "Flipped rule tiles and liquids were turned back: their look follows rules."
                )
            ids[turned & ~keeps] = 0
        if plane != LIQUIDS and (foreign := (ids == 0) & (gids != 0)).any():
            ids[foreign] = others.blocks_for(gids[foreign])
        values: Cells = ids * fits
        return values

    def adopt_repainted(self) -> None:
        """Carry what an artist changed on the exported sheet back to the world's own sheets."""
        look = Look(self._world)
        numbers = {key: number for number, key in enumerate(look.sprites)}
        keys = [SpriteKey(*tile.sprite) for tile in self._origin.tiles]
        exported = nearest(
            look.pixels(np.array([numbers.get(key, 0) for key in keys], int)), *look.spec.cell_pixels
        )
        sheets: dict[int, Pixels] = {}
        for place, key in enumerate(keys):
            if key not in numbers or _alike(picture := self._art.picture(place), exported[place]):
                continue
            if key.sheet < 0:
                self._report.note("A repainted liquid or invisible tile has its old look.")
                continue
            if key.sheet not in sheets:
                sheets[key.sheet] = look.sheet(key.sheet).copy()
            upright = flipped(picture, next(flip for flip in range(8) if not then(key.flip, flip)))
            sheets[key.sheet][key.index] = scaled(upright[None], sheets[key.sheet].shape[1])[0]
        if sheets:
            self._report.facts.append("Tiles that were repainted on the sheet have restyled their blocks.")
            self._store(sheets)

    def adopt_behaviour(self) -> None:
        """Carry a shape or property that was changed on any of a block's tiles back to the block."""
        spec = self._world.spec
        exported = {block.id: block for block in spec.blocks}
        expected: dict[int, Block] = {}
        changed: dict[int, Block] = {}
        for place, origin in enumerate(self._origin.tiles):
            if origin.is_liquid or place not in self._art.tiles:
                continue
            block = exported[origin.id]
            if block.id not in expected:
                fields = tile_fields(place, block, (0, 0, *spec.cell_pixels))
                expected[block.id] = self._read(block, msgspec.convert(fields, model.Tile))
            was, found = expected[block.id], self._read(block, self._art.tiles[place])
            if (merged := _with_changes(changed.get(block.id, block), was, found)) != block:
                changed[block.id] = merged
        if changed:
            self._report.facts.append("Shapes and properties that were changed on tiles are kept.")
            self._world.set_spec(replace(spec, blocks=tuple((exported | changed).values())))

    def _read(self, block: Block, tile: model.Tile) -> Block:
        values = {key: value for key, value in tile.values.items() if key != "block"}
        return as_tile_has_it(block, tile, values, (0, 0, *self._world.spec.cell_pixels), Report())

    def _store(self, repainted: dict[int, Pixels]) -> None:
        world = self._world
        sheets = tuple(
            replace(sheet, asset=world.add_asset(to_png(join(repainted[sheet.id], sheet.columns))))
            if sheet.id in repainted
            else sheet
            for sheet in world.spec.sheets
        )
        world.set_spec(replace(world.spec, sheets=sheets))


def _with_changes(block: Block, was: Block, found: Block) -> Block:
    """`was` is the block as it reads from a tile that nobody has touched."""
    shapes = [
        each.shape if isinstance(each.shape, str) else np.round(each.shape, 3).tolist()
        for each in (was, found)
    ]
    if shapes[0] != shapes[1]:
        block = replace(block, shape=found.shape)
    if was.stops_liquid != found.stops_liquid:
        block = replace(block, stops_liquid=found.stops_liquid)
    gone = was.properties.keys() - found.properties.keys()
    new = {
        key: value
        for key, value in found.properties.items()
        if not same_value(was.properties.get(key), value)
    }
    if gone or new:
        block = replace(block, properties={k: v for k, v in block.properties.items() if k not in gone} | new)
    return block


def _alike(one: Pixels, other: Pixels) -> bool:
    """Paint programs change the colour of clear pixels freely."""
    return bool(((one == other).all(axis=2) | ((one[..., 3] | other[..., 3]) == 0)).all())
