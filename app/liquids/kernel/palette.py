"""The numbers that stand for materials on a board."""

from typing import get_args

import numpy as np

from ...world.grid import Cells
from ...world.liquid_table import Moves
from ..rules import Rules

_KINDS: tuple[Moves, ...] = get_args(Moves)


class Palette:
    """A material's code counts from 1: the liquids by rank, and then likewise the powders, gases and stills.

    So each kind is a range of codes, and a board of liquids needs no more binary digits than they do.
    """

    def __init__(self, rules: Rules) -> None:
        ranked = sorted(enumerate(rules.materials, 1), key=lambda pair: _KINDS.index(pair[1].moves))
        table = [material.id for _, material in ranked]
        self.ids = bytes([0, *table, *sorted(set(range(1, 256)) - set(table))])
        """By code."""
        self.codes = bytes(np.argsort(list(self.ids)).tolist())
        """By id."""
        self.ranks = [0, *(rank for rank, _ in ranked)]
        self.viscosities = {
            code: each.viscosity for code, (_, each) in enumerate(ranked, 1) if each.viscosity
        }
        self.kinds: dict[Moves, range] = {}
        first = 1
        for kind in _KINDS:
            self.kinds[kind] = range(first, first + sum(each.moves == kind for each in rules.materials))
            first = self.kinds[kind].stop

    def lighter_liquids(self, code: int) -> range:
        return range(1, 1 + sum(self.ranks[liquid] < self.ranks[code] for liquid in self.kinds["liquid"]))

    def to_ids(self, codes: Cells) -> Cells:
        return _translate(codes, self.ids)

    def to_codes(self, ids: Cells) -> Cells:
        return _translate(ids, self.codes)


def _translate(cells: Cells, table: bytes) -> Cells:
    translated = cells.astype(np.uint8, copy=False).tobytes().translate(table)
    return np.frombuffer(translated, np.uint8).reshape(cells.shape)
