"""Where each level of an LDtk project lies in the world."""

import itertools
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from ...errors import CenoteError
from ...world.grid import Rect
from ...world.spec import check_size
from ..reading import Report
from . import model

MAX_LEVELS = 10_000
_GAP = 4
"""Cells between the worlds of a project that has several."""


class PlacedLevel(NamedTuple):
    level: model.Level
    rect: Rect


def lay_out(project: model.Project, grid: int, report: Report) -> tuple[list[PlacedLevel], Rect]:
    """Levels as they lie, in cells of `grid` pixels. Each further world goes below the one before."""
    worlds = [world for world in (project, *project.worlds) if world.levels]
    if not worlds:
        raise CenoteError("it has no levels")
    if sum(len(world.levels) for world in worlds) > MAX_LEVELS:
        raise CenoteError(f"it has more than {MAX_LEVELS:,} levels")
    if len(worlds) > 1:
        report.note(f"Its {len(worlds)} worlds were placed one below another.")
    placed: list[PlacedLevel] = []
    top = 0
    for world in worlds:
        for floor in _floors(_within_world(world, grid, report), report):
            around = _around(floor)
            placed += [
                PlacedLevel(level, rect._replace(x=rect.x - around.x, y=rect.y - around.y + top))
                for level, rect in floor
            ]
            top += around.height + _GAP
    bounds = _around(placed)
    check_size(bounds.width, bounds.height)
    return placed, bounds


def _around(levels: Sequence[PlacedLevel]) -> Rect:
    return reduce(Rect.union, (rect for _, rect in levels))


def _within_world(world: model.World, grid: int, report: Report) -> list[PlacedLevel]:
    placed: list[PlacedLevel] = []
    before = Rect(0, 0, 0, 0)
    for level in world.levels:
        if world.world_layout in ("LinearHorizontal", None):
            x, y = before.right, 0
        elif world.world_layout == "LinearVertical":
            x, y = 0, before.bottom
        else:
            x, y = ((pixels + grid // 2) // grid for pixels in (level.world_x, level.world_y))
            if level.world_x % grid or level.world_y % grid:
                report.note("A level that lay between cells was moved to the nearest.")
        before = Rect(x, y, -(-level.px_wid // grid), -(-level.px_hei // grid))
        placed.append(PlacedLevel(level, before))
    return placed


def _floors(levels: list[PlacedLevel], report: Report) -> list[list[PlacedLevel]]:
    """All the levels together or, if those of different depths overlap, a list for each depth."""
    left, top, right, bottom = np.array([(r.x, r.y, r.right, r.bottom) for _, r in levels]).T
    clashes = {
        levels[other].level.world_depth != level.world_depth
        for place, (level, r) in enumerate(levels)
        for other in np.flatnonzero((left < r.right) & (right > r.x) & (top < r.bottom) & (bottom > r.y))[:16]
        if other != place
    }
    if False in clashes:
        report.note("Some levels overlap; where they do, the later one covers the earlier.")
    if True not in clashes:
        return [levels]
    report.note("Levels at different depths overlap, so each depth was placed below the one before.")
    by_depth = sorted(levels, key=_depth)
    return [list(floor) for _, floor in itertools.groupby(by_depth, _depth)]


def _depth(placed: PlacedLevel) -> int:
    return placed.level.world_depth
