"""What this user has exported, and the keys of the live links.

It is kept in the user's own folder and not in the world's file, so a world from someone else can name no
folder to write to, and a world in git carries no path and no key.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
import msgspec
from filelock import FileLock

from ..errors import CenoteError, StorageError
from ..world.files import scratch_beside
from ..world.store import glance
from ..world.world import World
from .writing import ExportOptions

MAX_EXPORTS = 500
"""Of all worlds. Beyond it the oldest that are not linked are forgotten."""


class Remembered(msgspec.Struct, frozen=True):
    identity: str
    world: str
    """The world's file, which tells it from a copy."""
    out: str
    """The export's main file. It keeps its name when the world is renamed, since a game refers to it."""
    format: str
    options: ExportOptions
    linked: bool = False
    """Whether the server writes it again after each edit."""

    def is_of(self, identity: str, path: Path) -> bool:
        """A world keeps its exports when it moves. A copy starts with none."""
        return self.identity == identity and (Path(self.world) == path or not self._is_still_there())

    def _is_still_there(self) -> bool:
        try:
            return glance(Path(self.world)).identity == self.identity
        except CenoteError:
            return Path(self.world).exists()


class Memory(msgspec.Struct):
    exports: list[Remembered] = []
    """Oldest first."""
    keys: dict[str, str] = {}
    """By the identity of each world whose live link is on."""
    newer: list[Any] = []
    """Exports with options that only a later Cenote knows. They are kept for it, and not written."""


class _Stored(msgspec.Struct):
    exports: list[Any] = []
    keys: dict[str, str] = {}


def memory_file() -> Path:
    return Path(os.environ.get("CENOTE_SETTINGS") or click.get_app_dir("cenote"), "exports.json")


def recall() -> Memory:
    try:
        stored = msgspec.json.decode(memory_file().read_bytes(), type=_Stored)
    except (FileNotFoundError, NotADirectoryError):
        return Memory()
    except ValueError as error:
        raise StorageError(f"{memory_file()} is damaged ({error}); mend it or delete it") from error
    memory = Memory(keys=stored.keys)
    for each in stored.exports:
        try:
            memory.exports.append(msgspec.convert(each, Remembered))
        except msgspec.ValidationError:
            memory.newer.append(each)
    return memory


@contextmanager
def changing() -> Iterator[Memory]:
    file = memory_file()
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(file.with_suffix(".lock"), timeout=10), scratch_beside(file) as scratch:
        memory, draft = recall(), scratch / file.name
        yield memory
        draft.touch(0o600)
        stored = _Stored([*memory.newer, *memory.exports], memory.keys)
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(stored)))
        draft.replace(file)


def exports_of(identity: str, path: Path) -> list[Remembered]:
    return [each for each in recall().exports if each.is_of(identity, path.resolve())]


def remember(
    world: World, out: Path, format: str, options: ExportOptions, *, link: bool = False
) -> Remembered:
    """It replaces whatever was last written to `out`. A link stays a link."""
    identity, path, main = (
        world.store.identity,
        world.store.path.resolve(),
        str(out.parent.resolve() / out.name),
    )
    with changing() as memory:
        link |= any(old.linked and old.out == main and old.is_of(identity, path) for old in memory.exports)
        new = Remembered(identity, str(path), main, format, options, link)
        kept = [*(old for old in memory.exports if old.out != main), new]
        memory.exports = [*(old for old in kept[:-MAX_EXPORTS] if old.linked), *kept[-MAX_EXPORTS:]]
    return new


def note_move(export: Remembered, path: Path) -> None:
    """So that it stays this world's when another takes the old name."""
    with changing() as memory:
        moved = msgspec.structs.replace(export, world=str(path))
        memory.exports = [moved if each == export else each for each in memory.exports]


def forget(exports: list[Remembered]) -> None:
    with changing() as memory:
        memory.exports = [each for each in memory.exports if each not in exports]
