"""A piece of a world that can travel: what the clipboard and a stamp hold."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

import msgspec
import numpy as np

from ..errors import CenoteError
from .blocks import Block
from .codec import pack, unpack
from .fields import BlockId, Name, Record, Side
from .grid import Cells, Rect
from .liquid_table import Liquid
from .spec import LIQUIDS, MAX_LAYERS, Spec
from .world import World

MAX_CLIP_CELLS = 4096 * 4096
MAX_CLIP_BYTES = 192 * 2**20
_ID = np.dtype("<u2")


class _Stored(Record, frozen=True):
    width: Side
    height: Side
    mask: bytes
    layers: dict[Name, bytes]
    blocks: dict[BlockId, Name]
    liquids: dict[BlockId, Name]


@dataclass(frozen=True, eq=False)
class Clip:
    """A rectangle of cells, of which those in `mask` count. Blocks, liquids and layers go by name."""

    mask: Cells
    layers: Mapping[str, Cells | None]
    """By name, `liquids` among them. Cells outside the mask are 0, and a layer with nothing is None."""
    blocks: Mapping[int, str]
    liquids: Mapping[int, str]

    @property
    def width(self) -> int:
        return int(self.mask.shape[1])

    @property
    def height(self) -> int:
        return int(self.mask.shape[0])

    @classmethod
    def take(cls, world: World, rect: Rect, mask: Cells, planes: Collection[int]) -> Self:
        spec = world.spec
        layers: dict[str, Cells | None] = {}
        blocks: set[int] = set()
        liquids: set[int] = set()
        held = 0
        for name, plane in spec.planes.items():
            if plane in planes:
                cells = (world.read(plane, rect) * mask).astype(_ID, copy=False)
                layers[name] = cells if cells.any() else None
                (liquids if plane == LIQUIDS else blocks).update(np.unique(cells).tolist())
                held += 0 if layers[name] is None else cells.nbytes
                if held > MAX_CLIP_BYTES:
                    raise CenoteError(f"a clip holds at most {MAX_CLIP_BYTES // 2**20} MB; take fewer layers")
        return cls(mask, layers, _names(spec.blocks, blocks), _names(spec.liquids, liquids))

    def turned(self, flip_x: bool = False, flip_y: bool = False, turns: int = 0) -> Self:
        """Flipped first, then turned clockwise by quarters."""

        def turn(cells: Cells) -> Cells:
            return np.rot90(cells[:: -1 if flip_y else 1, :: -1 if flip_x else 1], -turns)

        layers = {name: None if cells is None else turn(cells) for name, cells in self.layers.items()}
        return replace(self, mask=turn(self.mask), layers=layers)

    def matched(self, spec: Spec) -> tuple[dict[int, Cells], list[str]]:
        """Its cells by plane, in a world's own ids; and the names that this world lacks, which become 0."""
        blocks, missing_blocks = _id_table(self.blocks, spec.blocks)
        liquids, missing_liquids = _id_table(self.liquids, spec.liquids)
        missing = [f"block {name}" for name in missing_blocks] + [f"liquid {n}" for n in missing_liquids]
        known = {name.casefold(): plane for name, plane in spec.planes.items()}
        nothing = np.broadcast_to(np.zeros(1, _ID), self.mask.shape)
        planes = {}
        for name, cells in self.layers.items():
            if (plane := known.get(name.casefold())) is not None:
                planes[plane] = nothing if cells is None else (liquids if plane == LIQUIDS else blocks)[cells]
            elif cells is not None:
                missing.append(f"layer {name}")
        return planes, missing

    def to_bytes(self) -> bytes:
        layers = {name: b"" if cells is None else cells.tobytes() for name, cells in self.layers.items()}
        mask = np.packbits(self.mask).tobytes()
        stored = _Stored(self.width, self.height, mask, layers, dict(self.blocks), dict(self.liquids))
        return pack(msgspec.msgpack.encode(stored))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            stored = msgspec.msgpack.decode(unpack(data), type=_Stored)
            shape, size = (stored.height, stored.width), stored.height * stored.width
            if (
                size > MAX_CLIP_CELLS
                or len(stored.mask) != -(-size // 8)
                or len(stored.layers) > MAX_LAYERS + 1
            ):
                raise ValueError("its size is wrong")
            mask = np.unpackbits(np.frombuffer(stored.mask, np.uint8), count=size).view(bool).reshape(shape)
            layers = {
                name: np.frombuffer(cells, _ID).reshape(shape) if cells else None
                for name, cells in stored.layers.items()
            }
        except ValueError as error:
            raise CenoteError(f"this is not a Cenote clip, or it is damaged: {error}") from error
        return cls(mask, layers, stored.blocks, stored.liquids)


def _names(rows: Iterable[Block | Liquid], used: Collection[int]) -> dict[int, str]:
    return {row.id: row.name for row in rows if row.id in used}


def _id_table(names: Mapping[int, str], rows: Iterable[Block | Liquid]) -> tuple[Cells, list[str]]:
    """A look-up from a clip's ids to those of `rows`, and the names without a match."""
    by_name: dict[str, list[int]] = {}
    for row in rows:
        by_name.setdefault(row.name.casefold(), []).append(row.id)
    table, missing = np.zeros(2**16, _ID), []
    for own, name in names.items():
        if matches := by_name.get(name.casefold()):
            table[own] = own if own in matches else matches[0]  # Two blocks may share a name.
        else:
            missing.append(name)
    return table, missing
