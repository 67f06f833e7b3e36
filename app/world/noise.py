"""Randomness that depends on position alone, so that no chunk border or order of work can show."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

_X, _Y, _SALT = 0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93
_MIXING = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))
_LAST_SHIFT = 31
# The same as arrays, since numpy takes longer to convert a number than to apply it to a few hundred cells.
_x, _y, _last_shift = (np.array(number, np.uint64) for number in (_X, _Y, _LAST_SHIFT))
_mixing = [[np.array(number, np.uint64) for number in pair] for pair in _MIXING]


def position_hash(x: ArrayLike, y: ArrayLike, salt: int = 0) -> NDArray[np.uint64]:
    """64 well-mixed bits for each (x, y). The two broadcast against each other."""
    columns, rows = (np.array(axis, copy=None, ndmin=1).astype(np.uint64) for axis in (x, y))
    bits: NDArray[np.uint64] = columns * _x + (rows * _y + np.uint64((salt + 1) * _SALT % 2**64))
    for shift, factor in _mixing:
        bits ^= bits >> shift
        bits *= factor
    bits ^= bits >> _last_shift
    return bits


def hash_at(x: int, y: int, salt: int = 0) -> int:
    """`position_hash` of one position, without the cost of arrays."""
    bits = (x * _X + y * _Y + (salt + 1) * _SALT) % 2**64
    for shift, factor in _MIXING:
        bits = (bits ^ bits >> shift) * factor % 2**64
    return bits ^ bits >> _LAST_SHIFT
