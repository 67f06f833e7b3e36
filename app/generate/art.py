"""What a new world is made of: the built-in blocks, or the art and tables of another world."""

from msgspec.structs import replace

from ..tiles.builtin import add_builtin_blocks, builtin_blocks
from ..world.material_library import with_materials
from ..world.spec import WALLS, Layer
from ..world.world import World
from .reading import blocks_of, check_names, materials_of
from .recipe import Recipe
from .walls import wall_plane

_OF_THE_CELLS = (
    "width",
    "height",
    "seed",
    "sky_rows",
    "home",
    "springs",
    "recipe",
    "imported",
    "shift",
    "conflicts",
)


def take_art(world: World, art: World) -> None:
    """Give an empty world all of another's spec but for what belongs to that one's cells."""
    own = {name: getattr(world.spec, name) for name in _OF_THE_CELLS}
    spec = replace(art.spec, layers=tuple(map(_everywhere, art.spec.layers)), **own)
    for name in spec.assets:
        world.add_asset(art.asset(name))
    world.set_spec(spec)


def furnish(world: World, recipe: Recipe) -> None:
    """Add the built-in blocks and materials that a recipe names and the world lacks. Refuse other names."""
    ours = {block.name.casefold() for block in world.spec.blocks}
    lacking = {name.strip().casefold() for name in blocks_of(recipe)} - ours
    if blocks := tuple(block for block in builtin_blocks() if block.name in lacking):
        add_builtin_blocks(world, blocks)
    spec = with_materials(world.spec, materials_of(recipe))
    if (recipe.bands or recipe.structures or recipe.decorations) and not wall_plane(spec):
        spec = replace(
            spec, layers=(Layer(max(WALLS, *(it.id + 1 for it in spec.layers)), "walls"), *spec.layers)
        )
    world.set_spec(spec)
    check_names(recipe, spec)


def _everywhere(layer: Layer) -> Layer:
    """A rule layer of imported levels would draw only where those lay."""
    if not (layer.rules and layer.rules.areas):
        return layer
    groups = tuple(replace(group, only_in=None) for group in layer.rules.groups)
    return replace(layer, rules=replace(layer.rules, areas=(), groups=groups))
