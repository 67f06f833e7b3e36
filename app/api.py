"""Worlds from Python. Everything here is re-exported by the `cenote` package."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from .checking import checked, parsed
from .edit.command import decode_message, parse
from .edit.editor import Editor
from .edit.remote import open_script
from .edit.script import Script
from .edit.summary import summarise
from .errors import CenoteError
from .world.fields import MAX_BLOCK_ID, Box, Name
from .world.grid import Cells
from .world.world import World

T = TypeVar("T")
_CELLS_A_COMMAND = 2**23


class OpenWorld:
    """What `open_world` returns. Close it, or use it in a `with` block."""

    def __init__(self, path: str | Path, *, read_only: bool = False) -> None:
        self._path, self._read_only = Path(path), read_only
        self._script = (
            Script(Editor(World(self._path, writable=False))) if read_only else open_script(self._path)
        )
        self._is_in_transaction = False

    def do(self, op: str, /, **fields: Any) -> dict[str, Any]:
        """Apply one of the editor's commands and save it. Returns its answer, which may be empty."""
        message = decode_message(_as_json({**fields, "op": op}))
        if self._read_only and not parse(message).only_reads:
            raise CenoteError(f"{op} would change {self._path.name}, which was opened read-only")
        return decode_message(_as_json(self._script.do(message)))

    @contextmanager
    def transaction(self, label: str = "Script") -> Iterator[None]:
        """The commands in the `with` block are one undo step. If it raises, none of them is saved."""
        if self._is_in_transaction:
            yield
            return
        with self._script.transaction(_checked(label, Name)):
            self._is_in_transaction = True
            try:
                yield
            finally:
                self._is_in_transaction = False

    def cells(self, layer: str = "blocks", region: tuple[int, int, int, int] | None = None) -> Cells:
        """A copy of a layer or of `liquids`, indexed [y, x]. `region` is x, y, width and height."""
        return self._script.cells(_checked(layer, str), region if region is None else _checked(region, Box))  # type: ignore[arg-type]

    def set_cells(self, layer: str, array: ArrayLike, at: tuple[int, int] = (0, 0)) -> None:
        """Write an array of ids, indexed [y, x], as one edit. Its first cell goes to `at`, and 0 erases."""
        cells, (x, y) = _ids(array), _checked(at, tuple[int, int])
        rows = max(1, _CELLS_A_COMMAND // cells.shape[1])
        with self.transaction(f"Set cells of {layer}"[:60]):
            for top in range(0, len(cells), rows):
                band = cells[top : top + rows].tobytes()
                self.do("set_cells", layer=layer, at=(x, y + top), width=cells.shape[1], cells=band)

    def info(self) -> dict[str, Any]:
        """What `cenote info --json` prints."""
        with self._script.reading() as world:
            return summarise(world)

    def export(self, out: str | Path, format: str | None = None, **options: Any) -> list[Path]:
        """As `cenote export` does, whose options are keywords here. Returns the files, the main one first."""
        from .formats.exporting import export_world
        from .formats.writing import ExportOptions

        with self._script.reading() as world:
            return export_world(world, out, format, _checked(options, ExportOptions))

    def close(self) -> None:
        self._script.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open_world(path: str | Path, *, read_only: bool = False) -> OpenWorld:
    """A world that the editor has open is written through it. A reader sees it as it was when opened."""
    return OpenWorld(path, read_only=read_only)


def create_world(
    path: str | Path,
    *,
    size: tuple[int, int] = (1024, 1024),
    seed: int = 0,
    recipe: str | Path = "caves",
    art: str | Path | None = None,
) -> None:
    """As `cenote new` does. It never replaces a file."""
    from .generate import generate_world

    size, seed = _checked(size, tuple[int, int]), _checked(seed, int)
    generate_world(Path(path), size=size, seed=seed, recipe=recipe, art=Path(art) if art else None)


def import_world(source: str | Path, path: str | Path, **options: Any) -> list[str]:
    """As `cenote import` does, whose options are keywords here. Returns its notes on what was left out."""
    from .formats import importing
    from .formats.reading import ImportOptions

    return importing.import_world(Path(source), Path(path), _checked(options, ImportOptions)).notes


def _ids(array: ArrayLike) -> Cells:
    try:
        cells = np.asarray(array)
    except ValueError as error:
        raise CenoteError("the rows of cells differ in length") from error
    if cells.ndim != 2 or not cells.size:
        raise CenoteError(f"cells are an array of shape (height, width), not {cells.shape}")
    if cells.dtype.kind not in "buif" or (cells.dtype.kind == "f" and (np.floor(cells) != cells).any()):
        raise CenoteError("cells are whole numbers")
    for extreme in (cells.min(), cells.max()):
        if not 0 <= extreme <= MAX_BLOCK_ID:
            raise CenoteError(f"cells are ids from 0 to {MAX_BLOCK_ID:,}, not {extreme}")
    return cells.astype("<u2")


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
