"""The stages that follow from position alone: terrain and caves, then the border and ores."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..world.grid import Cells, Rect
from ..world.spec import BLOCKS, Spec
from .biomes import Biomes
from .ground import cells_underground
from .noise import Floats, Ints, Mask, Noise, level_for
from .recipe import Border, Caverns, Ore, Recipe, Soil, Tunnels
from .sinkholes import chambers_of, cut

_MARGIN = 4
"""Cells worked out around a tract, so that what looks at neighbours leaves no seam."""
_FADE = 24
"""Rows over which caves and ores die out at the ends of their depth, and caves under the sky."""


def terrain_of(recipe: Recipe, spec: Spec, rect: Rect, stride: int = 1) -> tuple[Cells, Cells]:
    """The blocks and walls of a rectangle, or of every `stride`-th cell of it."""
    outer = rect.grow(_MARGIN * stride)
    xs, ys = np.arange(outer.x, outer.right, stride), np.arange(outer.y, outer.bottom, stride)
    tract = _Tract(recipe, spec, Noise(spec.seed, xs, ys), stride)
    if tract.ground.any():
        tract.build()
    inner = np.s_[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
    return tract.blocks[inner], tract.walls[inner]


class _Reach(NamedTuple):
    """The only rows that need a rule's noise, with one more at each end for its slope."""

    rows: slice
    presence: Floats


