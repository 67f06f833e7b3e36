"""Bodies of liquid: which cells are joined to which."""

import numpy as np

from .bits import ACROSS, BELOW_64, LAST, PER_64, Bits, Numbers, Sparse, Spots, set_bits
from .layout import Layout

_OWN_AND_NEXT = np.array([[0], [1]])


class Bodies:
    """Gives joined cells one number. It works on upright runs, of which pools have few."""

    def __init__(self, layout: Layout, cells: Bits) -> None:
        self.words, self.bits = words, bits = Sparse.of(cells)
        self._index = np.empty(cells.size, np.int32)
        """For each of `words`, where it is among them."""
        self._index[words] = np.arange(words.size)
        self._feet = bits & ~(bits + bits)
        runs = np.bitwise_count(self._feet).astype(np.int64)
        highest = runs.cumsum() - 1
        self._before = highest - runs

        beside = bits & cells[words + 1]
        sideways, rows = set_bits(beside & ~(beside + beside))
        beneath = layout.next_words(words, 1)
        (crossing,) = (bits & cells[beneath] >> ACROSS).nonzero()
        lefts, rights = self._run(sideways + _OWN_AND_NEXT, rows)
        ones = np.concatenate((lefts, self._before[crossing] + 1))
        others = np.concatenate((rights, highest[self._index[beneath[crossing]]]))
        self.most = int(highest[-1]) + 1 if words.size else 0
        """Every body's number is below this."""
        self._body_of_run = _components(self.most, ones, others)

    def at(self, spots: Spots) -> Numbers:
        bodies: Numbers = self._body_of_run[self._run(self._index[spots >> PER_64], spots & BELOW_64)]
        return bodies

    def runs(self) -> tuple[Numbers, Bits, Numbers]:
        """The word, the bits and the body of each."""
        index, rows = set_bits(self._feet)
        bits = self.bits[index]
        bits &= bits ^ bits + (1 << LAST - rows).view(np.uint64)
        return self.words[index], bits, self._body_of_run[self._run(index, rows)]

    def _run(self, index: Numbers, rows: Numbers) -> Numbers:
        runs: Numbers = self._before[index] + np.bitwise_count(self._feet[index] << rows.view(np.uint64))
        return runs


def _components(nodes: int, ones: Numbers, others: Numbers) -> Numbers:
    """Union-find on arrays: hang every root from its lowest neighbour, flatten the trees, and repeat."""
    # Most runs are joined to the next in number. Those chains are merged in one go.
    roots = np.arange(nodes)
    roots[others[others - ones == 1]] = 0
    roots = np.maximum.accumulate(roots)
    while True:
        ones, others = roots[ones], roots[others]
        (apart,) = (ones != others).nonzero()
        if not apart.size:
            return roots
        ones, others = ones[apart], others[apart]
        np.minimum.at(roots, np.maximum(ones, others), np.minimum(ones, others))
        while (higher := roots[roots]).tobytes() != roots.tobytes():
            roots = higher[higher]
