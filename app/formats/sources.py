"""The file being imported, and the other files that it may refer to: on disk, uploaded or in a zip."""

import io
import itertools
import posixpath
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path, PurePath, PureWindowsPath
from typing import IO, NamedTuple, Protocol

from ..errors import CenoteError
from .missing import MissingFiles, Wanted
from .unzipping import name_of, open_zip

MAX_FILES = 20_000
MAX_FILE_BYTES = 2**30
_SYSTEM_FILES = ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini")


class _File(NamedTuple):
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    is_name_certain: bool = True


class _Files(Protocol):
    @property
    def advice(self) -> str:
        """What to do about a missing file."""

    def find(self, path: str) -> "Source | None": ...

    def claim(self, source: "Source", meant: str) -> None:
        """Note that a file was taken for the one at `meant`."""

    def unused(self, main: "Source") -> list[str]: ...


@dataclass(frozen=True)
class Source:
    path: str
    """With forward slashes: absolute on disk, and otherwise from the top of the upload or zip."""
    _file: _File
    _others: _Files
    _meant: str = field(default="", compare=False)
    """Where the file that named it expects it, which a loose upload does not know."""

    @staticmethod
    def on_disk(path: Path) -> "Source":
        source = _Disk().find(path.absolute().as_posix())
        if source is None:
            raise CenoteError(f"there is no file {path}")
        return source

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)

    @property
    def stem(self) -> str:
        return posixpath.splitext(self.name)[0]

    @property
    def ending(self) -> str:
        return posixpath.splitext(self.name)[1].lower()

    @property
    def size(self) -> int:
        return self._file.size

    @property
    def local_path(self) -> Path | None:
        """Its place on disk, unless it was uploaded or is in a zip."""
        return Path(self.path) if isinstance(self._others, _Disk) else None

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self._file.open() as stream:
                yield stream
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
            raise CenoteError(f"{self.name} is damaged or cut short: {error}") from error

    def read(self) -> bytes:
        self.check_size()
        with self.open() as stream:
            return stream.read()

    def check_size(self) -> None:
        """Refuse a file that is too large to hold in memory."""
        if self.size > MAX_FILE_BYTES:
            raise CenoteError(f"{self.name} is larger than the limit of {MAX_FILE_BYTES // 2**20:,} MB")

    def beside(self, reference: str, what: str) -> "Source":
        """The file that this one names. `what` says what it is, for the message if it is missing."""
        written = reference.replace("\\", "/")
        found = self._others.find((PurePath(self.path).parent / written).as_posix())
        if found is None:
            raise MissingFiles([Wanted(what, reference, self.name)], self._others.advice)
        meant = posixpath.normpath(posixpath.join(posixpath.dirname(self._meant or self.path), written))
        # A path from the top of the author's disk may be another spelling of any other.
        self._others.claim(found, "" if PureWindowsPath(written).root else meant)
        return replace(found, _meant=meant)

    def unused(self) -> list[str]:
        """The files that came with this one and that nothing has asked for."""
        return self._others.unused(self)

    def is_part_of(self, main: "Source") -> bool:
        """As `cave.walls.csv` is of `cave.csv`."""
        return self.ending == ".csv" and self.stem.startswith(f"{main.stem}.")


def sources_in(files: Mapping[str, bytes | Path]) -> list[Source]:
    """Files that were sent together, with zips opened. They can refer only to each other."""
    found: dict[str, _File] = {}
    for name, content in files.items():
        file = (
            _file_at(content)
            if isinstance(content, Path)
            else _File(len(content), partial(io.BytesIO, content))
        )
        name = _tidy(name)
        found |= _zip_members(name, file) if name.lower().endswith(".zip") else {name: file}
        if len(found) > MAX_FILES:
            raise CenoteError(f"there are more than {MAX_FILES:,} files")
    return _Bundle({name: file for name, file in found.items() if not _is_clutter(name)}).sources


