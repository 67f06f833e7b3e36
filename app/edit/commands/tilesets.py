"""Adding, replacing and removing sprite sheets."""

import numpy as np
from msgspec.structs import replace

from ...errors import CenoteError
from ...formats.aseprite import is_aseprite
from ...progress import tracked
from ...tiles.cutting import Cutting, Gap, SheetCell
from ...tiles.layouts import Layout
from ...tiles.restyle import find_sheet, restyled_blocks, sprites_in
from ...tiles.samples import scene_png
from ...tiles.sheets import join, to_png
from ...world.blocks import Block
from ...world.clip import Clip
from ...world.fields import MAX_BLOCK_ID, Name
from ...world.grid import chunk_rect
from .. import results
from ..art import Art, apply_art, main_file, read_art, scaling_note
from ..command import Edit, Query, command, trimmed
from ..editor import Editor
from ..linked_sheets import set_link


@command
class AddTileset(Edit, tag="add_tileset"):
    """Add art as new blocks, and answer with their ids. `files` maps file names to base64: one image, or a
    Tiled tileset with its images. What is not given about an image is guessed. The art is scaled to the
    world's cell size, unless `use_cell_size` gives the world the art's. `cell_height` is for cells that are
    not square."""

    files: dict[str, bytes]
    name: Name | None = None
    cell_size: SheetCell | None = None
    cell_height: SheetCell | None = None
    margin: Gap | None = None
    spacing: Gap | None = None
    layout: Layout | None = None
    use_cell_size: bool = False

    def apply(self, editor: Editor) -> results.ArtAdded:
        cutting = Cutting(self.cell_size, self.margin, self.spacing, self.layout, self.cell_height)
        art = read_art(editor.world, main_file(self.files), cutting, name=self.name and self.name.strip())
        ids = apply_art(editor.world, art, None, use_cell_size=self.use_cell_size)
        return {"blocks": ids, **_told(editor, art)}


@command
class ReplaceSheet(Edit, tag="replace_sheet"):
    """Give a sheet new pixels from `files`, as for `add_tileset`. Blocks, rules and cells stay."""

    sheet: int | str
    files: dict[str, bytes]
    cell_size: SheetCell | None = None
    cell_height: SheetCell | None = None
    margin: Gap | None = None
    spacing: Gap | None = None
    use_cell_size: bool = False

    def apply(self, editor: Editor) -> results.ArtRead:
        old = find_sheet(editor.world.spec, self.sheet)
        cutting = Cutting(self.cell_size, self.margin, self.spacing, None, self.cell_height)
        art = read_art(editor.world, main_file(self.files), cutting, old)
        apply_art(editor.world, art, old, use_cell_size=self.use_cell_size)
        return _told(editor, art)


@command
class PreviewTileset(Query, tag="preview_tileset"):
    """What `add_tileset` would make or, with `sheet`, `replace_sheet`: the `cutting`, the `count` of blocks,
    and a `scene` painted with them as a base64 PNG. The tiles of a Tiled tileset or an Aseprite file come
    too, as `sheet`."""

    files: dict[str, bytes]
    sheet: int | str | None = None
    cell_size: SheetCell | None = None
    cell_height: SheetCell | None = None
    margin: Gap | None = None
    spacing: Gap | None = None
    layout: Layout | None = None
    use_cell_size: bool = False

    def apply(self, editor: Editor) -> results.ArtPreview:
        spec = editor.world.spec
        old = None if self.sheet is None else find_sheet(spec, self.sheet)
        cutting = Cutting(self.cell_size, self.margin, self.spacing, self.layout, self.cell_height)
        source = main_file(self.files)
        tileset, used, notes = read_art(editor.world, source, cutting, old)
        if old:
            blocks = restyled_blocks(spec, old, tileset)
            tileset = tileset._replace(
                blocks=tuple(block for block in blocks if _sheets_of(block) == {old.id})
            )
        return {
            "name": tileset.name,
            "cell_size": tileset.cell_size,
            "cutting": used,
            "count": len(tileset.blocks),
            "terrains": sum(bool(block.rules) for block in tileset.blocks),
            "notes": notes,
            "scene": scene_png(tileset, tileset.cell_size if self.use_cell_size else spec.cell_size),
            "sheet": None
            if used and not is_aseprite(source.read())
            else to_png(join(tileset.sprites, tileset.columns)),
        }


