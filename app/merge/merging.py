"""Merging their version of a world into ours, given the base that both came from."""

from collections.abc import Iterable
from functools import reduce

import numpy as np
from msgspec.structs import replace

from ..entities.reframing import reframe
from ..progress import Progress, silent
from ..world.grid import Rect
from ..world.solidity import solidity
from ..world.spec import ENTITIES, LIQUIDS, traced
from ..world.world import World
from .cells import merge_cells
from .changes import compare
from .conflicts import tables_of
from .entities import merge_entities
from .keepsakes import Stamps, copy_assets, copy_snapshots
from .matching import Matching, identities, merges_of, remember
from .renumbering import Renumbering
from .tables import TableMerge, Uses
from .version import Version, differing_slots


def merge(base: World, ours: World, theirs: World, progress: Progress = silent) -> None:
    """Call it inside an edit of ours, whose spec then lists the conflicts. The others are readers."""
    _align(base, ours, theirs, progress)
    was, our, their = Version(base), Version(ours), Version(theirs)
    our_spec, matching = ours.spec, Matching(was, our, their)
    their_identities = {table: identities(their, table) for table in matching.their_ids}
    stamps = Stamps(base.spec, our_spec, theirs)
    was.renumber(matching.base_ids)
    their.renumber(matching.their_ids)
    slots = differing_slots(base, theirs)

    spec, conflicts = TableMerge(ours, base.spec, theirs.spec).run(lambda: _uses(was, our, their))
    ours.set_spec(traced(our_spec, spec))
    conflicts += merge_cells(base, ours, theirs, slots, progress)
    sides = [(base.spec, was.entities), (our_spec, our.entities), (theirs.spec, their.entities)]
    conflicts += merge_entities(ours, sides)
    _tidy_cells(ours, our_spec.planes.values(), has_new_shapes=_have_shapes_changed(base, ours))
    stamps.remake(ours, Renumbering.by(matching.their_ids))
    numbered = (replace(each, id=id_) for id_, each in enumerate((*ours.spec.conflicts, *conflicts), 1))
    ours.set_spec(replace(ours.spec, conflicts=tuple(numbered)))
    ours.step = (
        max(ours.step, theirs.step)
        if base.step not in (ours.step, theirs.step)
        else (ours.step + theirs.step - base.step)
    )

    copy_assets(theirs, ours, ours.spec.assets)
    copy_snapshots(base, ours, theirs)
    merged, record = Version(ours), {}
    for table, ids in matching.their_ids.items():
        now = identities(merged, table)
        record[table] = {old: new for old, new in ids.items() if now.get(new) != their_identities[table][old]}
    remember(ours, merges_of(theirs) | merges_of(ours) | {their.fingerprint: record})
    ours.store.set_meta("last_kind_id", max(our.last_id("kinds"), their.last_id("kinds")))


def forget_differences(base: World, theirs: World) -> None:
    """Make a reader of ours the base of two worlds that have none: empty, with the rows that they share."""
    for plane in (ENTITIES, *base.spec.planes.values()):
        for key in base.keys(plane):
            base.replace(plane, key, None)
    shared = {
        table: tuple(row for row in getattr(base.spec, table) if row in getattr(theirs.spec, table))
        for table in tables_of(theirs.spec)
    }
    base.spec, base.step = replace(base.spec, **shared), 0


def _align(base: World, ours: World, theirs: World, progress: Progress) -> None:
    """Give all three one size and corner. A crop gives way to what the other side has changed outside it."""

    def frame(world: World) -> Rect:
        return world.spec.bounds._replace(x=-world.spec.shift[0], y=-world.spec.shift[1])

    was, our, their = map(frame, (base, ours, theirs))
    if our == their or was not in (our, their):
        wanted = our.union(their)
    else:
        wanted, unresized = (their, ours) if our == was else (our, theirs)
        changed = (box.clip(base.spec.bounds) for box in compare(base, unresized).boxes)
        wanted = reduce(
            Rect.union, (box._replace(x=box.x + was.x, y=box.y + was.y) for box in changed), wanted
        )
    for world in (base, ours, theirs):
        if (own := frame(world)) != wanted:
            reframe(world, wanted._replace(x=wanted.x - own.x, y=wanted.y - own.y), progress)


def _uses(base: Version, *sides: Version) -> Uses:
    """The rows that the cells and entities need which either side has changed."""
    used: Uses = set()
    finding = Renumbering.noting(used)
    for side in sides:
        for plane, key in differing_slots(base.world, side.world):
            cells = side.world.cells(plane, key)
            if (new := cells[cells != base.world.cells(plane, key)]).any():
                finding.cells(finding.plane(plane), np.unique(new))
        kinds = side.world.spec.all_kinds
        for id_, entity in side.entities.items():
            if entity != base.entities.get(id_):
                finding.entity(entity, kinds)
                used.update([("kinds", kinds[entity.kind].id)] if entity.kind in kinds else [])
    return used


def _have_shapes_changed(base: World, merged: World) -> bool:
    return solidity(base.spec).shaped != solidity(merged.spec).shaped


def _tidy_cells(world: World, former_planes: Iterable[int], *, has_new_shapes: bool) -> None:
    """Empty the layers that are gone, and the blocks that have come to stop liquid."""
    for plane in set(former_planes) - set(world.spec.planes.values()):
        for key in world.keys(plane):
            world.replace(plane, key, None)
    for key in world.keys(LIQUIDS) if has_new_shapes else ():
        world.put(LIQUIDS, key, world.cells(LIQUIDS, key))
