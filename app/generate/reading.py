"""Reading a recipe: every mistake is refused with the key that holds it."""

import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from ..checking import checked, hint, parsed
from ..errors import CenoteError
from ..world.material_library import LIBRARY
from ..world.spec import BLOCKS, LIQUIDS, Spec
from .drawings import check_drawings
from .knobs import check_knobs, with_knobs
from .recipe import Recipe
from .stamps import locate_stamps

BUILT_IN = ("caves", "islands", "abyss", "blank")
MAX_RECIPE_BYTES = 2**18
_BLOCK_KEYS = ("block", "wall", "cover", "lining", "on")


def load_recipe(name: str | Path, knobs: Mapping[str, float] | None = None) -> Recipe:
    """A built-in recipe or a TOML file, with its knobs turned. Stamps are looked for beside the file."""
    built_in = isinstance(name, str) and name.lower() in BUILT_IN
    path = Path(__file__).with_name("recipes") / f"{str(name).lower()}.toml" if built_in else Path(name)
    if not path.is_file():
        raise CenoteError(f"there is no recipe {str(name)!r}; give {', '.join(BUILT_IN)} or a .toml file")
    with path.open("rb") as file:
        data = file.read(MAX_RECIPE_BYTES + 1)
    try:
        recipe = parse_recipe(data, knobs)
        return locate_stamps(recipe, lambda world: path.parent / world.replace("\\", "/"))
    except CenoteError as error:
        raise CenoteError(f"{path.name}: {error}") from error


def parse_recipe(data: bytes, knobs: Mapping[str, float] | None = None) -> Recipe:
    if len(data) > MAX_RECIPE_BYTES:
        raise CenoteError(f"a recipe is at most {MAX_RECIPE_BYTES // 1024} KB")
    try:
        table = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise CenoteError("a recipe must be saved as UTF-8 text") from error
    except (ValueError, RecursionError) as error:
        raise CenoteError(f"not valid TOML: {error}") from error
    if not table:
        raise CenoteError("the recipe is empty; for an empty world, use the recipe blank")
    recipe = _checked(table)
    check_knobs(recipe)
    return with_knobs(recipe, knobs or {})


def materials_of(recipe: Recipe) -> list[str]:
    """Those of the library that it lists, or uses as a liquid."""
    used = (value for _, key, value in _leaves(msgspec.to_builtins(recipe)) if key == "liquid")
    return [*recipe.materials, *(name for name in used if str(name).casefold() in LIBRARY)]


def blocks_of(recipe: Recipe) -> list[str]:
    """Those that it gives by name."""
    leaves = _leaves(msgspec.to_builtins(recipe))
    return [value for _, key, value in leaves if key in _BLOCK_KEYS and isinstance(value, str)]


def to_stored(recipe: Recipe, spec: Spec) -> bytes:
    """As a world keeps it: with ids, which outlast a renaming, and with no path of another world."""

    def stored(value: object, key: str = "") -> object:
        if isinstance(value, dict):
            return {name: stored(inner, name) for name, inner in value.items() if name != "world"}
        if isinstance(value, list | tuple):
            return [stored(inner, key) for inner in value]
        is_name = isinstance(value, str) and key in (*_BLOCK_KEYS, "liquid")
        return spec.value(LIQUIDS if key == "liquid" else BLOCKS, str(value)) if is_name else value

    return msgspec.json.encode(stored(msgspec.to_builtins(msgspec.structs.replace(recipe, materials=()))))


def from_stored(data: bytes) -> Recipe:
    return _checked(parsed(data))


def check_names(recipe: Recipe, spec: Spec) -> None:
    """Refuse a block, liquid or kind that the world does not have."""
    for number, dweller in enumerate(recipe.entities):
        if dweller.kind not in spec.all_kinds or dweller.kind in ("spawn", "character"):
            kinds = [name for name in spec.all_kinds if name not in ("spawn", "character")]
            raise CenoteError(f"entities[{number}].kind: choose from {', '.join(kinds)}")
    for where, key, value in _leaves(msgspec.to_builtins(recipe)):
        if key in (*_BLOCK_KEYS, "liquid") and value is not None:
            try:
                spec.value(LIQUIDS if key == "liquid" else BLOCKS, value)
            except CenoteError as error:
                names = [row.name for row in (spec.liquids if key == "liquid" else spec.blocks)]
                names += LIBRARY if key == "liquid" else ()
                raise CenoteError(f"{where}: {error}{hint(str(value), names)}") from error


