"""At the end of an import: giving the world what it needs to write its map back."""

from collections.abc import Mapping

from msgspec.structs import replace

from ....world.spec import Imported
from ....world.world import World
from ...reading import Import
from .. import model
from ..layers import flatten, whole_cell_shift
from ..map_blocks import MapBlocks
from ..object_kinds import Populated
from .baseline import Baseline, store
from .companions import Collection


def keep_source(
    world: World,
    job: Import,
    tiled_map: model.Map,
    origin: tuple[int, int],
    planes: Mapping[str, int],
    blocks: MapBlocks,
    objects: Populated,
) -> None:
    """`planes` gives the world's layer for each of the map's, by its path."""
    flats = flatten(tiled_map)
    copies = Collection(tiled_map, flats, job.source, job.report)
    baseline = Baseline(
        name=job.source.name,
        document=job.source.read(),
        folders=copies.folders,
        files=copies.files,
        needs=copies.needs,
        spec=world.spec,
        origin=origin,
        planes={path: plane for path, plane in planes.items() if plane in world.spec.planes.values()},
        shifts={flat.path: whole_cell_shift(flat.layer, tiled_map) or (0, 0) for flat in flats},
        entity_layers=objects.layers,
        gids=blocks.gids,
        free_gid=blocks.free_gid,
        objects=objects.objects,
    )
    if asset := store(world, baseline):
        world.set_spec(replace(world.spec, imported=Imported(job.source.name, asset, origin)))
        job.report.facts.append(
            "An export as imported gives the whole map back with your edits, even what the world leaves out."
        )
    else:
        job.report.note("The map is too large for the world to keep, so it cannot be exported as imported.")
