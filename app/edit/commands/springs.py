"""Placing, changing and removing springs and sinks."""

from typing import Any

from msgspec.structs import asdict, replace

from ...errors import CenoteError
from ...world.fields import Point
from ...world.liquid_table import Chance
from ...world.spec import LIQUIDS, Spec
from ...world.springs import Spring, SpringSide
from .. import results
from ..command import Edit, Query, command
from ..editor import Editor


class _SpringEdit(Edit, kw_only=True):
    liquid: int | str | None = None
    rate: Chance | None = None
    takes: bool | None = None
    size: tuple[SpringSide, SpringSide] | None = None
    enabled: bool | None = None

    def changed(self, spring: Spring, at: Point | None, spec: Spec) -> Spring:
        given: dict[str, Any] = {"rate": self.rate, "takes": self.takes, "enabled": self.enabled}
        given |= zip(("x", "y"), at or (), strict=False)
        given |= zip(("width", "height"), self.size or (), strict=False)
        spring = replace(spring, **{name: value for name, value in given.items() if value is not None})
        if self.liquid is not None:
            spring = replace(spring, liquid=spec.value(LIQUIDS, self.liquid) or None)
        return spring


@command
class AddSpring(_SpringEdit, tag="add_spring"):
    """Place a spring that fills its free cells with `liquid`, or with `takes` a sink that removes it; a sink
    without a `liquid` takes all. `at` is its top left cell, `size` is 1 x 1 unless given, and `rate` is the
    share of steps in which each cell acts, by default 1. Answers with its id as `spring`."""

    at: Point

    def apply(self, editor: Editor) -> results.SpringId:
        spec = editor.world.spec
        new_id = max((spring.id for spring in spec.springs), default=0) + 1
        spring = self.changed(Spring(new_id, *self.at), None, spec)
        editor.world.set_spec(replace(spec, springs=(*spec.springs, spring)))
        return {"spring": new_id}

    def label(self) -> str:
        return "Add sink" if self.takes else "Add spring"


@command
class SetSpring(_SpringEdit, tag="set_spring"):
    """Change what is given of a `spring` or sink: `at`, `size`, `liquid`, `rate`, `takes` and `enabled`.
    `liquid` 0 makes a sink take all."""

    spring: int
    at: Point | None = None

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        old = _find(spec, self.spring)
        springs = tuple(self.changed(old, self.at, spec) if each is old else each for each in spec.springs)
        editor.world.set_spec(replace(spec, springs=springs))

    def label(self) -> str:
        return "Change spring"


@command
class RemoveSpring(Edit, tag="remove_spring"):
    """Remove a `spring` or sink."""

    spring: int

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        doomed = _find(spec, self.spring)
        editor.world.set_spec(replace(spec, springs=tuple(s for s in spec.springs if s is not doomed)))


@command
class ListSprings(Query, tag="list_springs"):
    """Answers with the world's `springs`, sinks among them."""

    def apply(self, editor: Editor) -> results.Springs:
        return {"springs": [asdict(spring) for spring in editor.world.spec.springs]}


def _find(spec: Spec, spring_id: int) -> Spring:
    for spring in spec.springs:
        if spring.id == spring_id:
            return spring
    raise CenoteError(f"there is no spring or sink {spring_id}")
