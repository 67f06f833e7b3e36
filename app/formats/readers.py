"""The kinds of file that can be imported. A new one is a module and a line here."""

import math
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Raw

from ..errors import CenoteError
from .copying import read_world_file
from .csv.read import read_csv
from .game.envelope import GAME, SAVE
from .game.read import read_game, read_save
from .ldtk.read import ldtk_choices, read_ldtk
from .native.read import read_native
from .npz.read import read_npz
from .parsing import load_json
from .png.read import read_sketch, sketch_choices
from .reading import Choices, Import
from .sources import Source
from .tiled.read import read_tiled, tiled_choices


class NotAMap(CenoteError):
    """A file of a kind that no reader takes."""

    def __init__(self, message: str, rank: float) -> None:
        super().__init__(message)
        self.rank = rank


class Reader(NamedTuple):
    title: str
    endings: tuple[str, ...]
    read: Callable[[Import], None]
    option: str = ""
    """The field of `ImportOptions` that applies to it."""
    choices: Callable[[Source], Choices] = lambda source: Choices()
    json_keys: tuple[str, ...] = ()
    """If it may also end in .json: the members by which such a file is known."""
    rank: int = 0
    """Of files that come together, those of the lowest rank are meant: a map, not the images beside it."""
    mark: bytes = b""
    """How such a file begins, for those whose name is a game's own choice."""


READERS = (
    Reader("Cenote world", (".cenote",), read_world_file),
    Reader("Cenote JSON", (), read_native, json_keys=("format", "chunks")),
    Reader("LDtk project", (".ldtk",), read_ldtk, "solid", ldtk_choices, ("defs",)),
    Reader("Tiled map", (".tmx", ".tmj"), read_tiled, "solid", tiled_choices, ("layers", "tilewidth")),
    Reader("NumPy arrays", (".npz",), read_npz),
    Reader("save of a game", (), read_save, mark=SAVE),
    Reader("game's data file", (), read_game, rank=1, mark=GAME),
    Reader("CSV grid", (".csv", ".tsv"), read_csv, rank=1),
    Reader("PNG sketch", (".png",), read_sketch, "colours", sketch_choices, rank=2),
)
_ENDINGS = sorted({".cenotesave", ".json", ".zip", *(ending for each in READERS for ending in each.endings)})
_UNKNOWN = f"cannot be imported; the endings that can are {', '.join(_ENDINGS)}"
_TILESET = (
    "is a tileset, not a map; open a world and add it there with its image, in the Tilesets panel or with "
    "`cenote tileset`"
)
_OWNING_IMAGES = {
    **dict.fromkeys((".tsx", ".tsj"), _TILESET),
    **dict.fromkeys(
        (".tscn", ".tres"),
        "is part of a Godot scene, which cannot be imported; import the .cenote world that it was exported "
        "from, or export that as Tiled, JSON or NumPy",
    ),
    ".ldtkl": "is one level of an LDtk project; import the project's .ldtk file",
}
"""An image that comes with one of these is its art, and no sketch."""
_ABOVE_A_SKETCH = 1.5
_REFUSALS = {
    ".cenotesave": "is not a Cenote save",
    ".json": "is not a Tiled map, an LDtk project or a Cenote world",
}


def reader_of(source: Source) -> Reader:
    """Or a refusal that says why the file has none."""
    why = _OWNING_IMAGES.get(source.ending)
    if source.ending == ".json":
        keys = load_json(source, dict[str, Raw]).keys()
        found = (reader for reader in READERS if reader.json_keys and keys >= set(reader.json_keys))
        why = _TILESET if keys >= {"tilewidth", "tilecount"} else None
    else:
        found = (reader for reader in READERS if source.ending in reader.endings)
    if reader := next(found, None) or _by_mark(source):
        return reader
    if why:
        raise NotAMap(f"{source.name} {why}", _ABOVE_A_SKETCH)
    raise NotAMap(f"{source.name} {_REFUSALS.get(source.ending, _UNKNOWN)}", math.inf)


def _by_mark(source: Source) -> Reader | None:
    with source.open() as stream:
        start = stream.read(len(SAVE))
    return next((reader for reader in READERS if reader.mark and reader.mark == start), None)
