"""Liquids and their reactions, as data."""

from collections.abc import Collection, Sequence
from typing import Annotated

from msgspec import Meta

from ..errors import CenoteError
from .fields import BlockId, Colour, Name, Record, Share

LiquidId = Annotated[int, Meta(ge=1, le=255)]


class Liquid(Record, frozen=True):
    id: LiquidId
    name: Name
    colour: Colour
    buoyancy: Annotated[float, Meta(ge=0, le=100)]
    velocity_kept: Share
    density: Annotated[float, Meta(gt=0, le=1000)]
    opacity: Share = 0.7
    glow: bool = False


class Reaction(Record, frozen=True):
    """`liquid`, directly above or below `touching`, becomes another liquid or a block."""

    liquid: LiquidId
    touching: LiquidId
    gives_liquid: LiquidId | None = None
    gives_block: BlockId | None = None
    enabled: bool = True


DEFAULT_LIQUIDS = (
    Liquid(1, "groundwater", "#2f8fe0", 0.6, 0.915, density=1.0, opacity=0.62),
    Liquid(2, "glowing algae", "#3df5a7", 2.0, 0.8, density=1.1, glow=True),
    Liquid(3, "oil", "#6b4a8c", 0.5, 0.75, density=0.8, opacity=0.85),
    Liquid(4, "sap", "#e8a92c", 1.0, 0.8, density=1.4, opacity=0.78),
    Liquid(5, "dirty water", "#7d8a4f", 0.6, 0.915, density=1.05, opacity=0.76),
    Liquid(6, "magma", "#ff5a1f", 3.0, 0.7, density=2.6, opacity=0.92, glow=True),
)
DEFAULT_REACTIONS = (Reaction(liquid=1, touching=2, gives_liquid=2),)


def check_liquid_table(
    liquids: Sequence[Liquid], reactions: Sequence[Reaction], block_ids: Collection[int]
) -> None:
    """Refuse a table that makes no sense."""
    ids = {liquid.id for liquid in liquids}
    if len(ids) < len(liquids):
        raise CenoteError("two liquids have the same id")
    for reaction in reactions:
        if not {reaction.liquid, reaction.touching} <= ids:
            raise CenoteError("a reaction names a liquid that is not in the table")
        if reaction.gives_block is not None and reaction.gives_block not in block_ids:
            raise CenoteError(f"a reaction gives the unknown block {reaction.gives_block}")
