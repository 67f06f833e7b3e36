"""Making a file so that it appears whole or not at all."""

import secrets
import shutil
import tempfile
import time
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

from ..errors import CenoteError, StorageError

_LOG_ENDINGS = ("-wal", "-shm")
_SCRATCH_PREFIX = ".cenote-scratch-"
_SCRATCH_LOCK = ".in-use"
_SECONDS_TO_LOCK = 60
"""A younger scratch folder may be about to be locked."""


def scratch_beside(path: Path) -> AbstractContextManager[Path]:
    """A temporary folder on the same disk as `path`, from which finished files can be renamed."""
    # Not private: on Windows, files that are moved out of a private folder stay private.
    return _scratch(path.parent, 0o777)


def scratch_folder() -> AbstractContextManager[Path]:
    """A private temporary folder."""
    return _scratch(Path(tempfile.gettempdir()), 0o700)


@contextmanager
def _scratch(parent: Path, mode: int) -> Iterator[Path]:
    _remove_abandoned_scratch(parent)
    folder = parent.absolute() / f"{_SCRATCH_PREFIX}{secrets.token_hex(6)}"
    try:
        folder.mkdir(mode)
    except OSError as error:
        raise StorageError(f"cannot write to {parent}: {error.strerror}") from error
    remove = weakref.finalize(lock := _lock_of(folder), shutil.rmtree, folder, ignore_errors=True)
    try:
        with lock:
            yield folder
    finally:
        remove()  # Or at exit, if a thread still holds the folder then.


def _lock_of(scratch: Path) -> BaseFileLock:
    return FileLock(scratch / _SCRATCH_LOCK, blocking=False, thread_local=False)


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
    """A process that is killed leaves its half-made files behind, and the system frees its lock."""
    with suppress(OSError):
        for folder in parent.glob(f"{_SCRATCH_PREFIX}*"):
            with suppress(OSError):  # A lock that is held raises one too.
                if not folder.is_symlink() and time.time() - folder.stat().st_mtime > _SECONDS_TO_LOCK:
                    with _lock_of(folder):
                        pass
                    shutil.rmtree(folder)
