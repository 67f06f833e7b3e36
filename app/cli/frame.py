"""What every command shares: the group, plain errors, progress bars and argument types."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from ..errors import CenoteError
from ..progress import Progress
from ..world.grid import CHUNK, Rect
from ..world.world import World

FILE = click.Path(dir_okay=False, path_type=Path)
_QUIET_SECONDS = 0.3


class _Group(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CenoteError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(
                f"{error.filename or 'the system'}: {error.strerror or error}"
            ) from error


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="cenote")
def cenote() -> None:
    """Edit big, chunked 2D worlds whose liquids flow. With no command, it serves the editor."""


class _Numbers(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    def __init__(self, name: str, example: str) -> None:
        self.name, self._example = name, example

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        parts, wanted = (
            re.split(r"\s*[x×*,;\s]\s*", text.strip().lower()) for text in (value, self._example)
        )
        if len(parts) != len(wanted) or not all(re.fullmatch(r"-?\d{1,12}", part) for part in parts):
            self.fail(f"{value!r} is not {self.name}, such as {self._example}", param, ctx)
        numbers = tuple(map(int, parts))
        return Rect(*numbers) if len(numbers) == len(Rect._fields) else numbers


SIZE = _Numbers("WIDTHxHEIGHT", "1024x1024")
REGION = _Numbers("X,Y,WIDTH,HEIGHT", "0,0,256,128")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error, which appears only if the work takes a while."""
    started = time.monotonic()
    with ExitStack() as stack:
        shown: list[Progress] = []

        def report(label: str, share: float) -> None:
            if not shown and time.monotonic() - started > _QUIET_SECONDS and sys.stderr.isatty():
                shown.append(stack.enter_context(_bar()))
            for update in shown:
                update(label, share)

        yield report


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich import console, progress  # Slow to import, and most commands never get this far.

    label_column = progress.TextColumn("{task.description}", markup=False)
    columns = (
        label_column,
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda label, share: bar.update(task, description=label, completed=share)


@contextmanager
def opened(path: Path, *, writable: bool) -> Iterator[World]:
    """A world for one command. A writer's changes are saved only if the command ends well."""
    with World(path, writable=writable) as world:
        yield world
        if writable:
            world.commit()
        warn_of_damage(world)


def warn_of_damage(world: World) -> None:
    for x, y in world.damaged():
        where = f"chunk ({x}, {y}), from cell ({x * CHUNK}, {y * CHUNK}),"
        click.echo(f"Warning: {where} is damaged, and was read as empty", err=True)
