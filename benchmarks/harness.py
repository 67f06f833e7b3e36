"""What every benchmark shares."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import psutil


class Figure(NamedTuple):
    work: str
    value: float
    unit: str
    target: str = ""
    met: bool | None = None


Benchmark = Callable[[Path], Iterator[Figure]]
BENCHMARKS: dict[str, Benchmark] = {}


def benchmark(measure: Benchmark) -> Benchmark:
    """Register a benchmark. It is given an empty folder to work in."""
    BENCHMARKS[f"{measure.__module__.rpartition('.')[2]}.{measure.__name__}"] = measure
    return measure


CENOTE = (sys.executable, "-m", "cenote")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(*command: str | Path, env: dict[str, str] | None = None) -> Cost:
    """Of a whole process, start-up included."""
    env = os.environ | {"QT_QPA_PLATFORM": "offscreen"} | (env or {})
    peak, started = 0, time.perf_counter()
    with psutil.Popen(command, env=env, stdout=subprocess.DEVNULL) as child:
        while child.poll() is None:
            peak = max(peak, child.memory_info().rss)
            time.sleep(0.005)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    return Cost(time.perf_counter() - started, peak / 2**20)
