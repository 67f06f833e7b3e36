"""The chunks that a step works on, taken out of the world as bit planes."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from ..world.grid import CHUNK, Cells, Key, chunk_at
from ..world.noise import position_hash
from ..world.solidity import stops_liquid
from ..world.spec import BLOCKS, LIQUIDS, Spec
from ..world.world import World
from .cavity import is_damaged
from .layout import FULL, Layout, Numbers, Plane, Spots, flip, is_set, pack, unpack

_BATCH = 32
"""How many chunks are packed or unpacked at once; few enough to stay in the processor's cache."""


class Ranks:
    """On a board a liquid is its rank: 1 for the lightest, 0 for none. That takes the fewest planes."""

    def __init__(self, spec: Spec) -> None:
        table = [liquid.id for liquid in sorted(spec.liquids, key=lambda each: (each.density, each.id))]
        self.ids = bytes([0, *table, *sorted(set(range(1, 256)) - set(table))])
        self.of_id = bytes(np.argsort(list(self.ids)).tolist())

    def to_ids(self, ranks: Cells) -> Cells:
        return _translate(ranks, self.ids)

    def from_ids(self, ids: Cells) -> Cells:
        return _translate(ids, self.of_id)


def _translate(cells: Cells, table: bytes) -> Cells:
    translated = cells.astype(np.uint8, copy=False).tobytes().translate(table)
    return np.frombuffer(translated, np.uint8).reshape(cells.shape)


def coins(origins: Plane, step: int) -> Plane:
    """A fair bit for each cell. `origins` is the hash of the seed and of each word's position."""
    bits = origins + np.uint64(step * 0x9E3779B97F4A7C15 % 2**64)
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        bits *= np.uint64(factor)
        bits ^= bits >> 32
    return bits


