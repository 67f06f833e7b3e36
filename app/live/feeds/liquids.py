"""The changed liquid cells of a client's window, as one binary message. docs/scripting.md has its format."""

import struct
from collections.abc import Iterator

from ...world.grid import CHUNK, Cells, Key, Rect
from ...world.spec import LIQUIDS
from ..client import Client
from ..feed import Feed, Message, feed
from ..live_world import LiveWorld

TYPE, WHOLE = 1, 0xFFFF
_MAX_SAMPLES = 8 * 2**20


@feed
class LiquidFeed(Feed):
    order = 30

    def __init__(self, live: LiveWorld, client: Client) -> None:
        super().__init__(live, client)
        self._changes = client.watch(LIQUIDS)
        self._sent: dict[Key, Cells] = {}
        self._area = Rect(0, 0, 0, 0)

    def messages(self) -> Iterator[Message]:
        area, stride = self.client.shown, self.client.liquid_stride
        while area.size * (CHUNK // stride) ** 2 > _MAX_SAMPLES:
            stride *= 2
        afresh = self.is_new("stride", stride)
        known = Rect(0, 0, 0, 0) if afresh else self._area.clip(area)
        moved, self._area = area != self._area, area
        if afresh or moved:
            self._sent = {key: samples for key, samples in self._sent.items() if known.contains(*key)}
        entered = (chunk for part in _outside(area, known) for chunk in self.world.scan(LIQUIDS, part))
        parts = [self._encode(key, cells, stride) for key, cells in entered]
        with self.world.lock:  # So that the message never shows half a step.
            changed = [
                (key, self.world.content(LIQUIDS, key)) for key in self._changes.take() if area.contains(*key)
            ]
        parts += [self._encode(key, cells, stride) for key, cells in changed]
        if afresh or moved or any(parts):
            yield b"".join([struct.pack("<BBB4H", TYPE, stride, afresh, *area), *parts])

    def _encode(self, key: Key, cells: Cells | None, stride: int) -> bytes:
        old = self._sent.pop(key, None)
        if cells is None:
            return b"" if old is None else struct.pack("<3H", *key, 0)
        # From the bottom of each square, where liquid lies, so that shallow pools still show.
        new = self._sent[key] = cells[stride - 1 :: stride, stride // 2 :: stride].flatten()
        if old is not None:
            (indices,) = (new != old).nonzero()
            if not len(indices):
                return b""
            if 3 * len(indices) < len(new):
                changes = (indices.astype("<u2").tobytes(), new[indices].tobytes())
                return b"".join((struct.pack("<3H", *key, len(indices)), *changes))
        return struct.pack("<3H", *key, WHOLE) + new.tobytes()


def _outside(area: Rect, inner: Rect) -> list[Rect]:
    """`area` without `inner`, which lies within it."""
    if not inner.size:
        return [area]
    strips = [
        Rect.between(area.x, area.y, area.right, inner.y),
        Rect.between(area.x, inner.bottom, area.right, area.bottom),
        Rect.between(area.x, inner.y, inner.x, inner.bottom),
        Rect.between(inner.right, inner.y, area.right, inner.bottom),
    ]
    return [strip for strip in strips if strip.size]
