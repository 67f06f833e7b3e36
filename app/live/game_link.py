"""The live link: tells a running game of each edit. docs/game-file.md has its messages."""

import queue
import time
from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from ..formats.game.data_file import DataFile
from ..formats.game.planes import KEEP, cell_records, entity_record, plane_section
from ..world.grid import CHUNK, Cells, Key
from ..world.spec import ENTITIES, LIQUIDS, Spec
from ..world.world import ChunkUpdate
from .live_world import LiveWorld

MAX_CHUNKS_IN_EDIT = 512
"""After a larger edit the game gets the whole world."""
_STEPPING = ("step", "back", "seek")
_WHOLE_WORLD = b""


class GameLink:
    """It only sends. Edits are gathered on the world's thread, and go out once their command has ended."""

    def __init__(self, live: LiveWorld, edition: str, export: Callable[[], DataFile]) -> None:
        self.closed = False
        self._live, self._world, self._export = live, live.world, export
        self._edition = edition
        """What the game has, until an edit reaches it."""
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._outbox.put(_WHOLE_WORLD)
        self._changed: dict[tuple[int, Key], Cells | None] = {}
        """For each chunk, its new cells among KEEP; None for entities."""
        self._is_due = self._needs_whole = False
        self._world.chunk_updated.connect(self._note_update)
        self._world.spec_changed.connect(self._note_spec)
        self._world.reloaded.connect(self._note_all)

    # For the transport

    def receive(self, text: str | bytes) -> None:
        """Whatever a game sends is dropped unread."""

    def next_messages(self, timeout: float) -> list[bytes]:
        self._live.last_used = time.monotonic()
        if self._live.is_closing:
            self.close()
        try:
            messages = [self._outbox.get(timeout=timeout)]
        except queue.Empty:
            return []
        messages += [self._outbox.get() for _ in range(self._outbox.qsize())]
        if _WHOLE_WORLD in messages:
            # It holds every edit so far. One that it holds and that is sent again does no harm.
            edition, content = self._export()
            messages = [content] if edition != self._edition else []
        self._edition = ""
        return messages

    def close(self) -> None:
        self.closed = True
        self._world.chunk_updated.disconnect(self._note_update)
        self._world.spec_changed.disconnect(self._note_spec)
        self._world.reloaded.disconnect(self._note_all)

    # On the world's thread

    def _note_update(self, update: ChunkUpdate) -> None:
        command = self._live.editor.applying
        if command is None or command.op in _STEPPING:
            return
        slot = update.plane, update.key
        if command.op == "rewind" or len(self._changed) > MAX_CHUNKS_IN_EDIT:
            self._needs_whole = True
        elif update.plane == ENTITIES:
            self._changed[slot] = None
        else:
            before, after = (0 if cells is None else cells for cells in (update.before, update.after))
            known = self._changed.get(slot)
            known = np.full((CHUNK, CHUNK), KEEP, np.uint32) if known is None else known
            self._changed[slot] = np.where(before != after, after, known)
        self._send_soon()

    def _note_spec(self, old: Spec, new: Spec) -> None:
        if _as_played(old) != _as_played(new):
            self._note_all()

    def _note_all(self) -> None:
        self._needs_whole = True
        self._send_soon()

    def _send_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._live.submit(self._send)

    def _send(self) -> None:
        self._outbox.put(_WHOLE_WORLD if self._needs_whole else self._edit())
        self._changed, self._is_due, self._needs_whole = {}, False, False

    def _edit(self) -> bytes:
        planes: dict[int, dict[Key, bytes]] = {}
        for (plane, key), cells in self._changed.items():
            record = (
                entity_record(self._world.entities(key)) if cells is None else cell_records(cells[None])[0]
            )
            planes.setdefault(plane, {})[key] = record
        # Blocks go first, since liquid stays out of them.
        in_order = sorted(planes, key=lambda plane: plane == LIQUIDS)
        return b"".join(
            plane_section(plane, planes[plane], self._world.spec.area.width) for plane in in_order
        )


def _as_played(spec: Spec) -> Spec:
    """Without what the maker changes in passing, which is not worth starting the game's world again."""
    return replace(
        spec,
        stamps=(),
        home=None,
        layers=tuple(replace(each, visible=True, locked=False, opacity=1.0) for each in spec.layers),
    )
