"""Recipes, previews and generating a world, for the home page."""

import io
from pathlib import Path
from typing import Any

from flask import Blueprint, Response
from msgspec import field

from ...errors import CenoteError
from ...generate import DEFAULT_SIZE, Recipe, generate_world, load_recipe
from ...generate.preview import MAX_PREVIEWED_CELLS, preview
from ...generate.reading import BUILT_IN, parse_recipe
from ...generate.stamps import locate_stamps
from ...live.library import ENDING
from ...progress import Progress
from ...world.fields import Record, Seed
from ...world.spec import check_size
from ..context import body, json_response, library, start_job

blueprint = Blueprint("recipes", __name__)


class Order(Record, frozen=True):
    """A world to make, from a built-in `recipe` or from the bytes of the user's own `toml` file."""

    name: str = ""
    size: tuple[int, int] = DEFAULT_SIZE
    seed: Seed = 0
    recipe: str = "caves"
    toml: bytes | None = None
    art: str | None = None
    """The name of a world of the folder."""
    knobs: dict[str, float] = field(default_factory=dict)


class PreviewOrder(Order, frozen=True):
    terrain_only: bool = False


@blueprint.get("/api/recipes")
def built_in_recipes() -> Response:
    recipes = [{"name": name, **_describe(load_recipe(name))} for name in BUILT_IN]
    return json_response({"recipes": recipes, "max_previewed_cells": MAX_PREVIEWED_CELLS})


@blueprint.post("/api/recipes/check")
def check_recipe() -> Response:
    return json_response(_describe(_recipe_of(body(Order))))


@blueprint.post("/api/recipes/preview")
def preview_world() -> Response:
    order, png = body(PreviewOrder), io.BytesIO()
    check_size(*order.size)
    picture = preview(
        _recipe_of(order), order.size, order.seed, art=_art_of(order), terrain_only=order.terrain_only
    )
    picture.save(png, "PNG", compress_level=1)
    return Response(png.getvalue(), mimetype="image/png")


@blueprint.post("/api/worlds")
def create_world() -> Response:
    order = body(Order)
    check_size(*order.size)
    path, recipe, art = library().new_path(order.name), _recipe_of(order), _art_of(order)

    def work(progress: Progress) -> dict[str, str]:
        generate_world(path, size=order.size, seed=order.seed, recipe=recipe, art=art, progress=progress)
        return {"name": path.stem}

    return start_job(work)


def _recipe_of(order: Order) -> Recipe:
    """No request names a path: a stamp's world is looked up among the worlds of the folder."""
    if order.toml is not None:
        recipe = parse_recipe(order.toml, order.knobs)
        return locate_stamps(recipe, lambda world: library().path(world.removesuffix(ENDING)))
    if order.recipe not in BUILT_IN:
        raise CenoteError(f"there is no recipe {order.recipe!r}; choose from {', '.join(BUILT_IN)}")
    return load_recipe(order.recipe, order.knobs)


def _art_of(order: Order) -> Path | None:
    return None if order.art is None else library().path(order.art)


def _describe(recipe: Recipe) -> dict[str, Any]:
    knobs = [{"name": k.name, "label": k.label, "min": k.min, "max": k.max} for k in recipe.knobs]
    return {"title": recipe.title, "description": recipe.description, "knobs": knobs}
