"""A rule layer with all worked out that does not depend on the cells. The game's data file holds it as is."""

import itertools
import math
from collections.abc import Iterator
from statistics import NormalDist

from msgspec import Struct

from ..world.blocks import FLIP_X, FLIP_Y, Sprite
from ..world.grid import Rect
from ..world.rule_layers import Area, LayerRule, LayerRules, Noise, Tile, Variant
from ..world.spec import Spec
from .cuts import Cuts
from .rules import then
from .sheet_tiles import Part

EDGE, FAIL = -1, -2
_NOISE_VALUES = 766
_NOISE = NormalDist(382, 112)
"""How the values of the noise are spread, near enough."""


class Way(Struct):
    """A rule under one flip."""

    flip: int
    tests: list[tuple[int, int, int, int]]
    """x, y, a place in the sets, and 1 if the cell must be in that set or 0 if it must not."""
    drawings: list[list[Part]]
    """For each variant, for each offset in y, for each in x."""


class Step(Struct):
    seed: int
    every: tuple[int, int]
    start: tuple[int, int]
    checker: str
    chance: int
    """Out of 100."""
    noise: tuple[int, int, int] | None
    """Its seed, size and limit."""
    outside: int
    stops: bool
    closes: list[bool]
    """For each variant, whether it closes the cell to later rules."""
    spans: tuple[int, int]
    ways: list[Way]


class AreaPlan(Struct):
    """A part of the world that is matched on its own."""

    box: Rect
    origin: tuple[int, int]
    seed: int
    rules: list[int]


class Plan(Struct):
    source: int
    radius: int
    """Of the largest pattern."""
    spread: int
    """How far from its match a part may lie."""
    sets: list[tuple[int, ...]]
    rules: list[Step]
    areas: list[AreaPlan]


def planned(rules: LayerRules, spec: Spec, cuts: Cuts) -> Plan:
    bounds = spec.bounds
    groups = [group for group in rules.groups if group.on]
    in_use = [(group, rule) for group in groups for rule in group.rules if rule.on and rule.variants]
    sets: dict[tuple[int, ...], int] = {}
    steps = [_step(rules, rule, sets, cuts) for _, rule in in_use]
    areas = []
    for place, area in enumerate(rules.areas or [Area("world", bounds, rules.seed)]):
        if (box := Rect(*area.box).clip(bounds)).size:
            here = [
                n for n, (group, _) in enumerate(in_use) if group.only_in is None or place in group.only_in
            ]
            areas.append(AreaPlan(box, area.box[:2] if rules.areas else rules.origin, area.seed, here))
    ways = [way for step in steps for way in step.ways]
    radius = max((max(abs(x), abs(y)) for way in ways for x, y, _, _ in way.tests), default=0)
    parts = (part for way in ways for drawing in way.drawings for part in drawing)
    spread = max((max(abs(part.dx), abs(part.dy)) for part in parts), default=0)
    # A flipped tile counts as the one that it is a copy of.
    copies = [(block.id, block.turned[0]) for block in spec.blocks if block.turned]
    members = [(*each, *(copy for copy, base in copies if base in each)) for each in sets]
    return Plan(rules.source, radius, spread, members, steps, areas)


def sprites_of(rules: LayerRules) -> Iterator[Sprite]:
    in_use = (rule for group in rules.groups if group.on for rule in group.rules if rule.on)
    return (_sprite(tile, flip) for rule in in_use for flip in rule.flips for tile in rule.tiles())


def _sprite(tile: Tile, flip: int) -> Sprite:
    return Sprite(tile.sheet, tile.index, then(tile.flip, flip))


def _step(rules: LayerRules, rule: LayerRule, sets: dict[tuple[int, ...], int], cuts: Cuts) -> Step:
    named = {each.name: tuple(sorted(each.blocks)) for each in rules.sets}
    tests = [
        (
            test.x,
            test.y,
            sets.setdefault(named[test.set] if test.set else (test.block,), len(sets)),
            not test.negated,
        )
        for test in rule.pattern
    ]
    offsets = [range(least, most + 1) for least, most in (rule.offset_y, rule.offset_x)]

    def way(flip: int) -> Way:
        across, down = -1 if flip & FLIP_X else 1, -1 if flip & FLIP_Y else 1

        def drawing(variant: Variant, y: int, x: int) -> list[Part]:
            return [
                part
                for tile in variant.tiles
                for part in cuts.parts(
                    _sprite(tile, flip),
                    round(across * (tile.x + x) * cuts.size / rules.pixels),
                    round(down * (tile.y + y) * cuts.size / rules.pixels),
                    rule.opacity,
                )
            ]

        turned = [(across * x, down * y, place, int(wanted)) for x, y, place, wanted in tests]
        return Way(flip, turned, list(itertools.starmap(drawing, itertools.product(rule.variants, *offsets))))

    return Step(
        seed=rule.seed,
        every=rule.every,
        start=rule.start,
        checker=rule.checker,
        chance=math.ceil(rule.chance * 100),
        noise=(rule.noise.seed, rule.noise.size, _limit(rule.noise)) if rule.noise else None,
        outside=rule.outside if isinstance(rule.outside, int) else EDGE if rule.outside == "edge" else FAIL,
        stops=rule.stops,
        closes=[rule.stops or variant.stops for variant in rule.variants],
        spans=rule.spans,
        ways=[way(flip) for flip in rule.flips],
    )


def _limit(noise: Noise) -> int:
    return round(_NOISE.inv_cdf(noise.cover) if 0 < noise.cover < 1 else noise.cover * _NOISE_VALUES)
