"""Exports: the picture against Tiled's rasterizer, and the memory that a large world's exports take."""

from collections.abc import Iterator
from pathlib import Path

from .generate import LARGE, generated_world
from .harness import CENOTE, Figure, benchmark, cost


@benchmark
def picture(folder: Path) -> Iterator[Figure]:
    world, tmx = generated_world(folder), folder / "world.tmx"
    cost(*CENOTE, "export", world, tmx, "--no-colliders")  # They would only slow the rasterizer down.
    runs = [
        (
            cost(*CENOTE, "export", world, folder / "ours.png"),
            cost("tmxrasterizer", tmx, folder / "its.png"),
        )
        for _ in range(3)
    ]
    ours, its = (sorted(costs)[1] for costs in zip(*runs, strict=True))
    speed = its.seconds / ours.seconds
    yield Figure("`cenote export` of the default world as a full-size PNG, median of 3", ours.seconds, "s")
    yield Figure("`tmxrasterizer` on our TMX of it", its.seconds, "s")
    yield Figure("times as fast", speed, "x", "at least 8", speed >= 8)
    yield Figure("peak memory of `tmxrasterizer`", its.megabytes, "MB")
    yield Figure("peak memory of the export", ours.megabytes, "MB", "less", ours.megabytes < its.megabytes)


@benchmark
def large_world(folder: Path) -> Iterator[Figure]:
    world = generated_world(folder, LARGE)
    for ending in ("tmx", "json", "npz"):
        seconds, megabytes = cost(*CENOTE, "export", world, folder / f"large.{ending}")
        yield Figure(f"export 8400 x 2400 as .{ending}", seconds, "s")
        yield Figure("its peak memory", megabytes, "MB", "under 400", megabytes < 400)
