"""Bringing their stamps, snapshots and assets into the merged world."""

import dataclasses
from collections.abc import Iterable

from msgspec.structs import replace

from ..world import snapshots
from ..world.clip import Clip
from ..world.spec import Spec
from ..world.world import World
from .renumbering import Renumbering
from .tables import free_name


class Stamps:
    """A stamp knows blocks by its world's lineage, so their new ones are made again in the merged world."""

    def __init__(self, base: Spec, ours: Spec, theirs: World) -> None:
        """Before theirs is renumbered. A new stamp whose name we have used gets another."""
        known = {stamp.asset for stamp in (*base.stamps, *ours.stamps)}
        taken = {stamp.name.casefold() for stamp in ours.stamps if stamp not in base.stamps}
        self._spec = spec = theirs.spec
        new = [stamp for stamp in spec.stamps if stamp.asset not in known]
        self._clips = {stamp.asset: Clip.of_stamp(theirs, stamp) for stamp in new}
        renamed = (replace(s, name=free_name(s.name, taken)) if s in new else s for s in spec.stamps)
        theirs.set_spec(replace(spec, stamps=tuple(renamed)))

    def remake(self, world: World, renumbering: Renumbering) -> None:
        assets = {}
        for asset, clip in self._clips.items():
            planes = clip.matched(self._spec).planes.items()
            cells = ((renumbering.plane(plane), renumbering.cells(plane, cells)) for plane, cells in planes)
            remade = dataclasses.replace(Clip.of(world.spec, clip.mask, cells), cargo=clip.cargo)
            assets[asset] = world.add_asset(remade.to_bytes())
        stamps = tuple(replace(s, asset=assets.get(s.asset, s.asset)) for s in world.spec.stamps)
        world.set_spec(replace(world.spec, stamps=stamps))


def copy_assets(source: World, target: World, names: Iterable[str]) -> None:
    held, offered = ({name for (name,) in w.store.query("SELECT name FROM assets")} for w in (target, source))
    for name in (set(names) & offered) - held:
        target.add_asset(source.asset(name))


def copy_snapshots(base: World, ours: World, theirs: World) -> None:
    """Each has its own tables, and so needs no renumbering."""
    known = {snapshot.taken for world in (base, ours) for snapshot in snapshots.snapshots(world)}
    for snapshot in reversed(snapshots.snapshots(theirs)):
        if snapshot.taken not in known:
            name = free_name(snapshot.name, {other.name.casefold() for other in snapshots.snapshots(ours)})
            copy_assets(theirs, ours, snapshots.copy(theirs, snapshot, ours, name).assets)
