"""Bringing a user's art into a world, from an image or a Tiled tileset, and telling them how it went."""

from typing import NamedTuple

from msgspec.structs import replace

from ..errors import CenoteError
from ..formats.aseprite import is_aseprite, read_aseprite
from ..formats.reading import Report
from ..formats.sources import Source, sources_in
from ..tiles.cutting import Cutting, squared
from ..tiles.restyle import oblong_cutting, read_replacement, replace_sheet
from ..tiles.sheets import MAX_SHEET_BYTES, MAX_SHEET_PIXELS, Pixels, read_image
from ..tiles.tileset import Tileset, add_tileset
from ..tiles.user_sheet import read_sheet
from ..world.blocks import Sheet
from ..world.world import World

_TILED = (".tsx", ".tsj", ".json")


class Art(NamedTuple):
    tileset: Tileset
    cutting: Cutting | None
    """How an image was cut. A Tiled tileset says so itself."""
    notes: list[str]


def main_file(files: dict[str, bytes]) -> Source:
    """Among files sent together: the Tiled tileset, or the only one."""
    sources = sources_in(files)
    chosen = [source for source in sources if source.ending in _TILED] or sources
    if len(chosen) != 1:
        raise CenoteError("send one sheet, or one Tiled tileset with its images")
    return chosen[0]


def read_picture(data: bytes, name: str) -> Pixels:
    return read_aseprite(data, name, MAX_SHEET_PIXELS) if is_aseprite(data) else read_image(data, name)


def read_art(
    world: World, source: Source, cutting: Cutting, replacing: Sheet | None = None, *, name: str | None = None
) -> Art:
    if source.size > MAX_SHEET_BYTES:
        raise CenoteError(f"{source.name} is too large: a sheet is at most {MAX_SHEET_BYTES // 2**20} MB")
    if source.ending in _TILED:
        # Every command line imports this module, and few need the XML reader.
        from ..formats.tiled.tileset_blocks import read_tileset

        if cutting != Cutting():
            raise CenoteError(f"{source.name} gives its own cell size, margin, spacing and layout")
        report = Report()
        tileset = read_tileset(source, report)
        return Art(tileset._replace(name=name or tileset.name), None, report.notes)
    image = read_picture(source.read(), source.name)
    if replacing and cutting == Cutting():
        cutting = oblong_cutting(image, replacing, world.spec.cell_pixels)
    image, square = squared(image, cutting, source.name)
    if replacing:
        art = Art(*read_replacement(image, source.name, square, replacing))
    else:
        art = Art(*read_sheet(image, source.name, name or source.stem, square))
    width, height = cutting.cell_size, cutting.cell_height
    if not (width and height and art.cutting) or width == height:
        return art
    used = Cutting(width, cutting.margin or 0, cutting.spacing or 0, art.cutting.layout, height)
    return Art(art.tileset._replace(cell_shape=(width, height)), used, art.notes)


def apply_art(world: World, art: Art, replacing: Sheet | None, *, use_cell_size: bool) -> list[int]:
    """Add the art, or put it in a sheet's place. Returns the ids of the new blocks."""
    if use_cell_size:
        world.set_spec(
            replace(world.spec, cell_size=art.tileset.cell_size, cell_shape=art.tileset.cell_shape)
        )
    if replacing:
        replace_sheet(world, replacing, art.tileset)
        return []
    return list(add_tileset(world, art.tileset).values())


def scaling_note(world: World, art: Art) -> list[str]:
    own, used = art.tileset.cell_size, world.spec.cell_size
    return [] if own == used else [f"The sheet's {own} px cells are scaled to the world's {used} px."]
