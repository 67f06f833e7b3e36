"""The entities' pixel art, at 8 pixels a cell and facing right. The page and recordings both use it."""

import functools

import numpy as np

from ..world.grid import Cells

_PALETTE = {
    ".": "00000000",
    "k": "15121cff",  # outline
    "w": "f4f1e8ff",
    "L": "d9a866ff",  # wood
    "W": "b07c42ff",
    "D": "7a4f2aff",
    "m": "aab3c2ff",  # metal
    "M": "5f6878ff",
    "P": "ff9ec4ff",  # creature
    "p": "e0608fff",
    "q": "9c3a6bff",
    "G": "8cf0a8ff",  # banner
    "g": "3fb872ff",
    "Y": "ffe27aff",  # helmet and marker
    "y": "f0a92eff",
    "s": "f2bf94ff",  # skin
    "R": "f0623cff",  # jacket
    "r": "b23a2aff",
    "b": "3f5fa8ff",  # trousers
}

_CRATE = """
kkkkkkkkkkkkkkkk
kmmLLLLLLLLLLmmk
kmMWWWWWWWWWWMmk
kLWkkkkkkkkkkWDk
kLWkLLDWWDWWkWDk
kLWkWLLDWDWWkWDk
kLWkDWLLDDWWkWDk
kLWkWDWLLDWWkWDk
kLWkWWDWLLDWkWDk
kLWkWWDDWLLDkWDk
kLWkWWDWDWLLkWDk
kLWkWWDWWDWLkWDk
kLWkkkkkkkkkkWDk
kmMWWWWWWWWWWMmk
kmmDDDDDDDDDDmmk
kkkkkkkkkkkkkkkk
"""

_MARKER = """
...kk...
..kYYk..
.kYwYyk.
kYwYYyyk
kYYYyyyk
.kYyyyk.
..kyyk..
...kk...
"""

_SPAWN = """
...kk...........
..kYYk..........
..kYyk..........
...kkkkkkk......
..kmMGGGGGkkkk..
..kmMGGGGGGGGGk.
..kmMGGGwwGGGGgk
..kmMGGwwwwGggk.
..kmMGwGwwGwgk..
..kmMGGGwwGgggk.
..kmMgggwwgggggk
..kmMggggggkkkk.
..kmMkkkkkk.....
..kmMk..........
..kmMk..........
..kmMk..........
..kmMk..........
..kmMk..........
..kmMk..........
..kmMk..........
..kmMk..........
.kkmMkk.........
kmmmmMMk........
kkkkkkkk........
"""

_CREATURE = """
...kkkkk....
..kPPPPpkk..
.kPPwPpppPk.
kPPPpppwwpwk
kPppqppwkpkk
kpqppppppppk
kppppqpppkk.
.kqqqqqqqqk.
"""
_CREATURE_LEGS = (
    """
.kqkkqkkkqk.
.kk..kk..kk.
""",
    """
..kqkkqkqk..
..kk..kkkk..
""",
)

_CHARACTER = """
...kkkkk....
..kYYYYYkk..
.kYwYYYYkwk.
.kYYYYYykwk.
kyyyyyyyyyyk
.kDDsssskkk.
.kDssswksk..
.kDssssksk..
..kssssssk..
..kkrsssk...
.kMkRRRRRk..
kMMRRrRRRk..
kMMRRrRRRk..
kMMRRrRRRsk.
.kkRsskRRkk.
..kDDDDYDk..
..kbbbbbbk..
"""
_CHARACTER_LEGS = (
    """
..kbbkbbbk..
..kbbkkbbk..
..kbbkkbbk..
..kDDDkDDDk.
..kkkkkkkkk.
""",
    """
.kbbbkbbbbk.
kbbbk.kkbbk.
kDbk...kbbkk
kDDk...kDDDk
.kk....kkkkk
""",
    """
...kbbbbk...
..kDbbbbk...
..kDkbbk....
...kkDDDk...
....kkkkk...
""",
)

_DRAWINGS = {
    "spawn": [_SPAWN],
    "marker": [_MARKER],
    "crate": [_CRATE],
    "creature": [_CREATURE + legs for legs in _CREATURE_LEGS],
    "character": [_CHARACTER + legs for legs in _CHARACTER_LEGS],
}


@functools.cache
def frames() -> dict[str, Cells]:
    """Each kind's RGBA frames, indexed [frame, y, x]. The first stands still; the others are strides."""
    colours = {letter: list(bytes.fromhex(code)) for letter, code in _PALETTE.items()}
    return {
        kind: np.array(
            [[[colours[letter] for letter in row] for row in text.split()] for text in drawings], np.uint8
        )
        for kind, drawings in _DRAWINGS.items()
    }
