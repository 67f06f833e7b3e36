"""Worlds from Python. Everything here is re-exported by the `cenote` package."""

from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
import numpy as np

from .checking import checked, parsed
from .edit.command import decode_message, parse
from .edit.editor import Editor
from .edit.summary import summarise
from .errors import CenoteError
from .world.fields import Box
from .world.grid import Cells, Rect
from .world.world import World

T = TypeVar("T")


class OpenWorld:
    """What `open_world` returns. Close it, or use it in a `with` block."""

    def __init__(self, path: str | Path, *, read_only: bool = False) -> None:
        self._world = World(Path(path), writable=not read_only)
        self._editor = Editor(self._world)
        self._read_only = read_only

    def do(self, op: str, /, **fields: Any) -> dict[str, Any]:
        """Apply one of the editor's commands and save it. Returns its answer, which may be empty."""
        command = parse(decode_message(_as_json({**fields, "op": op})))
        if self._read_only and not command.only_reads:
            raise CenoteError(f"{op} would change {self._world.store.path.name}, which was opened read-only")
        return decode_message(_as_json(self._editor.execute(command) or {}))

    def cells(self, layer: str = "blocks", region: tuple[int, int, int, int] | None = None) -> Cells:
        """A copy of a layer or of `liquids`, indexed [y, x]. `region` is x, y, width and height."""
        spec = self._world.spec
        rect = spec.bounds if region is None else Rect(*_checked(region, Box))  # type: ignore[arg-type]
        return self._world.read(spec.plane(layer), rect)

    def info(self) -> dict[str, Any]:
        """What `cenote info --json` prints."""
        return summarise(self._world)

    def export(self, out: str | Path, format: str | None = None, **options: Any) -> list[Path]:
        """As `cenote export` does, whose options are keywords here. Returns the files, the main one first."""
        from .formats.exporting import export_world
        from .formats.writing import ExportOptions

        return export_world(self._world, out, format, _checked(options, ExportOptions))

    def close(self) -> None:
        self._world.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open_world(path: str | Path, *, read_only: bool = False) -> OpenWorld:
    """One program at a time may write a world. A reader sees it as it was when opened."""
    return OpenWorld(path, read_only=read_only)


def create_world(
    path: str | Path, *, size: tuple[int, int] = (1024, 1024), seed: int = 0, recipe: str | Path = "caves"
) -> None:
    """As `cenote new` does. It never replaces a file."""
    from .generate import generate_world

    size, seed = _checked(size, tuple[int, int]), _checked(seed, int)
    generate_world(Path(path), size=size, seed=seed, recipe=recipe)


def import_world(source: str | Path, path: str | Path, **options: Any) -> list[str]:
    """As `cenote import` does, whose options are keywords here. Returns its notes on what was left out."""
    from .formats import importing
    from .formats.reading import ImportOptions

    return importing.import_world(Path(source), Path(path), _checked(options, ImportOptions)).notes


def _checked(value: object, kind: type[T]) -> T:
    return checked(parsed(_as_json(value)), kind)


def _as_json(value: object) -> bytes:
    """Going through JSON gives Python exactly what the socket has, and lets numpy's numbers in."""
    return msgspec.json.encode(value, enc_hook=_plain)


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Path):
        return str(value)
    raise CenoteError(f"a {type(value).__name__} cannot be part of a command")