@command
class RenameSheet(Edit, tag="rename_sheet"):
    """Rename a sheet, and the palette group that is named after it."""

    sheet: int | str
    name: Name

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        old, name = find_sheet(spec, self.sheet), trimmed(self.name, "sheet")
        if any(other.name.casefold() == name.casefold() for other in spec.sheets if other != old):
            raise CenoteError(f"there is already a sheet called {name!r}")
        sheets = tuple(replace(old, name=name) if other == old else other for other in spec.sheets)
        blocks = tuple(
            replace(block, group=name) if block.group == old.name else block for block in spec.blocks
        )
        editor.world.set_spec(replace(spec, sheets=sheets, blocks=blocks))


@command
class UnlinkSheet(Edit, tag="unlink_sheet"):
    """Stop a sheet from following its file. It keeps its pixels."""

    sheet: int | str

    def apply(self, editor: Editor) -> None:
        set_link(editor.world, find_sheet(editor.world.spec, self.sheet).id, None)


@command
class RemoveSheet(Edit, tag="remove_sheet"):
    """Remove a sheet and the blocks that draw from it. It is refused while the world or one of its stamps
    holds any of them."""

    sheet: int | str

    def apply(self, editor: Editor) -> None:
        world = editor.world
        sheet = find_sheet(world.spec, self.sheet)
        _remove_blocks(editor, {block.id for block in world.spec.blocks if sheet.id in _sheets_of(block)})
        world.set_spec(
            replace(world.spec, sheets=tuple(other for other in world.spec.sheets if other != sheet))
        )


@command
class RemoveBlock(Edit, tag="remove_block"):
    """Remove a block from the palette. It is refused while the world or one of its stamps holds any of it."""

    block: int | str

    def apply(self, editor: Editor) -> None:
        _remove_blocks(editor, {editor.world.spec.block(self.block).id})


def _told(editor: Editor, art: Art) -> results.ArtRead:
    return {"cell_size": art.tileset.cell_size, "notes": art.notes + scaling_note(editor.world, art)}


def _sheets_of(block: Block) -> set[int]:
    return {sprite.sheet for sprite in sprites_in(block)}


def _remove_blocks(editor: Editor, ids: set[int]) -> None:
    spec = editor.world.spec
    ids = ids | {block.id for block in spec.blocks if block.turned and block.turned[0] in ids}
    for reaction in spec.reactions:
        if named := reaction.blocks & ids:
            verb, block = (
                ("gives", reaction.gives_block) if reaction.gives_block in named else ("names", None)
            )
            raise CenoteError(f"a reaction {verb} {spec.block(block or min(named)).name}; change it first")
    _refuse_if_painted(editor, ids)
    _refuse_if_stamped(editor, ids)
    blocks = tuple(
        replace(block, connects=tuple(other for other in block.connects if other not in ids))
        for block in spec.blocks
        if block.id not in ids
    )
    editor.world.set_spec(replace(spec, blocks=blocks))


def _refuse_if_painted(editor: Editor, ids: set[int]) -> None:
    world, doomed = editor.world, np.zeros(MAX_BLOCK_ID + 1, bool)
    doomed[list(ids)] = True
    for layer in world.spec.layers:
        for key, cells in world.scan(layer.id):
            editor.progress(f"Searching {layer.name}", key[1] / world.spec.area.height)
            if (found := doomed.take(cells)).any():
                y, x = np.argwhere(found)[0].tolist()
                name, origin = world.spec.block(int(cells[y, x])).name, chunk_rect(key)
                raise CenoteError(
                    f"{name} is still painted on {layer.name}, at ({origin.x + x}, {origin.y + y}); "
                    "erase or replace it first"
                )


def _refuse_if_stamped(editor: Editor, ids: set[int]) -> None:
    world = editor.world
    names = {block.name for block in world.spec.blocks if block.id in ids}
    for stamp in tracked(world.spec.stamps, "Searching the stamps", editor.progress):
        if used := names.intersection(Clip.of_stamp(world, stamp).blocks.values()):
            raise CenoteError(f"{min(used)} is still in the stamp {stamp.name!r}; delete the stamp first")
