"""`cenote compact` and `cenote repair`."""

from pathlib import Path

import click

from ..world.history import History
from .frame import FILE, cenote, opened, progress_bar


@cenote.command()
@click.argument("path", metavar="WORLD", type=FILE)
def compact(path: Path) -> None:
    """Drop a world's history and the art that nothing uses, and shrink its file. Snapshots stay."""
    with opened(path, writable=True) as world:
        before = path.stat().st_size
        History(world).compact()
    click.echo(f"{path.name} went from {before / 1024:,.0f} to {path.stat().st_size / 1024:,.0f} KB")


@cenote.command("repair")
@click.argument("path", metavar="WORLD", type=FILE)
@click.argument("out", type=FILE)
def repair_command(path: Path, out: Path) -> None:
    """Copy all that can be read of a damaged WORLD into a new one, OUT, and list the rest."""
    from ..world.repair import repair

    with progress_bar() as progress:
        losses = repair(path, out, progress)
    click.echo(
        f"Wrote {out}. " + ("These were damaged, and are left out:" if losses else "Nothing was lost.")
    )
    for loss in losses:
        click.echo(f"  {loss}")
