"""Tiled's keys that an import can pass over in silence. The report names any other that it does not read."""

from ..unread import Part
from . import model

PARTS: dict[type, Part] = {
    model.Map: Part(
        "the map",
        "type version tiledversion nextlayerid nextobjectid compressionlevel editorsettings",
        {"renderorder": "right-down"},
    ),
    model.Layer: Part(
        "a layer",
        "id encoding startx starty color draworder imagewidth imageheight",
    ),
    model.Object: Part("an object"),
    model.Template: Part("a template", "type"),
    model.Tileset: Part(
        "a tileset",
        "type version tiledversion tilecount columns grid backgroundcolor editorsettings",
        {"fillmode": "stretch"},
    ),
    model.Tile: Part("a tile", "imagewidth imageheight transparentcolor"),
    model.Collision: Part("a tile's collision", "id type name draworder opacity visible color"),
    model.WangSet: Part("a Wang set", "tile"),
    model.WangColour: Part("a terrain", "color tile", {"probability": 1}),
}
TAGS = frozenset(
    "map editorsettings chunksize export properties property item tileset tileoffset grid transformations "  # noqa: SIM905
    "image data chunk tile animation frame terraintypes terrain wangsets wangset wangcolor wangedgecolor "
    "wangcornercolor wangtile layer group imagelayer objectgroup object point ellipse capsule polygon "
    "polyline text template".split()
)
