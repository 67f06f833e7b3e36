"""A world's table of liquids and other materials."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from msgspec.structs import asdict, replace

from ...errors import CenoteError
from ...progress import tracked
from ...world.fields import Colour, Name, Share
from ...world.liquid_table import MAX_LIQUIDS, Buoyancy, Density, Liquid, LiquidId, Moves, Viscosity
from ...world.material_library import LIBRARY, with_materials
from ...world.spec import LIQUIDS, Spec
from .. import results
from ..command import Edit, Query, command
from ..editor import Editor

_USUAL = {"powder": {"density": 1.6, "opacity": 1.0}, "gas": {"density": 0.05}, "still": {"opacity": 1.0}}


class _LiquidEdit(Edit, kw_only=True):
    colour: Colour | None = None
    opacity: Share | None = None
    glow: bool | None = None
    density: Density | None = None
    buoyancy: Buoyancy | None = None
    velocity_kept: Share | None = None
    moves: Moves | None = None
    viscosity: Viscosity | None = None
    fades: Share | None = None
    fades_to: int | str | None = None

    def changed(self, liquid: Liquid, spec: Spec) -> Liquid:
        given: dict[str, Any] = {name: getattr(self, name, None) for name in Liquid.__struct_fields__}
        liquid = replace(liquid, **{name: value for name, value in given.items() if value is not None})
        if self.fades_to is not None:
            liquid = replace(liquid, fades_to=spec.value(LIQUIDS, self.fades_to) or None)
        return replace(liquid, name=liquid.name.strip())


@command
class AddLiquid(_LiquidEdit, tag="add_liquid"):
    """Add a liquid with a `name` and any of `colour`, `opacity`, `glow`, `density`, `buoyancy`,
    `velocity_kept`, `moves` (`liquid`, `powder`, `gas` or `still`), `viscosity`, `fades` and `fades_to`.
    Figures left out are those of water, but powder is heavier and gas lighter, and powder and still
    materials are opaque. Answers with its id as `liquid`. Give `value` to choose the id."""

    name: Name
    value: LiquidId | None = None

    def apply(self, editor: Editor) -> results.LiquidId:
        spec = editor.world.spec
        unused = set(range(1, MAX_LIQUIDS + 1)) - {liquid.id for liquid in spec.liquids}
        if not unused:
            raise CenoteError(f"a world has at most {MAX_LIQUIDS} liquids")
        water = Liquid(self.value or min(unused), self.name, "#7fd4e8", 0.6, 0.915, density=1.0)
        liquid = self.changed(replace(water, **_USUAL.get(self.moves or "liquid", {})), spec)
        liquids = sorted((*spec.liquids, liquid), key=lambda each: each.id)
        editor.world.set_spec(replace(spec, liquids=tuple(liquids)))
        editor.run.breakpoints.forget_liquid(liquid.id)
        return {"liquid": liquid.id}


@command
class SetLiquid(_LiquidEdit, tag="set_liquid"):
    """Change what is given of a `liquid`: its `name`, `colour`, `opacity`, `glow`, `density`, `buoyancy`,
    `velocity_kept`, `moves`, `viscosity`, `fades` and `fades_to`, for which 0 is nothing."""

    liquid: int | str
    name: Name | None = None

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        old = spec.liquid(self.liquid)
        liquids = tuple(self.changed(each, spec) if each is old else each for each in spec.liquids)
        editor.world.set_spec(replace(spec, liquids=liquids))

    def label(self) -> str:
        return "Change liquid"


@command
class RemoveLiquid(Edit, tag="remove_liquid"):
    """Remove a `liquid` from the table, with the reactions and springs that name it, and erase it from the
    world. What faded into it now vanishes. Answers with the number of cells `erased`."""

    liquid: int | str

    def apply(self, editor: Editor) -> results.Erased:
        world, spec = editor.world, editor.world.spec
        doomed, erased = spec.liquid(self.liquid), 0
        if len(spec.liquids) == 1:
            raise CenoteError(f"{doomed.name} is the last liquid, and a world needs one")
        for key in tracked(sorted(world.keys(LIQUIDS)), f"Erasing {doomed.name}", editor.progress):
            cells = world.cells(LIQUIDS, key)
            if found := int(np.count_nonzero(cells == doomed.id)):
                world.replace(LIQUIDS, key, cells * (cells != doomed.id))
                erased += found
        liquids = tuple(
            replace(each, fades_to=None) if each.fades_to == doomed.id else each
            for each in spec.liquids
            if each is not doomed
        )
        reactions = tuple(each for each in spec.reactions if doomed.id not in each.liquids)
        springs = tuple(each for each in spec.springs if each.liquid != doomed.id)
        world.set_spec(replace(spec, liquids=liquids, reactions=reactions, springs=springs))
        return {"erased": erased}


@command
class AddMaterials(Edit, tag="add_materials"):
    """Add the library's materials with these `names`, those that they need, and their reactions with all that
    the world has. What is in the table already stays as it is. Answers with the ids of those `added`."""

    names: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_LIQUIDS)]

    def apply(self, editor: Editor) -> results.MaterialsAdded:
        old = editor.world.spec
        new = with_materials(old, self.names)
        editor.world.set_spec(new)
        added = {liquid.name: liquid.id for liquid in new.liquids if liquid not in old.liquids}
        for liquid in added.values():
            editor.run.breakpoints.forget_liquid(liquid)
        return {"added": added}

    def label(self) -> str:
        return f"Add {self.names[0]}" if len(self.names) == 1 else "Add materials"


@command
class ListMaterials(Query, tag="list_materials"):
    """Answers with the library's `materials`: their figures, a line `about` each, and what each `needs`."""

    def apply(self, editor: Editor) -> results.Materials:
        rows = [
            asdict(liquid) | {"about": about, "fades_to": fades_to, "needs": list(needs)}
            for liquid, about, fades_to, needs in LIBRARY.values()
        ]
        return {"materials": [{name: row[name] for name in row if name != "id"} for row in rows]}
