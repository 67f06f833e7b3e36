"""`cenote import`."""

from pathlib import Path

import click

from .frame import FILE, cenote, progress_bar


@cenote.command("import")
@click.argument("source", type=FILE)
@click.argument("world", type=FILE)
@click.option(
    "--solid",
    metavar="LAYER",
    help="The Tiled layer or LDtk IntGrid that becomes `blocks`, or `none`. The report names the default.",
)
@click.option(
    "--colour",
    "--color",
    "colours",
    metavar="RRGGBB=NAME",
    multiple=True,
    help="What a colour of a PNG sketch becomes: a block, a liquid or `empty`. Repeat it for each colour.",
)
@click.option("--map", "member", metavar="FILE", help="Which map to take from a zip that holds several.")
@click.option(
    "--live-rules", is_flag=True, help="Make LDtk's auto layers rule layers, which follow your edits."
)
@click.option(
    "--game",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="For a game's save: its .cenote.bytes file, if that is not beside the save.",
)
def import_(
    source: Path,
    world: Path,
    solid: str | None,
    colours: tuple[str, ...],
    member: str | None,
    live_rules: bool,
    game: Path | None,
) -> None:
    """Make a new WORLD from SOURCE, and report what could not be kept.

    SOURCE is a Tiled map (.tmx, .tmj, .json), an LDtk project (.ldtk), a PNG sketch with one pixel a cell,
    a CSV grid of block ids, a Cenote export (.json, .npz, .cenote.bytes), a game's save, or a zip that
    holds one of these.
    """
    from ..formats.importing import import_world
    from ..formats.reading import ImportOptions
    from ..formats.sources import sources_in

    pairs = [text.partition("=") for text in colours]
    if not all(name for _, _, name in pairs):
        raise click.BadParameter("write it as RRGGBB=NAME, such as 2f8fe0=groundwater", param_hint="--colour")
    options = ImportOptions(solid, {colour: name for colour, _, name in pairs}, member, live_rules)
    together = sources_in({game.name: game, source.name: source}) if game else []
    chosen = next((each for each in together if each.name == source.name), source)
    with progress_bar() as progress:
        report = import_world(chosen, world, options, progress)
    click.echo(report.text())
