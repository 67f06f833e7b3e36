"""Generation: time per cell and peak memory at three sizes, and a blank world of the largest size.

Other benchmarks get their generated worlds from `generated_world`.
"""

import functools
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from cenote.generate import DEFAULT_SIZE, generate_world

from .harness import Figure, benchmark

LARGE = (8400, 2400)
HUGE = (16_384, 16_384)

_CHILD = """
import sys, time
from cenote.generate import generate_world
started = time.perf_counter()
generate_world(sys.argv[1], size=(int(sys.argv[2]), int(sys.argv[3])), seed=1)
print(time.perf_counter() - started)
"""


class Generated(NamedTuple):
    path: Path
    seconds: float
    """Without start-up."""
    megabytes: float
    """The process's peak resident memory."""


def generated_world(folder: Path, size: tuple[int, int] = DEFAULT_SIZE, name: str = "") -> Path:
    """A copy in `folder` of the default recipe's world of this size, which is generated once a run."""
    original = _once(size).path
    return shutil.copyfile(original, folder / f"{name or original.stem}.cenote")


@functools.cache
def _kept() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="cenote-benchmarks-")


@functools.cache
def _once(size: tuple[int, int]) -> Generated:
    return _generate(Path(_kept().name, "{}x{}.cenote".format(*size)), size)


def _generate(path: Path, size: tuple[int, int]) -> Generated:
    """In a process of its own, so that the memory is the generator's alone."""
    peak = 0
    with psutil.Popen([sys.executable, "-c", _CHILD, path, *map(str, size)], stdout=subprocess.PIPE) as child:
        while child.poll() is None:
            peak = max(peak, child.memory_info().rss)
            time.sleep(0.005)
        return Generated(path, float(child.stdout.read()), peak / 2**20)


@benchmark
def default_and_large(folder: Path) -> Iterator[Figure]:
    seconds = sorted(_generate(folder / f"{run}.cenote", DEFAULT_SIZE).seconds for run in range(3))[1]
    yield Figure("generate the default world, median of 3", seconds, "s", "about 2 s", seconds <= 2)
    large = _once(LARGE)
    ratio = (large.seconds / (LARGE[0] * LARGE[1])) / (seconds / (DEFAULT_SIZE[0] * DEFAULT_SIZE[1]))
    yield Figure("generate 8400 x 2400", large.seconds, "s")
    yield Figure("its time per cell, against the default world's", ratio, "x", "at most 1", ratio <= 1)
    yield Figure("its peak memory", large.megabytes, "MB", "under 400", large.megabytes < 400)


@benchmark
def huge(folder: Path) -> Iterator[Figure]:
    """It takes minutes, so it runs only with CENOTE_LONG_TESTS=1."""
    if not os.environ.get("CENOTE_LONG_TESTS"):
        return
    world = _once(HUGE)
    yield Figure("generate 16,384 x 16,384", world.seconds, "s")
    yield Figure("its peak memory", world.megabytes, "MB", "under 400", world.megabytes < 400)


@benchmark
def blank(folder: Path) -> Iterator[Figure]:
    path, started = folder / "blank.cenote", time.perf_counter()
    generate_world(path, size=(32_768, 32_768), recipe="blank")
    seconds, kilobytes = time.perf_counter() - started, path.stat().st_size / 1024
    yield Figure("create a blank 32,768 x 32,768 world", seconds, "s", "at once", seconds < 0.5)
    yield Figure("its file", kilobytes, "KB", "a few hundred KB", kilobytes < 400)
