"""Parts of LDtk's tilesets as a world's images: entities' sprites, enums' icons and tile fields."""

from collections.abc import Iterator

from ...errors import CenoteError
from ...tiles.sheets import Pixels, to_png
from ...world.kinds import MAX_IMAGES, Image, Picture
from ...world.world import World
from ..images import image_beside
from ..palette import MAX_ART_PIXELS
from ..reading import Import
from . import model


class Pictures:
    """A project still imports without them."""

    def __init__(self, project: model.Project, world: World, job: Import, ids: Iterator[int]) -> None:
        self._world, self._job, self._ids = world, job, ids
        self._tilesets = {tileset.uid: tileset for tileset in project.defs.tilesets}
        self.read: dict[int, Pixels | None] = {}
        """By the uid of each tileset that was asked for."""
        self._known: dict[model.TileRect, Picture | None] = {}
        self._pixels = 0
        self.images: list[Image] = []

    def __call__(self, rect: model.TileRect | None) -> Picture | None:
        if rect and rect not in self._known:
            self._known[rect] = self._cut(rect)
        return self._known[rect] if rect else None

    def _cut(self, rect: model.TileRect) -> Picture | None:
        if (sheet := self._sheet(rect.tileset_uid)) is None:
            return None
        pixels = sheet[rect.y : rect.y + rect.h, rect.x : rect.x + rect.w]
        self._pixels += pixels.size // 4
        if not pixels.size or len(self.images) >= MAX_IMAGES or self._pixels > MAX_ART_PIXELS:
            self._job.report.note("An icon outside its tileset, or beyond the limits, was left out.")
            return None
        name = f"{self._tilesets[rect.tileset_uid].identifier[:80]} {rect.x}, {rect.y}"
        asset = self._world.add_asset(to_png(pixels))
        self.images.append(Image(next(self._ids), name, asset, pixels.shape[1], pixels.shape[0]))
        return Picture(image=self.images[-1].id)

    def _sheet(self, uid: int) -> Pixels | None:
        if uid not in self.read:
            tileset, self.read[uid] = self._tilesets.get(uid), None
            try:
                if not (tileset and tileset.rel_path):
                    raise CenoteError("it has no image file of its own")
                if self._pixels > MAX_ART_PIXELS:
                    raise CenoteError(f"the images come to more than {MAX_ART_PIXELS:,} pixels")
                self.read[uid] = sheet = image_beside(self._job.source, tileset.rel_path)
                self._pixels += sheet.size // 4
            except CenoteError as error:
                name = tileset.identifier if tileset else uid
                self._job.report.note(f"The icons from tileset {name!r} were left out: {error}.")
        return self.read[uid]
