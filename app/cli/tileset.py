"""`cenote tileset` and `cenote template`."""

from pathlib import Path
from typing import get_args

import click

from ..tiles.cutting import MAX_CELL, MAX_GAP, MIN_CELL, Cutting
from ..tiles.layouts import Layout, Terrain
from ..world.files import refuse_existing
from .frame import FILE, cenote, opened

_CELL, _GAP = click.IntRange(MIN_CELL, MAX_CELL), click.IntRange(0, MAX_GAP)
_NAMES_SHOWN = 8


@cenote.command()
@click.argument("path", metavar="WORLD", type=FILE)
@click.argument("sheet", type=FILE)
@click.option("--cell-size", type=_CELL, help="The width of a cell on the sheet, in pixels.")
@click.option("--cell-height", type=_CELL, help="The height of a cell, if it is not square.")
@click.option("--margin", type=_GAP, help="The pixels around the sheet's cells.")
@click.option("--spacing", type=_GAP, help="The pixels between the sheet's cells.")
@click.option(
    "--layout", type=click.Choice(get_args(Layout), case_sensitive=False), help="What the cells are."
)
@click.option("--name", help="What to call the sheet and its blocks; by default, the file's name.")
@click.option("--replace", metavar="NAME", help="Restyle this sheet of the world, and add no blocks.")
@click.option(
    "--use-cell-size", is_flag=True, help="Give the world the sheet's cell size, instead of scaling."
)
@click.option(
    "--link", is_flag=True, help="Restyle the world whenever the file is saved and the editor is open."
)
def tileset(
    path: Path,
    sheet: Path,
    cell_size: int | None,
    cell_height: int | None,
    margin: int | None,
    spacing: int | None,
    layout: Layout | None,
    name: str | None,
    replace: str | None,
    use_cell_size: bool,
    link: bool,
) -> None:
    """Add your art as new blocks: a PNG or Aseprite sheet, or a Tiled .tsx or .tsj.

    What you do not say about a sheet is guessed from its pixels.
    """
    from ..edit.art import apply_art, read_art, scaling_note
    from ..edit.editor import Editor
    from ..edit.linked_sheets import link_to, set_link
    from ..formats.sources import Source
    from ..tiles.restyle import find_sheet

    if replace is not None and (layout or name):
        raise click.UsageError("a sheet that is replaced keeps its name and layout")
    with opened(path, writable=True) as world:
        old = None if replace is None else find_sheet(world.spec, replace)
        source = Source.on_disk(sheet)
        art = read_art(
            world, source, Cutting(cell_size, margin, spacing, layout, cell_height), old, name=name
        )
        with Editor(world).editing("Replace a sheet" if old else "Add a tileset"):
            ids = apply_art(world, art, old, use_cell_size=use_cell_size)
            if link:
                set_link(world, (old or world.spec.sheets[-1]).id, link_to(world, source, art))
    if cut := art.cutting:
        size = f"{cut.cell_size} x {cut.cell_height}" if cut.cell_height else cut.cell_size
        kind = f", layout {cut.layout}" if cut.layout else ""
        click.echo(f"{sheet.name}: {size} px cells, margin {cut.margin}, spacing {cut.spacing}{kind}.")
    click.echo(f"Replaced {old.name}." if old else f"Added {len(ids):,} block{'s' * (len(ids) != 1)}:")
    for block_id in ids[:_NAMES_SHOWN]:
        click.echo(f"  {block_id}  {world.spec.block(block_id).name}")
    if len(ids) > _NAMES_SHOWN:
        click.echo(f"  and so on, up to {ids[-1]}")
    for note in art.notes:
        click.echo(note)
    for note in scaling_note(world, art):
        switch = f'{{"op": "set_world", "cell_size": {art.tileset.cell_size}}}'
        click.echo(f"{note}\nTo switch the world's size instead, use --use-cell-size.")
        click.echo(f"To switch it now, give `cenote edit` the command {switch}.")


@cenote.command()
@click.argument("layout", type=click.Choice(get_args(Terrain), case_sensitive=False))
@click.argument("out", type=FILE)
@click.option("--cell-size", type=_CELL, default=16, help="The width of a cell, in pixels.")
def template(layout: Terrain, out: Path, cell_size: int) -> None:
    """Write a PNG sheet of a layout, to draw over."""
    from ..tiles.sheets import to_png
    from ..tiles.template import template as draw

    refuse_existing(out)
    out.write_bytes(to_png(draw(layout, cell_size)))
