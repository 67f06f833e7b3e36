"""A Tiled map as a new world."""

import re
from collections.abc import Sequence

from ...progress import silent
from ...tiles.builtin import with_builtin_tileset
from ...world.fields import MAX_CELL_SIZE
from ...world.grid import Rect
from ...world.spec import BLOCKS, Layer, Spec
from ...world.world import World
from ..naming import check_layer_count, layer_names
from ..palette import Palette
from ..reading import Choices, Import, Report
from ..sources import Source
from . import model
from .as_imported.keep import keep_source
from .documents import load_map
from .extent import TileData
from .layer_looks import LayerLooks
from .layers import FlatLayer, drawn_layers, flatten, likeliest_solid, note_losses, solid_layer, tile_layers
from .map_blocks import MapBlocks, Tilesets
from .object_kinds import populate
from .objects import Objects, check_templates
from .restore import restore


def tiled_choices(source: Source) -> Choices:
    tiled_map = load_map(source)
    layers = tile_layers(flatten(tiled_map))
    solid = likeliest_solid(layers, TileData(tiled_map, [flat.layer for flat in layers], silent).is_empty)
    return Choices(tuple(flat.path for flat in layers), solid.path if solid else None)


def read_tiled(job: Import) -> None:
    tiled_map, report, wanted = load_map(job.source, job.progress, job.report), job.report, job.options.solid
    every_layer = flatten(tiled_map)
    tilesets = Tilesets(tiled_map.tilesets, job.source, job.progress, report)
    check_templates(every_layer, job.source, tilesets)
    tilesets.note_missing(report)
    if restore(tiled_map, tilesets, job):
        return
    flats = tile_layers(every_layer)
    check_layer_count(len(flats))
    data = TileData(tiled_map, [flat.layer for flat in flats], job.progress)
    solid = likeliest_solid(flats, data.is_empty) if wanted is None else solid_layer(flats, wanted)
    drawn = drawn_layers(every_layer)
    layers = _world_layers(drawn, solid, report)
    planes = {flat.path: layer.id for flat, layer in zip(drawn, layers, strict=False)}
    extent = data.extent()
    origin = (extent.x, extent.y)
    for flat in every_layer:
        note_losses(flat, report)
    with World.create(job.target, _spec(tiled_map, extent, layers, report)) as world:
        if not tilesets.arts:
            with_builtin_tileset(world)
        looks = LayerLooks(tiled_map, origin, world.spec.cell_size)
        looks.apply(world, {planes[flat.path]: flat for flat in drawn}, job.source, report)
        palette = Palette(world)
        blocks = MapBlocks(tilesets, (tiled_map.tilewidth, tiled_map.tileheight), palette, report)
        blocks.add_tilesets(job.progress)
        data.copy_into(
            world, origin, [planes[flat.path] for flat in flats], lambda _, gids: blocks.blocks_for(gids)
        )
        palette.save()
        objects = populate(
            world, Objects(tiled_map, job.source, tilesets, origin, report), every_layer, report
        )
        keep_source(world, job, tiled_map, origin, planes, blocks, objects)


def _world_layers(flats: Sequence[FlatLayer], solid: FlatLayer | None, report: Report) -> list[Layer]:
    """One for each tile or image layer, then an empty `blocks` if none is solid."""
    check_layer_count(len(flats) + (solid is None))
    names, layers = layer_names(), []
    for plane, flat in enumerate(flats, BLOCKS + 1):
        own = flat.layer
        name = "blocks" if flat is solid else names.claim(own.name)
        layers.append(Layer(BLOCKS if flat is solid else plane, name, own.visible, own.locked, own.opacity))
        if flat is not solid and name != own.name:
            report.note(f"Layer {flat.path!r} is now called {name!r}.")
    if any(flat.path.count("/") > flat.layer.name.count("/") for flat in flats):
        report.note("Groups were flattened; their opacity and visibility passed to their layers.")
    report.facts.append(f"The solid layer, blocks, is {solid.path!r}." if solid else "No layer is solid.")
    return layers if solid else [*layers, Layer(BLOCKS, "blocks")]


def _spec(tiled_map: model.Map, extent: Rect, layers: Sequence[Layer], report: Report) -> Spec:
    grid = (tiled_map.tilewidth, tiled_map.tileheight)
    cell_size = min(max(grid), MAX_CELL_SIZE)
    if max(grid) > cell_size:
        report.note(f"Cells of {grid[0]} x {grid[1]} px were scaled down to {cell_size} px.")
    shape = (1, 1) if grid[0] == grid[1] else grid
    if extent.x or extent.y:
        report.facts.append(f"The map's cell ({extent.x}, {extent.y}) is the world's (0, 0).")
    if tiled_map.properties:
        report.note("The map's custom properties are not kept.")
    colour = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", (tiled_map.backgroundcolor or "").lower())
    background = f"#{colour[1]}" if colour else Spec(1, 1).background
    return Spec(
        extent.width,
        extent.height,
        cell_size=cell_size,
        cell_shape=shape,
        layers=tuple(layers),
        background=background,
    )
