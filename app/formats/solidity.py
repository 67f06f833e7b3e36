"""Guessing which of a map's layers is the one that collides."""

import re

# Best first.
_SOLID_NAMES = (
    r"^blocks$",
    r"colli[sd]|solid",
    r"(?<!back)(?<!fore)(?<!back )ground|terrain|platform|block",
    r"main|wall|level|floor",
)
_SCENERY = r"back|bg|sky|cloud|parallax|deco|water|liquid|shadow|light"


def unlikelihood(name: str) -> tuple[bool, int]:
    """The lower, the more a name sounds like the solid layer's."""
    name = name.casefold()
    ranks = (rank for rank, words in enumerate(_SOLID_NAMES) if re.search(words, name))
    return bool(re.search(_SCENERY, name)), next(ranks, len(_SOLID_NAMES))
