"""Gravity, buoyancy and drag. Lengths are in cells, and times in seconds."""

from collections.abc import Callable, Mapping
from math import floor, hypot
from typing import Literal

from ..world.grid import CHUNK, Key
from ..world.liquid_table import Liquid
from ..world.spec import LIQUIDS
from ..world.world import World
from .body import SKIN, Body

TICK = 1 / 50
GRAVITY = 60.0
MAX_FALL = 60.0
"""Gravity speeds nothing up beyond this."""
MAX_SPEED = 1000.0
STILL = 0.005
"""A slower body stops, so that what floats or hangs comes to rest."""

LiquidAt = Callable[[int, int], int]
"""The liquid in a cell of the world, or 0."""

Immersion = tuple[float, float, int]
"""Buoyancy, share of velocity kept a tick, and the liquid that most of the body is in."""

DRY: Immersion = (0.0, 1.0, 0)
_NO_LIQUID = bytes(CHUNK * CHUNK)


def liquids_by_id(world: World) -> dict[int, Liquid]:
    """Those that lift and slow a body. Gas is as air to it."""
    return {liquid.id: liquid for liquid in world.spec.liquids if liquid.moves == "liquid"}


def stored_liquids(world: World) -> LiquidAt:
    """Reads the world's liquids. It is good until they next change."""
    chunks: dict[Key, bytes] = {}

    def liquid_at(x: int, y: int) -> int:
        key = x // CHUNK, y // CHUNK
        if key not in chunks:
            cells = world.content(LIQUIDS, key)
            chunks[key] = _NO_LIQUID if cells is None else cells.tobytes()
        return chunks[key][y % CHUNK * CHUNK + x % CHUNK]

    return liquid_at


def immersion(body: Body, liquid_at: LiquidAt, table: Mapping[int, Liquid]) -> Immersion:
    """Each liquid down the body's middle acts in proportion to the share of its height that it covers."""
    column, top, bottom = floor(body.x), body.y - body.half_height, body.y + body.half_height
    buoyancy = lost = deepest = 0.0
    main = 0
    for row in range(floor(top + SKIN), floor(bottom - SKIN) + 1):
        if (found := liquid_at(column, row)) and (liquid := table.get(found)):
            share = (min(row + 1, bottom) - max(row, top)) / (bottom - top)
            buoyancy += share * liquid.buoyancy
            lost += share * (1 - liquid.velocity_kept)
            if share > deepest:
                deepest, main = share, found
    return (buoyancy, 1 - lost, main) if main else DRY


Readings = dict[Literal["liquid", "gravity", "lift", "drag", "kept"], float]


def readings(body: Body, world: World) -> Readings:
    """What an inspector shows. `lift` and `drag` are accelerations."""
    buoyancy, kept, liquid = immersion(body, stored_liquids(world), liquids_by_id(world))
    drag = hypot(body.vx, body.vy + GRAVITY * TICK * (1 - buoyancy)) * (1 - kept) / TICK
    return {"liquid": liquid, "gravity": GRAVITY, "lift": buoyancy * GRAVITY, "drag": drag, "kept": kept}


def accelerate(body: Body, wet: Immersion, weight: float = 1.0) -> None:
    """One tick of gravity and lift, and then of drag."""
    buoyancy, kept, _ = wet
    before = body.vy
    vy = (before + GRAVITY * TICK * (weight - buoyancy)) * kept
    if vy > MAX_FALL and vy > before:
        vy = max(before, MAX_FALL)
    elif vy < -MAX_SPEED:
        vy = -MAX_SPEED
    elif -STILL < vy < STILL and -STILL < before < STILL:
        vy = 0.0
    vx = body.vx * kept
    body.vx, body.vy = 0.0 if -STILL < vx < STILL else vx, vy
