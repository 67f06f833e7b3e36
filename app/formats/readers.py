"""The kinds of file that can be imported. A new one is a module and a line here."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..errors import CenoteError
from .copying import read_world_file
from .csv.read import read_csv
from .ldtk.read import ldtk_choices, read_ldtk
from .native.read import read_native
from .npz.read import read_npz
from .png.read import read_sketch, sketch_choices
from .reading import Choices, Import
from .sources import Source
from .tiled.read import read_tiled, tiled_choices

_SNIFFED_BYTES = 2**16


class Reader(NamedTuple):
    title: str
    endings: tuple[str, ...]
    read: Callable[[Import], None]
    option: str = ""
    """The field of `ImportOptions` that applies to it."""
    choices: Callable[[Source], Choices] = lambda source: Choices()
    json_mark: bytes = b""
    """If it may also end in .json: a pattern that is found near the start or end of such a file."""
    rank: int = 0
    """Of files that come together, those of the lowest rank are meant: a map, not the images beside it."""


READERS = (
    Reader("Cenote world", (".cenote",), read_world_file),
    Reader("Cenote JSON", (), read_native, json_mark=rb'"format"\s*:\s*"cenote"'),
    Reader(
        "LDtk project", (".ldtk",), read_ldtk, "solid", ldtk_choices, rb'"(__header__|jsonVersion|defs)"\s*:'
    ),
    Reader(
        "Tiled map",
        (".tmx", ".tmj"),
        read_tiled,
        "solid",
        tiled_choices,
        rb'"(layers|tilesets|infinite|renderorder|nextobjectid)"\s*:',
    ),
    Reader("NumPy arrays", (".npz",), read_npz),
    Reader("CSV grid", (".csv", ".tsv"), read_csv, rank=1),
    Reader("PNG sketch", (".png",), read_sketch, "colours", sketch_choices, rank=2),
)


def reader_for(source: Source) -> Reader | None:
    if source.ending != ".json":
        return next((reader for reader in READERS if source.ending in reader.endings), None)
    ends = source.ends(_SNIFFED_BYTES)
    return next(
        (reader for reader in READERS if reader.json_mark and re.search(reader.json_mark, ends)), None
    )


def reader_of(source: Source) -> Reader:
    if (reader := reader_for(source)) is None:
        raise unreadable(source)
    return reader


def unreadable(source: Source) -> CenoteError:
    """Why a file has no reader."""
    if source.ending in (".tsx", ".tsj"):
        return CenoteError(f"{source.name} is a tileset, not a map; add it to a world with `cenote tileset`")
    if source.ending == ".ldtkl":
        return CenoteError(f"{source.name} is one level of an LDtk project; import the project's .ldtk file")
    if source.ending == ".json":
        return CenoteError(
            f"{source.name} is not a Tiled map, an LDtk project or a Cenote world in UTF-8 JSON"
        )
    endings = sorted({".json", ".zip", *(ending for reader in READERS for ending in reader.endings)})
    return CenoteError(f"{source.name} cannot be imported; the endings that can are {', '.join(endings)}")
