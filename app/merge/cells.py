"""Merging cells: each takes the value of the side that changed it."""

from collections.abc import Iterable

import numpy as np

from ..formats.reading import counted
from ..progress import Progress, tracked
from ..world.codec import dtype_of, encode
from ..world.conflict import Conflict
from ..world.grid import Cells, Key
from ..world.solidity import stops_liquid
from ..world.spec import BLOCKS, LIQUIDS
from ..world.store import Slot
from ..world.world import World
from .conflicts import Other, kept
from .places import places, where


def merge_cells(
    base: World, ours: World, theirs: World, slots: Iterable[Slot], progress: Progress
) -> list[Conflict]:
    """`slots` are those that theirs has changed. Our world has the merged tables already."""
    planes: dict[Key, set[int]] = {}
    for plane, key in slots:
        if plane in ours.spec.planes.values():
            planes.setdefault(key, set()).update((BLOCKS, LIQUIDS) if plane in (BLOCKS, LIQUIDS) else [plane])
    clashes = {
        key: _merge_chunk(base, ours, theirs, key, planes[key])
        for key in tracked(planes, "Merging", progress)
    }
    marked = {key: np.logical_or.reduce(list(masks.values())) for key, masks in clashes.items() if masks}
    conflicts = []
    for box, keys in places(marked):
        parts = [
            (plane, *key, encode(plane, mask.astype(dtype_of(plane))), theirs.blob(plane, key))
            for key in keys
            for plane, mask in clashes[key].items()
        ]
        cells = counted(sum(int(marked[key].sum()) for key in keys), "cell")
        conflicts.append(kept(ours, f"{cells} {where(box)}", box, Other(cells=parts)))
    return conflicts


def _merge_chunk(base: World, ours: World, theirs: World, key: Key, planes: set[int]) -> dict[int, Cells]:
    """Returns where each plane clashes, and so keeps our cells."""
    spec, merged, clashes = ours.spec, {}, {}
    for plane in planes:
        was, our, their = (world.cells(plane, key) for world in (base, ours, theirs))
        exists = np.isin(their, spec.values(plane))
        merged[plane] = np.where((our == was) & exists, their, our)
        clashes[plane] = (their != was) & (merged[plane] != their)
    if BLOCKS in planes:
        # A cell's block and liquid go together, so that neither choice gives it both.
        has_both = stops_liquid(spec, merged[BLOCKS]) & (merged[LIQUIDS] != 0)
        clashes[BLOCKS] = clashes[LIQUIDS] = clashes[BLOCKS] | clashes[LIQUIDS] | has_both
    for plane in planes:
        ours.replace(plane, key, np.where(clashes[plane], ours.cells(plane, key), merged[plane]))
    return {plane: mask for plane, mask in clashes.items() if mask.any()}
