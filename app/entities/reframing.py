"""Growing or cropping a world, with all that is in it."""

import numpy as np
from msgspec.structs import replace

from ..errors import CenoteError
from ..progress import Progress, tracked
from ..world.grid import CHUNK, Rect, chunk_rect
from ..world.spec import ENTITIES, with_art_moved
from ..world.springs import springs_within
from ..world.world import World
from .references import cropped


def reframe(world: World, box: Rect, progress: Progress) -> None:
    """Make the world what lies in a box, which may reach outside it."""
    old, dx, dy = world.spec, -box.x, -box.y
    if old.conflicts:
        raise CenoteError("resolve the merge's conflicts before the world's size changes")
    bounds = Rect(0, 0, box.width, box.height)
    entities = cropped(world, box)
    for key in world.keys(ENTITIES):
        world.replace(ENTITIES, key, None)
    # While cells move, the world spans both sizes.
    world.set_spec(replace(old, width=max(old.width, box.width), height=max(old.height, box.height)))
    for name, plane in old.planes.items():
        _move_plane(world, plane, dx, dy, bounds, f"Resizing {name}", progress)
    home = old.home and (old.home[0] + dx, old.home[1] + dy)
    sky_rows = min(max(old.sky_rows + dy, 0), box.height) if old.sky_rows else 0
    home = home if home and bounds.contains(*home) else None
    springs = springs_within(old.springs, box)
    world.set_spec(
        replace(
            with_art_moved(old, dx, dy),
            width=box.width,
            height=box.height,
            home=home,
            sky_rows=sky_rows,
            springs=springs,
            shift=(old.shift[0] + dx, old.shift[1] + dy),
        )
    )
    world.add_entities(entities)


def _move_plane(
    world: World, plane: int, dx: int, dy: int, bounds: Rect, label: str, progress: Progress
) -> None:
    """Move a plane in place, and clear what then lies outside `bounds`."""
    keys = world.keys(plane)
    if dx or dy:
        landed = [Rect(x * CHUNK + dx, y * CHUNK + dy, CHUNK, CHUNK).clip(bounds) for x, y in keys]
        keys |= {key for rect in landed for key in rect.chunks().positions()}
    else:
        keys = {key for key in keys if chunk_rect(key).clip(bounds) != chunk_rect(key)}
    # Working against the direction of the move, every chunk is read before it is overwritten.
    order = sorted(keys, key=lambda key: (-key[1] if dy > 0 else key[1], -key[0] if dx > 0 else key[0]))
    for key in tracked(order, label, progress):
        kept = chunk_rect(key).clip(bounds)
        cells = world.read(plane, Rect(kept.x - dx, kept.y - dy, kept.width, kept.height))
        world.replace(plane, key, np.pad(cells, ((0, CHUNK - kept.height), (0, CHUNK - kept.width))))
