"""The one way to say "these chunks were this". The history, the timeline and snapshots all travel by it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec
import numpy as np
from msgspec.structs import replace

from ..progress import Progress, silent, tracked
from .codec import Content, decode, dtype_of, encode
from .grid import CHUNK, Cells
from .spec import Spec
from .store import Slot
from .world import ChunkUpdate, World, decode_spec, encode_spec

_SLOT_OVERHEAD = 100

Display = tuple[bool, bool, float]
"""Whether a layer is visible and locked, and its opacity."""

_Stored = tuple[list[tuple[int, int, int, bytes | None]], int | None, bytes | None, dict[int, Display]]


@dataclass(eq=False)
class Patch:
    """Some parts of a world, as they were at one moment. What it leaves out, it leaves alone."""

    blobs: dict[Slot, bytes | None] = field(default_factory=dict)
    step: int | None = None
    spec: Spec | None = None
    displays: dict[int, Display] = field(default_factory=dict)
    """By layer. They are apart from the spec, so that hiding a layer fits anywhere in the history."""

    @property
    def size(self) -> int:
        return _SLOT_OVERHEAD * len(self.blobs) + sum(map(len, filter(None, self.blobs.values())))

    def note(self, update: ChunkUpdate) -> None:
        """Keep what a chunk was before its first change."""
        if (update.plane, update.key) not in self.blobs:
            self.blobs[update.plane, update.key] = encode(update.plane, update.before)

    def note_spec(self, before: Spec, after: Spec) -> None:
        if before is not after:
            self.displays = _differing(displays_of(before), displays_of(after))
            self.spec = None if with_displays(before, displays_of(after)) == after else before

    def absorb(self, later: "Patch") -> None:
        """Lead back from where `later` does, too."""
        self.blobs = later.blobs | self.blobs
        self.displays = later.displays | self.displays
        self.spec = self.spec or later.spec
        self.step = later.step if self.step is None else self.step

    def swap(self, other: "Patch") -> "Patch":
        """Take `other`'s parts in place of these, which must cover them. Returns what they were."""
        assert self.spec
        was = Patch(
            {slot: self.blobs[slot] for slot in other.blobs},
            None if other.step is None else self.step,
            other.spec and self.spec,
        )
        spec = other.spec_after(self.spec)
        was.displays = _differing(displays_of(self.spec), displays_of(spec))
        self.blobs.update(other.blobs)
        self.spec, self.displays = spec, displays_of(spec)
        self.step = self.step if other.step is None else other.step
        return was

    def spec_after(self, spec: Spec) -> Spec:
        return with_displays(self.spec or spec, displays_of(spec) | self.displays)

    @classmethod
    def of(cls, world: World, slots: Iterable[Slot], progress: Progress = silent) -> "Patch":
        """The present."""
        blobs = {slot: world.blob(*slot) for slot in tracked(list(slots), "Reading chunks", progress)}
        return cls(blobs, world.step, world.spec, displays_of(world.spec))

    def apply(self, world: World, progress: Progress = silent) -> None:
        if (spec := self.spec_after(world.spec)) != world.spec:
            world.set_spec(spec)
        for (plane, key), blob in tracked(self.blobs.items(), "Restoring chunks", progress):
            world.replace(plane, key, content_of(plane, blob))
        if self.step is not None:
            world.step = self.step

    def to_bytes(self) -> bytes:
        rows = [(plane, x, y, blob) for (plane, (x, y)), blob in self.blobs.items()]
        return msgspec.msgpack.encode((rows, self.step, self.spec and encode_spec(self.spec), self.displays))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Patch":
        rows, step, spec, displays = msgspec.msgpack.decode(data, type=_Stored)
        blobs = {(plane, (x, y)): blob for plane, x, y, blob in rows}
        return cls(blobs, step, decode_spec(spec) if spec else None, displays)


def displays_of(spec: Spec) -> dict[int, Display]:
    return {layer.id: (layer.visible, layer.locked, layer.opacity) for layer in spec.layers}


def with_displays(spec: Spec, displays: dict[int, Display]) -> Spec:
    layers = tuple(
        replace(layer, **dict(zip(("visible", "locked", "opacity"), displays[layer.id], strict=True)))
        if layer.id in displays
        else layer
        for layer in spec.layers
    )
    return spec if layers == spec.layers else replace(spec, layers=layers)


def content_of(plane: int, blob: bytes | None) -> Content:
    """A chunk that was damaged when it was kept comes back empty."""
    try:
        return decode(plane, blob)
    except ValueError:
        return None


def cells_of(plane: int, blob: bytes | None) -> Cells:
    cells: Cells | None = content_of(plane, blob)
    return np.zeros((CHUNK, CHUNK), dtype_of(plane)) if cells is None else cells


def _differing(was: dict[int, Display], now: dict[int, Display]) -> dict[int, Display]:
    return {id_: display for id_, display in was.items() if now.get(id_) != display}
