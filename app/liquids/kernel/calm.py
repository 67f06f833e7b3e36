"""Remembering which bodies are level, so that a rule of pressure can pass them by. It changes no result."""

from typing import NamedTuple

import numpy as np

from .bits import LAST, Bits, Numbers, Spots
from .bodies import Bodies
from .layout import Layout
from .openings import Waters

_WORDS_WORTH_A_NOTE = 1500


class _Watch(NamedTuple):
    """A row for each word in which an upright run of a calm body lies, or which it touches."""

    words: Numbers
    near: Bits
    """The run, and the cells above and beneath it."""
    own: Bits
    bodies: Numbers

    def only(self, chosen: Numbers) -> "_Watch":
        return _Watch(*(column[chosen] for column in self))


class Calm:
    """A body that had no move has none until something near it changes, or falls past it."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._last: Waters | None = None
        self._cells, self._changed = layout.empty(), layout.empty()
        self._near = layout.empty()
        """All the cells in which a change would disturb some calm body."""
        self._watch = _Watch(*(np.empty(0, dtype) for dtype in (np.int64, np.uint64, np.uint64, np.int64)))
        self._needed = self._wasted = 0
        """Words: those that the last note left to look at, and those beyond that looked at since."""

    def others(self, waters: Waters) -> Bits:
        """The resting cells of the bodies that may have a move. The caller leaves `waters` as they are."""
        last, self._last, watch = self._last or waters, waters, self._watch
        changed = waters.resting ^ last.resting
        changed |= waters.room ^ last.room
        changed |= waters.sources ^ last.sources
        changed |= waters.loose
        self._changed = changed
        if (changed & self._near).max():
            is_woken = np.isin(watch.bodies, self._disturbed(watch), kind="table")
            np.bitwise_xor.at(self._cells, watch.words[is_woken], watch.own[is_woken])
            self._keep(watch.only(np.flatnonzero(~is_woken)))
        return waters.resting ^ self._cells

    def note(self, bodies: Bodies, highs: Spots) -> None:
        """Learn from the bodies of `others`, of which those with `highs` have a move."""
        self._wasted += max(bodies.words.size - self._needed, bodies.words.size // 8)
        if self._wasted < _WORDS_WORTH_A_NOTE:
            return
        watch = self._watch_of(bodies)
        is_calm = np.ones(bodies.most, np.bool_)
        is_calm[bodies.at(highs)] = is_calm[self._disturbed(watch)] = False
        new = watch.only(np.flatnonzero(is_calm[watch.bodies]))
        np.bitwise_xor.at(self._cells, new.words, new.own)
        new = new._replace(bodies=new.bodies + self._watch.bodies.max(initial=-1) + 1)
        self._keep(_Watch(*map(np.concatenate, zip(self._watch, new, strict=True))))
        self._needed, self._wasted = int(np.count_nonzero(bodies.bits & ~self._cells[bodies.words])), 0

    def _keep(self, watch: _Watch) -> None:
        near = self._layout.empty()
        np.bitwise_or.at(near, watch.words, watch.near)
        self._watch, self._near = watch, _within_three_columns(near)

    def _disturbed(self, watch: _Watch) -> Numbers:
        """The bodies near which something has changed since the step before."""
        reached = _within_three_columns(self._changed.copy())
        bodies: Numbers = watch.bodies[reached[watch.words] & watch.near != 0]
        return bodies

    def _watch_of(self, bodies: Bodies) -> _Watch:
        words, own, numbers = bodies.runs()
        parts = [_Watch(words, own | own << 1 | own >> 1, own, numbers)]
        for dy, near in ((-1, own >> LAST), (1, own << LAST)):
            beyond = _Watch(self._layout.next_words(words, dy), near, np.zeros_like(own), numbers)
            parts.append(beyond.only(np.flatnonzero(near)))
        return _Watch(*map(np.concatenate, zip(*parts, strict=True)))


def _within_three_columns(cells: Bits) -> Bits:
    """As far as an opening on a floor can be from its feeder. It overwrites `cells`."""
    two = cells[:-1] | cells[1:]
    four = two[:-2] | two[2:]
    np.bitwise_or(four[:-3], four[3:], out=cells[3:-3])
    return cells
