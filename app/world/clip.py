"""A piece of a world that can travel: what the clipboard and a stamp hold."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self, TypeVar

import msgspec
import numpy as np

from ..errors import CenoteError
from .cargo import Cargo
from .codec import pack, unpack
from .fields import BlockId, Name, Record, Side
from .grid import Cells, Rect
from .lineage import Identity, Row, Table
from .spec import LIQUIDS, MAX_LAYERS, Spec, Stamp
from .world import World

MAX_CLIP_CELLS = 4096 * 4096
MAX_CLIP_BYTES = 192 * 2**20
_NO_CARGO = Cargo()
_ID = np.dtype("<u2")

K = TypeVar("K", int, str)


class Identities(Record, frozen=True):
    """Of what a clip holds, under the ids and layer names that it uses."""

    blocks: dict[int, Identity]
    liquids: dict[int, Identity]
    layers: dict[str, Identity]


class _Stored(Record, frozen=True):
    width: Side
    height: Side
    mask: bytes
    layers: dict[Name, bytes]
    blocks: dict[BlockId, Name]
    liquids: dict[BlockId, Name]
    identities: Identities | None = None
    source: str = ""
    cargo: Cargo | None = None


class Matched(NamedTuple):
    """A clip in a world's own ids."""

    planes: dict[int, Cells]
    gaps: dict[int, Cells]
    """By plane, where it holds a block or liquid that the world lacks. `planes` has 0 there."""
    missing: list[str]

    def holds(self, plane: int) -> bool:
        return plane in self.planes and bool(self.planes[plane].any())


