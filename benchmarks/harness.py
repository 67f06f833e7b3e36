"""What every benchmark shares."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple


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
