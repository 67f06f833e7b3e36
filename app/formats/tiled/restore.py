"""Our own Tiled export as a world again, with whatever was done to it in Tiled since."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce

from msgspec.structs import replace

from ...world.entity import Entity
from ...world.grid import Rect
from ...world.looks import Offset
from ...world.spec import BLOCKS, LIQUIDS, Layer, Spec, traced
from ...world.springs import springs_within
from ..manifest import world_from
from ..naming import check_layer_count, layer_names
from ..palette import Palette
from ..placing import place_entities
from ..reading import Import
from . import model
from .extent import TileData
from .layer_looks import LayerLooks, within_reach
from .layers import FlatLayer, drawn_layers, flatten, note_losses, solid_layer, tile_layers
from .map_blocks import MapBlocks, Tilesets
from .objects import Objects
from .origin import PROPERTY, Origin, extract
from .plain_objects import as_edited
from .restore_art import OurTiles, find_our_art


def restore(tiled_map: model.Map, tilesets: Tilesets, job: Import) -> bool:
    """Make the world if the map is one of ours, and say whether it was."""
    if not isinstance(text := tiled_map.values.get(PROPERTY), str):
        return False
    origin = extract(text)
    grid = (tiled_map.tilewidth, tiled_map.tileheight)
    if not (art := find_our_art(origin, tilesets, grid)):
        tilesets.search.refuse_if_failed()
        job.report.note(
            "Cenote made this map, but its tileset's layout has changed, so its tiles are plain ones."
        )
        return False
    every_layer = flatten(tiled_map)
    drawn = drawn_layers(every_layer)
    by_plane = dict(zip(_planes(drawn, origin.world, job.options.solid), drawn, strict=True))
    offsets = _kept_offsets(origin.world, by_plane)
    by_plane = {
        p: FlatLayer(f.path, replace(f.layer, offsetx=0, offsety=0)) if p in offsets else f
        for p, f in by_plane.items()
    }
    planes = [plane for plane, flat in by_plane.items() if not flat.layer.image]
    data = TileData(tiled_map, [by_plane[plane].layer for plane in planes], job.progress)
    # A chunked world keeps its size, and grows to hold what was painted outside it.
    extent = reduce(Rect.union, data.filled(), origin.world.bounds) if tiled_map.infinite else data.extent()
    origin.world = _edited_spec(origin.world, extent, _layers(drawn, list(by_plane)))
    _note_losses(tiled_map, every_layer, job)
    with world_from(origin, job.target) as world:
        LayerLooks(tiled_map, extent[:2], world.spec.cell_size).apply(world, by_plane, job.source, job.report)
        layers = tuple(
            replace(layer, offset=offsets.get(layer.id, layer.offset)) for layer in world.spec.layers
        )
        world.set_spec(replace(world.spec, layers=layers))
        ours = OurTiles(origin, art, tilesets, world, job.report)
        ours.adopt_repainted()
        ours.adopt_behaviour()
        palette = Palette(world)
        others = MapBlocks(tilesets, grid, palette, job.report)
        data.copy_into(world, extent[:2], planes, lambda plane, gids: ours.values(plane, gids, others))
        palette.save()
        objects = Objects(tiled_map, job.source, tilesets, extent[:2], job.report)
        place_entities(world, _entities(every_layer, objects, origin), job.report)
    job.report.facts.append("Cenote made this map, so its blocks, rules and liquids are back.")
    return True


def _kept_offsets(spec: Spec, by_plane: Mapping[int, FlatLayer]) -> dict[int, Offset]:
    """A tile layer that left with an offset has moved only its picture, even by whole cells."""
    moved = (layer.id for layer in spec.layers if any(layer.offset) and layer.id in by_plane)
    found = {plane: by_plane[plane].layer for plane in moved if not by_plane[plane].layer.image}
    return {plane: within_reach(own.offsetx, own.offsety) for plane, own in found.items()}


def _planes(flats: Sequence[FlatLayer], spec: Spec, solid: str | None) -> list[int]:
    """A layer keeps its plane when renamed. Of a layer and its copy, the one with the old name does."""
    check_layer_count(len(flats) - 1)
    chosen: dict[int, int] = {}
    free = spec.planes
    if solid is not None:
        del free["blocks"]
        if wanted := solid_layer(tile_layers(flats), solid):
            chosen[[flat.path for flat in flats].index(wanted.path)] = BLOCKS
    for by_name in (True, False):
        for place, (_, layer) in enumerate(flats):
            marked = (name for name, plane in free.items() if plane == layer.values.get(PROPERTY))
            name = layer.name if by_name else next(marked, "")
            if place not in chosen and name in free:
                chosen[place] = free.pop(name)
    return [chosen.get(place, max(spec.planes.values()) + 1 + place) for place in range(len(flats))]


def _layers(flats: Sequence[FlatLayer], planes: Sequence[int]) -> tuple[Layer, ...]:
    names = layer_names()
    layers = tuple(
        Layer(
            plane,
            "blocks" if plane == BLOCKS else names.claim(own.name),
            own.visible,
            own.locked,
            own.opacity,
        )
        for (_, own), plane in zip(flats, planes, strict=True)
        if plane != LIQUIDS
    )
    return layers if BLOCKS in planes else (*layers, Layer(BLOCKS, "blocks"))


def _edited_spec(spec: Spec, extent: Rect, layers: tuple[Layer, ...]) -> Spec:
    home = spec.home if spec.home and extent.contains(*spec.home) else None
    home = home and (home[0] - extent.x, home[1] - extent.y)
    springs = springs_within(spec.springs, extent)
    edited = replace(
        spec, width=extent.width, height=extent.height, layers=layers, home=home, springs=springs
    )
    return traced(spec, edited)


def _note_losses(tiled_map: model.Map, layers: Sequence[FlatLayer], job: Import) -> None:
    """As for any map, but for what the export itself put there."""
    if len(tiled_map.values) > 1:
        job.report.note("The map's custom properties are not kept.")
    for path, layer in layers:
        added = {name: value for name, value in layer.values.items() if name != PROPERTY}
        note_losses(FlatLayer(path, replace(layer, properties=added, visible=True)), job.report)


def _entities(layers: Sequence[FlatLayer], objects: Objects, origin: Origin) -> Iterator[Entity]:
    by_id = {entity.id: entity for entity in origin.entities}
    for _, layer in layers:
        for tiled_object in layer.objects:
            placed, _, values, _ = objects.read(tiled_object, layer)
            exported, found = by_id.get(placed.entity.id), placed.entity
            yield as_edited(exported, replace(found, properties=values) if exported else found, origin.world)
