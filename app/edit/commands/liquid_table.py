"""A world's liquids and their reactions."""

from typing import Any

import numpy as np
from msgspec.structs import replace

from ...errors import CenoteError
from ...progress import tracked
from ...world.fields import Colour, Name, Share
from ...world.liquid_table import MAX_LIQUIDS, Buoyancy, Density, Liquid, LiquidId, Reaction
from ...world.spec import LIQUIDS, Spec
from ..command import Edit, Result, command
from ..editor import Editor


class _LiquidEdit(Edit, kw_only=True):
    colour: Colour | None = None
    opacity: Share | None = None
    glow: bool | None = None
    density: Density | None = None
    buoyancy: Buoyancy | None = None
    velocity_kept: Share | None = None

    def changed(self, liquid: Liquid) -> Liquid:
        given: dict[str, Any] = {name: getattr(self, name, None) for name in Liquid.__struct_fields__}
        liquid = replace(liquid, **{name: value for name, value in given.items() if value is not None})
        return replace(liquid, name=liquid.name.strip())


@command
class AddLiquid(_LiquidEdit, tag="add_liquid"):
    """Add a liquid with a `name` and any of `colour`, `opacity`, `glow`, `density`, `buoyancy` and
    `velocity_kept`; figures left out are those of water. Answers with its id as `liquid`. Give `value` to
    choose the id."""

    name: Name
    value: LiquidId | None = None

    def apply(self, editor: Editor) -> Result:
        spec = editor.world.spec
        unused = set(range(1, MAX_LIQUIDS + 1)) - {liquid.id for liquid in spec.liquids}
        if not unused:
            raise CenoteError(f"a world has at most {MAX_LIQUIDS} liquids")
        liquid = self.changed(
            Liquid(self.value or min(unused), self.name, "#7fd4e8", 0.6, 0.915, density=1.0)
        )
        liquids = sorted((*spec.liquids, liquid), key=lambda each: each.id)
        editor.world.set_spec(replace(spec, liquids=tuple(liquids)))
        editor.run.breakpoints.forget_liquid(liquid.id)
        return {"liquid": liquid.id}


@command
class SetLiquid(_LiquidEdit, tag="set_liquid"):
    """Change what is given of a `liquid`: its `name`, `colour`, `opacity`, `glow`, `density`, `buoyancy`
    and `velocity_kept`."""

    liquid: int | str
    name: Name | None = None

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        old = spec.liquid(self.liquid)
        liquids = tuple(self.changed(each) if each is old else each for each in spec.liquids)
        editor.world.set_spec(replace(spec, liquids=liquids))

    def label(self) -> str:
        return "Change liquid"


@command
class RemoveLiquid(Edit, tag="remove_liquid"):
    """Remove a `liquid` from the table, with the reactions that name it, and erase it from the world.
    Answers with the number of cells `erased`."""

    liquid: int | str

    def apply(self, editor: Editor) -> Result:
        world, spec = editor.world, editor.world.spec
        doomed, erased = spec.liquid(self.liquid), 0
        if len(spec.liquids) == 1:
            raise CenoteError(f"{doomed.name} is the last liquid, and a world needs one")
        for key in tracked(sorted(world.keys(LIQUIDS)), f"Erasing {doomed.name}", editor.progress):
            cells = world.cells(LIQUIDS, key)
            if found := int(np.count_nonzero(cells == doomed.id)):
                world.replace(LIQUIDS, key, cells * (cells != doomed.id))
                erased += found
        liquids = tuple(each for each in spec.liquids if each is not doomed)
        reactions = tuple(each for each in spec.reactions if doomed.id not in (*each.pair, each.gives_liquid))
        world.set_spec(replace(spec, liquids=liquids, reactions=reactions))
        return {"erased": erased}


class _ReactionEdit(Edit, kw_only=True):
    liquid: int | str
    touching: int | str

    def pair_in(self, spec: Spec) -> tuple[int, int]:
        return spec.liquid(self.liquid).id, spec.liquid(self.touching).id


@command
class SetReaction(_ReactionEdit, tag="set_reaction"):
    """Say what `liquid` becomes directly above or below `touching`: `gives_liquid` or `gives_block`. It adds
    the reaction, or changes the one that the pair has. `enabled` switches it on or off."""

    gives_liquid: int | str | None = None
    gives_block: int | str | None = None
    enabled: bool | None = None

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        pair = self.pair_in(spec)
        reactions = {each.pair: each for each in spec.reactions}
        reaction = reactions.get(pair, Reaction(*pair))
        if (self.gives_liquid, self.gives_block) != (None, None):
            liquid = None if self.gives_liquid is None else spec.liquid(self.gives_liquid).id
            block = None if self.gives_block is None else spec.block(self.gives_block).id
            reaction = Reaction(*pair, gives_liquid=liquid, gives_block=block)
        reactions[pair] = reaction if self.enabled is None else replace(reaction, enabled=self.enabled)
        editor.world.set_spec(replace(spec, reactions=tuple(reactions.values())))


@command
class RemoveReaction(_ReactionEdit, tag="remove_reaction"):
    """Remove the reaction of `liquid` with `touching`."""

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        pair = self.pair_in(spec)
        reactions = tuple(each for each in spec.reactions if each.pair != pair)
        if reactions == spec.reactions:
            liquid, touching = (spec.liquid(id_).name for id_ in pair)
            raise CenoteError(f"there is no reaction of {liquid} touching {touching}")
        editor.world.set_spec(replace(spec, reactions=reactions))
