"""Liquids and their reactions, as data."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Annotated

from msgspec import Meta

from ..errors import CenoteError
from .fields import BlockId, Colour, Name, Record, Share

MAX_LIQUIDS = 255
MAX_REACTIONS = 256

LiquidId = Annotated[int, Meta(ge=1, le=MAX_LIQUIDS)]
Buoyancy = Annotated[float, Meta(ge=0, le=100)]
Density = Annotated[float, Meta(gt=0, le=1000)]


class Liquid(Record, frozen=True):
    id: LiquidId
    name: Name
    colour: Colour
    buoyancy: Buoyancy
    velocity_kept: Share
    density: Density
    opacity: Share = 0.7
    glow: bool = False


class Reaction(Record, frozen=True):
    """`liquid`, directly above or below `touching`, becomes another liquid or a block."""

    liquid: LiquidId
    touching: LiquidId
    gives_liquid: LiquidId | None = None
    gives_block: BlockId | None = None
    enabled: bool = True

    @property
    def pair(self) -> tuple[int, int]:
        return self.liquid, self.touching


DEFAULT_LIQUIDS = (
    Liquid(1, "groundwater", "#2f8fe0", 0.6, 0.915, density=1.0, opacity=0.62),
    Liquid(2, "glowing algae", "#3df5a7", 2.0, 0.8, density=1.1, glow=True),
    Liquid(3, "oil", "#6b4a8c", 0.5, 0.75, density=0.8, opacity=0.85),
    Liquid(4, "sap", "#e8a92c", 1.0, 0.8, density=1.4, opacity=0.78),
    Liquid(5, "dirty water", "#7d8a4f", 0.6, 0.915, density=1.05, opacity=0.76),
    Liquid(6, "magma", "#ff5a1f", 3.0, 0.7, density=2.6, opacity=0.92, glow=True),
)
DEFAULT_REACTIONS = (Reaction(liquid=1, touching=2, gives_liquid=2),)


def obsidian_example(obsidian: int) -> Reaction:
    """Magma and groundwater make obsidian. It is off until the user turns it on."""
    return Reaction(liquid=6, touching=1, gives_block=obsidian, enabled=False)


def check_liquid_table(
    liquids: Sequence[Liquid], reactions: Sequence[Reaction], block_ids: Collection[int]
) -> None:
    """Refuse a table that makes no sense."""
    _check_liquids(liquids)
    if len(reactions) > MAX_REACTIONS:
        raise CenoteError(f"a world has at most {MAX_REACTIONS} reactions")
    names = {liquid.id: liquid.name for liquid in liquids}
    for reaction in reactions:
        if fault := _fault_of(reaction, names, block_ids):
            liquid, touching = (names.get(id_, f"liquid {id_}") for id_ in reaction.pair)
            raise CenoteError(f"the reaction of {liquid} touching {touching} {fault}")
    _check_together(reactions, names)


def _check_liquids(liquids: Sequence[Liquid]) -> None:
    for id_, uses in Counter(liquid.id for liquid in liquids).items():
        if uses > 1:
            raise CenoteError(f"two liquids have the id {id_}")
    for name, uses in Counter(liquid.name.strip().casefold() for liquid in liquids).items():
        if not name:
            raise CenoteError("every liquid needs a name")
        if uses > 1:
            raise CenoteError(f"two liquids are called {name!r}")


def _fault_of(reaction: Reaction, names: Mapping[int, str], block_ids: Collection[int]) -> str | None:
    for liquid in (reaction.liquid, reaction.touching, reaction.gives_liquid):
        if liquid is not None and liquid not in names:
            return f"names liquid {liquid}, which is not in the table"
    if (reaction.gives_liquid is None) == (reaction.gives_block is None):
        return "must give either a liquid or a block"
    if reaction.gives_block is not None and reaction.gives_block not in block_ids:
        return f"gives the unknown block {reaction.gives_block}"
    if reaction.liquid == reaction.touching:
        return "needs two different liquids"
    if reaction.liquid == reaction.gives_liquid:
        return f"turns {names[reaction.liquid]} into itself"
    return None


def _check_together(reactions: Sequence[Reaction], names: Mapping[int, str]) -> None:
    for (liquid, touching), uses in Counter(each.pair for each in reactions).items():
        if uses > 1:
            raise CenoteError(f"two reactions say what {names[liquid]} touching {names[touching]} becomes")
    origins: TopologicalSorter[int] = TopologicalSorter()
    for reaction in reactions:
        if reaction.enabled and reaction.gives_liquid:
            origins.add(reaction.gives_liquid, reaction.liquid)
    try:
        origins.prepare()
    except CycleError as error:
        circle = " to ".join(names[liquid] for liquid in error.args[1])
        raise CenoteError(f"the reactions go in a circle, and might never stop: {circle}") from None
