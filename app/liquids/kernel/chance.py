"""Coins and rolls, a word at a time."""

import numpy as np

from ...world.noise import position_hash
from .bits import Bits, Numbers

_G, _A, _B = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_COINS_A_STEP = 16_384
_ROLL_DIGITS = 16


def word_seeds(xs: Numbers, rows: Numbers, seed: int) -> Bits:
    """The part of `word(x, row, n)` that does not depend on n."""
    return position_hash(xs, rows, seed) * np.uint64(_A)


def coins(seeds: Bits, n: int) -> Bits:
    return _mixed(seeds + np.uint64(n * _G * _A % 2**64))


def lively(seeds: Bits, step: int) -> Bits:
    return coins(seeds, _COINS_A_STEP * step + 1)


def failed_rolls(seeds: Bits, step: int, change: int, threshold: int) -> Bits:
    """The cells whose roll for the change with this number fails. The threshold is below 65,536."""
    digits = f"{threshold:0{_ROLL_DIGITS}b}".rstrip("0")
    first = _COINS_A_STEP * step + _ROLL_DIGITS * (change + 1)
    offsets = np.array([[(first + i) * _G * _A % 2**64] for i in range(len(digits))], np.uint64)
    tosses = _mixed(seeds + offsets)
    # From the lowest digit up: whether the roll so far has reached the threshold so far.
    fails: Bits = tosses[-1]
    for digit, heads in zip(digits[-2::-1], tosses[-2::-1], strict=True):
        fails = fails & heads if digit == "1" else fails | heads
    return fails


def lots(xs: Numbers, y: int, seed: int) -> Numbers:
    """A number below 65,536 for each column."""
    return position_hash(xs, y, seed) >> 48


def _mixed(bits: Bits) -> Bits:
    upper = bits >> 32
    bits ^= upper
    bits *= np.uint64(_B)
    bits ^= np.right_shift(bits, 32, out=upper)
    return bits
