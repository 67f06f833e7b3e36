"""Selections as commands describe them: boxes, wand clicks and values, added and subtracted in order."""

import itertools
from collections.abc import Collection
from typing import Annotated

import numpy as np
from msgspec import Meta

from ..errors import CenoteError
from ..progress import Progress, tracked
from ..world.fields import Box, Name, Point, Record
from ..world.flood import flood
from ..world.grid import CHUNK, Cells, Key, chunk_at
from ..world.region import Region, edges_of
from ..world.solidity import solidity, stops_liquid
from ..world.spec import BLOCKS, LIQUIDS
from ..world.world import World

MAX_BOXES = 250_000
MAX_ROUNDS = 256


class Part(Record, frozen=True):
    """A `box`, or cells of `layer`: those like the one at `wand` and joined to it, all `like` the one at a
    point, or all `holding` a value."""

    box: Box | None = None
    wand: Point | None = None
    like: Point | None = None
    holding: int | Name | None = None
    layer: Name = "blocks"
    subtract: bool = False

    def __post_init__(self) -> None:
        if (self.box, self.wand, self.like, self.holding).count(None) != 3:
            raise ValueError('a part of a selection has one of "box", "wand", "like" and "holding"')


Selection = Annotated[list[Part], Meta(max_length=MAX_BOXES)]


def selected(world: World, selection: Selection, progress: Progress, within: Region | None = None) -> Region:
    # Neighbouring boxes with the same sign make one round, so that thousands cost one array operation.
    grouped = itertools.groupby(selection, lambda part: part.subtract if part.box else part)
    rounds = [list(parts) for _, parts in grouped]
    if len(rounds) > MAX_ROUNDS:
        raise CenoteError(
            f"a selection has at most {MAX_ROUNDS} searches and turns from adding to subtracting"
        )
    region = Region()
    for parts in rounds:
        first = parts[0]
        plane = world.spec.plane(first.layer)
        if first.wand is not None:
            piece = joined(world, plane, first.wand, progress, within)
        elif first.like is not None:
            piece = like(world, plane, first.like, progress, within)
        elif first.holding is not None:
            piece = holding(world, plane, world.spec.value(plane, first.holding), progress, within)
        else:
            piece = Region.covering(edges_of([part.box or () for part in parts]), world.spec.bounds, progress)
        (region.subtract if first.subtract else region.add)(piece)
    return region if within is None else region & within


def holding(world: World, plane: int, value: int, progress: Progress, within: Region | None) -> Region:
    """Every cell that holds a value, in the chunks that `within` touches."""
    keys: Collection[Key]
    if within is not None:
        keys = within.parts
    else:
        keys = world.keys(plane) if value else list(world.spec.area.positions())
    region = Region()
    for key in tracked(keys, "Searching", progress):
        region.add_mask(key, _alike(world, plane, key, value))
    return region


def like(world: World, plane: int, at: tuple[int, int], progress: Progress, within: Region | None) -> Region:
    """Every cell like the one `at`. Among liquids, none is like a solid cell."""
    value = _value_at(world, plane, at)
    if plane == LIQUIDS and solidity(world.spec).shape(_value_at(world, BLOCKS, at)).stops_liquid:
        return Region()
    return holding(world, plane, value, progress, within)


def joined(
    world: World, plane: int, at: tuple[int, int], progress: Progress, within: Region | None
) -> Region:
    """The cells like the one `at` that can be reached from it without leaving `within`."""
    value = _value_at(world, plane, at)

    def passable(key: Key) -> Cells:
        alike = _alike(world, plane, key, value)
        return alike if within is None else alike & within.mask(key)

    clear = _empty_chunks(world, plane) if not value and within is None else ()
    region = flood(at, passable, world.spec.bounds, clear=clear, progress=progress)
    return Region() if region is None else region


def boxes_of(region: Region, progress: Progress) -> list[Box]:
    """Boxes that cover a region exactly and do not overlap: its runs, with equal ones stacked."""
    stacks: list[Cells] = [np.zeros((0, 4), np.int64)]
    bottom = CHUNK * (max((y for _, y in region.parts), default=0) + 1)
    for runs in region.runs():
        progress("Outlining", int(runs[0, 0]) / bottom)
        y, left, right = runs[np.lexsort(runs.T)].T
        starts = np.flatnonzero(np.r_[True, (np.diff(y) != 1) | (np.diff(left) != 0) | (np.diff(right) != 0)])
        heights = np.diff(starts, append=len(y))
        stacks.append(np.column_stack([left[starts], y[starts], (right - left)[starts], heights]))
        if sum(map(len, stacks)) > MAX_BOXES:
            raise CenoteError(
                f"this selection is too intricate: it takes over {MAX_BOXES:,} boxes to outline"
            )
    boxes: list[Box] = np.concatenate(stacks).tolist()
    return boxes


def _empty_chunks(world: World, plane: int) -> list[int]:
    """For each row, a bit for each chunk that is wholly inside the world and has nothing to stop a flood."""
    rows = [2 ** (world.spec.width // CHUNK) - 1] * (world.spec.height // CHUNK)
    for x, y in world.keys(plane) | (world.keys(BLOCKS) if plane == LIQUIDS else set()):
        if y < len(rows):
            rows[y] &= ~(1 << x)
    return rows


def _value_at(world: World, plane: int, at: tuple[int, int]) -> int:
    if not world.spec.bounds.contains(*at):
        raise CenoteError(f"({at[0]}, {at[1]}) is outside the world")
    return int(world.cells(plane, chunk_at(*at))[at[1] % CHUNK, at[0] % CHUNK])


def _alike(world: World, plane: int, key: Key, value: int) -> Cells:
    """The cells of a chunk that hold a value. Among liquids, a solid cell does not count as empty."""
    same: Cells = world.cells(plane, key) == value
    if not value:
        same[world.spec.height - key[1] * CHUNK :] = False
        same[:, world.spec.width - key[0] * CHUNK :] = False
        if plane == LIQUIDS:
            same &= ~stops_liquid(world.spec, world.cells(BLOCKS, key))
    return same
