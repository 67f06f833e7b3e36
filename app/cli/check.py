"""`cenote check`."""

from pathlib import Path

import click

from ..entities.problems import problems
from .frame import FILE, cenote, opened


@cenote.command()
@click.argument("path", metavar="WORLD", type=FILE)
def check(path: Path) -> None:
    """List broken links, missing values and buried spawn points, and exit with 1 if there are any."""
    with opened(path, writable=False) as world:
        found = [str(problem) for problem in problems(world)]
        found += [
            f"damaged: chunk ({x}, {y}) cannot be read, so it was not checked" for x, y in world.damaged()
        ]
    count = f"{len(found):,} {'problem' if len(found) == 1 else 'problems'}" if found else "no problems"
    click.echo("\n".join([*found, f"{path.name} has {count}"]))
    if found:
        raise SystemExit(1)
