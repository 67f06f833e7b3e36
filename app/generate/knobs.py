"""Knobs: factors that scale some of a recipe's numbers."""

import functools
import re
from collections.abc import Mapping
from typing import Any

from msgspec import inspect
from msgspec.structs import replace

from ..errors import CenoteError
from .recipe import Knob, Recipe

_TARGET = re.compile(r"([a-z]+)(?:\[(\d{1,2})\])?\.([a-z_]+)")


def check_knobs(recipe: Recipe) -> None:
    for number, knob in enumerate(recipe.knobs):
        try:
            if any(other.name == knob.name for other in recipe.knobs[:number]):
                raise CenoteError(f"there is already a knob called {knob.name!r}")
            if not knob.min <= 1 <= knob.max:
                raise CenoteError("1, the recipe as written, must lie between min and max")
            _turned(recipe, knob, 1)
        except CenoteError as error:
            raise CenoteError(f"knobs[{number}]: {error}") from error


def with_knobs(recipe: Recipe, factors: Mapping[str, float]) -> Recipe:
    names = [knob.name for knob in recipe.knobs]
    if unknown := factors.keys() - names:
        raise CenoteError(f"unknown knob {min(unknown)!r}; this recipe has {', '.join(names) or 'none'}")
    # In the recipe's order, since rounding would let the caller's order change the result.
    for knob in recipe.knobs:
        recipe = _turned(recipe, knob, factors[knob.name]) if factors.get(knob.name, 1) != 1 else recipe
    return recipe


def _turned(recipe: Recipe, knob: Knob, factor: float) -> Recipe:
    if not knob.min <= factor <= knob.max:
        raise CenoteError(f"the knob {knob.name} goes from {knob.min:g} to {knob.max:g}, not {factor:g}")
    for target in knob.scales:
        recipe = _scaled(recipe, target, factor)
    return recipe


def _scaled(recipe: Recipe, target: str, factor: float) -> Recipe:
    """`target` is such as `surface.hills`, `ores.share` (every ore) or `ores[2].share`."""
    section, index, key = match.groups() if (match := _TARGET.fullmatch(target)) else ("", None, "")
    old: Any = getattr(recipe, section, None)
    rules: list[Any] = list(old) if isinstance(old, tuple) else [old] if old else []
    chosen = range(len(rules)) if index is None else range(len(rules))[int(index) : int(index) + 1]
    kind = _numbers(rules[0].__class__).get(key) if chosen else None
    if kind is None:
        raise CenoteError(f"scales {target!r}, which is not a number in this recipe")
    for number in chosen:
        scaled = min(max(getattr(rules[number], key) * factor, kind.ge), kind.le)
        rules[number] = replace(
            rules[number], **{key: round(scaled) if isinstance(kind, inspect.IntType) else scaled}
        )
    return replace(recipe, **{section: tuple(rules) if isinstance(old, tuple) else rules[0]})


@functools.cache
def _numbers(rule: Any) -> dict[str, Any]:
    """A rule's numeric keys, with the limits at which a knob stops."""
    fields = getattr(inspect.type_info(rule), "fields", ())
    return {it.name: it.type for it in fields if isinstance(it.type, inspect.IntType | inspect.FloatType)}
