"""A line of moments, each kept as its difference from the one before, under a memory bound."""

import functools
import itertools
from array import array
from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import Literal

from ..world.grid import Key
from .difference import Difference
from .ledger import Totals

MAX_BYTES = 64 * 2**20
MAX_MOMENTS = 10_000
_MOMENT_BYTES = 600

Ran = bytes | None
"""The chunks that ran, or None for all. As sets, those of a wide view would outweigh its steps."""


@functools.lru_cache(2)
def packed(active: frozenset[Key] | None) -> Ran:
    return None if active is None else array("h", itertools.chain.from_iterable(active)).tobytes()


@functools.lru_cache(2)
def _unpacked(ran: Ran) -> frozenset[Key] | None:
    numbers = array("h", ran or b"")
    return None if ran is None else frozenset(zip(numbers[::2], numbers[1::2], strict=True))


@dataclass(eq=False, slots=True)
class Moment:
    """A state of the world, and what led to it from `parent`."""

    step: int
    cause: Literal["steps", "edit", "change"]
    """An "edit" opens an entry of the history. A "change" is anything else, such as more of a stroke."""
    difference: Difference | None = None
    """None at the start of the tape, and for an edit too large to keep, which the history can still undo."""
    totals: Totals = Totals()
    entry: int = 0
    """An edit's id in the history."""
    parent: "Moment | None" = None
    ran: Ran = None
    moved: int = 0
    """How many cells moved in a step, on average."""
    reacted: int = 0

    @property
    def active(self) -> Set[Key] | None:
        return _unpacked(self.ran)

    @property
    def bytes(self) -> int:
        return _MOMENT_BYTES + len(self.ran or b"") + (self.difference.bytes if self.difference else 0)

    def ancestry(self) -> Iterator["Moment"]:
        moment: Moment | None = self
        while moment:
            yield moment
            moment = moment.parent


class Tape:
    """`moments[cursor]` is the present. Those after it are the future, left by going back."""

    def __init__(self, first: Moment) -> None:
        self.moments = [first]
        self.cursor = 0
        self.bytes = first.bytes

    @property
    def now(self) -> Moment:
        return self.moments[self.cursor]

    @property
    def next(self) -> Moment | None:
        return self.moments[self.cursor + 1] if self.cursor + 1 < len(self.moments) else None

    def cut(self) -> None:
        """Drop the future."""
        self.bytes -= sum(moment.bytes for moment in self.moments[self.cursor + 1 :])
        del self.moments[self.cursor + 1 :]

    def append(self, moment: Moment) -> None:
        """Go on from the present."""
        self.cut()
        self.insert(moment)

    def insert(self, moment: Moment) -> None:
        """Go on from the present, keeping the future."""
        moment.parent = self.now
        if self.next:
            self.next.parent = moment
        self.cursor += 1
        self.moments.insert(self.cursor, moment)
        self.bytes += moment.bytes

    def revise(self, moment: Moment, difference: Difference | None) -> None:
        self.bytes -= moment.bytes
        moment.difference = difference
        self.bytes += moment.bytes

    def forget_before(self, index: int) -> None:
        for moment in self.moments[:index]:
            self.bytes -= moment.bytes
            moment.parent = moment.difference = None
        del self.moments[:index]
        self.cursor -= index
        self.moments[0].parent = None
        self.revise(self.moments[0], None)

    def is_over(self, other_bytes: int) -> bool:
        return self.bytes + other_bytes > MAX_BYTES or len(self.moments) > MAX_MOMENTS
