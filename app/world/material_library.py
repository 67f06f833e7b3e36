"""Ready materials with their reactions, and adding them to a world's table."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..errors import CenoteError
from .liquid_table import DEFAULT_LIQUIDS, MAX_LIQUIDS, Liquid, Matter, Reaction
from .spec import Spec


class Ready(NamedTuple):
    liquid: Liquid
    """Its id is chosen when it is added."""
    about: str
    fades_to: str | None
    needs: tuple[str, ...]
    """The materials that come with it."""


def _ready(
    name: str, colour: str, about: str, fades_to: str | None = None, needs: str = "", **figures: Any
) -> Ready:
    liquid = replace(Liquid(1, name, colour, 0.6, 0.915, density=1.0, opacity=1.0), **figures)
    return Ready(liquid, about, fades_to, tuple(filter(None, (fades_to, *needs.split()))))


_WATER = "groundwater"

# fmt: off
LIBRARY = {ready.liquid.name: ready for ready in (
    _ready("sand", "#dcb766", "Piles up in heaps, and sinks in water.", moves="powder", density=1.6),
    _ready("gravel", "#8d8a88", "Heavier than sand: it sinks even in magma.", moves="powder", density=2.8),
    _ready("snow", "#e3eefa", "Drifts down, floats, and melts in water or heat.",
           moves="powder", density=0.4, viscosity=0.6),
    _ready("steam", "#d5e3ee", "Boils off water that meets heat, rises, and rains back.", _WATER,
           moves="gas", density=0.02, opacity=0.75, viscosity=0.2, fades=0.002),
    _ready("smoke", "#77737a", "Rises, gathers under ceilings and thins away.",
           moves="gas", density=0.03, opacity=0.7, viscosity=0.35, fades=0.01),
    _ready("fire", "#ff7a1a", "Burns oil, wood, planks and trees. Water puts it out.", "smoke", "embers wood",
           moves="gas", density=0.01, opacity=0.95, glow=True, viscosity=0.6, fades=0.055),
    _ready("acid", "#b6f23c", "Eats soil, stone and wood, and is used up.", needs="smoke",
           density=1.2, opacity=0.8, glow=True),
    _ready("ice", "#9fd8f0", "Stays put until heat melts it.", moves="still", density=0.9, opacity=0.85),
    _ready("wood", "#8a5a2e", "Stays put, and burns.", moves="still", density=0.7),
    _ready("embers", "#e0421a", "What burning wood turns into. They spread, and go up in flames.", "fire",
           moves="still", density=0.7, glow=True, fades=0.012),
)}
# fmt: on


class _Block(str):
    """The name of a block. Some materials have the same."""


class _Rule(NamedTuple):
    subject: str
    cause: str
    result: str | None
    chance: float


def _rules() -> Iterator[_Rule]:
    """Each acts on any side. Of two that fit a cell, the earlier comes first."""
    yield _Rule("fire", _WATER, None, 0.9)
    yield _Rule("embers", _WATER, "smoke", 0.5)
    for heat, strength in {"fire": 1.0, "embers": 0.3, "magma": 0.5}.items():
        yield _Rule(_WATER, heat, "steam", 0.3 * strength)
        yield _Rule("snow", heat, _WATER, 0.6 * strength)
        yield _Rule("ice", heat, _WATER, 0.3 * strength)
        yield _Rule("oil", heat, "fire", 0.6 * strength)
        for fuel in ("wood", _Block("wood planks"), _Block("log")):
            yield _Rule(fuel, heat, "embers", 0.2 * strength)
        yield _Rule(_Block("leaves"), heat, "embers", 0.6 * strength)
    yield _Rule("snow", _WATER, _WATER, 0.004)
    yield _Rule("steam", "ice", _WATER, 0.2)
    yield _Rule("snow", "steam", _WATER, 0.05)
    yield _Rule("ice", "steam", _WATER, 0.02)
    soft = ("wood", *map(_Block, ("dirt", "grass", "sand", "clay", "wood planks")))
    for food, chance in [*((each, 0.05) for each in soft), (_Block("stone"), 0.012)]:
        yield _Rule(food, "acid", None, chance)
        yield _Rule("acid", food, "smoke", chance / 4)


def with_materials(spec: Spec, names: Iterable[str]) -> Spec:
    """The table gains these, what they need, and their reactions with all that it then has.

    A material that it has by that name already stays as it is, and so does a reaction.
    """
    wanted = [_known(name) for name in names]
    liquids = _by_name(spec)
    unused = sorted(set(range(1, MAX_LIQUIDS + 1)) - {liquid.id for liquid in spec.liquids})
    added: dict[str, Liquid] = {}
    for name in wanted:  # It grows meanwhile.
        if name not in liquids:
            if not unused:
                raise CenoteError(f"a world has at most {MAX_LIQUIDS} liquids")
            model = LIBRARY[name].liquid if name in LIBRARY else DEFAULT_LIQUIDS[0]
            liquids[name] = added[name] = replace(model, id=unused.pop(0))
            wanted += LIBRARY[name].needs if name in LIBRARY else ()
    for name in added.keys() & LIBRARY.keys():
        if result := LIBRARY[name].fades_to:
            added[name] = replace(added[name], fades_to=liquids[result].id)
    reactions = {each.key: each for each in spec.reactions}
    new_ids = {liquid.id for liquid in added.values()}
    for reaction in _reactions(spec, liquids):
        if new_ids & reaction.liquids:
            reactions.setdefault(reaction.key, reaction)
    table = sorted((*spec.liquids, *added.values()), key=lambda liquid: liquid.id)
    return replace(spec, liquids=tuple(table), reactions=tuple(reactions.values()))


def _known(name: str) -> str:
    if name.casefold() not in LIBRARY:
        raise CenoteError(f"the library has no {name!r}; it has {', '.join(LIBRARY)}")
    return name.casefold()


def _by_name(spec: Spec) -> dict[str, Liquid]:
    """A default liquid that has been renamed or recoloured still answers to its first name."""
    ours = {liquid.id: liquid for liquid in spec.liquids}
    renamed = {
        first.name: ours[first.id]
        for first in DEFAULT_LIQUIDS
        if first.id in ours and replace(ours[first.id], name=first.name, colour=first.colour) == first
    }
    return renamed | {liquid.name.casefold(): liquid for liquid in spec.liquids}


def _reactions(spec: Spec, liquids: dict[str, Liquid]) -> Iterator[Reaction]:
    """Those of the library's for which the world has everything."""
    blocks = {block.name.casefold(): block.id for block in reversed(spec.blocks)}

    def matter(name: str | None) -> Matter | None:
        if name is None:
            return Matter()
        if isinstance(name, _Block):
            return Matter(block=blocks[name]) if name in blocks else None
        return Matter(liquids[name].id) if name in liquids else None

    for rule in _rules():
        subject, cause, result = matter(rule.subject), matter(rule.cause), matter(rule.result)
        if subject and cause and result:
            reaction = Reaction.between(subject, cause).giving(result)
            yield replace(reaction, sides="any", chance=round(rule.chance, 4))
