"""`cenote new`."""

from pathlib import Path

import click

from ..generate import generate_world, load_recipe, random_seed
from .frame import FILE, SIZE, cenote, progress_bar


def _knobs(context: click.Context, option: click.Parameter, settings: tuple[str, ...]) -> dict[str, float]:
    try:
        return {name.strip(): float(factor) for name, factor in (text.split("=") for text in settings)}
    except ValueError:
        raise click.BadParameter("write it as NAME=FACTOR, such as caverns=1.5") from None


@cenote.command()
@click.argument("world", type=FILE)
@click.option("--size", type=SIZE, default="1024x1024", help="Width and height in cells, up to 32768 each.")
@click.option("--seed", type=int, help="The same seed and recipe give the same world.  [default: random]")
@click.option("--recipe", default="caves", help="caves, islands, abyss, blank, or a .toml file.")
@click.option("--art", type=FILE, help="A world whose sheets, blocks, layers, kinds and stamps to use.")
@click.option(
    "--knob",
    "knobs",
    multiple=True,
    metavar="NAME=FACTOR",
    callback=_knobs,
    help="Turn one of the recipe's knobs, such as caverns=1.5. May be repeated.",
)
def new(
    world: Path,
    size: tuple[int, int],
    seed: int | None,
    recipe: str,
    art: Path | None,
    knobs: dict[str, float],
) -> None:
    """Generate a world. It never overwrites a file."""
    seed = random_seed() if seed is None else seed
    with progress_bar() as progress:
        generate_world(
            world, size=size, seed=seed, recipe=load_recipe(recipe, knobs), art=art, progress=progress
        )
    click.echo(f"Made {world}: {size[0]} x {size[1]}, seed {seed}")
