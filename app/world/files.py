"""Making a file so that it appears whole or not at all."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import CenoteError, StorageError

_LOG_ENDINGS = ("-wal", "-shm")
_SCRATCH_PREFIX = ".cenote-scratch-"
_ABANDONED_SECONDS = 24 * 3600


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A temporary folder on the same disk as `path`, from which finished files can be renamed."""
    _remove_abandoned_scratch(path.parent)
    # Not mkdtemp: on Windows, files that are moved out of its folder keep that folder's private permissions.
    folder = path.parent.absolute() / f"{_SCRATCH_PREFIX}{secrets.token_hex(6)}"
    try:
        folder.mkdir()
    except OSError as error:
        raise StorageError(f"cannot write to {path.parent}: {error.strerror}") from error
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def new_world_file(path: Path) -> Iterator[Path]:
    """A place to build a world. It becomes `path` if all goes well, and never replaces a file."""
    refuse_existing(path)
    with scratch_beside(path) as folder:
        draft = folder / path.name
        yield draft
        move_world(draft, path)


def move_world(source: Path, target: Path) -> None:
    """Rename a world that nobody is writing."""
    if not (target.exists() and target.samefile(source)):
        refuse_existing(target)
        # A log left by a crashed world of the same name would be replayed into this one.
        for ending in _LOG_ENDINGS:
            Path(f"{target}{ending}").unlink(missing_ok=True)
    source.rename(target)
    # After a crash, or while it is being read, a world's latest edits are still in its log.
    for ending in _LOG_ENDINGS:
        with suppress(FileNotFoundError):
            Path(f"{source}{ending}").rename(f"{target}{ending}")


def refuse_existing(path: Path) -> None:
    if path.exists():
        raise CenoteError(f"{path.name} already exists; choose another name, or delete it first")


def _remove_abandoned_scratch(parent: Path) -> None:
    """A process that is killed leaves its half-made files behind, and they may be big."""
    with suppress(OSError):
        for folder in parent.glob(f"{_SCRATCH_PREFIX}*"):
            if time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(folder)
