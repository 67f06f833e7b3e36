"""Every format that Cenote writes. A new one is a writer and a line here."""

import pkgutil
from typing import NamedTuple

from .game.engines import ENDING
from .writing import Export, ExportOptions


class Format(NamedTuple):
    name: str
    ending: str
    writer: str
    """Its module and function, which are loaded when first used."""
    options: tuple[str, ...]
    """The fields of `ExportOptions` that it takes, besides those that every format does."""
    title: str
    summary: str
    usage: str

    def write(self, job: Export) -> None:
        pkgutil.resolve_name(f"{__package__}.{self.writer}")(job)

    def bakes(self, options: ExportOptions) -> bool:
        """Whether it needs rule layers as plain tiles."""
        return options.tiles or self.name in ("tmx", "tmj", "godot", "unity", "ldtk")


_TILED = ("encoding", "chunked", "colliders", "as_imported")
_DATA = ("tiles", "colliders")
_PICTURE = ("scale", "one_pixel", "layers")
# fmt: off
_ALL = (
    Format(
        "game", ENDING, "game.write:write_game", ("engine",), "Game",
        "Liquids flow and dug edges mend in your game.",
        "The world comes with a small runtime for the web, Godot or Unity.",
    ),
    Format(
        "tmx", ".tmx", "tiled.write_tmx:write_tmx", _TILED, "Tiled",
        "Tile and object layers, with terrain brushes.",
        "Unzip it and open the .tmx in Tiled. Importing it again brings back the blocks, rules and liquids.",
    ),
    Format(
        "tmj", ".tmj", "tiled.write_tmj:write_tmj", _TILED, "Tiled JSON",
        "The Tiled map as JSON, ready for Phaser.",
        "In Phaser, load it with tilemapTiledJSON; its tileset is called tiles. "
        "Phaser cannot read the compressed encodings.",
    ),
    Format(
        "godot", ".tscn", "godot.write:write_godot", (), "Godot 4",
        "A scene with TileMapLayers, collision and markers.",
        "Unzip it anywhere in a project of Godot 4.3 or later, and open or instance the scene.",
    ),
    Format(
        "unity", ".bytes", "unity.write:write_unity", ("colliders",), "Unity",
        "Chunk data, the sheet and a C# loader.",
        "Unzip it into Assets, add CenoteWorld to an empty GameObject, and set its Data and Sheet.",
    ),
    Format(
        "ldtk", ".ldtk", "ldtk.write:write_ldtk", (), "LDtk", "IntGrid, tile and entity layers.",
        "Unzip it and open the .ldtk in LDtk 1.5. The world is cut into levels of 256 x 256 cells.",
    ),
    Format(
        "png", ".png", "png.write:write_png", _PICTURE, "Picture", "A PNG of the layers you choose.",
        "Empty cells are transparent. Entities are not drawn.",
    ),
    Format(
        "json", ".json", "native.write:write_native", _DATA, "JSON",
        "The whole world as text, with a line for each row.",
        "For your own engine, and for git: a small edit is a small diff. It imports back without loss.",
    ),
    Format(
        "csv", ".csv", "csv.write:write_csv", _DATA, "CSV", "A grid of ids for each layer.",
        "Tables beside the grids list the blocks, liquids and entities.",
    ),
    Format(
        "npz", ".npz", "npz.write:write_npz", (), "NumPy", "An array of ids for each layer.",
        "Open it with numpy.load. Every array has the shape (height, width).",
    ),
)
# fmt: on
FORMATS = {format.name: format for format in _ALL}
