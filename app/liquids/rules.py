"""A world's tables as the whole numbers that a step uses. docs/simulation.md defines them."""

from typing import NamedTuple

from ..world.liquid_table import Matter, Moves
from ..world.solidity import solidity
from ..world.spec import Model, Spec
from ..world.springs import Spring

CERTAIN = 65_536


class Material(NamedTuple):
    id: int
    moves: Moves
    viscosity: int


class Change(NamedTuple):
    """A reaction or, without a cause, a fade."""

    subject: Matter
    cause: Matter | None
    result: Matter
    sideways: bool
    chance: int


class Rules(NamedTuple):
    width: int
    height: int
    seed: int
    model: Model
    drain_depth: int
    materials: tuple[Material, ...]
    """From the lightest, whose rank is 1."""
    changes: tuple[Change, ...]
    springs: tuple[Spring, ...]
    passable: tuple[int, ...]
    """The blocks that let drops through, and so count as nothing."""


def threshold(share: float) -> int:
    """A share as a number out of `CERTAIN`."""
    return max(1, int(share * CERTAIN + 0.5)) if share else 0


def _with_flipped(spec: Spec, matter: Matter) -> list[Matter]:
    """A flipped copy of a tile reacts as the tile does."""
    copies = (block for block in (spec.blocks if matter.block else ()) if block.turned)
    return [
        matter,
        *(Matter(block=copy.id) for copy in copies if copy.turned and copy.turned[0] == matter.block),
    ]


def rules_of(spec: Spec) -> Rules:
    materials = tuple(
        Material(each.id, each.moves, threshold(each.viscosity))
        for each in sorted(spec.liquids, key=lambda each: (each.density, each.id))
    )
    reactions = [
        Change(subject, cause, each.result, each.sides == "any", threshold(each.chance))
        for each in spec.reactions
        if each.enabled
        for subject in _with_flipped(spec, each.subject)
        for cause in _with_flipped(spec, each.cause)
    ]
    fades = [
        Change(Matter(each.id), None, Matter(each.fades_to or 0), False, threshold(each.fades))
        for each in sorted(spec.liquids, key=lambda each: each.id)
        if each.fades
    ]
    springs = tuple(each for each in spec.springs if each.enabled)
    passable = tuple(id_ for id_, shape in solidity(spec).shaped.items() if not shape.stops_liquid)
    settings = spec.width, spec.height, spec.seed, spec.model, spec.drain_depth
    return Rules(*settings, materials, (*reactions, *fades), springs, passable)
