"""What the inside of a block looks like, as 8 x 8 tones.

Tones 0 to 5 run from outline to highlight, with 3 as the ground. Letters a to f are a second ramp.
"""

import random
from collections.abc import Callable

import numpy as np

SIZE = 8
CLEAR, ACCENT = -1, 6

Texture = Callable[[random.Random], np.ndarray]


def tones(text: str) -> np.ndarray:
    """Rows are separated by white space, and `.` is clear."""
    return np.array([[".012345abcdef".index(char) - 1 for char in row] for row in text.split()])


def ground(*rows: str) -> Texture:
    """One of these drawings. A row of one character fills the width."""
    return lambda rng: np.broadcast_to(tones(rng.choice(rows)), (SIZE, SIZE)).copy()


def scatter(under: Texture, count: int, *motifs: str) -> Texture:
    """Motifs at random places. They stay inside the cell and apart, so any two variants can be neighbours."""

    def texture(rng: random.Random) -> np.ndarray:
        cell, taken = under(rng), np.zeros((SIZE, SIZE), bool)
        for _ in range(count):
            motif = tones(rng.choice(motifs))
            for _attempt in range(12):
                y, x = (rng.randint(0, SIZE - side) for side in motif.shape)
                place, ink = np.s_[y : y + motif.shape[0], x : x + motif.shape[1]], motif != CLEAR
                if not taken[place][ink].any():
                    cell[place][ink], taken[place] = motif[ink], True
                    break
        return cell

    return texture


FLAT = ground("3")
ROCK = scatter(
    scatter(FLAT, 3, "2", "22", "4", "2. .2"),
    3,
    *(".44. 4332 .22.", "44. 432 .22", ".444. 43332 33332 .222.", "44 22", "444 .22", "2.. .22", ".4 42"),
)
SOIL = scatter(scatter(FLAT, 5, "2", "22", "4", "44"), 2, "44 22", "4 2", ".4. 432 .2.", "22. .22", "5 2")
SAND = scatter(FLAT, 6, "2", "4", "4", "44", "5", "22", "44. ..4")
CLAY = scatter(FLAT, 3, "444 ...", "222. ..22", ".44 4..", "22", "444. .222")
STRATA = scatter(ground("3 4 3 3 2 3 3 3"), 5, "333", "33", "222", "44", "4", "444 222")
SHALE = scatter(FLAT, 4, "4444. .2222", "444 222", "222..", "44.. 2244 ..22", "22")
SPECKLED = scatter(scatter(FLAT, 2, ".44. 4332 .22.", "44. 432 .22"), 5, "5", "2", "22", "4", "1", "44")
COLUMNS = scatter(FLAT, 4, "42 42 42 .2", "42 42 .2", "44. 432 432 .22", "2 2 2", "4 4")
GLASS = scatter(
    FLAT, 3, "...4 ..4. .4.. 4...", "..5 .4. 4..", ".4 4.", "..2 .2. 2..", "..44 .44. 44..", ".2 2."
)
RUBBLE = scatter(ground("2"), 6, ".44. 4331 .11.", "44. 431 .11", "43 31", "54 31", "1", "3")
CLUMPS = scatter(
    scatter(FLAT, 4, "2", "22", "1"), 5, ".4. 434 2.2", "44 32", ".54 432 .2.", "4.4 .2.", "45 .2"
)
FACETS = scatter(
    ground("2"), 5, ".5. 543 543 431 .1.", "..5 .54 543 43.", "54. 431 .31", ".4 43 31", "5", "43 31", "1"
)
BRICKS = ground(
    "44444441 43333321 33332221 11111111 44414444 33214333 22213332 11111111",
    "45544441 43333331 32333221 11111111 44414444 33314333 32213322 11111111",
    "33333331 32222221 22222221 11111111 44415444 33214333 22213332 11111111",
)
MOSSY_BRICKS = scatter(BRICKS, 2, "eed. dcdc .c.c", ".ee ddc c..", "ed dc c.", "edde .cc.")
PLANKS = ground(
    "44444444 33333333 33222333 11111111 44444444 33333223 32233333 11111111",
    "44444144 33323132 33333133 11111111 44444444 32233333 33333223 11111111",
    "44455444 32233333 33333223 11111111 44144444 32132333 33133322 11111111",
)
BARK = scatter(ground("34323423"), 3, "2 2 2", "4 4", "3 3 3", "1 2", "3 3")
NUGGETS = (".fe. fedc edcb .bb.", "fe. edc .cb", ".fe fdc cb.", "fed dcb", "fe dc bb", ".f. fdc .b.")
ORE = scatter(scatter(scatter(FLAT, 4, "22", "2", "44"), 2, "e b", "d"), 4, *NUGGETS)
