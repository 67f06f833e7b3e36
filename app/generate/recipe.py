"""What a recipe may say. Lengths are in cells, and a depth is a share of the world's height."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, field

from ..world.fields import Colour, Name, Record, Share
from ..world.liquid_table import Chance

MAX_RULES = 64
MAX_SHAPE_SIDE = 512

T = TypeVar("T")
Several = Annotated[tuple[T, ...], Meta(max_length=MAX_RULES)]
Value = Name | Annotated[int, Meta(ge=0)]
"""A block or a liquid, by name or by id."""
Depth = tuple[Share, Share]
Size = Annotated[float, Meta(ge=2, le=4096)]
Reach = Annotated[float, Meta(ge=0, le=1024)]
Stretch = Annotated[float, Meta(ge=0.1, le=10)]
Factor = Annotated[float, Meta(ge=0, le=10)]
Place = Literal["surface", "floor", "ceiling", "buried", "air", "sinkhole"]


class Knob(Record, frozen=True):
    """A factor that the user chooses. It multiplies the numbers that `scales` names."""

    name: Annotated[str, Meta(pattern=r"^[\w-]{1,40}\Z")]
    label: Name
    scales: Several[Name]
    min: Factor = 0.0
    max: Factor = 2.0


class Surface(Record, frozen=True):
    """The line between sky and ground."""

    level: Share = 0.15
    hills: Reach = 30.0
    size: Size = 160.0
    overhangs: Reach = 3.0


class Sinkholes(Record, frozen=True):
    """Flooded chambers that are open to the sky, one in every `spacing` columns."""

    spacing: Annotated[int, Meta(ge=256, le=32_768)] = 700
    size: Annotated[int, Meta(ge=24, le=200)] = 80
    liquid: Value = 0
    lining: Value = 0


class Islands(Record, frozen=True):
    """Land that floats above the surface, in tiers."""

    depth: Depth = (0.1, 0.7)
    spacing: Annotated[int, Meta(ge=16, le=4096)] = 100
    share: Share = 0.5
    size: Size = 120.0
    thickness: Reach = 40.0


class Soil(Record, frozen=True):
    """What lies just under the sky, on the surface and on islands."""

    block: Value
    wall: Value = 0
    cover: Value = 0
    thickness: Reach = 12.0


class Biome(Record, frozen=True):
    """A stretch of the world's width. Biomes lie from left to right, in the recipe's order."""

    name: Name
    width: Annotated[float, Meta(ge=0.01, le=100)] = 1.0
    """Against the other biomes'."""
    hills: Factor = 1.0
    rise: Annotated[float, Meta(ge=-1024, le=1024)] = 0.0
    soil: Soil | None = None


class Local(Record, frozen=True, kw_only=True):
    """It holds only in the biomes that it names, if it names any."""

    biomes: Several[Name] = ()


class Band(Local, frozen=True):
    """The rock from `top` down to the next band."""

    top: Share
    block: Value
    wall: Value = 0
    wall_share: Share = 1.0
    ragged: Reach = 20.0


class Caverns(Local, frozen=True):
    share: Share
    size: Size
    depth: Depth = (0.0, 1.0)
    stretch: Stretch = 1.6
    spikes: Share = 0.3
    ledges: Share = 0.0


class Tunnels(Local, frozen=True):
    width: Annotated[float, Meta(ge=0, le=128)]
    size: Size
    depth: Depth = (0.0, 1.0)
    stretch: Stretch = 1.3
    share: Share = 0.7
    mouths: bool = False


class Border(Record, frozen=True):
    block: Value
    thickness: Annotated[int, Meta(ge=1, le=256)] = 4


class Ore(Local, frozen=True):
    """Takes the place of other rock: as blobs, as thin veins, or as a lining on the sides of caves."""

    block: Value
    share: Share
    size: Size = 10.0
    depth: Depth = (0.0, 1.0)
    stretch: Stretch = 1.0
    shape: Literal["blob", "vein", "lining"] = "blob"


class Scatter(Local, frozen=True, kw_only=True):
    """Each square of about `spacing` cells has a `chance` to get one, where it has a fitting place."""

    place: Place = "floor"
    depth: Depth = (0.0, 1.0)
    spacing: Annotated[int, Meta(ge=8, le=512)] = 128
    chance: Share = 0.5
    on: Several[Value] = ()


class Symbol(Record, frozen=True):
    """What a character of a drawing puts in its cell. A `wall` that is left out stays as it was."""

    block: Value = 0
    wall: Value | None = None
    liquid: Value = 0


class StampSource(Record, frozen=True):
    name: Name
    world: Annotated[str, Meta(min_length=1, max_length=1000)] | None = None
    """If unset, the world that is being made, which has the stamps of its art."""


class Structure(Scatter, frozen=True, kw_only=True):
    name: Name
    drawings: Several[str] = ()
    legend: dict[str, Symbol] = field(default_factory=dict)
    stamp: StampSource | None = None
    sink: Annotated[int, Meta(ge=0, le=MAX_SHAPE_SIDE)] = 0
    room: Share = 0.7
    mirror: bool = True


class Pool(Scatter, frozen=True, kw_only=True):
    liquid: Value
    min_fill: Annotated[int, Meta(ge=1, le=100_000)] = 40
    max_fill: Annotated[int, Meta(ge=1, le=100_000)] = 2000


class Decoration(Local, frozen=True):
    """Goes on the `walls` layer, in open cells that have no back wall."""

    block: Value
    chance: Share
    place: Literal["surface", "floor", "ceiling"] = "floor"
    depth: Depth = (0.0, 1.0)
    on: Several[Value] = ()
    length: Annotated[int, Meta(ge=1, le=32)] = 1


class Dweller(Scatter, frozen=True, kw_only=True):
    kind: Name


class Source(Scatter, frozen=True, kw_only=True):
    """A spring or, if it `takes`, a sink."""

    liquid: Value = 0
    rate: Chance = 0.2
    takes: bool = False


class Recipe(Record, frozen=True):
    title: Annotated[str, Meta(max_length=120)] = ""
    description: Annotated[str, Meta(max_length=500)] = ""
    background: Colour | None = None
    materials: Several[Name] = ()
    knobs: Several[Knob] = ()
    surface: Surface | None = None
    sinkholes: Sinkholes | None = None
    islands: Islands | None = None
    soil: Soil | None = None
    biomes: Several[Biome] = ()
    blend: Annotated[float, Meta(ge=1, le=1024)] = 48.0
    """The width of the border between two biomes."""
    bands: Several[Band] = ()
    caverns: Several[Caverns] = ()
    tunnels: Several[Tunnels] = ()
    border: Border | None = None
    ores: Several[Ore] = ()
    structures: Several[Structure] = ()
    pools: Several[Pool] = ()
    springs: Several[Source] = ()
    decorations: Several[Decoration] = ()
    entities: Several[Dweller] = ()
