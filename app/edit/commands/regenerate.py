"""Generating a selection again."""

from msgspec import field
from msgspec.structs import replace

from ...entities import references
from ...entities.placement import Placement
from ...entities.shipping import pack, unpack
from ...errors import CenoteError
from ...generate import Recipe, generated_part, load_recipe
from ...generate.art import furnish
from ...generate.knobs import with_knobs
from ...generate.reading import BUILT_IN, from_stored, parse_recipe
from ...progress import tracked
from ...world.fields import Name, Seed
from ...world.world import World
from .. import results
from ..command import command
from ..editor import Editor
from ..passengers import entities_in
from .selection import OnSelection


@command
class Regenerate(OnSelection, tag="regenerate", kw_only=True):
    """Replace the selection, as far as `delete` would empty it, with what the `seed` generates there. It uses
    the recipe that made the world, or else a built-in `recipe` or a `toml` file in base64, with its `knobs`.
    Spawn points and springs stay. The answer lists as `missing` the stamps that the world does not have."""

    seed: Seed
    recipe: Name | None = None
    toml: bytes | None = None
    knobs: dict[str, float] = field(default_factory=dict)

    def apply(self, editor: Editor) -> results.Regenerated:
        world = editor.world
        recipe, missing = _with_own_stamps(self._recipe(world), world)
        furnish(world, recipe)
        region, reach, holds, entities = self.target(editor)
        if not region.parts:
            raise CenoteError("the selection is empty")
        references.delete(world, [entity for entity in entities if entity.kind != "spawn"])
        with generated_part(world, recipe, self.seed, region.bounds(), editor.progress) as part:
            for key in tracked(region.parts, "Placing", editor.progress):
                mask = region.mask(key)
                # Liquids come last, once the blocks have made room for them.
                for plane in sorted(reach.planes, reverse=True):
                    world.put(plane, key, world.cells(plane, key) * ~mask + part.cells(plane, key) * mask)
            cargo = pack(part, reach.admit(entities_in(part, region)))
        unpack(world, cargo, Placement(world.spec.bounds, (0, 0)))
        result: results.Regenerated = {"missing": missing} if missing else {}
        return {**result, **reach.skipped(holds)}

    def label(self) -> str:
        return f"Generate again, seed {self.seed}"

    def _recipe(self, world: World) -> Recipe:
        if self.toml is not None:
            return parse_recipe(self.toml, self.knobs)
        if self.recipe is not None:
            if self.recipe.lower() not in BUILT_IN:
                raise CenoteError(f"there is no recipe {self.recipe!r}; choose from {', '.join(BUILT_IN)}")
            return load_recipe(self.recipe, self.knobs)
        if not world.spec.recipe:
            raise CenoteError("this world remembers no recipe; give a `recipe` or a `toml`")
        return with_knobs(from_stored(world.asset(world.spec.recipe)), self.knobs)


def _with_own_stamps(recipe: Recipe, world: World) -> tuple[Recipe, list[str]]:
    """A command opens no other world, so a stamp is this world's of that name, or is left out."""
    ours, structures, missing = {stamp.name.casefold() for stamp in world.spec.stamps}, [], []
    for rule in recipe.structures:
        if rule.stamp and rule.stamp.name.strip().casefold() not in ours:
            missing.append(f"stamp {rule.stamp.name}")
        else:
            structures.append(replace(rule, stamp=rule.stamp and replace(rule.stamp, world=None)))
    return replace(recipe, structures=tuple(structures)), missing
