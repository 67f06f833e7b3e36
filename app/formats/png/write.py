"""Writes a picture of the world. A stack of sprites that recurs in a strip is blended only once."""

from collections.abc import Iterator
from itertools import chain, islice, product

import numpy as np
from PIL import Image

from ...errors import CenoteError
from ...progress import tracked
from ...tiles.colours import block_colours, from_afar, liquid_colours
from ...tiles.encode import indices_in, palette_of
from ...tiles.look import Look
from ...tiles.picture import distinct, drawn_planes, flatten, gather
from ...tiles.scene import keeps_to_grid
from ...tiles.sheets import Pixels, scaled
from ...world.grid import CHUNK, Cells, Rect
from ...world.spec import LIQUIDS
from ..writing import Export
from .write_scene import scaled_cell, scene_strips
from .write_stream import write_strips

MAX_SIDE = 2**17
MAX_PIXELS = 2**31
MAX_CELL_PIXELS = 1024
_STRIP_PIXELS = 2**20
_PALETTE_SIZE = 256
_SAMPLES, _SAMPLED_ROWS = 16, 8
_GOLDEN = 0.618034


def write_png(job: Export) -> None:
    painter = _MapPainter(job) if job.options.one_pixel else _Painter(job)
    is_scene = not (job.options.one_pixel or keeps_to_grid(painter.look))
    across, down = scaled_cell(painter.look, painter.size)
    width, height = job.bounds.width * across, job.bounds.height * down
    job.refuse_over(max(width, height), MAX_SIDE, "pixels a side", ", or use a smaller scale")
    job.refuse_over(width * height, MAX_PIXELS, "pixels", ", or use a smaller scale")
    if is_scene:
        with job.open(job.out.name) as file:
            write_strips(
                file, (width, height), scene_strips(job, painter.look, _planes(job), painter.size), None
            )
        return
    palette = _palette(painter)
    with job.open(job.out.name) as file:
        write_strips(file, (width, height), _pixel_rows(painter, palette), palette)


