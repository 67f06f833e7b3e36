"""Choosing places for things, one tract of the world at a time."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..progress import Progress
from ..world.grid import Cells, Rect
from ..world.spec import BLOCKS, LIQUIDS, Spec
from ..world.world import World
from .biomes import Biomes, soils_of
from .noise import Ints, Mask, chance_at, salt_of
from .recipe import Decoration, Place, Pool, Recipe, Scatter
from .walls import wall_plane

TRACT = 512
"""The world is made in squares of this side, which bounds the memory that it takes."""
_SAMPLED = 8
"""Of the countless buried and airy cells, every eighth column and row is a candidate."""

Point = tuple[int, int]


def tracts_of(rect: Rect, width: int = TRACT, height: int = TRACT) -> list[Rect]:
    """Row by row."""
    rows, columns = (
        range(rect.y // height, -(-rect.bottom // height)),
        range(rect.x // width, -(-rect.right // width)),
    )
    return [
        Rect(column * width, row * height, width, height).clip(rect) for row in rows for column in columns
    ]


class Plot(NamedTuple):
    """The part of a world that a recipe is to fill."""

    world: World
    recipe: Recipe
    rect: Rect

    def sites(self, label: str, progress: Progress) -> Iterator["Sites"]:
        tracts = tracts_of(self.rect)
        for done, tract in enumerate(tracts):
            report = partial(progress, label, done / len(tracts))
            report()
            yield Sites(self.world, self.recipe, tract, report)


def built_walls(recipe: Recipe, spec: Spec) -> Mask:
    """For each block id, whether on the `walls` layer it is anything but natural rock."""
    natural = [band.wall for band in recipe.bands] + [soil.wall for soil in soils_of(recipe)] + [0]
    built = np.ones(2**16, bool)
    built[[spec.value(BLOCKS, wall) for wall in natural]] = False
    return built


class Sites:
    """The places in one tract, as it was when first asked."""

    def __init__(
        self, world: World, recipe: Recipe, rect: Rect, report: Callable[[], None] = lambda: None
    ) -> None:
        self.world, self.rect, self._report = world, rect, report
        self._biomes = Biomes(recipe, world.spec.width)
        self._found: dict[Place, tuple[Ints, Ints, Cells]] = {}
        self._hollows: dict[Place, Mask] = {}

    def scatter(self, rule: Scatter, name: str, tries: int) -> Iterator[list[Point]]:
        """For each square that has won its chance, up to `tries` of its places, in random order."""
        xs, ys = self.places(rule)
        if not xs.size:
            return
        across = max(1, round(TRACT / rule.spacing))
        columns, rows = xs * across // TRACT, ys * across // TRACT
        salt = salt_of(self.world.spec.seed, name)
        won = chance_at(columns, rows, salt) < rule.chance
        xs, ys, squares = xs[won], ys[won], (rows << 16 | columns)[won]
        order = np.lexsort((chance_at(xs, ys, salt + 1), squares))
        places = np.column_stack((xs, ys))[order]
        starts = np.flatnonzero(np.diff(squares[order], prepend=-1)).tolist()
        for start, end in pairwise([*starts, len(places)]):
            self._report()
            yield [(x, y) for x, y in places[start : min(end, start + tries)].tolist()]

    def places(self, rule: Scatter | Decoration) -> tuple[Ints, Ints]:
        """The cells that suit a rule's `place`, `depth`, `biomes` and `on`."""
        spec = self.world.spec
        top, bottom = (share * spec.height for share in rule.depth)
        if not rule.chance or self.rect.bottom <= top or self.rect.y > bottom:
            return np.zeros(0, np.int64), np.zeros(0, np.int64)
        if rule.place not in self._found:
            self._found[rule.place] = self._find(rule.place)
        xs, ys, supports = self._found[rule.place]
        suits = (ys >= top) & (ys <= bottom)
        if rule.on:
            suits &= np.any([supports == spec.value(BLOCKS, block) for block in rule.on], axis=0)
        if rule.biomes:
            stray = 2 * chance_at(xs, ys, salt_of(spec.seed, "stray")) - 1
            suits &= self._biomes.holds(rule.biomes, self._biomes.places(xs, stray))
        if isinstance(rule, Pool) and xs.size:
            if rule.place not in self._hollows:
                self._hollows[rule.place] = self._in_hollow(xs, ys)
            suits &= self._hollows[rule.place]
        return xs[suits], ys[suits]

    def _in_hollow(self, xs: Ints, ys: Ints) -> Mask:
        """Which floor cells lie in a level stretch of floor that is closed at both ends."""
        starts = (np.diff(xs, prepend=xs[0]) != 1) | (np.diff(ys, prepend=ys[0]) != 0)
        ends = np.roll(starts, -1)
        free = np.pad(self.free, ((0, 0), (1, 1)))
        rows, columns = ys - self.rect.y, xs - self.rect.x + 1
        closed: Mask = ~free[rows[starts], columns[starts] - 1] & ~free[rows[ends], columns[ends] + 1]
        in_hollow: Mask = closed[starts.cumsum() - 1]
        return in_hollow

    @cached_property
    def _tall_blocks(self) -> Cells:
        """With the row above and the row below."""
        x, y, width, height = self.rect
        return self.world.read(BLOCKS, Rect(x, y - 1, width, height + 2))

    @cached_property
    def walls(self) -> Cells:
        return self.world.read(wall_plane(self.world.spec), self.rect)

    @cached_property
    def free(self) -> Mask:
        free: Mask = (self._tall_blocks[1:-1] == 0) & (self.world.read(LIQUIDS, self.rect) == 0)
        return free

    def _find(self, place: Place) -> tuple[Ints, Ints, Cells]:
        """Columns, rows, and the block that each place rests on, hangs from or lies in."""
        blocks = self._tall_blocks
        supports = {"ceiling": blocks[:-2], "surface": blocks[2:], "floor": blocks[2:]}.get(
            place, blocks[1:-1]
        )
        if place in ("buried", "air"):
            sample = np.s_[::_SAMPLED, ::_SAMPLED]
            found, stride = self.free[sample] if place == "air" else supports[sample] != 0, _SAMPLED
        else:
            found, stride = self.free & (supports != 0), 1
        rows, columns = (axis * stride for axis in np.divmod(np.flatnonzero(found), found.shape[1]))
        if place in ("surface", "floor"):
            under_sky = (rows + self.rect.y < self.world.spec.sky_rows) & (self.walls[rows, columns] == 0)
            rows, columns = (axis[under_sky == (place == "surface")] for axis in (rows, columns))
        return columns + self.rect.x, rows + self.rect.y, supports[rows, columns]
