"""Changing every entity of a world, those in its stamps too, when a kind or an enum changes."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from ..entities.kinds import title
from ..entities.records import rewrite
from ..entities.shipping import followed, pack
from ..errors import CenoteError
from ..world.clip import Clip
from ..world.entity import Entity
from ..world.spec import Spec
from ..world.world import World
from .results import Lost

Losses = list[tuple[str, Any]]


def redefine(
    world: World, spec: Spec, change: Callable[[Entity], Entity], lost: Losses, discard: bool
) -> Lost:
    """Give a world a new spec. `change` adds to `lost` the values that it drops, which needs `discard`."""
    owners: list[str] = []

    def noted(entity: Entity, where: str = "") -> Entity:
        new = change(entity)
        owners.extend([title(entity) + where] * (len(lost) - len(owners)))
        return new

    changes = [(old, new) for old in world.all_entities() if (new := noted(old)) is not old]
    stamped = {}
    for stamp in world.spec.stamps:
        if stamp.entities:
            clip, where = Clip.from_bytes(world.asset(stamp.asset)), f" of the stamp {stamp.name!r}"
            stamped[stamp] = (
                clip,
                [noted(entity, where) for entity in followed(clip.cargo, world.spec).entities],
            )
    if lost and not discard:
        raise CenoteError(
            f'this would lose {_listed(lost, owners)}. To go on all the same, add "discard": true'
        )
    world.set_spec(spec)
    rewrite(world, changes)
    assets = {
        stamp: world.add_asset(dataclasses.replace(clip, cargo=pack(world, entities)).to_bytes())
        for stamp, (clip, entities) in stamped.items()
    }
    stamps = tuple(
        msgspec.structs.replace(stamp, asset=assets.get(stamp, stamp.asset)) for stamp in spec.stamps
    )
    world.set_spec(msgspec.structs.replace(spec, stamps=stamps))
    return {"lost": _listed(lost, owners)} if lost else {}


def _listed(lost: Losses, owners: Sequence[str]) -> str:
    firsts = {name: (value, owner) for (name, value), owner in reversed(list(zip(lost, owners, strict=True)))}
    parts = []
    for name, count in Counter(name for name, _ in lost).most_common(10):
        value, owner = firsts[name]
        example = f"{msgspec.json.encode(value).decode()[:60]} in {owner}"
        parts.append(f"{count:,} values of {name}, such as {example}" if count > 1 else f"{name} = {example}")
    return "; ".join(parts)
