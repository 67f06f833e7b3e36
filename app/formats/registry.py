"""Every format that Cenote writes. A new one is a writer and a line here."""

from collections.abc import Callable
from typing import NamedTuple

from .csv.write import write_csv
from .game.data_file import ENDING
from .game.write import write_game
from .godot.write import write_godot
from .ldtk.write import write_ldtk
from .native.write import write_native
from .npz.write import write_npz
from .png.write import write_png
from .tiled.write_tmj import write_tmj
from .tiled.write_tmx import write_tmx
from .unity.write import write_unity
from .writing import Export, ExportOptions


class Format(NamedTuple):
    name: str
    ending: str
    write: Callable[[Export], None]
    options: tuple[str, ...]
    """The fields of `ExportOptions` that it takes, besides those that every format does."""
    title: str
    summary: str
    usage: str

    def bakes(self, options: ExportOptions) -> bool:
        """Whether it needs rule layers as plain tiles."""
        return options.tiles or self.name in ("tmx", "tmj", "godot", "unity", "ldtk")


_TILED = ("encoding", "chunked", "colliders")
_DATA = ("tiles", "colliders")
_PICTURE = ("scale", "one_pixel", "layers")
# fmt: off
_ALL = (
    Format(
        "game", ENDING, write_game, ("engine",), "Game", "Liquids flow and dug edges mend in your game.",
        "The world comes with a small runtime for the web, Godot or Unity.",
    ),
    Format(
        "tmx", ".tmx", write_tmx, _TILED, "Tiled", "Tile and object layers, with terrain brushes.",
        "Unzip it and open the .tmx in Tiled. Importing it again brings back the blocks, rules and liquids.",
    ),
    Format(
        "tmj", ".tmj", write_tmj, _TILED, "Tiled JSON", "The Tiled map as JSON, ready for Phaser.",
        "In Phaser, load it with tilemapTiledJSON; its tileset is called tiles. "
        "Phaser cannot read the compressed encodings.",
    ),
    Format(
        "godot", ".tscn", write_godot, (), "Godot 4", "A scene with TileMapLayers, collision and markers.",
        "Unzip it anywhere in a project of Godot 4.3 or later, and open or instance the scene.",
    ),
    Format(
        "unity", ".bytes", write_unity, ("colliders",), "Unity", "Chunk data, the sheet and a C# loader.",
        "Unzip it into Assets, add CenoteWorld to an empty GameObject, and set its Data and Sheet.",
    ),
    Format(
        "ldtk", ".ldtk", write_ldtk, (), "LDtk", "IntGrid, tile and entity layers.",
        "Unzip it and open the .ldtk in LDtk 1.5. The world is cut into levels of 256 x 256 cells.",
    ),
    Format(
        "png", ".png", write_png, _PICTURE, "Picture", "A PNG of the layers you choose.",
        "Empty cells are transparent. Entities are not drawn.",
    ),
    Format(
        "json", ".json", write_native, _DATA, "JSON", "The whole world as text, with a line for each row.",
        "For your own engine, and for git: a small edit is a small diff. It imports back without loss.",
    ),
    Format(
        "csv", ".csv", write_csv, _DATA, "CSV", "A grid of ids for each layer.",
        "Tables beside the grids list the blocks, liquids and entities.",
    ),
    Format(
        "npz", ".npz", write_npz, (), "NumPy", "An array of ids for each layer.",
        "Open it with numpy.load. Every array has the shape (height, width).",
    ),
)
# fmt: on
FORMATS = {format.name: format for format in _ALL}