class Board:
    """Everything that is not on the board is a wall."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.spec = world.spec
        self.ranks = Ranks(self.spec)
        self.layout = Layout()
        self.open: Plane = np.zeros((1, CHUNK), np.uint64)
        """The cells that no block closes to liquid."""
        self.wet: Plane = self.open.copy()
        self.digits: Plane = self.open[np.newaxis].copy()
        """The binary digits of each cell's rank, lowest first."""
        self.held: set[int] = set()
        """The ranks that may be on the board."""
        self.stirred: Plane = self.open.copy()
        """Where something happened in the current step."""
        self.unsaved = np.zeros(1, np.bool_)
        self.new_blocks: list[tuple[Spots, int]] = []

    # From and to the world

    def load(self, keys: Sequence[Key]) -> None:
        """Add chunks, or read them again."""
        if new := [key for key in keys if key not in self.layout.slots]:
            self._extend(new)
        for batch in _batches(keys):
            slots = [self.layout.slots[key] for key in batch]
            empty = ~stops_liquid(self.spec, np.array([self._world.cells(BLOCKS, key) for key in batch]))
            ranks = self.ranks.from_ids(np.array([self._world.cells(LIQUIDS, key) for key in batch]))
            self.open[slots] = pack(empty.view(np.uint8))[0] & self._inside(slots)
            self.open[[self.layout.slots[key] for key in batch if is_damaged(self._world, key)]] = 0
            self._make_room(range(ranks.max() + 1))
            self.digits[:, slots] = pack(ranks, len(self.digits)) & self.open[slots]
        self.wet = np.bitwise_or.reduce(self.digits)

    def save(self) -> None:
        """Write the changed chunks to the world."""
        for batch in _batches([self.layout.keys[slot] for slot in np.flatnonzero(self.unsaved)]):
            ids = self.ranks.to_ids(unpack(self.digits[:, [self.layout.slots[key] for key in batch]]))
            for key, cells in zip(batch, ids, strict=True):
                self._world.replace(LIQUIDS, key, cells)
        self.unsaved[:] = False
        self._save_blocks()

    def _save_blocks(self) -> None:
        for spots, block in self.new_blocks:
            for in_chunk in np.split(spots, np.flatnonzero(np.diff(spots >> 12)) + 1):
                x, y = self.layout.positions(in_chunk)
                key = chunk_at(x[0], y[0])
                cells = self._world.cells(BLOCKS, key).copy()
                cells[y % CHUNK, x % CHUNK] = block
                self._world.replace(BLOCKS, key, cells)
        self.new_blocks.clear()

    def _extend(self, keys: list[Key]) -> None:
        self.layout = Layout(self.layout.keys[1:] + keys)
        more = np.zeros((len(keys), CHUNK), np.uint64)
        self.open, self.stirred = np.vstack((self.open, more)), np.vstack((self.stirred, more))
        self.digits = np.hstack((self.digits, [more] * len(self.digits)))
        self.unsaved = np.append(self.unsaved, [False] * len(keys))
        for derived in ("drain", "origins"):
            vars(self).pop(derived, None)

    def _make_room(self, ranks: Iterable[int]) -> None:
        self.held.update(ranks)
        while max(self.held).bit_length() > len(self.digits):
            self.digits = np.vstack((self.digits, np.zeros_like(self.digits[:1])))

    # What depends on position alone

    def _xs(self, slots: list[int] | slice) -> Numbers:
        xs: Numbers = self.layout.columns[slots, np.newaxis] * CHUNK + np.arange(CHUNK)
        return xs

    def _rows_from(self, y: int, slots: list[int] | slice) -> Plane:
        """For each slot, the word that has the rows from `y` down."""
        words: Plane = FULL >> (y - self.layout.rows[slots, np.newaxis] * CHUNK).clip(0).astype(np.uint64)
        return words

    def _inside(self, slots: list[int]) -> Plane:
        return ~self._rows_from(self.spec.height, slots) * (self._xs(slots) < self.spec.width)

    @cached_property
    def drain(self) -> Plane:
        return self._rows_from(self.spec.height - self.spec.drain_depth, slice(None)).repeat(CHUNK, axis=1)

    @cached_property
    def origins(self) -> Plane:
        return position_hash(self._xs(slice(None)), self.layout.rows[:, np.newaxis], self.spec.seed)

    # Cells

    def free(self) -> Plane:
        return self.open ^ self.wet

    def cells_of(self, rank: int) -> Plane:
        if rank.bit_length() > len(self.digits):
            return np.zeros_like(self.wet)
        cells = self.wet.copy()
        for digit, plane in enumerate(self.digits):
            cells &= plane if rank >> digit & 1 else ~plane
        return cells

    def ranks_at(self, spots: Spots) -> Numbers:
        ranks = np.zeros(spots.size, np.uint8)
        for plane in self.digits[::-1]:
            ranks += ranks + is_set(plane, spots)
        return ranks

    def liquids_at(self, spots: Spots) -> Cells:
        return self.ranks.to_ids(self.ranks_at(spots))

    def liquid_in(self, slot: int, x: int, y: int) -> int:
        bit = CHUNK - 1 - y
        if not self.wet.item(slot, x) >> bit & 1:
            return 0
        words = self.digits[:, slot, x].tolist()
        return self.ranks.ids[int(sum((word >> bit & 1) << digit for digit, word in enumerate(words)))]

    def put(self, spots: Spots, ranks: Numbers | int) -> None:
        """Set single cells, none of them twice."""
        self._make_room([int(np.max(ranks, initial=0))])
        old = self.ranks_at(spots)
        for digit, plane in enumerate(self.digits):
            flip(plane, spots[(old ^ ranks) & (1 << digit) != 0])
        flip(self.wet, spots[(old == 0) != (ranks == 0)])
        flip(self.stirred, spots[~is_set(self.stirred, spots)])

    def petrify(self, spots: Spots, block: int) -> None:
        self.put(spots, 0)
        flip(self.open, spots)
        self.new_blocks.append((spots, block))


def _batches(keys: Sequence[Key]) -> Iterator[Sequence[Key]]:
    return (keys[start : start + _BATCH] for start in range(0, len(keys), _BATCH))
