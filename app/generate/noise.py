"""Smooth noise that depends on seed and position alone.

It uses integer hashes and only + - * / and square roots, which every platform rounds alike.
"""

import functools
import math
import operator
import zlib
from collections.abc import Iterator
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from ..world.noise import hash_at, position_hash

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

_SPREAD = 0.276
"""The standard deviation of one octave before it is scaled."""
_BUFFER = 256


def salt_of(seed: int, name: str) -> int:
    """Each named use of a seed gets randomness of its own."""
    return hash_at(seed, zlib.crc32(name.encode()))


def chance_at(x: Ints | int, y: Ints | int, salt: int) -> Floats:
    """An even draw from 0 up to 1 for each position."""
    return (position_hash(x, y, salt) >> np.uint64(40)).astype(np.float32) / np.float32(2**24)


def luck_at(x: int, y: int, salt: int) -> float:
    """`chance_at` one position."""
    return (hash_at(x, y, salt) >> 40) / 2**24


@functools.lru_cache(1024)
def level_for(share: float) -> float:
    """The value that about this share of the noise lies above."""
    if share in (0, 1):
        return 99.0 if share == 0 else -99.0
    # Rounded, since it rests on a logarithm, whose last digit may differ between platforms.
    return round(-NormalDist().inv_cdf(share), 3)


class Noise:
    """Noise on the grid of columns `xs` and rows `ys`, with mean 0 and a standard deviation near 1."""

    def __init__(self, seed: int, xs: Ints, ys: Ints) -> None:
        self.seed, self.xs, self.ys = seed, xs, ys

    def rows(self, rows: slice) -> "Noise":
        return Noise(self.seed, self.xs, self.ys[rows])

    def field(self, name: str, size: float, *, stretch: float = 1.0, octaves: int = 1) -> Floats:
        """Features are about `size` cells high, and `stretch` times as wide."""
        weights = [1 / (1 << octave) for octave in range(octaves)]
        scale = 1 / (_SPREAD * math.sqrt(sum(weight * weight for weight in weights)))
        parts = (
            part
            for octave, weight in enumerate(weights)
            for part in self._octave(
                salt_of(self.seed, f"{name}/{octave}"), size * weight * stretch, size * weight, weight * scale
            )
        )
        with np.errstate():  # It restores the buffer's size.
            # With a buffer longer than a row, numpy copies what it broadcasts, which doubles the time.
            np.setbufsize(_BUFFER)
            return functools.reduce(operator.iadd, parts)

    def line(self, name: str, size: float, *, octaves: int = 1) -> Floats:
        """One row of noise, which broadcasts down the grid."""
        return Noise(self.seed, self.xs, np.zeros(1, np.int64)).field(name, size, octaves=octaves)

    def _octave(self, salt: int, width: float, height: float, weight: float) -> Iterator[Floats]:
        """Gradient noise in two parts to add up. It is blended along x on the few lattice rows first."""
        columns, across = _lattice(self.xs.tobytes(), width, salt & 0xFFFF)
        rows, down = _lattice(self.ys.tobytes(), height, salt >> 16 & 0xFFFF)
        bits = position_hash(columns[None, :], rows[:, None], salt)
        quarters = bits.astype("<u8", copy=False).view("<u2").reshape(*bits.shape, 4)
        points = quarters.transpose(2, 0, 1)[:3].astype(np.float32, order="C")
        points /= 32768
        points -= 1
        points *= weight
        # A value at each lattice point keeps the zero lines, which tunnels follow, off the lattice.
        points[0] /= 2
        blended = _blended_across(points, *across[0])
        blended += _blended_across(points, *across[1])
        heights, slopes = blended
        for row, distance, share in down:
            part = _taken(slopes, row, 0)
            part *= distance[:, None]
            part += _taken(heights, row, 0)
            part *= share[:, None]
            yield part


def _blended_across(points: Floats, column: Ints, distance: Floats, share: Floats) -> Floats:
    """What the lattice points on one side give to each column: its heights, and its slopes down."""
    value, slope_x, _ = taken = _taken(points, column, 2)
    slope_x *= distance
    slope_x += value
    taken[1:] *= share
    return taken[1:]


def _taken(values: NDArray[np.floating], places: Ints, axis: int) -> Floats:
    taken: Floats = values.take(places, axis, mode="clip")  # The other modes check each index, slowly.
    return taken


@functools.lru_cache(256)  # Tracts that lie side by side have the same rows.
def _lattice(packed_cells: bytes, size: float, shift: int) -> tuple[Ints, list[tuple[Ints, Floats, Floats]]]:
    """The lattice lines in use and, for the line on each side of a cell, its index, distance and weight."""
    cells = np.frombuffer(packed_cells, np.int64)
    position = cells / size + shift / 65536
    before = np.floor(position).astype(np.int64)
    offset = (position - before).astype(np.float32)
    weight = offset * offset * (3 - 2 * offset)
    if before[-1] - before[0] < 2 * len(cells):
        lines, index = np.arange(before[0], before[-1] + 2), before - before[0]
    else:
        lines = np.union1d(before, before + 1)
        index = np.searchsorted(lines, before)
    return lines, [(index, offset, 1 - weight), (index + 1, offset - 1, weight)]
