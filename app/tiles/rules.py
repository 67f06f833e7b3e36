"""Rule tiles, as in Unity: the first 3 x 3 pattern that fits a cell's eight neighbours gives its sprite.

A *mask* says which neighbours count as "this": bit 0 is the top left one, and the rest follow row by row.
"""

import functools
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from ..world.blocks import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Block, Sprite, Transform
from ..world.grid import Cells

NEIGHBOURS = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy)
SURROUNDED = 255
NO_RULE = -1
_CORNERS_FIRST = (0, 2, 5, 7, 1, 3, 4, 6)

_FLIPS_TRIED: dict[Transform, tuple[int, ...]] = {
    "fixed": (0,),
    "rotate": (0, FLIP_DIAGONAL | FLIP_X, FLIP_X | FLIP_Y, FLIP_DIAGONAL | FLIP_Y),
    "mirror_x": (0, FLIP_X),
    "mirror_y": (0, FLIP_Y),
    "mirror_xy": (0, FLIP_X | FLIP_Y, FLIP_X, FLIP_Y),
}


class Match(NamedTuple):
    rule: int
    """Its place in the block's rules, or NO_RULE."""
    flip: int
    """How the rule was turned to fit, and so how its sprite is."""


class Table(NamedTuple):
    """A block's rules, compiled: `matches[by_mask[mask]]`."""

    matches: tuple[Match, ...]
    by_mask: NDArray[np.uint8]

    def match(self, mask: int) -> Match:
        return self.matches[int(self.by_mask[mask])]


def flipped(picture: Cells, flip: int) -> Cells:
    """A view of an array, indexed [y, x], under the flip bits."""
    picture = picture.swapaxes(0, 1) if flip & FLIP_DIAGONAL else picture
    return picture[:: -1 if flip & FLIP_Y else 1, :: -1 if flip & FLIP_X else 1]


def then(first: int, second: int) -> int:
    """The flip that equals one followed by another."""
    if second & FLIP_DIAGONAL:
        first = first & FLIP_DIAGONAL | (FLIP_Y if first & FLIP_X else 0) | (FLIP_X if first & FLIP_Y else 0)
    return first ^ second


def compile_rules(block: Block) -> Table:
    return _compile(tuple((rule.pattern, rule.transform) for rule in block.rules))


def sprites_for(block: Block, mask: int) -> tuple[Sprite, ...]:
    """The variants that a block may show among these neighbours, turned as they are drawn."""
    return sprites_of(block, compile_rules(block).match(mask))


def sprites_of(block: Block, match: Match) -> tuple[Sprite, ...]:
    sprites = block.sprites if match.rule == NO_RULE else block.rules[match.rule].sprites
    if not match.flip:
        return sprites
    return tuple(replace(sprite, flip=then(sprite.flip, match.flip)) for sprite in sprites)


def uncovered(table: Table) -> list[str]:
    """A few patterns that together fit just the neighbourhoods that no rule does."""
    masks = np.arange(256)
    bare = np.array([match.rule == NO_RULE for match in table.matches])[table.by_mask]
    left, patterns = bare.copy(), []
    while left.any():
        mask, cared_for = int(left.argmax()), 255
        for bit in _CORNERS_FIRST:
            if bare[(masks ^ mask) & cared_for & ~(1 << bit) == 0].all():
                cared_for &= ~(1 << bit)
        left[(masks ^ mask) & cared_for == 0] = False
        signs = [".#"[mask >> bit & 1] if cared_for >> bit & 1 else "?" for bit in range(8)]
        patterns.append("".join([*signs[:4], "#", *signs[4:]]))
    return patterns


# Blocks cut from the same layout share their patterns, so most calls end here.
@functools.lru_cache(maxsize=512)
def _compile(rules: tuple[tuple[str, Transform], ...]) -> Table:
    masks = np.arange(256)
    by_mask, unmatched = np.zeros(256, np.uint8), np.ones(256, bool)
    matches: list[Match] = []

    def claim(match: Match, fits: NDArray[np.bool_]) -> None:
        if (fits := fits & unmatched).any():
            by_mask[fits], unmatched[fits] = len(matches), False
            matches.append(match)

    for place, (pattern, transform) in enumerate(rules):
        for flip in _FLIPS_TRIED[transform]:
            turned = flipped(np.array(list(pattern)).reshape(3, 3), flip)
            needed, barred = (
                sum(1 << bit for bit, (dx, dy) in enumerate(NEIGHBOURS) if turned[dy + 1, dx + 1] == sign)
                for sign in "#."
            )
            claim(Match(place, flip), masks & (needed | barred) == needed)
    claim(Match(NO_RULE, 0), unmatched)
    return Table(tuple(matches), by_mask)
