"""The three high bits of a gid, which flip its tile."""

from ...world.blocks import FLIP_DIAGONAL, FLIP_X, FLIP_Y

_FLIPS = ((0x2000_0000, FLIP_DIAGONAL, "d"), (0x8000_0000, FLIP_X, "x"), (0x4000_0000, FLIP_Y, "y"))
FLIP_BITS = sum(bit for bit, _, _ in _FLIPS)


def flip_of(gid: int) -> int:
    return sum(flip for bit, flip, _ in _FLIPS if gid & bit)


def flip_letters(gid: int) -> str:
    return "".join(letter for bit, _, letter in _FLIPS if gid & bit)


def flip_bits(flip: int) -> int:
    return sum(bit for bit, its_flip, _ in _FLIPS if flip & its_flip)


def mirror_bits(facing: int, flip_y: bool) -> int:
    """Of an entity."""
    return flip_bits(FLIP_X * (facing < 0) | FLIP_Y * flip_y)
