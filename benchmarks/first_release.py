"""This checkout against the first release, which git unpacks beside it. Times are of whole commands."""

import functools
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from cenote.merge.changes import compare
from cenote.world.world import World
from tests.helpers import ROOT
from tests.server import Server

from .generate import HUGE, LARGE
from .harness import CENOTE, Figure, benchmark, cost

COMMIT = "bcaa959"
DEFAULT = (1024, 1024)
ACKS = 300


@functools.cache
def _kept() -> tempfile.TemporaryDirectory[str]:
    kept = tempfile.TemporaryDirectory(prefix="cenote-first-release-")
    archive = Path(kept.name, "source.zip")
    subprocess.run(["git", "archive", "--output", archive, COMMIT], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, kept.name)
    Path(kept.name, "app").rename(Path(kept.name, "cenote"))
    subprocess.run([CENOTE[0], "-m", "compileall", "-q", Path(kept.name, "cenote")], check=True)
    return kept


def _then() -> dict[str, str]:
    """The environment in which `cenote` is the first release."""
    return {"PYTHONPATH": _kept().name}


def _new(path: Path, size: tuple[int, int], env: dict[str, str]) -> float:
    return cost(*CENOTE, "new", path, "--size", "{}x{}".format(*size), "--seed", "1", env=env).seconds


@functools.cache
def _old_world(size: tuple[int, int]) -> Path:
    _new(path := Path(_kept().name, "{}x{}.cenote".format(*size)), size, _then())
    return path


def _assert_same_cells(one: Path, other: Path) -> None:
    with World(one, writable=False) as old, World(other, writable=False) as new:
        assert (old.store.version, compare(old, new).masks) == (1, {})


def _figures(work: str, then: float, now: float, wanted: float) -> Iterator[Figure]:
    yield Figure(f"{work}: {COMMIT}", then, "s")
    yield Figure("now", now, "s")
    yield Figure("times as fast", then / now, "x", f"at least {wanted}", then / now >= wanted)


@benchmark
def generating(folder: Path) -> Iterator[Figure]:
    """Medians, taking turns. The largest takes minutes, so it runs only with CENOTE_LONG_TESTS=1."""
    for size, runs in {
        DEFAULT: 9,
        LARGE: 1,
        **({HUGE: 1} if os.environ.get("CENOTE_LONG_TESTS") else {}),
    }.items():
        pairs = [
            [folder / f"{name} {size[0]} {run}.cenote" for name in ("old", "new")] for run in range(runs)
        ]
        then, now = np.median([(_new(old, size, _then()), _new(new, size, {})) for old, new in pairs], axis=0)
        _assert_same_cells(*pairs[0])
        yield from _figures("generate {} x {}".format(*size), then, now, 2.5)


@benchmark
def large_tmx(folder: Path) -> Iterator[Figure]:
    command = (*CENOTE, "export", _old_world(LARGE))
    times = [cost(*command, folder / f"{n}.tmx", env=env).seconds for n, env in enumerate([_then(), {}] * 3)]
    then, now = statistics.median(times[::2]), statistics.median(times[1::2])
    yield from _figures("the large world as TMX, median of 3", then, now, 3)


@benchmark
def settling_shafts(folder: Path) -> Iterator[Figure]:
    old = shutil.copyfile(_old_world(DEFAULT), folder / "old.cenote")
    shafts = ({"op": "rectangle", "value": 0, "box": [x, 200, 3, 600]} for x in range(128, 1024, 256))
    (digging := folder / "shafts.jsonl").write_text("\n".join(map(json.dumps, shafts)))
    cost(*CENOTE, "edit", old, digging, env=_then())
    new = shutil.copyfile(old, folder / "new.cenote")
    then, now = (
        cost(*CENOTE, "step", path, "--until-settled", "--model", "level", env=env).seconds
        for path, env in ((old, _then()), (new, {}))
    )
    _assert_same_cells(old, new)
    yield from _figures("settle the default world with four shafts under `level`", then, now, 3)


@benchmark
def acks(folder: Path) -> Iterator[Figure]:
    """Dots at random places of the default world from a named client, to each server in turn, 50 a second."""
    for name in ("then", "now"):
        (folder / name).mkdir()
        shutil.copyfile(_old_world(DEFAULT), folder / name / "test.cenote")
    with Server(folder / "then", env=os.environ | _then()) as old, Server(folder / "now") as new:
        times = {server.socket(query="?client=bench"): [] for server in (old, new)}
        for place in np.random.default_rng(0).integers(0, 1024, (ACKS, 2)).tolist():
            for socket, taken in times.items():
                time.sleep(0.01)
                started = time.perf_counter()
                socket.do("paint", value=3, points=[place], size=3)
                taken.append(1000 * (time.perf_counter() - started))
    then, now = map(statistics.median, times.values())
    yield Figure(f"a dot to its ack, median: {COMMIT}", then, "ms")
    yield Figure("now", now, "ms")
    yield Figure("times as long", now / then, "x", "at most 1.2", now / then <= 1.2)
