"""The stages that follow from position alone: terrain and caves, then the border and ores."""

import numpy as np

from ..world.grid import Cells, Rect
from ..world.spec import BLOCKS, Spec
from .ground import FAR, cells_underground
from .noise import Floats, Mask, Noise, level_for
from .recipe import Border, Caverns, Depth, Ore, Recipe, Tunnels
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


class _Tract:
    def __init__(self, recipe: Recipe, spec: Spec, noise: Noise, stride: int) -> None:
        self.recipe, self.spec, self.noise, self.stride = recipe, spec, noise, stride
        self.rows = noise.ys.astype(np.float32)[:, None]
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
        self._lay_soil()
        solid = self._carve()
        for number, ore in enumerate(self.recipe.ores):
            self._add_ore(f"ore {number}", ore, solid)
        self._line_sinkholes(solid)
        self._cover(solid)
        self.blocks *= solid
        # Walls stop short of the sky, so that they never show as a rim around the hills.
        self.walls *= ~_beside(_beside(~self.ground))
        if self.recipe.border:
            self._add_border(self.recipe.border)

    def _id(self, block: int | str) -> int:
        return self.spec.value(BLOCKS, block)

    def _lay_bands(self) -> None:
        wobble = self.noise.line("strata", 190, octaves=2) * 0.6 + self.lumps * 0.5 + self.rough * 0.28
        # Tall, narrow noise makes the gaps in the back wall read as depth between columns and dripstones.
        openings = self.noise.field("openings", 70, stretch=1.2) * 0.55
        openings += self.noise.field("columns", 64, stretch=0.17) * 0.83 + self.rough * 0.07
        under_sky = self.rows + wobble.clip(-2, 2) * 4 < self.spec.sky_rows + 8
        for number, band in enumerate(self.recipe.bands):
            ragged = min(band.ragged, self.spec.height / 20)  # So that a low world's bands stay in order.
            inside = self.rows + wobble * ragged >= band.top * self.spec.height if number else self.ground
            if inside.any():
                walled = (openings > level_for(band.wall_share)) | under_sky
                np.copyto(self.blocks, self._id(band.block), where=inside)
                np.copyto(self.walls, walled * np.uint16(self._id(band.wall)), where=inside)

    def _lay_soil(self) -> None:
        if soil := self.recipe.soil:
            inside = self.under < soil.thickness * (1 + self.lumps * 0.25 + self.rough * 0.12)
            self.blocks[inside] = self._id(soil.block)
            if soil.wall:
                self.walls[inside] = self._id(soil.wall)

    def _carve(self) -> Mask:
        """Which cells are solid once the caves are cut."""
        near_sky = (1 - self.under / _FADE).clip(0, 1)
        hollow = np.zeros_like(self.ground)
        for number, caverns in enumerate(self.recipe.caverns):
            if caverns.share and self._reaches(caverns.depth):
                hollow |= self._caverns(f"caverns {number}", caverns, near_sky)
        for number, tunnels in enumerate(self.recipe.tunnels):
            if tunnels.width and self._reaches(tunnels.depth):
                hollow |= self._tunnels(f"tunnels {number}", tunnels, near_sky)
        for sinkhole in self.sinkholes:
            hollow = hollow & ~sinkhole.sealed | sinkhole.hollow
        solid: Mask = self.ground & ~hollow
        return _majority(solid) if self.stride == 1 else solid

    def _caverns(self, name: str, caverns: Caverns, near_sky: Floats) -> Mask:
        field = self.noise.field(name, caverns.size, stretch=caverns.stretch, octaves=3)
        field += self.rough * (5 / max(caverns.size, 30))
        if caverns.spikes:
            field += self.noise.field("spikes", 36, stretch=0.17) * (
                caverns.spikes * 16 / max(caverns.size, 30)
            )
        if caverns.ledges:
            ledges = self.noise.field("ledges", 13, stretch=3.2) + self.rough * 0.25
            field[ledges > level_for(caverns.ledges)] = -FAR
        outside = np.maximum(near_sky, 1 - self._presence(caverns.depth))
        hollow: Mask = (field - outside * outside * 4 > level_for(caverns.share)) & (outside < 1)
        return hollow

    def _tunnels(self, name: str, tunnels: Tunnels, near_sky: Floats) -> Mask:
        """Tunnels follow the lines on which a field is zero, and pinch out where a second one is low."""
        field = self.noise.field(name, tunnels.size, stretch=tunnels.stretch, octaves=3)
        kept = self.noise.field(f"{name} kept", tunnels.size * 1.1) - level_for(tunnels.share)
        presence = (kept * 4).clip(0, 1) * self._presence(tunnels.depth)
        if not tunnels.mouths:
            presence *= 1 - near_sky
        radius = (1 + self.lumps * 0.2 + self.rough * 0.2) * np.sqrt(presence) * (tunnels.width / 2)
        return self._near_zero(field, radius, tunnels.size)

    def _near_zero(self, field: Floats, radius: Floats | float, size: float) -> Mask:
        """Cells within `radius` of a zero line. Dividing by the slope keeps the width even."""
        down, across = np.gradient(field)
        slope = np.sqrt(down * down + across * across) / self.stride
        near: Mask = np.abs(field) < radius * (slope * 0.85 + 0.5 / size)
        return near

    def _add_ore(self, name: str, ore: Ore, solid: Mask) -> None:
        if not ore.share or not self._reaches(ore.depth):
            return
        presence = self._presence(ore.depth)
        size = ore.size * (1.2 if ore.shape == "vein" else 1)
        field = self.noise.field(name, size, stretch=ore.stretch) + self.rough * 0.25 - (1 - presence) * 2
        if ore.shape == "vein":
            lines = self.noise.field(f"{name} lines", ore.size, stretch=ore.stretch) + self.rough * 0.1
            inside = (field > level_for(min(1, ore.share * 6))) & self._near_zero(lines, 1.3, ore.size)
        else:
            inside = field > level_for(ore.share)
        if ore.shape == "lining":
            edge = _beside(self.ground & ~solid)
            inside &= edge | (_beside(edge) & (self.rough > -0.4))
        self.blocks[inside & (presence > 0) & (self.under > 4)] = self._id(ore.block)

    def _line_sinkholes(self, solid: Mask) -> None:
        lining = self._id(self.recipe.sinkholes.lining) if self.recipe.sinkholes else 0
        for sinkhole in self.sinkholes:
            self.walls[sinkhole.walled & (self.walls == 0)] = self._id(self.recipe.bands[0].wall)
            self.walls[sinkhole.recesses & (self.rows > self.spec.sky_rows)] = 0
            if lining:
                self.blocks[_beside(_beside(sinkhole.hollow & ~solid)) & (self.under > 4)] = lining

    def _cover(self, solid: Mask) -> None:
        """Soil that the daylight reaches gets its cover."""
        if (soil := self.recipe.soil) and soil.cover:
            lit = _beside(~solid & (self.under < 3)) & (self.blocks == self._id(soil.block))
            self.blocks[lit] = self._id(soil.cover)

    def _add_border(self, border: Border) -> None:
        width, height, xs = self.spec.width, self.spec.height, self.noise.xs
        thickness = np.minimum(border.thickness + np.abs(self.rough) * 1.6, min(width, height) // 8)
        from_side = np.minimum(xs, width - 1 - xs)
        from_end = (
            height - 1 - self.rows if self.spec.sky_rows else np.minimum(self.rows, height - 1 - self.rows)
        )
        inside = (np.minimum(from_side, from_end) < thickness) & (self.under > 3)
        self.blocks[inside] = self._id(border.block)

    def _presence(self, depth: Depth) -> Floats:
        """For each row, 1 well within `depth`, falling to 0 at its ends, unless those are the world's."""
        top, bottom = (share * self.spec.height for share in depth)
        fade = max(1.0, min(_FADE, (bottom - top) / 3))
        top, bottom = top - fade * (depth[0] == 0), bottom + fade * (depth[1] == 1)
        presence: Floats = (np.minimum(self.rows - top, bottom - self.rows) / fade).clip(0, 1)
        return presence

    def _reaches(self, depth: Depth) -> bool:
        return bool(self._presence(depth).any())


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
