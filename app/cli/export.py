"""`cenote export`."""

import os
from pathlib import Path
from typing import Any

import click

from .frame import FILE, REGION, cenote, opened, progress_bar


@cenote.command()
@click.argument("world", type=FILE)
@click.argument("out", type=click.Path())
@click.option(
    "--format",
    metavar="NAME",
    help="game, tmx, tmj, godot, unity, ldtk, png, json, csv or npz. By default, what OUT's ending says.",
)
@click.option(
    "--engine",
    type=click.Choice(["web", "godot", "unity"], case_sensitive=False),
    help="Game: whose runtime to write beside the data file.",
)
@click.option(
    "--region",
    "parts",
    type=REGION,
    multiple=True,
    help="Export only these cells. Repeat it for several parts, with nothing between them.",
)
@click.option(
    "--layer",
    "layers",
    metavar="NAME",
    multiple=True,
    help="PNG: draw only this layer, or `liquids`. Repeat it for several.",
)
@click.option("--scale", type=float, default=1.0, help="PNG: the size, such as 2 or 0.25.")
@click.option("--one-pixel", is_flag=True, help="PNG: one pixel per cell.")
@click.option(
    "--encoding",
    type=click.Choice(["csv", "base64", "zlib", "gzip", "zstd"], case_sensitive=False),
    help="Tiled: how layers are stored. By default zlib in a .tmx, and csv in a .tmj.",
)
@click.option("--chunked", is_flag=True, help="Tiled: an infinite map, which leaves out empty chunks.")
@click.option("--tiles", is_flag=True, help="JSON and CSV: add the resolved tiles and their sheet.")
@click.option(
    "--colliders/--no-colliders", default=True, help="Tiled, Unity, JSON and CSV: the solid rectangles."
)
def export(world: Path, out: str, format: str | None, layers: tuple[str, ...], **options: Any) -> None:
    """Write WORLD to OUT for another editor or an engine.

    With --format game, OUT is a folder, which gets the living world and a runtime for the --engine.

    Otherwise it ends in .tmx or .tmj (Tiled), .tscn (Godot), .bytes (Unity), .ldtk, .png, .json, .csv or
    .npz.
    Add .zip, as in cave.tmx.zip, to get all its files in one. OUT may also be a folder, with --format.
    The world may be open in the editor.
    """
    from ..formats.exporting import export_world  # Other commands should not wait for every writer to load.
    from ..formats.writing import ExportOptions

    if len(parts := options.pop("parts")) > 1:
        options["parts"] = parts
    elif parts:
        options["region"] = parts[0]
    with opened(world, writable=False) as source, progress_bar() as progress:
        if out.endswith(("/", os.sep)):
            Path(out).mkdir(parents=True, exist_ok=True)
        written = export_world(source, out, format, ExportOptions(layers=layers or None, **options), progress)
    for path in written:
        click.echo(f"Wrote {path}")
