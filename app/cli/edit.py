"""`cenote edit` and `cenote info`."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TextIO

import click
import msgspec

from ..checking import parsed
from ..edit.command import decode_message, travels
from ..edit.editor import Rebuilt
from ..edit.remote import RemoteScript, open_script
from ..edit.script import Script
from ..edit.summary import summarise
from ..errors import CenoteError
from ..progress import Progress, tracked
from ..world.database import Damaged
from .frame import FILE, cenote, opened, progress_bar, warn_of_damage


@cenote.command()
@click.argument("world", type=FILE)
@click.argument("commands", type=click.File(encoding="utf-8-sig"))
def edit(world: Path, commands: TextIO) -> None:
    """Apply COMMANDS: JSON objects, one a line or in one array, or - for standard input.

    If one fails, none is saved. A command that has an answer prints it as a line of JSON. On a world that the
    editor has open, they are one undo step.
    """
    try:
        messages = _messages(commands.read())
    except UnicodeDecodeError as error:
        raise CenoteError(f"{commands.name} is not UTF-8 text; save it as UTF-8") from error
    with progress_bar() as progress, closing(open_script(world, progress)) as script:
        is_one_step = isinstance(script, RemoteScript) and not any(map(travels, messages.values()))
        label = f"Script {Path(commands.name).name}".removesuffix(" <stdin>") if is_one_step else None
        try:
            _apply(script, label, messages, progress)
        except Rebuilt:
            _apply(script, label, messages, progress)
        if isinstance(script, Script):
            with script.reading() as edited:
                warn_of_damage(edited)


def _messages(text: str) -> dict[str, dict[str, Any]]:
    """By where each is in the file."""
    if text.lstrip().startswith("["):
        texts = {
            f"command {number}": msgspec.json.encode(each) for number, each in enumerate(parsed(text), 1)
        }
    else:
        lines = enumerate(text.split("\n"), 1)
        texts = {f"line {number}": line.encode() for number, line in lines if line.strip()}
    messages = {}
    for place, each in texts.items():
        with _refusals_at(place):
            messages[place] = decode_message(each)
    return messages


def _apply(
    script: Script | RemoteScript, label: str | None, messages: dict[str, dict[str, Any]], progress: Progress
) -> None:
    with script.transaction(label):
        for place, message in tracked(messages.items(), "Editing", progress):
            with _refusals_at(place):
                if result := script.do(message):
                    click.echo(msgspec.json.encode({"ack": message.get("id"), **result}))


@contextmanager
def _refusals_at(place: str) -> Iterator[None]:
    try:
        yield
    except Damaged:
        raise  # The editor mends the file.
    except CenoteError as error:
        raise CenoteError(f"{place}: {error}. Nothing was changed.") from error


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
    for conflict in facts["conflicts"]:
        click.echo(f"{'conflict':<10}{conflict['id']}: {conflict['label']}")
    click.echo("liquids")
    for liquid in facts["liquids"]:
        click.echo(f"{liquid['id']:>8}  {liquid['name']}: {liquid['cells']:,} cells")
    click.echo("blocks")
    for block in facts["blocks"]:
        click.echo(f"{block['id']:>8}  {block['name']}")
