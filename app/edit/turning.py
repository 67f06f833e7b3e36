"""Turning the plain tiles of a piece with it."""

import numpy as np

from ..tiles.turning import with_named, with_turned
from ..world.clip import Clip, Matched
from ..world.fields import MAX_BLOCK_ID
from ..world.spec import LIQUIDS, Spec
from ..world.world import World


def with_tiles_turned(world: World, clip: Clip, flip: int) -> tuple[Spec, Matched]:
    """A clip whose cells have been turned, in the world's ids, and a spec that has its flipped tiles."""
    spec = with_named(world, clip.blocks.values())
    piece = clip.matched(spec)
    if not flip:
        return spec, piece
    tiles = {plane: cells for plane, cells in piece.planes.items() if plane != LIQUIDS and cells.any()}
    used = {block for cells in tiles.values() for block in np.unique(cells).tolist()}
    spec, becomes = with_turned(world, spec, used, flip)
    table = np.arange(MAX_BLOCK_ID + 1, dtype=np.uint16)
    table[list(becomes)] = list(becomes.values())
    return spec, piece._replace(planes=piece.planes | {plane: table[cells] for plane, cells in tiles.items()})
