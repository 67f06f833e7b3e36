"""A world's log: a tree of entries, kept in its file under a bound."""

from collections.abc import Iterable
from typing import Literal

import msgspec

from ..errors import CenoteError, StorageError
from . import snapshots
from .database import Damaged
from .patch import Patch
from .schema import seal
from .spec import Spec
from .world import World

Kind = Literal["start", "edit", "display", "run", "kept run"]
"""A "display" entry is an edit that only hides, locks or fades layers."""


class Entry(msgspec.Struct, eq=False, omit_defaults=True):
    """A state of the world. Its patch leads to the parent's while it is done, and else from there."""

    id: int
    """Edits count up from 1, and runs down from -1."""
    parent: int
    kind: Kind
    step: int
    label: str = ""
    client: str | None = None
    stroke: str | None = None
    takes_back: int = 0
    """The entry that this one, a personal undo, reverses."""
    size: int = 0
    assets: dict[str, int] = {}
    """The bytes of each asset that only one side of it uses; 0 for those that it added."""

    @property
    def is_edit(self) -> bool:
        return self.id > 0 and self.kind != "start"


Way = tuple[Entry, ...]
"""Entries from the start on, each the parent of the next."""

_entries = msgspec.msgpack.Decoder(Entry)
_ends = msgspec.msgpack.Decoder(tuple[int, int, int, int])
_PUT = """INSERT INTO {} VALUES (?1, ?2, seal(?1, ?2))
    ON CONFLICT (id) DO UPDATE SET data = excluded.data, seal = excluded.seal"""


