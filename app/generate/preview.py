"""Small pictures of worlds, made or still to be made."""

from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PIL import Image

from ..tiles.backdrop import backdrop
from ..tiles.overview import overview
from ..world.files import scratch_folder
from ..world.spec import BLOCKS
from ..world.world import World
from . import generate_world, new_world, spec_for
from .recipe import Recipe
from .sites import Plot
from .structures import Builder
from .terrain import terrain_of
from .walls import wall_plane

PICTURE_SIDE = 640
MAX_PREVIEWED_CELLS = 1_200_000
"""A larger world takes too long to make for a glance, so its preview shows the terrain only."""


def portrait(world: World) -> Image.Image:
    """The whole world, against its sky and background."""
    cells = Image.fromarray(overview(world, PICTURE_SIDE))
    rows = np.arange(cells.height) * world.spec.height / cells.height
    picture = Image.fromarray(backdrop(world.spec, rows, cells.width)).copy()
    picture.alpha_composite(cells)
    return picture.convert("RGB")


def preview(
    recipe: Recipe, size: tuple[int, int], seed: int, *, art: Path | None = None, terrain_only: bool = False
) -> Image.Image:
    with scratch_folder() as folder:
        path = Path(folder, "preview.cenote")
        if size[0] * size[1] <= MAX_PREVIEWED_CELLS and not terrain_only:
            generate_world(path, size=size, seed=seed, recipe=recipe, art=art)
        else:
            _sketch(path, recipe, size, seed, art)
        with World(path, writable=False) as world:
            return portrait(world)


def _sketch(path: Path, recipe: Recipe, size: tuple[int, int], seed: int, art: Path | None) -> None:
    """A small world that holds evenly spaced samples of the large one's terrain."""
    spec = spec_for(recipe, size, seed)
    stride = -(-max(size) // PICTURE_SIDE)
    width, height, sky_rows = (-(-length // stride) for length in (*size, spec.sky_rows))
    with new_world(path, replace(spec, width=width, height=height, sky_rows=sky_rows), recipe, art) as world:
        Builder(Plot(world, recipe, world.spec.bounds))  # It refuses a missing stamp, as generating would.
        if recipe.bands:
            terrain = terrain_of(recipe, replace(spec, blocks=world.spec.blocks), spec.bounds, stride)
            for plane, cells in zip((BLOCKS, wall_plane(world.spec)), terrain, strict=True):
                world.write(plane, world.spec.bounds, cells)
