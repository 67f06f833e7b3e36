"""Changing every entity of a world, those in its stamps too, when a kind or an enum changes."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from ..entities.kinds import title
from ..entities.records import rewrite
from ..errors import CenoteError
from ..world.entity import Entity
from ..world.spec import Spec
from ..world.world import World
from .command import Result

Losses = list[tuple[str, Any]]


def redefine(
    world: World, spec: Spec, change: Callable[[Entity], Entity], lost: Losses, discard: bool
) -> Result:
    """Give a world a new spec. `change` adds to `lost` the values that it drops, which needs `discard`."""
    owners: list[str] = []

    def noted(entity: Entity) -> Entity:
        new = change(entity)
        owners.extend([title(entity)] * (len(lost) - len(owners)))
        return new

    changes = [(old, new) for old in world.all_entities() if (new := noted(old)) is not old]
    if lost and not discard:
        raise CenoteError(
            f'this would lose {_listed(lost, owners)}. To go on all the same, add "discard": true'
        )
    world.set_spec(spec)
    rewrite(world, changes)
    return {"lost": _listed(lost, owners)} if lost else None


def _listed(lost: Losses, owners: Sequence[str]) -> str:
    firsts = {name: (value, owner) for (name, value), owner in reversed(list(zip(lost, owners, strict=True)))}
    parts = []
    for name, count in Counter(name for name, _ in lost).most_common(10):
        value, owner = firsts[name]
        example = f"{msgspec.json.encode(value).decode()[:60]} in {owner}"
        parts.append(f"{count:,} values of {name}, such as {example}" if count > 1 else f"{name} = {example}")
    return "; ".join(parts)