@dataclass(frozen=True, eq=False)
class Clip:
    """A rectangle of cells, of which those in `mask` count.

    Any world can match its blocks, liquids and layers by name. Its own world first has it `followed`.
    """

    mask: Cells
    layers: Mapping[str, Cells | None]
    """By name, `liquids` among them. Cells outside the mask are 0, and a layer with nothing is None."""
    blocks: Mapping[int, str]
    liquids: Mapping[int, str]
    identities: Identities | None = None
    """None in a clip that was stored before worlds had a lineage."""
    source: str = ""
    """A mark of the world that it was copied from. A stamp needs none."""
    removed: tuple[tuple[Table, str], ...] = ()
    """What `followed` found that its world no longer has."""
    cargo: Cargo = _NO_CARGO
    """Unlike the cells, it is not `turned`."""
    is_followed: bool = False

    @property
    def width(self) -> int:
        return int(self.mask.shape[1])

    @property
    def height(self) -> int:
        return int(self.mask.shape[0])

    @classmethod
    def take(cls, world: World, rect: Rect, mask: Cells, planes: Collection[int]) -> Self:
        return cls.of(world.spec, mask, ((plane, world.read(plane, rect)) for plane in planes))

    @classmethod
    def of(cls, spec: Spec, mask: Cells, planes: Iterable[tuple[int, Cells]]) -> Self:
        """From cells that are in a world's own ids."""
        taken: dict[int, Cells | None] = {}
        blocks: set[int] = set()
        liquids: set[int] = set()
        held = 0
        for plane, whole in planes:
            cells = (whole * mask).astype(_ID, copy=False)
            taken[plane] = None
            if cells.any():
                taken[plane] = cells
                (liquids if plane == LIQUIDS else blocks).update(np.unique(cells).tolist())
                held += cells.nbytes
            if held > MAX_CLIP_BYTES:
                raise CenoteError(f"a clip holds at most {MAX_CLIP_BYTES // 2**20} MB; take fewer layers")
        block_rows = [row for row in spec.blocks if row.id in blocks]
        liquid_rows = [row for row in spec.liquids if row.id in liquids]
        layers = spec.lineage.identities("layer", spec.layers)
        return cls(
            mask,
            {name: taken[plane] for name, plane in spec.planes.items() if plane in taken},
            {row.id: row.name for row in block_rows},
            {row.id: row.name for row in liquid_rows},
            Identities(
                spec.lineage.identities("block", block_rows),
                spec.lineage.identities("liquid", liquid_rows),
                {layer.name: layers[layer.id] for layer in spec.layers if layer.id in taken},
            ),
        )

    @classmethod
    def of_stamp(cls, world: World, stamp: Stamp) -> Self:
        return cls.from_bytes(world.asset(stamp.asset)).followed(world.spec)

    def followed(self, spec: Spec) -> Self:
        """Under the names that its own world uses today, without what that world has since removed."""
        known = self.identities
        removed: list[tuple[Table, str]] = []

        def today(
            table: Table, rows: Sequence[Row], names: Mapping[K, str], own: Mapping[K, Identity] | None
        ) -> dict[K, str]:
            found = _todays_names(spec.lineage.identities(table, rows), rows, names, own)
            removed.extend((table, name) for key, name in names.items() if key not in found)
            return found

        blocks = today("block", spec.blocks, self.blocks, known.blocks if known else None)
        liquids = today("liquid", spec.liquids, self.liquids, known.liquids if known else None)
        tile_layers = {name: name for name in self.layers if name != "liquids"}
        names = today("layer", spec.layers, tile_layers, known.layers if known else None) | {
            "liquids": "liquids"
        }
        return replace(
            self,
            layers={names[name]: cells for name, cells in self.layers.items() if name in names},
            is_followed=True,
            blocks=blocks,
            liquids=liquids,
            removed=tuple(
                (table, name) for table, name in removed if table != "layer" or self.layers[name] is not None
            ),
        )

    def turned(self, flip_x: bool = False, flip_y: bool = False, turns: int = 0) -> Self:
        """Flipped first, then turned clockwise by quarters."""

        def turn(cells: Cells) -> Cells:
            return np.rot90(cells[:: -1 if flip_y else 1, :: -1 if flip_x else 1], -turns)

        layers = {name: None if cells is None else turn(cells) for name, cells in self.layers.items()}
        return replace(self, mask=turn(self.mask), layers=layers)

    def matched(self, spec: Spec) -> Matched:
        """By name."""
        blocks, missing_blocks = _id_table(self.blocks, spec.blocks)
        liquids, missing_liquids = _id_table(self.liquids, spec.liquids)
        missing = [f"{table} {name}" for table, name in self.removed]
        missing += [f"block {name}" for name in missing_blocks] + [f"liquid {n}" for n in missing_liquids]
        known = {name.casefold(): plane for name, plane in spec.planes.items()}
        nothing = np.broadcast_to(np.zeros(1, _ID), self.mask.shape)
        planes, gaps = {}, {}
        for name, cells in self.layers.items():
            if (plane := known.get(name.casefold())) is None:
                missing += [] if cells is None else [f"layer {name}"]
            elif cells is None:
                planes[plane] = nothing
            else:
                planes[plane] = (liquids if plane == LIQUIDS else blocks)[cells]
                if missing:
                    gaps[plane] = (cells != 0) & (planes[plane] == 0)
        return Matched(planes, gaps, missing)

    def to_bytes(self) -> bytes:
        layers = {name: b"" if cells is None else cells.tobytes() for name, cells in self.layers.items()}
        mask, blocks, liquids = np.packbits(self.mask).tobytes(), dict(self.blocks), dict(self.liquids)
        cargo = self.cargo if self.cargo.entities else None
        stored = _Stored(
            self.width, self.height, mask, layers, blocks, liquids, self.identities, self.source, cargo
        )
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
        except (ValueError, RecursionError) as error:
            raise CenoteError("this is not a Cenote clip, or it is damaged") from error
        cargo = stored.cargo or _NO_CARGO
        return cls(mask, layers, stored.blocks, stored.liquids, stored.identities, stored.source, cargo=cargo)


def _todays_names(
    identities: Mapping[int, Identity],
    rows: Iterable[Row],
    names: Mapping[K, str],
    own: Mapping[K, Identity] | None,
) -> dict[K, str]:
    """For each of a clip's `names` whose row is still there, what it is called now."""
    today = {identities[row.id]: row.name for row in rows}
    if own is not None:
        return {key: today[own[key]] for key in names if own.get(key) in today}
    # A clip from before the lineage means the rows that had its names when the lineage began.
    first: dict[str, dict[object, str]] = {}
    for identity, name in today.items():
        if not identity.arrival:
            first.setdefault(identity.first_name.casefold(), {})[identity.id] = name
    return {
        key: bearers.get(key) or next(iter(bearers.values()))
        for key, name in names.items()
        if (bearers := first.get(name.casefold()))
    }


def _id_table(names: Mapping[int, str], rows: Iterable[Row]) -> tuple[Cells, list[str]]:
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
