"""Every format that Cenote writes. A new one is a writer and a line here."""

from collections.abc import Callable
from typing import NamedTuple

from .csv.write import write_csv
from .godot.write import write_godot
from .ldtk.write import write_ldtk
from .native.write import write_native
from .npz.write import write_npz
from .png.write import write_png
from .tiled.write_tmj import write_tmj
from .tiled.write_tmx import write_tmx
from .unity.write import write_unity
from .writing import Export


class Format(NamedTuple):
    name: str
    ending: str
    title: str
    summary: str
    write: Callable[[Export], None]
    options: tuple[str, ...] = ()
    """The fields of `ExportOptions` that it takes, besides `region`."""


_TILED = ("encoding", "chunked", "colliders")
_PICTURE = ("layers", "scale", "one_pixel")
_ALL = (
    Format("tmx", ".tmx", "Tiled", "Tile and object layers, with terrain brushes", write_tmx, _TILED),
    Format("tmj", ".tmj", "Tiled JSON", "The same map as JSON; loads in Phaser", write_tmj, _TILED),
    Format("godot", ".tscn", "Godot 4", "A scene with TileMapLayers, collision and markers", write_godot),
    Format("unity", ".bytes", "Unity", "Chunk data and a C# loader", write_unity, ("colliders",)),
    Format("ldtk", ".ldtk", "LDtk", "IntGrid, tile and entity layers", write_ldtk),
    Format("png", ".png", "Picture", "At any scale, or one pixel per cell", write_png, _PICTURE),
    Format("json", ".json", "JSON", "A line per chunk; loses nothing", write_native, ("tiles", "colliders")),
    Format("csv", ".csv", "CSV", "A grid of ids for each layer", write_csv, ("tiles", "colliders")),
    Format("npz", ".npz", "NumPy", "An array of ids for each layer", write_npz),
)
FORMATS = {format.name: format for format in _ALL}
