"""Generation: time per cell and peak memory at three sizes, and a blank world of the largest size."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from cenote.generate import generate_world

from .harness import Figure, benchmark

_CHILD = """
import sys, time
from cenote.generate import generate_world
started = time.perf_counter()
generate_world(sys.argv[1], size=(int(sys.argv[2]), int(sys.argv[3])), seed=1)
print(time.perf_counter() - started)
"""


def generate_in_child(path: Path, width: int, height: int) -> tuple[float, float]:
    """Seconds without start-up, and peak resident megabytes with it."""
    command = [sys.executable, "-c", _CHILD, str(path), str(width), str(height)]
    peak = 0
    with psutil.Popen(command, stdout=subprocess.PIPE) as child:
        while child.poll() is None:
            peak = max(peak, child.memory_info().rss)
            time.sleep(0.005)
        return float(child.stdout.read()), peak / 2**20


@benchmark
def default_and_large(folder: Path) -> Iterator[Figure]:
    seconds = sorted(generate_in_child(folder / f"{run}.cenote", 1024, 1024)[0] for run in range(3))[1]
    yield Figure("generate the default world, median of 3", seconds, "s", "about 2 s", seconds <= 2)
    large, memory = generate_in_child(folder / "large.cenote", 8400, 2400)
    ratio = (large / (8400 * 2400)) / (seconds / 1024**2)
    yield Figure("generate 8400 x 2400", large, "s")
    yield Figure("its time per cell, against the default world's", ratio, "x", "at most 1", ratio <= 1)
    yield Figure("its peak memory", memory, "MB", "under 400", memory < 400)


@benchmark
def huge(folder: Path) -> Iterator[Figure]:
    seconds, memory = generate_in_child(folder / "huge.cenote", 16_384, 16_384)
    yield Figure("generate 16,384 x 16,384", seconds, "s")
    yield Figure("its peak memory", memory, "MB", "under 400", memory < 400)


@benchmark
def blank(folder: Path) -> Iterator[Figure]:
    path, started = folder / "blank.cenote", time.perf_counter()
    generate_world(path, size=(32_768, 32_768), recipe="blank")
    seconds, kilobytes = time.perf_counter() - started, path.stat().st_size / 1024
    yield Figure("create a blank 32,768 x 32,768 world", seconds, "s", "at once", seconds < 0.5)
    yield Figure("its file", kilobytes, "KB", "a few hundred KB", kilobytes < 400)
