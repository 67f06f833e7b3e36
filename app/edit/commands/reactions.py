"""A world's reactions."""

from msgspec.structs import replace

from ...errors import CenoteError
from ...world.liquid_table import Chance, Matter, Reaction, Sides
from ...world.spec import BLOCKS, LIQUIDS, Spec
from ..command import Edit, command
from ..editor import Editor

Reference = int | str | None


class _ReactionEdit(Edit, kw_only=True):
    liquid: Reference = None
    block: Reference = None
    touching: Reference = None
    touching_block: Reference = None

    def key_in(self, spec: Spec) -> tuple[Matter, Matter]:
        return self._named(spec, "liquid", "block"), self._named(spec, "touching", "touching_block")

    def _named(self, spec: Spec, liquid_field: str, block_field: str) -> Matter:
        liquid, block = getattr(self, liquid_field), getattr(self, block_field)
        if (liquid is None) == (block is None):
            raise CenoteError(f"{self.op} needs either `{liquid_field}` or `{block_field}`")
        if block is not None:
            return Matter(block=spec.block(block).id)
        try:
            return Matter(spec.liquid(liquid).id)
        except CenoteError as error:
            if any(each.name.casefold() == str(liquid).casefold() for each in spec.blocks):
                raise CenoteError(f"{error}; for the block of that name, use `{block_field}`") from None
            raise


@command
class SetReaction(_ReactionEdit, tag="set_reaction"):
    """Say what `liquid`, or `block`, becomes next to `touching`, or `touching_block`: `gives_liquid`,
    `gives_block` or `gives_nothing`. It adds the reaction, or changes the one that the pair has. `sides` is
    `vertical`, the default, or `any`; `chance` is for each step, by default 1; `enabled` switches it."""

    gives_liquid: Reference = None
    gives_block: Reference = None
    gives_nothing: bool = False
    sides: Sides | None = None
    chance: Chance | None = None
    enabled: bool | None = None

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        key = self.key_in(spec)
        reactions = {each.key: each for each in spec.reactions}
        reaction = reactions.get(key, Reaction.between(*key))
        results = (self.gives_liquid is not None) + (self.gives_block is not None) + self.gives_nothing
        if results > 1:
            raise CenoteError("a reaction must give either a liquid, a block or nothing")
        if results:
            liquid, block = (0 if each is None else each for each in (self.gives_liquid, self.gives_block))
            result = Matter(spec.value(LIQUIDS, liquid), spec.value(BLOCKS, block))
            reaction = replace(reaction.giving(result), enabled=True)
        given = {"sides": self.sides, "chance": self.chance, "enabled": self.enabled}
        reactions[key] = replace(reaction, **{name: given[name] for name in given if given[name] is not None})
        editor.world.set_spec(replace(spec, reactions=tuple(reactions.values())))


@command
class RemoveReaction(_ReactionEdit, tag="remove_reaction"):
    """Remove the reaction of `liquid`, or `block`, with `touching`, or `touching_block`."""

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        key = self.key_in(spec)
        reactions = tuple(each for each in spec.reactions if each.key != key)
        if reactions == spec.reactions:
            subject, cause = (spec.liquid(liquid) if liquid else spec.block(block) for liquid, block in key)
            raise CenoteError(f"there is no reaction of {subject.name} touching {cause.name}")
        editor.world.set_spec(replace(spec, reactions=reactions))
