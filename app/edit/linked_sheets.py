"""Sheets that follow a file on this machine. No socket command names a file, since a server may be shared."""

import hashlib
import os
from pathlib import Path

from msgspec.structs import replace

from ..errors import CenoteError
from ..formats.sources import Source
from ..tiles.cutting import Cutting
from ..tiles.restyle import find_sheet, replace_sheet
from ..world.looks import SheetLink
from ..world.world import World
from .art import Art, read_art
from .command import Edit
from .editor import Editor


class FollowFile(Edit, tag="follow_file"):
    """Restyle a sheet from a file, and link it to that."""

    sheet: int
    path: str

    def label(self) -> str:
        return f"Restyle from {Path(self.path).name}"

    def apply(self, editor: Editor) -> None:
        world = editor.world
        sheet, source = find_sheet(world.spec, self.sheet), Source.on_disk(file_of(world, self.path))
        old = sheet.link if sheet.link and sheet.link.path == self.path else None
        cutting = (
            Cutting(old.cell_width, old.margin, old.spacing, None, old.cell_height) if old else Cutting()
        )
        art = read_art(world, source, cutting, sheet)
        replace_sheet(world, sheet, art.tileset)
        set_link(world, sheet.id, link_to(world, source, art))


def is_current(world: World, link: SheetLink) -> bool:
    return link.digest == _digest(Source.on_disk(file_of(world, link.path)))


def file_of(world: World, path: str) -> Path:
    # Windows would sign in to any machine that a stranger's world named.
    if path.replace("\\", "/").startswith("//"):
        raise CenoteError("a link cannot name another machine; give the path from the world's folder")
    return _folder(world) / os.path.expanduser(path)  # noqa: PTH111  (Path's raises for an unknown user)


def link_to(world: World, source: Source, art: Art) -> SheetLink:
    try:
        path = Path(os.path.relpath(source.path, _folder(world))).as_posix()
    except ValueError:  # It is on another drive.
        path = source.path
    if not (cut := art.cutting):
        raise CenoteError(f"only an image can be linked, and {source.name} is a Tiled tileset")
    width = cut.cell_size if cut.cell_height else None
    return SheetLink(path, _digest(source), cut.margin or 0, cut.spacing or 0, width, cut.cell_height)


def set_link(world: World, sheet_id: int, link: SheetLink | None) -> None:
    sheets = tuple(
        replace(sheet, link=link) if sheet.id == sheet_id else sheet for sheet in world.spec.sheets
    )
    world.set_spec(replace(world.spec, sheets=sheets))


def _folder(world: World) -> Path:
    return world.store.path.resolve().parent


def _digest(source: Source) -> str:
    return hashlib.sha256(source.read()).hexdigest()[:16]