class _Tract:
    def __init__(self, recipe: Recipe, spec: Spec, noise: Noise, stride: int) -> None:
        self.recipe, self.spec, self.noise, self.stride = recipe, spec, noise, stride
        self.rows = noise.ys.astype(np.float32)[:, None]
        self.biomes = Biomes(recipe, spec.width)
        self.rough = noise.field("rough", 10, octaves=2)
        """Fine detail, shared by every edge that should not look smooth."""
        self.under = cells_underground(recipe, spec, noise, self.rough)
        self.ground = self.under >= 0
        area = Rect.between(noise.xs[0], noise.ys[0], noise.xs[-1] + 1, noise.ys[-1] + 1)
        chambers = [chamber for chamber in chambers_of(recipe, spec) if chamber.reach.clip(area).size]
        self.sinkholes = [cut(chamber, noise, self.rough) for chamber in chambers]
        self.blocks = np.zeros(self.ground.shape, np.uint16)
        self.walls = np.zeros(self.ground.shape, np.uint16)

    def build(self) -> None:
        self.lumps = self.noise.field("lumps", 30, stretch=1.3)
        self._lay_bands()
        soils = self._soils()
        for soil, where in soils:
            self._lay_soil(soil, where)
        solid = self._carve()
        self._solid = solid
        for number, ore in enumerate(self.recipe.ores):
            self._add_ore(f"ore {number}", ore)
        self._line_sinkholes(solid)
        for soil, where in soils:
            self._cover(soil, where, solid)
        self.blocks *= solid.astype(np.uint16)
        # Walls stop short of the sky, so that they never show as a rim around the hills.
        if not self.ground.all():
            self.walls *= ~_beside(_beside(~self.ground))
        if self.recipe.border:
            self._add_border(self.recipe.border)

    def _id(self, block: int | str) -> int:
        return self.spec.value(BLOCKS, block)

    @cached_property
    def _biome_places(self) -> Ints:
        """Their border winds, and each side leaves tongues and specks in the other."""
        stray = self.noise.field("biomes", 60, stretch=0.7) * 0.3 + self.lumps * 0.2 + self.rough * 0.25
        return self.biomes.places(self.noise.xs, stray)

    def _lay_bands(self) -> None:
        wobble = self.noise.line("strata", 190, octaves=2) * 0.6 + self.lumps * 0.5 + self.rough * 0.28
        # Tall, narrow noise makes the gaps in the back wall read as depth between columns and dripstones.
        openings = self.noise.field("openings", 70, stretch=1.2) * 0.55
        openings += self.noise.field("columns", 64, stretch=0.17) * 0.83 + self.rough * 0.07
        sky = self.spec.sky_rows + 8
        if self.rows[0, 0] < sky + 9:
            openings[self.rows + wobble.clip(-2, 2) * 4 < sky] = np.inf
        wildest = float(np.abs(wobble).max())
        topmost, *others = self.recipe.bands
        bands = [topmost, *sorted(others, key=lambda it: (it.top, bool(it.biomes)))]
        # Limited, so that a low world's bands stay in order.
        limits = [(band.top * self.spec.height, min(band.ragged, self.spec.height / 20)) for band in bands]
        covers_all = [
            bool(band.top) and not band.biomes and top + wildest * ragged + 1 < self.noise.ys[0]
            for band, (top, ragged) in zip(bands, limits, strict=True)
        ]
        for number, (band, (top, ragged)) in enumerate(zip(bands, limits, strict=True)):
            if any(covers_all[number + 1 :]):
                continue
            if number and band.top:
                first = int(np.searchsorted(self.noise.ys, top - wildest * ragged - 1))
                inside = self.rows[first:] + wobble[first:] * ragged >= top
            else:
                first, inside = 0, self.ground
            if band.biomes:
                inside = inside & self.biomes.holds(band.biomes, self._biome_places[first:])
            if inside.any():
                walls = (openings[first:] > level_for(band.wall_share)).astype(np.uint16)
                walls *= self._id(band.wall)
                _put(self.blocks[first:], inside, np.uint16(self._id(band.block)))
                _put(self.walls[first:], inside, walls)

    def _soils(self) -> list[tuple[Soil, Mask | bool]]:
        """Each with where it may lie."""
        if not self.biomes.all:
            return [(self.recipe.soil, True)] if self.recipe.soil else []
        soils = enumerate(biome.soil or self.recipe.soil for biome in self.biomes.all)
        return [(soil, self._biome_places == place) for place, soil in soils if soil]

    def _lay_soil(self, soil: Soil, where: Mask | bool) -> None:
        if self.under.min() < 8 * soil.thickness + 1:
            inside = (self.under < soil.thickness * (1 + self.lumps * 0.25 + self.rough * 0.12)) & where
            _put(self.blocks, inside, np.uint16(self._id(soil.block)))
            if soil.wall:
                _put(self.walls, inside, np.uint16(self._id(soil.wall)))

    def _carve(self) -> Mask:
        """Which cells are solid once the caves are cut."""
        # Far from the sky, one column stands for all, and most sums are then over that alone.
        near_sky = (1 - (self.under if self.under.min() < _FADE else self.under[:, :1]) / _FADE).clip(0, 1)
        hollow = np.zeros_like(self.ground)
        for number, caverns in enumerate(self.recipe.caverns):
            if caverns.share and (reach := self._reach_of(caverns)):
                hollow[reach.rows] |= self._caverns(f"caverns {number}", caverns, reach, near_sky[reach.rows])
        for number, tunnels in enumerate(self.recipe.tunnels):
            if tunnels.width and (reach := self._reach_of(tunnels)):
                hollow[reach.rows] |= self._tunnels(f"tunnels {number}", tunnels, reach, near_sky[reach.rows])
        for sinkhole in self.sinkholes:
            hollow = hollow & ~sinkhole.sealed | sinkhole.hollow
        solid: Mask = self.ground & ~hollow
        return _majority(solid) if self.stride == 1 else solid

    @cached_property
    def _spikes(self) -> Floats:
        return self.noise.field("spikes", 36, stretch=0.17)

    @cached_property
    def _ledges(self) -> Floats:
        return self.noise.field("ledges", 13, stretch=3.2) + self.rough * 0.25

    def _caverns(self, name: str, caverns: Caverns, reach: _Reach, near_sky: Floats) -> Mask:
        rows, presence = reach
        field = self.noise.rows(rows).field(name, caverns.size, stretch=caverns.stretch, octaves=3)
        field += self.rough[rows] * (5 / max(caverns.size, 30))
        if caverns.spikes:
            field += self._spikes[rows] * (caverns.spikes * 16 / max(caverns.size, 30))
        outside = np.maximum(near_sky, 1 - presence)
        if is_fading := outside.any():
            field -= outside * outside * 4
        hollow: Mask = field > level_for(caverns.share)
        if is_fading:
            hollow &= outside < 1
        if caverns.ledges:
            hollow &= self._ledges[rows] <= level_for(caverns.ledges)
        return hollow

    @cached_property
    def _girth(self) -> Floats:
        girth: Floats = 1 + self.lumps * 0.2 + self.rough * 0.2
        return girth

    def _tunnels(self, name: str, tunnels: Tunnels, reach: _Reach, near_sky: Floats) -> Mask:
        """Tunnels follow the lines on which a field is zero, and pinch out where a second one is low."""
        noise = self.noise.rows(reach.rows)
        field = noise.field(name, tunnels.size, stretch=tunnels.stretch, octaves=3)
        # Worked out in place: first how much of a tunnel is kept, and then its radius.
        radius = noise.field(f"{name} kept", tunnels.size * 1.1)
        radius -= level_for(tunnels.share)
        radius *= 4
        radius.clip(0, 1, out=radius)
        if reach.presence.min() < 1:
            radius *= reach.presence
        if not tunnels.mouths and near_sky.any():
            radius *= 1 - near_sky
        np.sqrt(radius, out=radius)
        radius *= self._girth[reach.rows]
        radius *= tunnels.width / 2
        return self._near_zero(field, radius, tunnels.size)

    def _near_zero(self, field: Floats, radius: Floats | float, size: float) -> Mask:
        """Cells within `radius` of a zero line. Dividing by the slope keeps the width even."""
        cells, width = field.ravel(), field.shape[1]
        down, across = np.empty((2, cells.size), np.float32)
        down[:width] = down[-width:] = across[0] = across[-1] = 0
        np.subtract(cells[2 * width :], cells[: -2 * width], out=down[width:-width])
        np.subtract(cells[2:], cells[:-2], out=across[1:-1])
        down *= down
        down += np.square(across, out=across)
        slope = np.sqrt(down, out=down).reshape(field.shape)
        slope /= 2 * self.stride
        slope *= 0.85
        slope += 0.5 / size
        slope *= radius
        near: Mask = np.abs(field, out=across.reshape(field.shape)) < slope
        return near

    @cached_property
    def _cave_sides(self) -> Mask:
        edge = _beside(self.ground & ~self._solid)
        return edge | (_beside(edge) & (self.rough > -0.4))

    @cached_property
    def _grain(self) -> Floats:
        return self.rough * 0.25

    @cached_property
    def _is_deep(self) -> Mask:
        return self.under > 4

    def _add_ore(self, name: str, ore: Ore) -> None:
        if not ore.share or not (reach := self._reach_of(ore)):
            return
        rows, presence = reach
        noise = self.noise.rows(rows)
        field = noise.field(name, ore.size * (1.2 if ore.shape == "vein" else 1), stretch=ore.stretch)
        field += self._grain[rows]
        if presence.min() < 1:
            field -= (1 - presence) * 2
        if ore.shape == "vein":
            lines = noise.field(f"{name} lines", ore.size, stretch=ore.stretch) + self.rough[rows] * 0.1
            inside = (field > level_for(min(1, ore.share * 6))) & self._near_zero(lines, 1.3, ore.size)
        else:
            inside = field > level_for(ore.share)
        if ore.shape == "lining":
            inside &= self._cave_sides[rows]
        if not presence.all():
            inside &= presence > 0
        inside &= self._is_deep[rows]
        _put(self.blocks[rows], inside, np.uint16(self._id(ore.block)))

    def _line_sinkholes(self, solid: Mask) -> None:
        lining = self._id(self.recipe.sinkholes.lining) if self.recipe.sinkholes else 0
        for sinkhole in self.sinkholes:
            self.walls[sinkhole.walled & (self.walls == 0)] = self._id(self.recipe.bands[0].wall)
            self.walls[sinkhole.recesses & (self.rows > self.spec.sky_rows)] = 0
            if lining:
                self.blocks[_beside(_beside(sinkhole.hollow & ~solid)) & (self.under > 4)] = lining

    def _cover(self, soil: Soil, where: Mask | bool, solid: Mask) -> None:
        """Soil that the daylight reaches gets its cover."""
        if soil.cover and self.under.min() < 3:
            lit = _beside(~solid & (self.under < 3)) & (self.blocks == self._id(soil.block)) & where
            self.blocks[lit] = self._id(soil.cover)

    def _add_border(self, border: Border) -> None:
        width, height, xs, ys = self.spec.width, self.spec.height, self.noise.xs, self.noise.ys
        if min(xs[0], ys[0], width - 1 - xs[-1], height - 1 - ys[-1]) > border.thickness + _FADE:
            return
        thickness = np.minimum(border.thickness + np.abs(self.rough) * 1.6, min(width, height) // 8)
        from_side = np.minimum(xs, width - 1 - xs).astype(np.float32)
        from_end = (
            height - 1 - self.rows if self.spec.sky_rows else np.minimum(self.rows, height - 1 - self.rows)
        )
        inside = (np.minimum(from_side, from_end) < thickness) & (self.under > 3)
        self.blocks[inside] = self._id(border.block)

    def _presence(self, rule: Caverns | Tunnels | Ore) -> Floats:
        """1 well within its depth and biomes, falling to 0 at ends that are not the world's."""
        depth = rule.depth
        top, bottom = (share * self.spec.height for share in depth)
        fade = max(1.0, min(_FADE, (bottom - top) / 3))
        top, bottom = top - fade * (depth[0] == 0), bottom + fade * (depth[1] == 1)
        presence: Floats = (np.minimum(self.rows - top, bottom - self.rows) / fade).clip(0, 1)
        if rule.biomes:
            return presence * self.biomes.blended(self.biomes.named(rule.biomes), self.noise.xs)
        return presence

    def _reach_of(self, rule: Caverns | Tunnels | Ore) -> _Reach | None:
        top, bottom = (share * self.spec.height for share in rule.depth)
        if self.noise.ys[-1] < top - _FADE or self.noise.ys[0] > bottom + _FADE:
            return None
        presence = self._presence(rule)
        if not (found := np.flatnonzero(presence.any(axis=1) & self._ground_rows)).size:
            return None
        rows = slice(max(0, found[0] - 1), found[-1] + 2)
        return _Reach(rows, presence[rows])

    @cached_property
    def _ground_rows(self) -> Mask:
        return np.asarray(self.ground.any(axis=1))


def _put(cells: Cells, where: Mask, values: Cells | np.uint16) -> None:
    """By arithmetic, which is several times as fast as choosing for each cell."""
    changes = cells ^ values
    changes *= where.astype(cells.dtype)
    cells ^= changes


def _beside(mask: Mask) -> Mask:
    """The mask grown by one cell in all eight directions."""
    return _neighbours(mask) > 0


def _majority(mask: Mask) -> Mask:
    """Rid of specks and pinholes."""
    return _neighbours(mask) >= 5


def _neighbours(mask: Mask) -> Cells:
    """How many of the 3 x 3 cells around each are set. The outermost cells come out too low."""
    cells = mask.view(np.uint8)
    rows = cells.copy()
    rows[:, 1:] += cells[:, :-1]
    rows[:, :-1] += cells[:, 1:]
    counts = rows.copy()
    counts[1:] += rows[:-1]
    counts[:-1] += rows[1:]
    return counts
