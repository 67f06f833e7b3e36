"""Tiled's files, in the shape of its JSON formats. XML is brought into the same shape."""

from typing import Annotated, Any

from msgspec import Meta, Raw, Struct, ValidationError, convert, field

Count = Annotated[int, Meta(ge=0, le=2**31)]
Position = Annotated[int, Meta(ge=-(2**31), le=2**31)]
Number = Annotated[float, Meta(ge=-1e12, le=1e12)]
Gid = Annotated[int, Meta(ge=0, lt=2**32)]
TileSide = Annotated[int, Meta(ge=1, le=2**16)]

Types = dict[str, Any]
"""Of custom properties, by name. For a class or a list it may be the types of its members."""

GID_MASK = 0x0FFF_FFFF
_PROPERTY_TYPES: dict[str, Any] = {"int": int, "object": int, "float": float, "bool": bool}


class Property(Struct):
    name: str = ""
    type: str = "string"
    value: Any = ""


class Described(Struct, kw_only=True):
    properties: list[Property] | dict[str, Any] = []
    """A plain mapping before Tiled 1.2."""
    propertytypes: Types = {}
    """Their types, if they are a plain mapping."""

    @property
    def types(self) -> Types:
        if isinstance(self.properties, dict):
            return self.propertytypes
        return {each.name: _declared(each.type, each.value) for each in self.properties}

    @property
    def values(self) -> dict[str, Any]:
        """The custom properties by name."""
        if isinstance(self.properties, dict):
            return self.properties
        return {each.name: _plain(each.type, each.value) for each in self.properties}


def _declared(kind: str, value: Any) -> Any:
    if kind == "list" and isinstance(value, list):
        return [item.get("type") for item in value if isinstance(item, dict)]
    return kind


def _plain(kind: Any, value: Any) -> Any:
    if kind == "list" and isinstance(value, list):
        return [
            _plain(item.get("type"), item.get("value")) if isinstance(item, dict) else item for item in value
        ]
    return typed(str(kind), value)


def typed(kind: str, value: Any) -> Any:
    """A property's value as the type that it declares, if it can be."""
    try:
        return convert(value, _PROPERTY_TYPES.get(kind, Any), strict=False)
    except ValidationError:
        return value


class Point(Struct):
    x: Number = 0
    y: Number = 0


class Text(Struct):
    text: str = ""


class Object(Described):
    """What is None or empty may come from its template."""

    id: Count = 0
    name: str = ""
    type: str = ""
    class_: str = field(name="class", default="")
    x: Number = 0
    y: Number = 0
    width: Number | None = None
    height: Number | None = None
    rotation: Number | None = None
    visible: bool | None = None
    opacity: Number | None = None
    gid: Gid = 0
    template: str = ""
    point: bool = False
    ellipse: bool = False
    capsule: bool = False
    polygon: list[Point] | None = None
    polyline: list[Point] | None = None
    text: Text | None = None


class Chunk(Struct):
    x: Position
    y: Position
    width: Count
    height: Count
    data: Raw
    """As in JSON: an array of gids, or a string of base64."""


class Layer(Described):
    type: str
    name: str = ""
    visible: bool = True
    locked: bool = False
    opacity: Number = 1.0
    x: Number = 0
    y: Number = 0
    offsetx: Number = 0
    offsety: Number = 0
    parallaxx: Number = 1
    parallaxy: Number = 1
    tintcolor: str = ""
    mode: str = "normal"
    width: Count | None = None
    height: Count | None = None
    image: str = ""
    transparentcolor: str = ""
    repeatx: bool = False
    repeaty: bool = False
    compression: str | None = None
    data: Raw = Raw()
    chunks: list[Chunk] | None = None
    objects: list[Object] = []
    layers: list["Layer"] = []


class Frame(Struct):
    tileid: Count
    duration: Position = 100


class Collision(Struct):
    objects: list[Object] = []


class Tile(Described):
    id: Count = 0
    type: str = ""
    class_: str = field(name="class", default="")
    probability: Number = 1
    image: str = ""
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0
    animation: list[Frame] = []
    objectgroup: Collision | None = None
    terrain: list[int] = []


class WangColour(Struct):
    name: str = ""


class WangTile(Struct):
    tileid: Count
    wangid: Annotated[list[Count], Meta(min_length=8, max_length=8)]
    hflip: bool = False
    vflip: bool = False
    dflip: bool = False


class WangSet(Struct):
    name: str = ""
    type: str = ""
    colors: list[WangColour] = []
    edgecolors: list[WangColour] = []
    cornercolors: list[WangColour] = []
    wangtiles: list[WangTile] = []


class Transformations(Struct):
    hflip: bool = False
    vflip: bool = False
    rotate: bool = False


class Tileset(Described):
    firstgid: Count = 1
    source: str = ""
    name: str = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    margin: Count = 0
    spacing: Count = 0
    image: str = ""
    imagewidth: Position = 0
    imageheight: Position = 0
    transparentcolor: str = ""
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    tileoffset: Point = field(default_factory=Point)
    transformations: Transformations = field(default_factory=Transformations)
    tiles: list[Tile] | dict[Count, Tile] = []
    """By id before Tiled 1.2."""
    terrains: list[WangColour] = []
    wangsets: list[WangSet] = []


class Template(Struct):
    object: Object
    tileset: Tileset | None = None


class Map(Described):
    tilewidth: TileSide
    tileheight: TileSide
    width: Position = 0
    height: Position = 0
    orientation: str = "orthogonal"
    infinite: bool = False
    backgroundcolor: str | None = None
    parallaxoriginx: Number = 0
    parallaxoriginy: Number = 0
    tilesets: list[Tileset] = []
    layers: list[Layer] = []
