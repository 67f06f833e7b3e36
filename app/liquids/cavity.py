"""Cavity fill: the free cells that can be reached by moving left, right or down, but never up."""

from functools import partial
from typing import NamedTuple

from ..errors import CenoteError
from ..progress import Progress, silent, tracked
from ..world.flood import Mask, flood, gather
from ..world.grid import CHUNK, Key, chunk_at
from ..world.region import Region
from ..world.solidity import stops_liquid
from ..world.spec import BLOCKS, LIQUIDS
from ..world.world import World


class Preview(NamedTuple):
    region: Region
    """The cavity or, if it is too large, the part gathered before the search stopped."""
    refusal: str | None


def is_damaged(world: World, key: Key) -> bool:
    """Whether a chunk that has been read is unknown ground, and so a wall to liquids."""
    return (BLOCKS, key) in world.chunks.damaged or (LIQUIDS, key) in world.chunks.damaged


def cavity(world: World, start: tuple[int, int], max_fill: int, progress: Progress = silent) -> Region | None:
    """None if it has more than `max_fill` cells, and empty if `start` is not free."""
    free = partial(free_cells, world)
    return flood(start, free, world.spec.bounds, limit=max_fill, upward=False, progress=progress)


def fill(world: World, region: Region, liquid: int, progress: Progress = silent) -> None:
    for key in tracked(region.parts, "Pouring", progress):
        cells = world.cells(LIQUIDS, key).copy()
        cells[region.mask(key)] = liquid
        world.replace(LIQUIDS, key, cells)


def pour(
    world: World, start: tuple[int, int], liquid: int, max_fill: int, progress: Progress = silent
) -> int:
    """Fill a cavity and return its size, or change nothing and say why."""
    region, refusal = preview(world, start, max_fill, progress)
    if refusal:
        raise CenoteError(refusal)
    fill(world, region, liquid, progress)
    return len(region)


def preview(world: World, start: tuple[int, int], max_fill: int, progress: Progress = silent) -> Preview:
    region = Region()
    for count in gather(region, start, partial(free_cells, world), world.spec.bounds, upward=False):
        if count > max_fill:
            return Preview(region, f"the cavity at {start} has more than {max_fill:,} cells (max_fill)")
        progress("Measuring the cavity", count / max_fill)
    return Preview(region, None if region.parts else f"cannot pour at {start}: {_obstacle(world, *start)}")


def free_cells(world: World, key: Key) -> Mask:
    free: Mask = ~stops_liquid(world.spec, world.cells(BLOCKS, key)) & (world.cells(LIQUIDS, key) == 0)
    return free & False if is_damaged(world, key) else free


def _obstacle(world: World, x: int, y: int) -> str:
    if not world.spec.bounds.contains(x, y):
        return "it is outside the world"
    if is_damaged(world, chunk_at(x, y)):
        return "its chunk is damaged"
    if stops_liquid(world.spec, world.cells(BLOCKS, chunk_at(x, y)))[y % CHUNK, x % CHUNK]:
        return "the cell is not free, it holds a solid block"
    return "the cell is not free, it already holds liquid"
