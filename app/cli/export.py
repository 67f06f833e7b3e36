"""`cenote export`."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from ..errors import CenoteError
from ..world.fields import Box
from ..world.world import World
from .frame import FILE, REGION, cenote, opened, progress_bar

if TYPE_CHECKING:
    from ..formats.remembered import Remembered
    from ..formats.writing import ExportOptions


@cenote.command()
@click.argument("world", type=FILE)
@click.argument("out", type=click.Path(), required=False)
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
@click.option("--as-designed", is_flag=True, help="The level as last edited, without what has run since.")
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
@click.option(
    "--as-imported", is_flag=True, help="Tiled: the map that the world was imported from, with your edits."
)
@click.option("--tiles", is_flag=True, help="JSON and CSV: add the resolved tiles and their sheet.")
@click.option(
    "--colliders/--no-colliders", default=True, help="Tiled, Unity, JSON and CSV: the solid rectangles."
)
@click.option(
    "--watch", is_flag=True, help="Go on, and export again after each edit, until Ctrl+C. OUT is optional."
)
@click.option("--again", is_flag=True, help="In place of OUT: write all the world's earlier exports again.")
@click.option("--forget", is_flag=True, help="Export nothing, and forget the world's exports and links.")
@click.pass_context
def export(
    context: click.Context,
    /,
    world: Path,
    out: str | None,
    watch: bool,
    again: bool,
    forget: bool,
    **options: Any,
) -> None:
    """Write WORLD to OUT for another editor or an engine.

    With --format game, OUT is a folder, which gets the living world and a runtime for the --engine.

    Otherwise it ends in .tmx or .tmj (Tiled), .tscn (Godot), .bytes (Unity), .ldtk, .png, .json, .csv or
    .npz. Add .zip, as in cave.tmx.zip, to get all its files in one. OUT may also be a folder, with --format.

    The world may be open in the editor.
    """
    from ..formats import remembered  # Other commands should not wait for every writer to load.

    is_plain = all(context.get_parameter_source(name) == ParameterSource.DEFAULT for name in options)
    if out is None and not (is_plain and (again or forget or watch)):
        raise click.UsageError("Missing argument 'OUT'.")
    if again and out:
        raise click.UsageError("--again takes no OUT.")
    if forget and (out or watch or again):
        raise click.UsageError("--forget takes only WORLD.")
    with opened(world, writable=False) as source:
        if out is not None:
            exports = [_first_export(source, out, **options)]
        elif not (exports := remembered.exports_of(source.store.identity, world)):
            raise click.UsageError(f"{world.name} has no earlier export; give OUT.")
        elif forget:
            remembered.forget(exports)
            click.echo("\n".join(f"Forgot {each.out}" for each in exports))
        else:
            _export_again(source, exports)
    if watch:
        _watch(world, exports)


def _first_export(
    world: World, out: str, format: str | None, layers: tuple[str, ...], parts: tuple[Box, ...], **fields: Any
) -> "Remembered":
    from ..formats.exporting import chosen_format
    from ..formats.game.engines import ENGINES
    from ..formats.remembered import Remembered, remember
    from ..formats.writing import ExportOptions

    if len(parts) > 1:
        fields["parts"] = parts
    elif parts:
        fields["region"] = parts[0]
    options = ExportOptions(layers=layers or None, **fields)
    name = chosen_format(Path(out), format, options).name
    if out.endswith(("/", os.sep)):
        Path(out).mkdir(parents=True, exist_ok=True)
    main = _write(world, Path(out), name, options)
    if options.engine:
        click.echo(ENGINES[options.engine].usage)
    try:
        remember(world, main, name, options)
    except (CenoteError, OSError) as error:
        click.echo(f"Warning: this export will not be remembered: {error}", err=True)
    return Remembered(world.store.identity, str(world.store.path), str(main), name, options)


def _export_again(world: World, exports: list["Remembered"]) -> None:
    for each in exports:
        if Path(each.out).parent.is_dir():
            _write(world, Path(each.out), each.format, each.options)
        else:
            click.echo(f"Warning: skipped {each.out}, whose folder has gone", err=True)


def _write(world: World, out: Path, format: str, options: "ExportOptions") -> Path:
    """Returns the main file. A folder of files, such as a runtime's, is named once."""
    from ..formats.exporting import export_world

    with progress_bar() as progress:
        main, *_ = written = export_world(world, out, format, options, progress)
    for name in dict.fromkeys(path.relative_to(main.parent).parts[0] for path in written):
        click.echo(f"Wrote {main.with_name(name)}")
    return main


def _watch(world: Path, exports: list["Remembered"]) -> None:
    from ..formats.watching import POLL_SECONDS, Watch

    watches = [Watch(each, world) for each in exports]
    click.echo(f"Watching {world}. Ctrl+C stops it.")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with suppress(KeyboardInterrupt):
        while True:
            for each in watches:
                if each.refresh():
                    news = f"Warning: {each.error}" if each.error else f"Wrote {each.export.out}"
                    click.echo(news, err=bool(each.error))
            time.sleep(POLL_SECONDS)
