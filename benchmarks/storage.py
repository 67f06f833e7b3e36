"""The world's file: when it is whole, what git stores, merging, arrays from Python, and listing many."""

import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import cenote
from cenote.generate import generate_world
from tests.server import Server, add_world

from .generate import LARGE, generated_world
from .harness import CENOTE, Figure, benchmark, cost

COMMITS = 10
WORLDS = 200


def _ms(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def _dot(path: Path, x: int, y: int, value: int = 3) -> None:
    with cenote.open_world(path) as world:
        world.do("rectangle", value=value, box=[x, y, 2, 2])


@benchmark
def whole_file(folder: Path) -> Iterator[Figure]:
    """After a burst of dots."""
    path = add_world(folder)
    with Server(folder) as server:
        socket = server.socket()
        for x in range(20):
            socket.do("paint", value=3, points=[[x, x]])
        started = time.perf_counter()
        while Path(f"{path}-wal").stat().st_size:
            time.sleep(0.002)
        seconds = time.perf_counter() - started
    yield Figure("the last ack until the file alone is whole", seconds, "s", "under 2", seconds < 2)


@benchmark
def repository(folder: Path) -> Iterator[Figure]:
    """Ten commits of one 2 x 2 edit each, to the default world."""

    def git(*arguments: str) -> None:
        names = ("-c", "user.name=bench", "-c", "user.email=bench")
        subprocess.run(["git", *names, *arguments], cwd=folder, check=True, capture_output=True)

    def commit() -> None:
        git("add", path.name)
        git("commit", "--message", "edit")

    def kilobytes() -> float:
        return sum(file.stat().st_size for file in folder.glob(".git/objects/*/*")) / 1024

    generate_world(path := folder / "test.cenote", size=(1024, 1024), seed=1)
    git("init")
    commit()
    git("gc")
    start = kilobytes()
    for number in range(COMMITS):
        _dot(path, 100 * number, 500)
        commit()
    yield Figure(
        "a 2 x 2 edit adds to a repository, until git packs it", (kilobytes() - start) / COMMITS, "KB"
    )
    git("gc")
    yield Figure("and once packed, as when pushed", (kilobytes() - start) / COMMITS, "KB")


@benchmark
def merge(folder: Path) -> Iterator[Figure]:
    """The whole command, start-up included."""
    base = generated_world(folder, LARGE)
    ours, theirs = (shutil.copyfile(base, folder / f"{side}.cenote") for side in ("ours", "theirs"))
    _dot(ours, 4000, 1200)
    _dot(theirs, 4004, 1200)
    seconds = cost(*CENOTE, "merge", base, ours, theirs).seconds
    yield Figure("merging two small edits to the 8400 x 2400 world", seconds, "s", "under 2", seconds < 2)


@benchmark
def set_cells(folder: Path) -> Iterator[Figure]:
    """A million random blocks, saved. The median of three."""
    path, dice = add_world(folder, "test", 1024, 1024), np.random.default_rng(0)

    def measured(work: str) -> Figure:
        with cenote.open_world(path) as world:
            arrays = dice.integers(0, 10, (3, 1000, 1000))
            ms = statistics.median(_ms(lambda: world.set_cells("blocks", cells)) for cells in arrays)  # noqa: B023
        return Figure(work, ms, "ms", "under 500", ms < 500)

    yield measured("`set_cells` of a million cells")
    with Server(folder) as server:
        server.socket().do("ping")
        yield measured("the same, through the running editor")


@benchmark
def home_listing(folder: Path) -> Iterator[Figure]:
    generate_world(first := folder / "0.cenote", size=(256, 256), seed=1)
    for number in range(1, WORLDS):
        shutil.copyfile(first, folder / f"{number}.cenote")
    with Server(folder) as server:
        server.request("/")
        ms = _ms(lambda: server.request("/api/worlds")) / WORLDS
    yield Figure(f"the home page's first list of {WORLDS} worlds", ms, "ms a world", "at most 1", ms <= 1)
