"""A stroke arrives in parts. These keep it one entry, even while others paint."""

import numpy as np

from .codec import encode
from .grid import Cells
from .log import Entry, Log
from .patch import Patch, cells_of
from .spec import BLOCKS, ENTITIES, LIQUIDS
from .store import Slot
from .world import World

_MOST_OVERTAKEN = 32


def open_stroke(log: Log, stroke: str, client: str | None, part: Patch, *, is_display: bool) -> Entry | None:
    """The entry that a part of a stroke belongs in, if it can still be added to."""
    recent = log.present[-_MOST_OVERTAKEN:]
    own = [entry for entry in recent if entry.is_edit and entry.client == client]
    if not own or own[-1].stroke != stroke or (own[-1].kind == "display") != is_display:
        return None
    entry, *later = recent[recent.index(own[-1]) :]
    if is_display:
        return None if any(other.is_edit for other in later) else entry
    # What branches off begins from a state that would change.
    if len(log.branch(entry)) > 1 + len(later) or any(other.kind == "kept run" for other in later):
        return None
    if not any(other.is_edit for other in later):
        return entry if len(later) <= 1 else None
    is_cells = not (part.spec or part.displays or any(plane == ENTITIES for plane, _ in part.blobs))
    is_plain = all(other.kind != "display" and not log.patch(other).spec for other in later)
    return entry if is_cells and is_plain else None


def carry_back(world: World, part: Patch, patches: list[Patch]) -> None:
    """Make it as if `part`, which has just been applied, had been in the first of the last few entries."""
    changed: dict[Slot, Cells] = {}
    for (plane, key), blob in part.blobs.items():
        cells = world.cells(plane, key) != cells_of(plane, blob)
        # A cell's block and liquid go together, so that no state has both.
        for other in (BLOCKS, LIQUIDS) if plane in (BLOCKS, LIQUIDS) else (plane,):
            changed[other, key] = cells | changed.get((other, key), False)
    for slot, cells in changed.items():
        earliest = (patch.blobs[slot] for patch in (*patches, part) if slot in patch.blobs)
        patches[0].blobs[slot] = next(earliest, world.blob(*slot))
        for patch in patches[1:]:
            if slot in patch.blobs:
                merged = np.where(cells, world.cells(*slot), cells_of(slot[0], patch.blobs[slot]))
                patch.blobs[slot] = encode(slot[0], merged if merged.any() else None)
