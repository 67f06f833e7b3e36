"""Making worlds from recipes. A size, a seed and a recipe fix the result."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from ..ahead import worked_ahead
from ..errors import CenoteError
from ..progress import Progress, silent, tracked
from ..tiles.builtin import with_builtin_tileset
from ..world.files import scratch_folder
from ..world.grid import Rect
from ..world.liquid_table import obsidian_example
from ..world.spec import BLOCKS, Spec, check_size
from ..world.world import World
from .art import furnish, take_art
from .decorations import decorate
from .ground import sky_rows
from .home import choose_home
from .pools import Pourer
from .population import populate
from .reading import load_recipe, to_stored
from .recipe import Recipe
from .sites import Plot, tracts_of
from .springs import open_springs
from .structures import Builder
from .terrain import terrain_of
from .walls import wall_plane

__all__ = ["DEFAULT_SIZE", "Recipe", "generate_world", "load_recipe", "random_seed"]

DEFAULT_SIZE = (1024, 1024)
MAX_SEED = 2**53 - 1
_MEMORY = 128 * 2**20
"""Enough to keep the chunks of 8400 x 2400 unpacked from one stage to the next."""
_SURROUND = 96
"""Cells made round a part, for the structures and pools that reach into it."""
_THREADS = min(os.cpu_count() or 1, 4)
_TERRAIN_TRACT = (2048, 256)
"""Long rows suit numpy, and fewer rules reach into a low tract."""
_HEAP_HINT = 30 * 2**20


def random_seed() -> int:
    """Short enough to remember."""
    return secrets.randbelow(1_000_000)


def generate_world(
    path: Path,
    *,
    size: tuple[int, int] = DEFAULT_SIZE,
    seed: int = 0,
    recipe: str | Path | Recipe = "caves",
    art: Path | None = None,
    progress: Progress = silent,
) -> None:
    """Make a new world file. It never replaces a file, and leaves nothing if it fails or is cancelled."""
    recipe = recipe if isinstance(recipe, Recipe) else load_recipe(recipe)
    with new_world(Path(path), spec_for(recipe, size, seed), recipe, art) as world:
        _fill(Plot(world, recipe, world.spec.bounds), progress)
        if recipe.bands:
            choose_home(world, recipe)
            world.set_spec(replace(world.spec, recipe=world.add_asset(to_stored(recipe, world.spec))))


@contextmanager
def generated_part(like: World, recipe: Recipe, seed: int, rect: Rect, progress: Progress) -> Iterator[World]:
    """A scratch world with another's size and tables, in which only a rectangle is complete."""
    spec = spec_for(recipe, (like.spec.width, like.spec.height), seed)
    with scratch_folder() as folder, World.create(folder / "part.cenote", spec, _MEMORY) as world:
        take_art(world, like)
        _fill(Plot(world, replace(recipe, springs=()), rect.grow(_SURROUND).clip(spec.bounds)), progress)
        yield world
        world.rollback()


@contextmanager
def new_world(path: Path, spec: Spec, recipe: Recipe, art: Path | None = None) -> Iterator[World]:
    """An empty world that has every block and liquid that the recipe names."""
    with World.create(path, spec, _MEMORY) as world:
        if art:
            with World(art, writable=False) as source:
                take_art(world, source)
            world.set_spec(replace(world.spec, background=recipe.background or world.spec.background))
        else:
            with_builtin_tileset(world)
            example = obsidian_example(world.spec.block("obsidian").id)
            world.set_spec(replace(world.spec, reactions=(*spec.reactions, example)))
        furnish(world, recipe)
        yield world


def spec_for(recipe: Recipe, size: tuple[int, int], seed: int) -> Spec:
    check_size(*size)
    if not 0 <= seed <= MAX_SEED:
        raise CenoteError(f"a seed is a whole number from 0 to {MAX_SEED:,}, not {seed}")
    spec = Spec(*size, seed=seed, sky_rows=sky_rows(recipe, seed, *size))
    return replace(spec, background=recipe.background or spec.background)


def _fill(plot: Plot, progress: Progress) -> None:
    builder = Builder(plot)
    _lay_terrain(plot, _part(progress, 0, 0.35))
    builder.build(_part(progress, 0.35, 0.6))
    Pourer(plot).pour(_part(progress, 0.6, 0.9))
    open_springs(plot, _part(progress, 0.9, 0.92))
    if plot.recipe.decorations or plot.recipe.entities:
        for sites in plot.sites("Adding life", _part(progress, 0.92, 1)):
            decorate(sites, plot.recipe)
            populate(sites, plot.recipe)


def _lay_terrain(plot: Plot, progress: Progress) -> None:
    """A tract follows from its position alone, so several are worked out at once."""
    world, recipe, _ = plot
    spec, rects = world.spec, tracts_of(plot.rect, *_TERRAIN_TRACT) if recipe.bands else []
    _ready_heap()
    tracts = worked_ahead(partial(terrain_of, recipe, spec), rects, _THREADS, _ready_heap)
    for rect, planes in zip(tracked(rects, "Carving caves", progress), tracts, strict=True):
        for plane, cells in zip((BLOCKS, wall_plane(spec)), planes, strict=True):
            world.write(plane, rect, cells)


def _ready_heap() -> None:
    """Once it has freed a block this large, glibc keeps a tract's arrays for the next, which halves the time.

    The second block then lies in the thread's own heap, for which numpy asks Linux for large pages.
    """
    for _ in range(2):
        np.empty(_HEAP_HINT, np.uint8)


def _part(progress: Progress, start: float, end: float) -> Progress:
    return lambda label, share: progress(label, start + share * (end - start))
