"""Kinds of entity, with their typed fields, and the enums, images and layers that entities use."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from .fields import REACH, Colour, Name, Record, Share

MAX_KINDS = 2000
MAX_ENUMS = 1000
MAX_CHOICES = 2000
MAX_FIELDS = 200
MAX_FIELD_DEPTH = 8
MAX_IMAGES = 5000
MAX_ENTITY_LAYERS = 256
MAX_SHAPE_POINTS = 10_000

ItemType = Literal[
    "int", "float", "bool", "text", "colour", "file", "enum", "point", "entity", "tile", "record"
]
FieldType = Literal[ItemType, "list"]
Shape = Literal["box", "ellipse", "point", "polygon", "path"]
Behaviour = Literal["still", "body", "creature"]
Extent = Annotated[float, Meta(ge=0, le=REACH)]
Place = Annotated[int, Meta(ge=0, le=65_535)]
Span = Annotated[int, Meta(ge=1, le=1024)]
Help = Annotated[str, Meta(max_length=1000)]


class Image(Record, frozen=True):
    """An asset that is an RGBA PNG of any size."""

    id: int
    name: Name
    asset: str
    width: int
    height: int


class Picture(Record, frozen=True):
    """An `image` that `add_image` stored, or else cells of a `sheet`, from `column` and `row` on."""

    sheet: int = 0
    column: Place = 0
    row: Place = 0
    columns: Span = 1
    rows: Span = 1
    image: int = 0


class Choice(Record, frozen=True):
    name: Name
    icon: Picture | None = None
    colour: Colour | None = None


class Enum(Record, frozen=True):
    id: int
    name: Name
    values: tuple[Choice, ...] = ()
    carried: str = ""
    """As a kind's."""


class Field(Record, frozen=True):
    """In a list, all from `min` on is about each item."""

    name: Name
    type: FieldType
    of: ItemType | None = None
    """The type of a list's items."""
    default: Any = None
    required: bool = False
    help: Help = ""
    min: float | None = None
    max: float | None = None
    multiline: bool = False
    enum: int = 0
    kinds: tuple[int, ...] = ()
    """The kinds that a link may lead to; with none, any."""
    fields: "tuple[Field, ...]" = ()
    """A record's."""

    @property
    def item(self) -> FieldType:
        """The type of its value, or of each of its values."""
        return self.of or self.type


class Kind(Record, frozen=True):
    """An entity is of the kind that has the name in its `kind`."""

    id: int
    name: Name
    width: Extent = 1.0
    height: Extent = 1.0
    pivot: tuple[Share, Share] = (0.5, 0.5)
    """The point that it is placed by, from its top left (0, 0) to its bottom right (1, 1)."""
    shape: Shape = "box"
    behaviour: Behaviour = "still"
    colour: Colour = "#ffe27a"
    sprite: Picture | None = None
    max_count: int | None = None
    fields: tuple[Field, ...] = ()
    help: Help = ""
    carried: str = ""
    """What another editor said of it that only an export to that editor needs, as JSON."""


class EntityLayer(Record, frozen=True):
    id: int
    name: Name
    visible: bool = True
    locked: bool = False


LEVEL_KIND = "level area"
"""Its entities mark named parts of the world. A game does not draw them, and in LDtk they are levels."""

MAIN_LAYER = EntityLayer(0, "entities")
"""Every world has a layer with this id."""

BUILT_IN = {
    kind.name: kind
    for kind in (
        Kind(-1, "spawn", 2.0, 3.0),
        Kind(-2, "marker"),
        Kind(-3, "crate", 2.0, 2.0, behaviour="body"),
        Kind(-4, "creature", 1.5, 1.25, behaviour="creature"),
    )
}
"""A world may hold its own version of one, under the same id and name."""
