"""Smooth noise that depends on seed and position alone.

It uses integer hashes and only + - * / and square roots, which every platform rounds alike.
"""

import zlib
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from ..world.noise import position_hash

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

_SPREAD = 0.276
"""The standard deviation of one octave before it is scaled."""


def salt_of(seed: int, name: str) -> int:
    """Each named use of a seed gets randomness of its own."""
    return int(position_hash(seed, zlib.crc32(name.encode()))[0])


def chance_at(x: Ints | int, y: Ints | int, salt: int) -> Floats:
    """An even draw from 0 up to 1 for each position."""
    return (position_hash(x, y, salt) >> np.uint64(40)).astype(np.float32) / np.float32(2**24)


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

    def field(self, name: str, size: float, *, stretch: float = 1.0, octaves: int = 1) -> Floats:
        """Features are about `size` cells high, and `stretch` times as wide."""
        weights = [1 / (1 << octave) for octave in range(octaves)]
        scale = 1 / (_SPREAD * float(np.sqrt(sum(weight * weight for weight in weights))))
        total = np.zeros((len(self.ys), len(self.xs)), np.float32)
        for octave, weight in enumerate(weights):
            salt = salt_of(self.seed, f"{name}/{octave}")
            self._add_octave(total, salt, size * weight * stretch, size * weight, weight * scale)
        return total

    def line(self, name: str, size: float, *, octaves: int = 1) -> Floats:
        """One row of noise, which broadcasts down the grid."""
        return Noise(self.seed, self.xs, np.zeros(1, np.int64)).field(name, size, octaves=octaves)

    def _add_octave(self, total: Floats, salt: int, width: float, height: float, weight: float) -> None:
        """Gradient noise, blended along x on the few lattice rows first, which leaves little to do a cell."""
        columns, across = _lattice(self.xs, width, salt & 0xFFFF)
        rows, down = _lattice(self.ys, height, salt >> 16 & 0xFFFF)
        bits = position_hash(columns[None, :], rows[:, None], salt)
        value, slope_x, slope_y = (
            ((bits >> np.uint64(shift) & np.uint64(0xFFFF)).astype(np.float32) / 32768 - 1) * weight
            for shift in (0, 16, 32)
        )
        # A value at each lattice point keeps the zero lines, which tunnels follow, off the lattice.
        value /= 2
        (left, to_left, of_left), (right, to_right, of_right) = across
        heights = (value[:, left] + slope_x[:, left] * to_left) * of_left
        heights += (value[:, right] + slope_x[:, right] * to_right) * of_right
        slopes = slope_y[:, left] * of_left + slope_y[:, right] * of_right
        for row, distance, share in down:
            part = slopes.take(row, axis=0)
            part *= distance[:, None]
            part += heights.take(row, axis=0)
            part *= share[:, None]
            total += part


def _lattice(cells: Ints, size: float, shift: int) -> tuple[Ints, list[tuple[Ints, Floats, Floats]]]:
    """The lattice lines in use and, for the line on each side of a cell, its index, distance and weight."""
    position = cells / size + shift / 65536
    before = np.floor(position).astype(np.int64)
    offset = (position - before).astype(np.float32)
    weight = offset * offset * (3 - 2 * offset)
    lines = np.union1d(before, before + 1)
    index = np.searchsorted(lines, before).astype(np.int64)
    return lines, [(index, offset, 1 - weight), (index + 1, offset - 1, weight)]
