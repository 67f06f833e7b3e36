"""Other editors allow names that are empty, long or the same. A world does not."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..errors import CenoteError
from ..world.spec import MAX_LAYERS, RESERVED_LAYER_NAMES

NO_LAYER = "none"
_NAME_ROOM = 110


class Names:
    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._uses = Counter(name.casefold() for name in taken)

    def claim(self, wanted: str) -> str:
        """`wanted`, with a number if it is taken."""
        name = wanted = wanted.strip()[:_NAME_ROOM] or "unnamed"
        while name.casefold() in self._uses:
            self._uses[wanted.casefold()] += 1
            name = f"{wanted} ({self._uses[wanted.casefold()]})"
        self._uses[name.casefold()] = 1
        return name


def layer_names() -> Names:
    """For a new world's decoration layers."""
    return Names(("blocks", *RESERVED_LAYER_NAMES))


def check_layer_count(count: int) -> None:
    if count > MAX_LAYERS:
        raise CenoteError(f"it needs {count:,} layers, and a world has at most {MAX_LAYERS}")


def chosen_layer(wanted: str, names: Sequence[str], what: str) -> int | None:
    """The place in `names` of the user's solid layer. One in a group may go by its own name alone."""
    for spelling in (str, str.casefold, lambda name: name.casefold().rpartition("/")[2]):
        for place, name in enumerate(names):
            if spelling(name) in (wanted, wanted.casefold()):
                return place
    if wanted.casefold() == NO_LAYER:
        return None
    raise CenoteError(f"it has no {what} {wanted!r}; choose one of: {', '.join([*names, NO_LAYER])}")
