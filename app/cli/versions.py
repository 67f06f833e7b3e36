"""`cenote diff` and `cenote merge`."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import get_args

import click

from ..world.conflict import Branch
from ..world.world import World
from .frame import FILE, cenote, opened, progress_bar

_CONFLICTS_LISTED = 20


@cenote.command()
@click.argument("old", type=FILE)
@click.argument("new", type=FILE)
@click.option("--png", type=FILE, help="Also draw the changes into this picture.")
def diff(old: Path, new: Path, png: Path | None) -> None:
    """Say what has changed from the world OLD to the world NEW, and where."""
    from ..merge.changes import compare

    if png and png.suffix.lower() != ".png":
        raise click.BadParameter(f"{png.name} does not end in .png", param_hint="--png")
    with opened(old, writable=False) as before, opened(new, writable=False) as after:
        changes = compare(before, after)
        click.echo("\n".join(changes.lines) or "Nothing has changed.")
        if png:
            from ..merge.picture import picture_of

            picture_of(before, after, changes).save(png, "PNG")


@cenote.command("merge")
@click.argument("base", type=FILE)
@click.argument("ours", type=FILE)
@click.argument("theirs", type=FILE)
@click.option(
    "--prefer",
    type=click.Choice(get_args(Branch), case_sensitive=False),
    help="Settle conflicts for this side.",
)
@click.option("--name", help="What to call the world in messages, if not OURS.")
def merge_command(base: Path, ours: Path, theirs: Path, prefer: Branch | None, name: str | None) -> None:
    """Merge into OURS what THEIRS has changed since BASE, as one undo step.

    With conflicts, OURS holds both versions for the editor to show, and the exit status is 1.
    """
    from ..edit.editor import Editor
    from ..merge.conflicts import resolve
    from ..merge.merging import forget_differences, merge

    has_no_base = base.is_file() and not base.stat().st_size  # As git has it when both sides added the file.
    with ExitStack() as stack:
        sources = (ours if has_no_base else base, theirs)
        was, their = (stack.enter_context(World(path, writable=False)) for path in sources)
        world, progress = (
            stack.enter_context(opened(ours, writable=True)),
            stack.enter_context(progress_bar()),
        )
        if has_no_base:
            forget_differences(was, their)
        with Editor(world).editing("Merge"):
            merge(was, world, their, progress)
            _refuse_damage(was, world, their)
            if prefer:
                resolve(world, world.spec.conflicts, prefer)
    if not (conflicts := world.spec.conflicts):
        click.echo(f"Merged {name or ours}.")
        return
    click.echo(f"Merged {name or ours}, with {len(conflicts):,} to resolve in the editor:")
    for conflict in conflicts[:_CONFLICTS_LISTED]:
        click.echo(f"  conflict {conflict.id}: {conflict.label}")
    sys.exit(1)


def _refuse_damage(*worlds: World) -> None:
    """A damaged chunk reads as empty, which would be merged as an erasure."""
    for world in worlds:
        if damaged := world.damaged():
            raise click.ClickException(
                f"chunk {damaged[0]} of {world.store.path.name} is damaged; nothing was merged"
            )