class _Painter:
    def __init__(self, job: Export) -> None:
        self._job, self.look = job, Look(job.world)
        self._planes = _planes(job)
        self.size = _pixels_per_cell(job)
        self._native = self.look.cell_size

    def strips(
        self, label: str, *, scattered: bool = False, rows: int = CHUNK
    ) -> Iterator[tuple[Pixels, Cells]]:
        """From the top, unless scattered: finished sprites, and the one that each cell shows.

        Of each row of chunks, only the first `rows` of cells are drawn.
        """
        bounds = self._job.bounds
        bands = [Rect(0, top, bounds.width, rows).clip(bounds) for top in range(0, bounds.height, CHUNK)]
        if scattered:
            bands.sort(key=lambda band: (band.y // CHUNK + 1) * _GOLDEN % 1, reverse=True)
        for band in tracked(bands, label, self._job.progress):
            yield from self._split([self._numbers(plane, band) for plane in self._planes])

    def _split(self, layers: list[Cells]) -> Iterator[tuple[Pixels, Cells]]:
        """Rows are halved until the stacks that they hold are few enough to blend at once."""
        stacks = _stacks(layers)
        count, half = int(stacks.max()) + 1, len(stacks) // 2
        if half and count * max(self.size, self._native) ** 2 > _STRIP_PIXELS:
            yield from self._split([layer[:half] for layer in layers])
            yield from self._split([layer[half:] for layer in layers])
        else:
            examples = np.zeros(count, np.intp)
            examples[stacks.ravel()] = np.arange(stacks.size)
            yield self._blend(layers, examples), stacks

    def _blend(self, layers: list[Cells], examples: Cells) -> Pixels:
        # All the stacks are blended at once, as one tall picture.
        columns = (
            (plane, self._pixels(plane, layer.take(examples)).reshape(-1, self._native, 4))
            for plane, layer in zip(self._planes, layers, strict=True)
        )
        tall = flatten(self.look.spec, (self._native, len(examples) * self._native), columns)
        return self._resized(tall)

    def _resized(self, tall: Pixels) -> Pixels:
        if self.size >= self._native:
            return scaled(tall.reshape(-1, self._native, self._native, 4), self.size)
        size = (self.size, len(tall) // self._native * self.size)
        small = Image.fromarray(tall).resize(size, Image.Resampling.BOX)
        return np.asarray(small).reshape(-1, self.size, self.size, 4)

    def _numbers(self, plane: int, band: Rect) -> Cells:
        return self._job.within_parts(self.look.resolve(plane, self._job.in_world(band)), band)

    def _pixels(self, plane: int, numbers: Cells) -> Pixels:
        used, places = distinct(numbers)
        return self.look.pixels(used).take(places, axis=0)


class _MapPainter(_Painter):
    """One pixel per cell, with one colour for each block and liquid."""

    def __init__(self, job: Export) -> None:
        super().__init__(job)
        self.size = self._native = 1
        blocks, liquids = block_colours(self.look), liquid_colours(job.spec)
        self._shown = {
            plane: from_afar(self.look, plane, liquids if plane == LIQUIDS else blocks)
            for plane in self._planes
        }

    def _numbers(self, plane: int, band: Rect) -> Cells:
        return self._job.cells(self._shown[plane][0], band)

    def _pixels(self, plane: int, numbers: Cells) -> Pixels:
        return self._shown[plane][1].take(numbers, axis=0)


def _stacks(layers: list[Cells]) -> Cells:
    """A number for each cell, from 0 without gaps, that is the same where every layer's is."""
    _, stacks = distinct(layers[0])
    for used, places in map(distinct, layers[1:]):
        pairs = stacks * len(used) + places
        # Counting is faster than sorting, unless there are many more possible pairs than cells.
        if pairs.max() < 16 * pairs.size:
            _, stacks = distinct(pairs)
        else:
            stacks = np.unique(pairs, return_inverse=True)[1].reshape(pairs.shape)
    return stacks


def _planes(job: Export) -> list[int]:
    if job.options.layers is None:
        return drawn_planes(job.spec)
    wanted = {job.spec.plane(name) for name in job.options.layers}
    if not wanted:
        raise CenoteError("choose at least one layer to draw")
    return [layer.id for layer in job.layers if layer.id in wanted]


def _pixels_per_cell(job: Export) -> int:
    scale, cell_size = job.options.scale, job.spec.cell_size
    if job.options.one_pixel and scale != 1:
        raise CenoteError("choose either a scale or one pixel per cell")
    size = scale * cell_size
    if not 0.5 < size <= MAX_CELL_PIXELS or abs(round(size) - size) > 0.01:
        raise CenoteError(
            f"a scale of {scale:g} makes a cell {size:g} pixels wide, "
            f"and that must be a whole number from 1 to {MAX_CELL_PIXELS:,}"
        )
    return round(size)


def _palette(painter: _Painter) -> Cells | None:
    """The picture's colours, sorted, if a palette can hold them. Thin bands far apart show soonest if not."""
    colours: set[int] = set()
    samples = painter.strips("Sampling colours", scattered=True, rows=_SAMPLED_ROWS)
    for sprites, _ in chain(islice(samples, _SAMPLES), painter.strips("Counting colours", scattered=True)):
        own = palette_of(sprites)
        if own is None or len(colours := colours.union(own.tolist())) > _PALETTE_SIZE:
            return None
    return np.array(sorted(colours), np.uint32)


def _pixel_rows(painter: _Painter, palette: Cells | None) -> Iterator[Cells]:
    for sprites, places in painter.strips("Drawing"):
        if palette is not None:
            sprites = indices_in(np.ascontiguousarray(sprites), palette)
        lines = max(1, _STRIP_PIXELS // (places.shape[1] * painter.size))
        if rows := lines // painter.size:
            for top in range(0, len(places), rows):
                yield gather(sprites, places[top : top + rows])
        else:  # Even one row of cells is too many pixels at once.
            for row, top in product(places, range(0, painter.size, lines)):
                yield sprites[:, top : top + lines].take(row, axis=0).swapaxes(0, 1)
