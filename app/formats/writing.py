"""What every writer is given: the part of the world to export, the options, and a folder to write in."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, Literal

from msgspec.structs import replace

from ..entities.colliders import rectangles
from ..entities.references import cropped
from ..errors import CenoteError
from ..progress import Progress, tracked
from ..world.entity import Entity
from ..world.fields import Box, Record
from ..world.grid import CHUNK, Cells, Key, Rect, chunk_rect
from ..world.region import Region, edges_of
from ..world.solidity import solidity
from ..world.spec import BLOCKS, ENTITIES, LIQUIDS, Layer, Spec, with_art_moved
from ..world.springs import springs_within
from ..world.world import World
from .sheet import TileSheet

Encoding = Literal["csv", "base64", "zlib", "gzip", "zstd"]


class ExportOptions(Record, frozen=True):
    region: Box | None = None
    """x, y, width and height in cells; the whole world if unset. Every format takes it."""
    parts: tuple[Box, ...] | None = None
    """Only the cells in these boxes. The region shrinks to fit round them. Every format takes it."""
    layers: tuple[str, ...] | None = None
    scale: float = 1.0
    one_pixel: bool = False
    encoding: Encoding | None = None
    chunked: bool = False
    tiles: bool = False
    colliders: bool = True
    engine: str | None = None
    as_imported: bool = False
    as_designed: bool = False
    """Without what has run since the last edit. Every format takes it."""


class Export:
    """One export. To a writer, the region is the whole world: its top left cell is (0, 0)."""

    def __init__(
        self, world: World, out: Path, options: ExportOptions, progress: Progress, folder: Path | None = None
    ) -> None:
        self.world, self.out, self.options, self.progress = world, out, options, progress
        self.folder = folder
        """Where the files will go once all are written, unless that is a zip."""
        self.region = _region(world.spec, options.region)
        self._parts = None if options.parts is None else _parts(options.parts, self.region)
        if self._parts is not None:
            self.region = self._parts.bounds()
        self.is_whole = self._parts is None and self.region == world.spec.bounds
        self.bounds = Rect(0, 0, self.region.width, self.region.height)
        # The copy of the map that a world came from stays in the world.
        self.spec = _cropped(replace(world.spec, imported=None, conflicts=()), self.region)
        if self._parts is not None:
            touching = (each for each in self.spec.springs if self._covers(each.rect.clip(self.bounds)).any())
            self.spec = replace(self.spec, springs=tuple(touching))
        self.files: list[Path] = []

    def open(self, name: str) -> BinaryIO:
        """A new file beside `out`, or in a folder there."""
        self.files.append(self.out.parent / name)
        self.files[-1].parent.mkdir(parents=True, exist_ok=True)
        return self.files[-1].open("wb")

    def save_sheet(self) -> str:
        """Write the tile sheet, and return its file's name."""
        name = f"{self.out.name}.tiles.png"
        with self.open(name) as file:
            self.sheet.image().save(file, "PNG")
        return name

    def refuse_over(self, amount: int, limit: int, unit: str, instead: str = "") -> None:
        if amount > limit:
            raise CenoteError(
                f"this world is too big for {self.out.name}: it needs {amount:,} {unit}, and the limit is "
                f"{limit:,}; export a region{instead}"
            )

    @cached_property
    def sheet(self) -> TileSheet:
        return TileSheet(self.world)

    @cached_property
    def layers(self) -> list[Layer]:
        """Back to front as they are drawn, with the liquids as a layer just behind `blocks`."""
        layers = list(self.spec.layers)
        layers.insert([layer.id for layer in layers].index(BLOCKS), Layer(LIQUIDS, "liquids"))
        return layers

    @cached_property
    def entities(self) -> list[Entity]:
        """Those whose centre is in the region, by id, with their links and points kept right."""

        def is_in_a_part(entity: Entity) -> bool:
            return self._parts is None or bool(self._covers(Rect(int(entity.x), int(entity.y), 1, 1)).any())

        inside = cropped(self.world, self.region, is_in_a_part)
        return sorted(inside, key=lambda entity: entity.id)

    def cells(self, plane: int, rect: Rect) -> Cells:
        return self.within_parts(self.world.read(plane, self.in_world(rect)), rect)

    def tiles(self, plane: int, rect: Rect) -> Cells:
        """Numbers on the sheet. At a region's edge, rules still see the neighbours that were cut off."""
        return self.within_parts(self.sheet.resolve(plane, self.in_world(rect)), rect)

    def within_parts(self, values: Cells, rect: Rect) -> Cells:
        """The values of a rectangle's cells, with 0 between the parts."""
        return values if self._parts is None else values * self._covers(rect)

    def _covers(self, rect: Rect) -> Cells:
        assert self._parts is not None
        return self._parts.read(self.in_world(rect))

    def colliders(self, rect: Rect) -> list[Rect]:
        """Merged rectangles that cover exactly the solid cells of `rect`."""
        return rectangles(solidity(self.spec).of_kind("solid", self.cells(BLOCKS, rect)), rect.x, rect.y)

    def bands(self, label: str) -> Iterator[Rect]:
        """Strips of the full width, from the top, reporting progress."""
        for top in tracked(range(0, self.bounds.height, CHUNK), label, self.progress):
            yield Rect(0, top, self.bounds.width, CHUNK).clip(self.bounds)

    def keys(self, *planes: int) -> list[Key]:
        """Row by row, the export's chunks that may hold something in one of these planes."""
        x, y, _, _ = self.region
        stored = {key for plane in planes for key in self.world.keys(plane, self.region.chunks())}
        shifted = (Rect(cx * CHUNK - x, cy * CHUNK - y, CHUNK, CHUNK).clip(self.bounds) for cx, cy in stored)
        keys = {key for rect in shifted for key in rect.chunks().positions()}
        if self._parts is not None:
            keys = {key for key in keys if any(self._holds(plane, chunk_rect(key)) for plane in planes)}
        return sorted(keys, key=lambda key: key[::-1])

    def _holds(self, plane: int, rect: Rect) -> bool:
        return bool((self._covers(rect) if plane == ENTITIES else self.cells(plane, rect)).any())

    def chunks(self, label: str, *planes: int) -> Iterator[Rect]:
        """The cells of each of `keys`, reporting progress."""
        for key in tracked(self.keys(*planes), label, self.progress):
            yield chunk_rect(key).clip(self.bounds)

    def in_world(self, rect: Rect) -> Rect:
        return rect._replace(x=rect.x + self.region.x, y=rect.y + self.region.y)


