"""Writing the layers of LDtk levels into a world."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...errors import CenoteError
from ...world.grid import Cells, Rect
from ...world.spec import BLOCKS
from ...world.world import World
from ..palette import MAX_ART_PIXELS, Palette
from ..reading import Import
from . import model
from .int_grid import add_value_blocks, cells_rect, colours_of, values_in
from .layout import PlacedLevel
from .mosaic import Mosaic
from .tile_behaviour import TileFacts
from .tiles import TileArt, load_image


class Target(NamedTuple):
    """The planes that an LDtk layer goes to, or 0. An IntGrid with auto tiles needs both."""

    layer: model.LayerDef
    values: int
    tiles: int


class Painter:
    def __init__(
        self, world: World, project: model.Project, targets: Sequence[Target], grid: int, job: Import
    ) -> None:
        self._world, self._grid, self._job = world, grid, job
        self.targets = {target.layer.uid: target for target in targets}
        self._tilesets = {tileset.uid: tileset for tileset in project.defs.tilesets}
        self._facts = {uid: TileFacts(tileset, job.report) for uid, tileset in self._tilesets.items()}
        self._palette = Palette(world)
        self._mosaic = Mosaic(world, self._palette, grid, job.progress)
        self._arts: dict[int, TileArt | None] = {}
        self._image_pixels = 0
        self.drawn_by_rules: set[int] = set()
        """The layers whose auto tiles are not to be painted."""
        # The solid IntGrid goes first, so that its values can be its blocks' ids.
        self.value_blocks = {
            target.layer.uid: add_value_blocks(
                target.layer, self._palette, self._facts, job.report, keep_ids=target.values == BLOCKS
            )
            for target in sorted(targets, key=lambda target: target.values != BLOCKS)
            if target.values
        }

    def paint(self, levels: Sequence[PlacedLevel]) -> None:
        for done, (level, rect) in enumerate(levels):
            for instance in level.layer_instances or ():
                self._job.progress(f"Importing {level.identifier}", done / len(levels))
                if target := self.targets.get(instance.layer_def_uid):
                    try:
                        self._paint_values(target, instance, rect, done / len(levels))
                        self._paint_tiles(target, instance, rect, done / len(levels))
                    except CenoteError as error:
                        error.args = (
                            f"level {level.identifier!r}, layer {target.layer.identifier!r}: {error}",
                        )
                        raise
        self._palette.save()

    def _paint_values(self, target: Target, instance: model.LayerInstance, rect: Rect, share: float) -> None:
        if not target.values:
            return
        blocks = self.value_blocks[target.layer.uid]
        values = values_in(instance, blocks)
        if not values.any():
            return
        on_cells = not (instance.offset_x % self._grid or instance.offset_y % self._grid)
        if target.values == BLOCKS or (on_cells and instance.grid_size == self._grid):
            table = np.zeros(max(blocks) + 1, np.uint16)
            table[list(blocks)] = list(blocks.values())
            place = cells_rect(instance, rect, self._grid)
            self._world.write(target.values, place, table[values], values != 0)
            if not on_cells or place.clip(self._world.spec.bounds) != place:
                self._job.report.note(
                    f"Layer {target.layer.identifier!r}: its offset was fitted to the world's cells."
                )
        else:
            self._paint_colours(target, instance, rect, share, values)

    def _paint_colours(
        self, target: Target, instance: model.LayerInstance, rect: Rect, share: float, values: Cells
    ) -> None:
        """An IntGrid that does not line up with the cells keeps its look, as if its values were tiles."""
        size, colours = instance.grid_size, colours_of(target.layer)
        for value, rgb in colours.items():
            whole = np.broadcast_to(np.array((*rgb, 255), np.uint8), (self._grid, self._grid, 4))
            self._mosaic.know(whole, self.value_blocks[target.layer.uid][value])
        rows, columns = values.nonzero()
        used, places = np.unique(values[rows, columns], return_inverse=True)
        arts = [
            np.broadcast_to(np.array((*colours[value], 255), np.uint8), (size, size, 4)) for value in used
        ]
        tiles = np.column_stack([columns * size + instance.offset_x, rows * size + instance.offset_y, places])
        self._mosaic.lay(target.values, rect, arts, tiles, share)

    def _paint_tiles(self, target: Target, instance: model.LayerInstance, rect: Rect, share: float) -> None:
        layer, tiles = target.layer, instance.auto_layer_tiles + instance.grid_tiles
        if tiles and layer.uid not in self.drawn_by_rules and (art := self.art(instance.tileset_of(layer))):
            arts, rows = art.arts(tiles)
            # An auto tile's position already allows for the pivot.
            spare = instance.grid_size - art.size if instance.grid_tiles else 0
            rows[:, 0] += instance.offset_x + round(layer.tile_pivot_x * spare)
            rows[:, 1] += instance.offset_y + round(layer.tile_pivot_y * spare)
            self._mosaic.lay(target.tiles, rect, arts, rows, share)

    def art(self, uid: int | None) -> TileArt | None:
        if uid is None or uid not in self._tilesets:
            raise CenoteError(f"its tileset (uid {uid}) is missing from the project")
        if uid not in self._arts:
            self._arts[uid] = self._load(self._tilesets[uid])
        return self._arts[uid]

    def _load(self, tileset: model.TilesetDef) -> TileArt | None:
        if (image := load_image(tileset, self._job.source, self._job.report)) is None:
            return None
        self._image_pixels += image.size // 4
        if self._image_pixels > MAX_ART_PIXELS:
            raise CenoteError(f"its images come to more than the limit of {MAX_ART_PIXELS:,} pixels")
        art = TileArt(tileset, image, self._mosaic, self._facts[tileset.uid])
        if art.size == self._grid == self._palette.cell_size:
            art.add_blocks(self._palette)
        elif tileset.custom_data or tileset.enum_tags:
            self._job.report.note(
                f"Tileset {tileset.identifier!r} is not cell-sized, so its tiles' tags and data are not kept."
            )
        return art
