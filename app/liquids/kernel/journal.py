"""What the rules write down about a step, when asked to: each event, and why it happened."""

from enum import Enum, auto
from typing import NamedTuple

from ..rules import Change
from .bits import Bits, Sparse, Spots, flip
from .board import Board


class Why(Enum):
    """The lab has a sentence for each."""

    # Why something happened
    FELL = auto()
    POWDER_SANK = auto()
    LIFTED_BY_POWDER = auto()
    GAS_ROSE = auto()
    LOWERED_BY_GAS = auto()
    SORTED_DOWN = auto()
    SORTED_UP = auto()
    DRAINED = auto()
    GIVEN = auto()
    TAKEN = auto()
    CHANGED = auto()
    SLID = auto()
    DRIFTED = auto()
    MADE_WAY_FOR_GAS = auto()
    SPREAD = auto()
    LAYER_PRESSED = auto()
    LAYER_LIFTED = auto()
    FLOWED = auto()
    TOOK_OUTLET = auto()
    # Why nothing did
    HELD = auto()
    NOT_LIVELY = auto()
    ROLL_FAILED = auto()
    LOST_CONTEST = auto()
    JUST_MOVED = auto()
    ABOUT_TO_FALL = auto()
    FALLING = auto()
    HEAPED = auto()
    GAS_ENCLOSED = auto()
    ENCLOSED = auto()
    SUBMERGED = auto()
    OTHERS_FLOW_FIRST = auto()
    NOTHING_LOWER = auto()
    STILL = auto()
    # Why no rule looked
    NO_DROP = auto()
    OUTSIDE_WORLD = auto()
    OUTSIDE_WINDOW = auto()
    DAMAGED = auto()
    ASLEEP = auto()


class Choice(NamedTuple):
    """How a drop came to go to one side, or to try."""

    dx: int
    had_both: bool
    was_contested: bool


class Reason(NamedTuple):
    why: Why
    choice: Choice | None = None
    change: Change | None = None


class Event(NamedTuple):
    """What happened to some cells' contents, for one reason."""

    reason: Reason
    origins: Spots | None
    """None if they came from nowhere."""
    targets: Spots | None
    """None if no drop is left."""
    ids: Spots
    """The material of each beforehand or, if it came from nowhere, afterwards. 0 is a block."""


class Phase(NamedTuple):
    moments: list[list[Event]]
    """The events of a moment happened at once."""
    stays: list[tuple[Reason, Bits]]
    """Why drops did nothing. Of several reasons for a cell, the first counts."""


class Journal:
    """Rules write their events just before they change the board."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.layout, self.palette = board.layout, board.palette
        self.digits = {"start": board.digits.copy()}
        """After each phase."""
        self.phases: dict[str, Phase] = {}
        self._phase = Phase([], [])

    def end_phase(self, name: str) -> None:
        self.digits[name] = self._board.digits.copy()
        self.phases[name], self._phase = self._phase, Phase([], [])

    def moment(self) -> None:
        """The events that follow come after those so far."""
        self._phase.moments.append([])

    def event(self, reason: Reason | Why, origins: Spots, targets: Spots | None) -> None:
        self._phase.moments[-1].append(Event(_full(reason), origins, targets, self._board.ids_at(origins)))

    def appeared(self, why: Why, targets: Spots) -> None:
        """Unlike the others, this is written after the change."""
        self._phase.moments.append([Event(Reason(why), None, targets, self._board.ids_at(targets))])

    def swapped(self, cells: Sparse, way: tuple[int, int], there: Reason | Why, back: Reason | Why) -> None:
        """Cells swap with those that lie some way from them. Free cells have no story."""
        ones = cells.spots()
        others = self.layout.moved(ones, *way)
        for reason, origins, targets in ((there, ones, others), (back, others, ones)):
            is_drop = self._board.codes_at(origins) != 0
            self.event(reason, origins[is_drop], targets[is_drop])

    def stayed(self, reason: Reason | Why, cells: Bits) -> None:
        self._phase.stays.append((_full(reason), cells.copy()))

    def stayed_at(self, reason: Reason | Why, spots: Spots) -> None:
        cells = self.layout.empty()
        flip(cells, spots)
        self.stayed(reason, cells)


def _full(reason: Reason | Why) -> Reason:
    return Reason(reason) if isinstance(reason, Why) else reason
