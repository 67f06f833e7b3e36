"""Making worlds from recipes. A size, a seed and a recipe fix the result."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from ..errors import CenoteError
from ..progress import Progress, silent
from ..tiles.builtin import with_builtin_tileset
from ..world.liquid_table import obsidian_example
from ..world.material_library import with_materials
from ..world.spec import BLOCKS, WALLS, Spec, check_size
from ..world.world import World
from .decorations import decorate
from .ground import sky_rows
from .home import choose_home
from .pools import Pourer
from .population import populate
from .reading import check_names, load_recipe, materials_of
from .recipe import Recipe
from .sites import sites_in
from .springs import open_springs
from .structures import Builder
from .terrain import terrain_of

__all__ = ["DEFAULT_SIZE", "Recipe", "generate_world", "load_recipe", "random_seed"]

DEFAULT_SIZE = (1024, 1024)
MAX_SEED = 2**53 - 1


def random_seed() -> int:
    """Short enough to remember."""
    return secrets.randbelow(1_000_000)


def generate_world(
    path: Path,
    *,
    size: tuple[int, int] = DEFAULT_SIZE,
    seed: int = 0,
    recipe: str | Path | Recipe = "caves",
    progress: Progress = silent,
) -> None:
    """Make a new world file. It never replaces a file, and leaves nothing if it fails or is cancelled."""
    recipe = recipe if isinstance(recipe, Recipe) else load_recipe(recipe)
    with new_world(Path(path), spec_for(recipe, size, seed), recipe) as world:
        builder = Builder(world, recipe)
        _lay_terrain(world, recipe, _part(progress, 0, 0.55))
        builder.build(_part(progress, 0.55, 0.6))
        Pourer(world, recipe).pour(_part(progress, 0.6, 0.9))
        open_springs(world, recipe, _part(progress, 0.9, 0.92))
        _bring_to_life(world, recipe, _part(progress, 0.92, 1))


@contextmanager
def new_world(path: Path, spec: Spec, recipe: Recipe) -> Iterator[World]:
    """An empty world that has every block and liquid that the recipe names."""
    with World.create(path, spec) as world:
        with_builtin_tileset(world)
        example = obsidian_example(world.spec.block("obsidian").id)
        world.set_spec(replace(world.spec, reactions=(*spec.reactions, example)))
        world.set_spec(with_materials(world.spec, materials_of(recipe)))
        check_names(recipe, world.spec)
        yield world


def spec_for(recipe: Recipe, size: tuple[int, int], seed: int) -> Spec:
    check_size(*size)
    if not 0 <= seed <= MAX_SEED:
        raise CenoteError(f"a seed is a whole number from 0 to {MAX_SEED:,}, not {seed}")
    spec = Spec(*size, seed=seed, sky_rows=sky_rows(recipe, seed, *size))
    return replace(spec, background=recipe.background or spec.background)


def _lay_terrain(world: World, recipe: Recipe, progress: Progress) -> None:
    for sites in sites_in(world, "Carving caves", progress) if recipe.bands else ():
        for plane, cells in zip((BLOCKS, WALLS), terrain_of(recipe, world.spec, sites.rect), strict=True):
            world.write(plane, sites.rect, cells)


def _bring_to_life(world: World, recipe: Recipe, progress: Progress) -> None:
    if recipe.decorations or recipe.entities:
        for sites in sites_in(world, "Adding life", progress):
            decorate(sites, recipe)
            populate(sites, recipe)
    if recipe.bands:
        choose_home(world, recipe)


def _part(progress: Progress, start: float, end: float) -> Progress:
    return lambda label, share: progress(label, start + share * (end - start))
