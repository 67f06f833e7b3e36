"""The facts about a world that `cenote info` prints."""

from typing import Any

import msgspec
import numpy as np

from ..progress import Progress, silent
from ..world.checkup import faults
from ..world.spec import LIQUIDS
from ..world.world import World


def summarise(world: World, progress: Progress = silent) -> dict[str, Any]:
    """It reads all of the file, so that it finds whatever is damaged."""
    spec = world.spec
    amounts = np.zeros(256, np.int64)
    for name, plane in spec.planes.items():
        for (_, y), cells in world.scan(plane):
            progress(f"Checking {name}", y / spec.area.height)
            if plane == LIQUIDS:
                amounts += np.bincount(cells.ravel(), minlength=len(amounts))
    return {
        "width": spec.width,
        "height": spec.height,
        "step": world.step,
        "seed": spec.seed,
        "cell_size": spec.cell_size,
        "model": spec.model,
        "drain_depth": spec.drain_depth,
        "layers": [layer.name for layer in spec.layers],
        "blocks": [{"id": block.id, "name": block.name} for block in spec.blocks],
        "liquids": [
            msgspec.structs.asdict(liquid) | {"cells": int(amounts[liquid.id])} for liquid in spec.liquids
        ],
        "entities": sum(1 for _ in world.all_entities()),
        "conflicts": [{"id": each.id, "label": each.label, "box": each.box} for each in spec.conflicts],
        "damaged_chunks": world.damaged(),
        "damaged_parts": faults(world, progress),
    }
