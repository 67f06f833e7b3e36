"""What changed between two moments of a world, in a form that leads either way."""

from collections.abc import Iterable
from dataclasses import dataclass

import msgspec
import numpy as np

from ..world.codec import Content, dtype_of, pack, unpack
from ..world.entity import Entity
from ..world.grid import CHUNK, Cells, Key
from ..world.spec import ENTITIES, Spec
from ..world.store import Slot
from ..world.world import ChunkUpdate, World

MAX_CHUNKS = 8192
"""A change to more planes of chunks than this is not kept."""

_OVERHEAD_BYTES = 250
_entity_pairs = msgspec.json.Decoder(list[tuple[tuple[Entity, ...] | None, tuple[Entity, ...] | None]])


@dataclass(frozen=True, slots=True)
class _PlaneDifference:
    plane: int
    keys: bytes
    packed: bytes
    """For cells, before XOR after, which is nearly all zeros. For entities, both sides."""

    @classmethod
    def of(cls, plane: int, changes: dict[Key, tuple[Content, Content]]) -> "_PlaneDifference":
        keys = np.array(list(changes), np.uint16).tobytes()
        if plane == ENTITIES:
            return cls(plane, keys, pack(msgspec.json.encode(list(changes.values()))))
        empty = bytes(CHUNK * CHUNK * dtype_of(plane).itemsize)
        before, after = (
            np.frombuffer(b"".join([empty if cells is None else cells for cells in side]), np.uint8)
            for side in zip(*changes.values(), strict=True)
        )
        return cls(plane, keys, pack((before ^ after).tobytes()))

    def slots(self) -> list[Slot]:
        return [(self.plane, (x, y)) for x, y in np.frombuffer(self.keys, np.uint16).reshape(-1, 2).tolist()]


@dataclass(frozen=True, slots=True)
class Difference:
    planes: tuple[_PlaneDifference, ...]
    specs: tuple[Spec, Spec]

    @property
    def bytes(self) -> int:
        return sum(_OVERHEAD_BYTES + len(part.keys) + len(part.packed) for part in self.planes)


class Changes:
    """Gathers chunk updates until they are taken as one difference."""

    def __init__(self) -> None:
        self.clear()

    def __bool__(self) -> bool:
        return bool(self._count)

    def clear(self) -> None:
        self._planes: dict[int, dict[Key, tuple[Content, Content]]] = {}
        self._count = 0

    def note(self, update: ChunkUpdate) -> None:
        if self._count <= MAX_CHUNKS:
            plane, key, before, after = update
            chunks = self._planes.setdefault(plane, {})
            known = chunks.get(key)
            self._count += known is None
            chunks[key] = (before if known is None else known[0], after)

    def take(self, before: Spec, after: Spec) -> Difference | None:
        """None if there was too much to keep."""
        planes, count = self._planes, self._count
        self.clear()
        if count > MAX_CHUNKS:
            return None
        return Difference(tuple(_PlaneDifference.of(*item) for item in planes.items()), (before, after))


def apply(world: World, differences: Iterable[Difference], *, forward: bool) -> None:
    """Lead a world through differences, given in the order of travel. Each chunk is written once."""
    flips: dict[Slot, Cells] = {}
    entities: dict[Slot, Content] = {}
    spec = world.spec
    for difference in differences:
        spec = difference.specs[forward]
        for part in difference.planes:
            data = unpack(part.packed)
            if part.plane == ENTITIES:
                sides = (pair[forward] for pair in _entity_pairs.decode(data))
                entities.update(zip(part.slots(), sides, strict=True))
                continue
            masks = np.frombuffer(data, dtype_of(part.plane)).reshape(-1, CHUNK, CHUNK)
            for slot, mask in zip(part.slots(), masks, strict=True):
                if slot in flips:
                    flips[slot] ^= mask
                else:
                    flips[slot] = mask.copy()
    with world.lock:
        world.set_spec(spec)
        for slot, mask in flips.items():
            world.replace(*slot, world.cells(*slot) ^ mask)
        for slot, content in entities.items():
            world.replace(*slot, content)
