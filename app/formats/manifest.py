"""All of a world but its cells and entities, as the formats that import back without loss carry it."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
import numpy as np
from msgspec.structs import replace
from PIL.PngImagePlugin import PngImageFile

from ..errors import CenoteError
from ..world.blocks import Sheet
from ..world.entity import Entity
from ..world.fields import Seed
from ..world.grid import Cells, Rect
from ..world.solidity import stops_liquid
from ..world.spec import BLOCKS, LIQUIDS, Spec
from ..world.world import World
from .parsing import check_depth
from .reading import Report
from .sheet import MAX_PIXELS
from .writing import Export

_MAX_ENTITY_ID = 2**30
"""Tiled numbers its objects in 31 bits, and the colliders follow the entities."""


class Manifest(msgspec.Struct, kw_only=True):
    world: Spec
    step: Seed = 0
    assets: dict[str, bytes] = {}
    """The sheets' and stamps' files, by the names that `world` calls them."""


def assets_of(job: Export) -> dict[str, bytes]:
    return {name: job.world.asset(name) for name in sorted(job.spec.assets)}


@contextmanager
def world_from(manifest: Manifest, path: Path) -> Iterator[World]:
    """A new world that lacks only its cells and entities. A failure leaves no file."""
    spec = manifest.world
    for name in sorted(spec.assets):
        if name not in manifest.assets:
            raise CenoteError(f"the asset {name!r} is missing")
    for sheet in spec.sheets:
        _check_sheet(sheet, manifest.assets[sheet.asset])
    for layer in spec.layers:
        if image := layer.image:
            _check_png(f"the image {layer.name!r}", manifest.assets[image.asset], image.width, image.height)
    for own in spec.images:
        _check_png(f"the image {own.name!r}", manifest.assets[own.asset], own.width, own.height)
    with World.create(path, spec) as world:
        # An asset is named by its hash, so one that was swapped in the file gets a new name.
        names = {name: world.add_asset(data) for name, data in manifest.assets.items()}
        sheets = tuple(replace(sheet, asset=names[sheet.asset], link=None) for sheet in spec.sheets)
        stamps = tuple(replace(stamp, asset=names[stamp.asset]) for stamp in spec.stamps)
        layers = tuple(
            replace(layer, image=layer.image and replace(layer.image, asset=names[layer.image.asset]))
            for layer in spec.layers
        )
        images = tuple(replace(own, asset=names[own.asset]) for own in spec.images)
        world.set_spec(replace(spec, sheets=sheets, stamps=stamps, layers=layers, images=images))
        world.step = manifest.step
        yield world


def _check_sheet(sheet: Sheet, png: bytes) -> None:
    rows = -(-sheet.count // max(1, sheet.columns))
    _check_png(f"the sheet {sheet.name!r}", png, sheet.columns * sheet.cell_size, rows * sheet.cell_size)


def _check_png(what: str, png: bytes, width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise CenoteError(f"{what} has more than {MAX_PIXELS:,} pixels")
    try:
        with PngImageFile(io.BytesIO(png)) as image:
            if image.size != (width, height):
                raise CenoteError(f"{what} is not the size that its world needs")
            image.load()
    except (OSError, SyntaxError, ValueError) as error:
        raise CenoteError(f"{what} is not a readable PNG") from error


class CellWriter:
    """Writes ids from a file into a world, refusing any that the world's tables lack. Blocks go first."""

    def __init__(self, world: World, report: Report) -> None:
        self._world, self._report = world, report
        self._names = {plane: name for name, plane in world.spec.planes.items()}
        self._blocks = [0, *(block.id for block in world.spec.blocks)]
        self._liquids = [0, *(liquid.id for liquid in world.spec.liquids)]

    def write(self, plane: int, rect: Rect, ids: Cells) -> None:
        if not ids.any():
            return
        known = np.isin(ids, self._liquids if plane == LIQUIDS else self._blocks)
        if not known.all():
            y, x = np.argwhere(~known)[0]
            raise CenoteError(
                f"{self._names[plane]!r} holds {ids[y, x]} at ({rect.x + x}, {rect.y + y}), "
                f"and no {'liquid' if plane == LIQUIDS else 'block'} has that id"
            )
        if plane == LIQUIDS and ids[stops_liquid(self._world.spec, self._world.read(BLOCKS, rect))].any():
            self._report.note("Liquid inside solid cells was left out.")
        self._world.write(plane, rect, ids)


def restore_entities(world: World, entities: Sequence[Entity]) -> None:
    """Add entities under their own ids. A copy of one, made by hand, gets a new id."""
    firsts = {entity.id: entity for entity in reversed(entities) if 0 < entity.id <= _MAX_ENTITY_ID}
    for entity in entities:
        check_depth(entity.properties)
        if not (0 <= entity.width < 2**20 and 0 <= entity.height < 2**20):
            raise CenoteError(f"entity {entity.id} has an impossible size")
    world.add_entities(entity for entity in entities if firsts.get(entity.id) is entity)
    world.add_entities(replace(entity, id=0) for entity in entities if firsts.get(entity.id) is not entity)
