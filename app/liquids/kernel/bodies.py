"""Bodies of liquid: which cells are joined to which."""

import numpy as np

from ...world.grid import CHUNK
from .bits import Bits, Numbers, Spots, left_of, spots_of
from .layout import Layout


class Bodies:
    """Gives joined cells one number. It works on vertical runs, of which pools have few."""

    def __init__(self, layout: Layout, cells: Bits) -> None:
        self._tops = cells & ~(cells >> 1)
        self._runs_before = np.append(0, np.cumsum(np.bitwise_count(self._tops), dtype=np.int64))
        beside = left_of(cells, cells)
        sideways = spots_of(beside & ~(beside >> 1))
        across_chunks = spots_of(
            cells & cells.reshape(-1, CHUNK).take(layout.down, axis=0).ravel() >> (CHUNK - 1)
        )
        ones = np.concatenate((sideways, across_chunks))
        others = np.concatenate((layout.moved(sideways, 1, 0), layout.moved(across_chunks, 0, 1)))
        self._body_of_run = _components(self._runs_before[-1], self._run_at(ones), self._run_at(others))
        self.most = len(self._body_of_run)
        """Every body's number is below this."""

    def at(self, spots: Spots) -> Numbers:
        bodies: Numbers = self._body_of_run[self._run_at(spots)]
        return bodies

    def _run_at(self, spots: Spots) -> Numbers:
        words = spots >> 6
        tops_so_far = self._tops[words] >> (~spots & (CHUNK - 1)).astype(np.uint64)
        runs: Numbers = self._runs_before[words] + np.bitwise_count(tops_so_far) - 1
        return runs


def _components(nodes: int, ones: Numbers, others: Numbers) -> Numbers:
    """Union-find on arrays: hang every root from its lowest neighbour, flatten the trees, and repeat."""
    roots = np.arange(nodes)
    while ones.size:
        np.minimum.at(roots, np.maximum(ones, others), np.minimum(ones, others))
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
        ones, others = roots[ones], roots[others]
        apart = ones != others
        ones, others = ones[apart], others[apart]
    return roots