class Log:
    """Ways are replaced and never changed, so any thread may read them. Patches are read when needed."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.entries: dict[int, Entry] = {}
        self._patches: dict[int, Patch] = {}
        self._unsaved: set[int] = set()
        self._unsaved_patches: set[int] = set()
        self._last_edit = self._last_run = 0
        self._saved_ends = b""
        self.frees_assets = False
        """Whether the next save looks for assets that nothing uses."""
        self.present: Way = ()
        self.line: Way = ()
        """To where redo can lead."""
        self.is_damaged = False
        try:
            self._load()
        except (Damaged, KeyError, TypeError, ValueError):
            self.is_damaged = True
        if self.is_damaged or not self.entries:
            self.clear()
        self._size = sum(entry.size for entry in self.entries.values())

    def clear(self) -> None:
        """Start afresh from the present. The file follows with the next change."""
        start = Entry(self._last_edit, 0, "start", self._world.step)
        self.entries, self._patches, self._size = {start.id: start}, {}, 0
        self._unsaved, self._unsaved_patches = set(), set()
        self.present = self.line = (start,)
        self._is_new = True

    # The tree

    def way_to(self, entry: Entry) -> Way:
        way = [entry]
        for _ in self.entries:
            if entry.kind == "start":
                return tuple(reversed(way))
            way.append(entry := self.entries[entry.parent])
        raise ValueError("the entries go in a circle")

    def children(self, entry: Entry) -> list[Entry]:
        return [
            other for other in self.entries.values() if other.parent == entry.id and other.kind != "start"
        ]

    def branch(self, entry: Entry) -> list[Entry]:
        """An entry and all that follows from it."""
        children: dict[int, list[Entry]] = {}
        for other in self.entries.values():
            if other.kind != "start":
                children.setdefault(other.parent, []).append(other)
        found = [entry]
        for other in found:
            found += children.get(other.id, ())
        return found

    def add(self, kind: Kind, patch: Patch) -> Entry:
        """Go on from the present."""
        if kind == "run":
            id_ = self._last_run = self._last_run - 1
        else:
            id_ = self._last_edit = self._last_edit + 1
        entry = self.entries[id_] = Entry(id_, self.present[-1].id, kind, self._world.step)
        self.present += (entry,)
        self.revise(entry, patch)
        return entry

    def move(self, entry: Entry, parent: Entry) -> None:
        """Take an entry out of its place, and put it between `parent` and all that follows from that."""
        if entry.parent == parent.id and len(self.children(parent)) == 1:
            return
        head, tip = (self.entries[way[-1].parent] if way[-1] is entry else way[-1] for way in self._ways)
        self._adopt(self.children(entry), entry.parent)
        self._adopt(self.children(parent), entry.id)
        self._adopt([entry], parent.id)
        entry.step = parent.step
        self.present, self.line = (self.way_to(entry if end is parent else end) for end in (head, tip))

    def remove(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._drop_patch(entry)
            del self.entries[entry.id]

    @property
    def _ways(self) -> tuple[Way, Way]:
        return self.present, self.line

    def _adopt(self, entries: Iterable[Entry], parent: int) -> None:
        for entry in entries:
            entry.parent = parent
            self.revise(entry)

    # Patches

    def patch(self, entry: Entry) -> Patch:
        if entry.id not in self._patches:
            with self._world.lock:
                rows = self._world.store.query("SELECT data, seal FROM patches WHERE id = ?", entry.id)
            if not rows or rows[0][1] != seal(entry.id, rows[0][0]):
                raise CenoteError("that part of the history is damaged, so it cannot be crossed")
            self._patches[entry.id] = Patch.from_bytes(rows[0][0])
        return self._patches[entry.id]

    def revise(self, entry: Entry, patch: Patch | None = None) -> None:
        """Have an entry saved, and its patch if that is given."""
        self._unsaved.add(entry.id)
        if patch:
            self._patches[entry.id] = patch
            self._unsaved_patches.add(entry.id)
            self._resize(entry, patch.size)

    def _resize(self, entry: Entry, size: int) -> None:
        size += sum(entry.assets.values())
        self._size += size - entry.size
        entry.size = size

    def _drop_patch(self, entry: Entry) -> None:
        self.frees_assets |= bool(entry.assets)
        entry.assets = {}
        self._resize(entry, 0)
        self._patches.pop(entry.id, None)
        self._unsaved.add(entry.id)
        self._unsaved_patches.add(entry.id)

    # The bound

    def trim(self) -> bool:
        """Forget the oldest entries, but never the last edit. Returns whether any went."""
        spec = self._world.spec
        most, room = spec.history_edits, spec.history_megabytes * 2**20
        # It lets a few more in first, so that this is not done for every edit.
        slack = most // 32
        if self._size <= room and (len(self.entries) <= most + slack or self._edits() <= most + slack):
            return False
        head = self.present[-1]
        last = next((entry for entry in reversed(self.present) if entry.is_edit), head)
        needed = {entry.id for entry in self.present[self.present.index(last) :]}
        before, edits = len(self.entries), self._edits()
        for entry in sorted((e for e in self.entries.values() if e.is_edit), key=lambda e: e.id):
            if self._size <= room and edits <= most:
                break
            if entry.id in self.entries and entry.id not in needed:
                self._forget(entry)
                edits = self._edits()
        while self.line[-1].id not in self.entries and len(self.line) > 1:
            self.line = self.line[:-1]
        self.line = self.way_to(self.entries.get(self.line[-1].id, head))
        return len(self.entries) < before

    def _edits(self) -> int:
        return sum(entry.is_edit for entry in self.entries.values())

    def _forget(self, entry: Entry) -> None:
        if entry not in self.present:
            self.remove(self.branch(entry))
            return
        kept = {other.id for other in self.branch(entry)}
        self.remove([other for other in self.entries.values() if other.id not in kept])
        self._drop_patch(entry)
        entry.kind = "start"
        self.present = self.present[self.present.index(entry) :]

    # The file

    def _load(self) -> None:
        store = self._world.store
        self._is_new = False
        with self._world.lock:
            ends = store.meta("history")
            rows = store.query("SELECT id, data, seal FROM entries") if ends else []
        if ends:
            head, tip, self._last_edit, self._last_run = _ends.decode(ends)
            if any(seal(id_, data) != stored for id_, data, stored in rows):
                raise ValueError("an entry is damaged")
            self.entries = {id_: _entries.decode(data) for id_, data, _ in rows}
            self.present, self.line = self.way_to(self.entries[head]), self.way_to(self.entries[tip])
            self._saved_ends = ends

    def save(self, *, always: bool = False) -> None:
        """Into the store's open transaction."""
        store = self._world.store
        ends = msgspec.msgpack.encode(
            (self.present[-1].id, self.line[-1].id, self._last_edit, self._last_run)
        )
        if self._is_new and (self._unsaved or always):
            for table in ("entries", "patches"):
                store.change(f"DELETE FROM {table}")
            self._unsaved.update(self.entries)
            self._is_new, self.frees_assets = False, self.frees_assets or always
        if self._unsaved or (ends != self._saved_ends and not self._is_new):
            self._save_rows()
            store.set_meta("history", ends)
            self._saved_ends = ends
        if self.frees_assets:
            self._free_assets()

    def _save_rows(self) -> None:
        patches = {id_: self._patches[id_].to_bytes() for id_ in self._unsaved_patches & self._patches.keys()}
        for id_, data in patches.items():
            self._resize(self.entries[id_], len(data))
        entries = {
            id_: msgspec.msgpack.encode(self.entries[id_]) for id_ in self._unsaved & self.entries.keys()
        }
        store = self._world.store
        for table, rows, ids in (
            ("patches", patches, self._unsaved_patches),
            ("entries", entries, self._unsaved),
        ):
            store.change(_PUT.format(table), rows.items())
            if gone := ids - rows.keys():
                store.change(f"DELETE FROM {table} WHERE id = ?", [(id_,) for id_ in gone])
            ids.clear()
        # A stroke or a run may go on.
        self._patches = {e.id: self._patches[e.id] for e in self.present[-2:] if e.id in self._patches}

    def note_assets(self, entry: Entry, before: Spec, after: Spec) -> None:
        was, now = before.assets, after.assets
        entry.assets = dict.fromkeys(now - was, 0) | entry.assets
        for name in was - now:
            with self._world.lock:
                rows = self._world.store.query("SELECT length(data) FROM assets WHERE name = ?", name)
            entry.assets[name] = rows[0][0] if rows else 0

    def _free_assets(self) -> None:
        self.frees_assets, store = False, self._world.store
        try:
            used = {
                name for spec in (self._world.spec, *snapshots.specs(self._world)) for name in spec.assets
            }
        except StorageError:
            return  # A snapshot that cannot be read may need any of them.
        used.update(name for entry in self.entries.values() for name in entry.assets)
        if unused := [row for row in store.query("SELECT name FROM assets") if row[0] not in used]:
            store.change("DELETE FROM assets WHERE name = ?", unused)