def _region(spec: Spec, box: Box | None) -> Rect:
    region = Rect(*box or spec.bounds).clip(spec.bounds)
    if not region.size:
        raise CenoteError(
            f"the region {tuple(box or ())} holds no cell of this {spec.width} x {spec.height} world"
        )
    return region


def _parts(boxes: tuple[Box, ...], region: Rect) -> Region:
    parts = Region.covering(edges_of(boxes), region)
    if not parts.parts:
        raise CenoteError("the parts to export hold no cell of the world")
    return parts


def _cropped(spec: Spec, region: Rect) -> Spec:
    if region == spec.bounds:
        return spec
    home = spec.home if spec.home and region.contains(*spec.home) else None
    return replace(
        with_art_moved(spec, -region.x, -region.y),
        width=region.width,
        height=region.height,
        sky_rows=max(0, spec.sky_rows - region.y),
        drain_depth=max(0, spec.drain_depth - (spec.height - region.bottom)),
        home=home and (home[0] - region.x, home[1] - region.y),
        springs=springs_within(spec.springs, region),
    )


def safe_name(name: str) -> str:
    """A user's name as part of a file's or a node's, on any system."""
    return re.sub(r'[\x00-\x1f<>:"/\\|?*.@%]', "_", name)


def distinct(names: Iterable[str], clean: Callable[[str], str] = safe_name) -> list[str]:
    """Clean each name, and number those that would clash. One that needs no cleaning is served first."""
    given = list(names)
    chosen: dict[int, str] = {}
    taken: set[str] = set()
    last_number: dict[str, int] = {}
    for place in sorted(range(len(given)), key=lambda place: clean(given[place]) != given[place]):
        name = base = clean(given[place])
        while name.casefold() in taken:
            last_number[base] = last_number.get(base, 1) + 1
            name = f"{base}_{last_number[base]}"
        taken.add(name.casefold())
        chosen[place] = name
    return [chosen[place] for place in range(len(given))]