class _Disk:
    advice = ""

    def claim(self, source: Source, meant: str) -> None:
        """On disk a path leads to one file."""

    def unused(self, main: Source) -> list[str]:
        """Of all that lies in its folder, only the other parts of a CSV export belong to it."""
        beside = Path(main.path).parent.glob("*.*.csv") if main.ending == ".csv" else ()
        return sorted(path.name for path in beside if replace(main, path=path.as_posix()).is_part_of(main))

    def find(self, path: str) -> Source | None:
        place = _in_any_case(Path(path))
        return Source(place.as_posix(), _file_at(place), self) if place else None


def _in_any_case(path: Path) -> Path | None:
    """Maps made on Windows or macOS often spell a file's name in another case than the disk does."""
    try:
        if path.is_file():
            return path.resolve()
        place = Path(path.anchor)
        for part in path.parts[1:]:
            exact = place / part
            others = (other for other in place.iterdir() if _folded(other.name) == _folded(part))
            place = exact if exact.exists() else min(others, default=exact)
        return place.resolve() if place.is_file() else None
    except (OSError, ValueError, RuntimeError):
        return None


class _Bundle:
    def __init__(self, files: Mapping[str, _File]) -> None:
        self.sources = [Source(path, files[path], self) for path in sorted(files)]
        self._meant: dict[str, str] = {}
        self.advice = "; send the two together"
        if unsure := [path for path, file in files.items() if not file.is_name_certain]:
            self.advice = (
                f", or its name cannot be read: the zip does not say which alphabet its names are in "
                f"(one reads as {unsure[0]!r}); unzip it on the computer that made it, and import its files"
            )

    def claim(self, source: Source, meant: str) -> None:
        earlier = self._meant.get(source.path) or meant
        self._meant[source.path] = earlier
        if meant and _folded(earlier) != _folded(meant):
            raise CenoteError(
                f"it needs both {earlier} and {meant}, and only one {source.name} came with it; "
                "send the whole folder, or a zip of it"
            )

    def unused(self, main: Source) -> list[str]:
        return [each.path for each in self.sources if each.path not in self._meant and each.path != main.path]

    @cached_property
    def _by_name(self) -> dict[str, list[Source]]:
        by_name: dict[str, list[Source]] = {}
        for source in self.sources:
            by_name.setdefault(_folded(source.name), []).append(source)
        return by_name

    def find(self, path: str) -> Source | None:
        """Loose files have lost their folders, so the one whose path ends most like `path` will do."""
        path = _tidy(path)
        namesakes = self._by_name.get(_folded(posixpath.basename(path)), [])
        scores = [(source.path == path, _shared_ending(source.path, path)) for source in namesakes]
        top = max(scores, default=None)
        best = [source for source, score in zip(namesakes, scores, strict=True) if score == top]
        if len(best) > 1:
            raise CenoteError(f"{path} could be {best[0].path} or {best[1].path}; send only the right one")
        return best[0] if best else None


def _shared_ending(one: str, other: str) -> int:
    pairs = zip(*(reversed(_folded(path).split("/")) for path in (one, other)), strict=False)
    return sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs))


def _zip_members(name: str, file: _File) -> dict[str, _File]:
    # In memory, so that no open file outlives the import and the directory is read only once.
    if file.size > MAX_FILE_BYTES:
        raise CenoteError(f"{name} is larger than the limit of {MAX_FILE_BYTES // 2**20:,} MB")
    with file.open() as stream:
        archive, members = open_zip(name, stream.read())
    files, folder = {}, posixpath.dirname(name)
    for member in members:
        inner, is_certain = name_of(member)
        files[_tidy(f"{folder}/{inner}")] = _File(member.file_size, partial(archive.open, member), is_certain)
    return files


def _file_at(path: Path) -> _File:
    return _File(path.stat().st_size, lambda: path.open("rb"))


def _tidy(path: str) -> str:
    return posixpath.normpath("/" + path.replace("\\", "/")).lstrip("/")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _is_clutter(path: str) -> bool:
    return any(part in _SYSTEM_FILES or part.startswith("._") for part in path.split("/"))