def _checked(table: Mapping[str, Any]) -> Recipe:
    recipe = checked(table, Recipe)
    for where, problem in _contradictions(recipe):
        raise CenoteError(f"{where}: {problem}")
    check_drawings(recipe.structures)
    return recipe


def _contradictions(recipe: Recipe) -> Iterator[tuple[str, str]]:
    for key in ("surface", "islands", "soil", "biomes", "caverns", "tunnels", "border", "ores"):
        if getattr(recipe, key) and not recipe.bands:
            yield key, "needs at least one [[bands]], to say what the ground is made of"
    if recipe.sinkholes and not recipe.surface:
        yield "sinkholes", "needs a [surface] to open into"
    if recipe.bands and recipe.bands[0].biomes:
        yield "bands[0].biomes", "the first band lies in every biome; give a biome's own band after it"
    for number, band in enumerate(recipe.bands):
        if any(band.top <= other.top for other in recipe.bands[:number] if other.biomes == band.biomes):
            yield f"bands[{number}].top", "must be greater than the top of the band before it"
    names = [biome.name.casefold() for biome in recipe.biomes]
    for number, name in enumerate(names):
        if name in names[:number]:
            yield f"biomes[{number}].name", f"there is already a biome called {name!r}"
    for where, rule in _rules(recipe):
        for name in getattr(rule, "biomes", ()):
            if name.casefold() not in names:
                yield f"{where}.biomes", f"there is no biome {name!r}{hint(name, names)}"
        top, bottom = getattr(rule, "depth", (0, 1))
        if top >= bottom:
            yield f"{where}.depth", "the first number (the top) must be less than the second"
    for number, dweller in enumerate(recipe.entities):
        if dweller.place in ("buried", "sinkhole"):
            yield f"entities[{number}].place", 'choose from "surface", "floor", "ceiling" and "air"'
    for number, structure in enumerate(recipe.structures):
        if structure.place == "sinkhole" and not recipe.sinkholes:
            yield f"structures[{number}].place", "this recipe has no [sinkholes]"
    for number, name in enumerate(recipe.materials):
        if name.casefold() not in LIBRARY:
            yield f"materials[{number}]", f"choose from {', '.join(LIBRARY)}"
    for number, spring in enumerate(recipe.springs):
        if spring.place in ("buried", "sinkhole"):
            yield f"springs[{number}].place", 'choose from "surface", "floor", "ceiling" and "air"'
        if spring.liquid == 0 and not spring.takes:
            yield f"springs[{number}]", "needs a liquid to give"
    for number, pool in enumerate(recipe.pools):
        if pool.min_fill > pool.max_fill:
            yield f"pools[{number}].min_fill", f"is more than max_fill, {pool.max_fill}"
        if pool.place not in ("surface", "floor"):
            yield f"pools[{number}].place", 'a pool lies on the "surface" or a cave\'s "floor"'
        if pool.liquid == 0:
            yield f"pools[{number}].liquid", "0 is not a liquid"


def _rules(recipe: Recipe) -> Iterator[tuple[str, object]]:
    for key, value in msgspec.structs.asdict(recipe).items():
        if isinstance(value, tuple):
            yield from ((f"{key}[{number}]", rule) for number, rule in enumerate(value))
        else:
            yield key, value


def _leaves(value: object, where: str = "", key: str = "") -> Iterator[tuple[str, str, Any]]:
    """Every plain value, with its path and the key that it stands under."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _leaves(inner, f"{where}.{name}".lstrip("."), name)
    elif isinstance(value, list | tuple):
        for number, inner in enumerate(value):
            yield from _leaves(inner, f"{where}[{number}]", key)
    else:
        yield where, key, value
