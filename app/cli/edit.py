"""`cenote edit` and `cenote info`."""

import json
from pathlib import Path
from typing import TextIO

import click
import msgspec

from ..edit.command import decode_message, parse
from ..edit.editor import Editor, Rebuilt
from ..edit.summary import summarise
from ..errors import CenoteError
from ..progress import Progress, tracked
from ..world.database import Damaged
from .frame import FILE, cenote, opened, progress_bar


@cenote.command()
@click.argument("world", type=FILE)
@click.argument("commands", type=click.File(encoding="utf-8-sig"))
def edit(world: Path, commands: TextIO) -> None:
    """Apply COMMANDS, one JSON object a line, or - for standard input.

    If one fails, none is saved. A command that has an answer prints it as a line of JSON.
    """
    try:
        lines = [(number, line) for number, line in enumerate(commands, 1) if line.strip()]
    except UnicodeDecodeError as error:
        raise CenoteError(f"{commands.name} is not UTF-8 text; save it as UTF-8") from error
    with opened(world, writable=True) as target, progress_bar() as progress:
        editor = Editor(target)
        editor.progress = progress
        try:
            _apply(editor, lines, progress)
        except Rebuilt:
            _apply(editor, lines, progress)


def _apply(editor: Editor, lines: list[tuple[int, str]], progress: Progress) -> None:
    with editor.saving():
        for number, line in tracked(lines, "Editing", progress):
            try:
                message = decode_message(line)
                if result := editor.apply(parse(message)):
                    click.echo(msgspec.json.encode({"ack": message.get("id"), **result}))
            except Damaged:
                raise
            except CenoteError as error:
                raise CenoteError(f"line {number}: {error}. Nothing was changed.") from error


@cenote.command()
@click.argument("world", type=FILE)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
def info(world: Path, as_json: bool) -> None:
    """Describe a world, and check all of its file."""
    with opened(world, writable=False) as source, progress_bar() as progress:
        facts = summarise(source, progress)
    for part in facts["damaged_parts"]:
        click.echo(f"Warning: {part} is damaged; `cenote repair` copies the rest", err=True)
    if as_json:
        click.echo(json.dumps(facts, indent=2))
        return
    click.echo(f"{world.stem}: {facts['width']} x {facts['height']} cells of {facts['cell_size']} px")
    for name in ("seed", "step", "model", "entities"):
        click.echo(f"{name:<10}{facts[name]}")
    click.echo(f"{'layers':<10}{', '.join(facts['layers'])}")
    click.echo("liquids")
    for liquid in facts["liquids"]:
        click.echo(f"{liquid['id']:>8}  {liquid['name']}: {liquid['cells']:,} cells")
    click.echo("blocks")
    for block in facts["blocks"]:
        click.echo(f"{block['id']:>8}  {block['name']}")
