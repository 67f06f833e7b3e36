"""Liquids and their reactions, as data."""

from collections import Counter
from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from ..errors import CenoteError
from .fields import BlockId, Colour, Name, Record, Share

MAX_LIQUIDS = 255
MAX_REACTIONS = 256

LiquidId = Annotated[int, Meta(ge=1, le=MAX_LIQUIDS)]
Buoyancy = Annotated[float, Meta(ge=0, le=100)]
Density = Annotated[float, Meta(gt=0, le=1000)]
Moves = Literal["liquid", "powder", "gas", "still"]
Viscosity = Annotated[float, Meta(ge=0, le=0.99)]
Sides = Literal["vertical", "any"]
Chance = Annotated[float, Meta(gt=0, le=1)]


class Liquid(Record, frozen=True):
    id: LiquidId
    name: Name
    colour: Colour
    buoyancy: Buoyancy
    velocity_kept: Share
    density: Density
    opacity: Share = 0.7
    glow: bool = False
    moves: Moves = "liquid"
    viscosity: Viscosity = 0.0
    """The share of steps in which it does not move."""
    fades: Share = 0.0
    """The chance in each step that it becomes `fades_to` or, without that, vanishes."""
    fades_to: LiquidId | None = None


class Matter(NamedTuple):
    """What is in a cell: a liquid, a block or neither. The other is 0."""

    liquid: int = 0
    block: int = 0


class Reaction(Record, frozen=True):
    """`liquid` or `block`, next to `touching` or `touching_block`, becomes a liquid, a block or nothing."""

    liquid: LiquidId | None = None
    touching: LiquidId | None = None
    gives_liquid: LiquidId | None = None
    gives_block: BlockId | None = None
    enabled: bool = True
    block: BlockId | None = None
    touching_block: BlockId | None = None
    gives_nothing: bool = False
    sides: Sides = "vertical"
    chance: Chance = 1.0

    @classmethod
    def between(cls, subject: Matter, cause: Matter) -> "Reaction":
        """It has yet to be given a result."""
        blocks = {"block": subject.block or None, "touching_block": cause.block or None}
        return replace(cls(subject.liquid or None, cause.liquid or None), **blocks)

    def giving(self, result: Matter) -> "Reaction":
        liquid, block = result.liquid or None, result.block or None
        return replace(self, gives_liquid=liquid, gives_block=block, gives_nothing=not any(result))

    @property
    def liquids(self) -> set[int]:
        """All that it names."""
        return {id_ for id_ in (self.liquid, self.touching, self.gives_liquid) if id_}

    @property
    def blocks(self) -> set[int]:
        return {id_ for id_ in (self.block, self.touching_block, self.gives_block) if id_}

    @property
    def subject(self) -> Matter:
        return Matter(self.liquid or 0, self.block or 0)

    @property
    def cause(self) -> Matter:
        return Matter(self.touching or 0, self.touching_block or 0)

    @property
    def result(self) -> Matter:
        return Matter(self.gives_liquid or 0, self.gives_block or 0)

    @property
    def key(self) -> tuple[Matter, Matter]:
        """No two reactions of a table have the same."""
        return self.subject, self.cause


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
    liquids: Sequence[Liquid], reactions: Sequence[Reaction], block_names: Mapping[int, str]
) -> None:
    """Refuse a table that makes no sense."""
    _check_liquids(liquids)
    if len(reactions) > MAX_REACTIONS:
        raise CenoteError(f"a world has at most {MAX_REACTIONS} reactions")
    names = {Matter(liquid.id): liquid.name for liquid in liquids}
    names |= {Matter(block=id_): name for id_, name in block_names.items()}
    for reaction in reactions:
        if fault := _fault_of(reaction, names):
            subject, cause = (names.get(each) or _unnamed(each) for each in reaction.key)
            raise CenoteError(f"the reaction of {subject} touching {cause} {fault}")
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
    ids = {liquid.id for liquid in liquids}
    for liquid in liquids:
        if liquid.fades_to == liquid.id:
            raise CenoteError(f"{liquid.name} cannot fade into itself")
        if liquid.fades_to is not None and liquid.fades_to not in ids:
            raise CenoteError(f"{liquid.name} fades into liquid {liquid.fades_to}, which is not in the table")


def _unnamed(content: Matter) -> str:
    if content.liquid:
        return f"liquid {content.liquid}"
    return f"block {content.block}" if content.block else "nothing"


def _fault_of(reaction: Reaction, names: Mapping[Matter, str]) -> str | None:
    for liquid in (reaction.liquid, reaction.touching, reaction.gives_liquid):
        if liquid is not None and Matter(liquid) not in names:
            return f"names liquid {liquid}, which is not in the table"
    if (reaction.liquid is None) == (reaction.block is None):
        return "must act on either a liquid or a block"
    if (reaction.touching is None) == (reaction.touching_block is None):
        return "must be caused by either a liquid or a block"
    if (reaction.gives_liquid is not None) + (reaction.gives_block is not None) + reaction.gives_nothing != 1:
        return "must give either a liquid, a block or nothing"
    blocks = {
        "acts on": reaction.block,
        "is caused by": reaction.touching_block,
        "gives": reaction.gives_block,
    }
    for verb, block in blocks.items():
        if block is not None and Matter(block=block) not in names:
            return f"{verb} the unknown block {block}"
    if reaction.block and reaction.touching_block:
        return "needs a liquid on one side: two blocks do not react"
    if reaction.subject == reaction.cause:
        return "needs two different liquids"
    if reaction.subject == reaction.result:
        return f"turns {names[reaction.subject]} into itself"
    return None


def _check_together(reactions: Sequence[Reaction], names: Mapping[Matter, str]) -> None:
    for (subject, cause), uses in Counter(each.key for each in reactions).items():
        if uses > 1:
            raise CenoteError(f"two reactions say what {names[subject]} touching {names[cause]} becomes")
    origins: TopologicalSorter[Matter] = TopologicalSorter()
    for reaction in reactions:
        if reaction.enabled and reaction.chance == 1:
            origins.add(reaction.result, reaction.subject)
    try:
        origins.prepare()
    except CycleError as error:
        circle = " to ".join(names[content] for content in error.args[1])
        raise CenoteError(
            f"the reactions go in a circle, and might never stop: {circle}; give one of them a chance below 1"
        ) from None
