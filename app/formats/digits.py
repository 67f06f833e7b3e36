"""Arrays of ids as decimal text, without a Python object for each."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..world.grid import Cells

_TABLED_BITS = 18
"""Larger numbers, such as Tiled's flipped tiles, are too many to spell beforehand."""


@cache
def _spellings(bits: int) -> NDArray[np.bytes_]:
    """Each number below 2 ** bits with a comma after it, padded with zero bytes to one width."""
    return np.array([b"%d," % number for number in range(2**bits)])


def comma_separated(cells: Cells) -> bytes:
    """All the cells, row by row, on one line."""
    if (bits := int(cells.max()).bit_length()) > _TABLED_BITS:
        return ",".join(map(str, cells.ravel().tolist())).encode()
    padded = _spellings(bits).take(cells)
    return padded.tobytes().translate(None, b"\0")[:-1]


def comma_separated_rows(cells: Cells) -> bytes:
    """The same, with a line for each row."""
    padded = _spellings(int(cells.max()).bit_length()).take(cells).view(np.uint8)
    lines = np.full((len(padded), padded.shape[1] + 1), ord("\n"), np.uint8)
    lines[:, :-1] = padded
    return lines.tobytes().translate(None, b"\0")[:-2]
