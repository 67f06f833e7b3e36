"""The parts of an LDtk project that an import needs, from version 0.6 on."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct, ValidationError, convert, field

from ...world.fields import Name

Pixels = Annotated[int, Meta(ge=-(2**31), le=2**31)]
Count = Annotated[int, Meta(ge=0, le=2**31)]
Grid = Annotated[int, Meta(ge=1, le=4096)]
Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
Bound = Annotated[float, Meta(ge=-1e300, le=1e300)]


class Record(Struct, rename="camel"):
    pass


class TileRect(Struct, rename="camel", frozen=True):
    tileset_uid: int
    x: Count = 0
    y: Count = 0
    w: Count = 0
    h: Count = 0


class CustomData(Record):
    tile_id: Count
    data: str = ""


class EnumTag(Record):
    enum_value_id: str
    tile_ids: list[Count] = []


class TilesetDef(Record):
    uid: int
    tile_grid_size: Grid
    identifier: str = ""
    rel_path: str | None = None
    spacing: Count = 0
    padding: Count = 0
    columns: Count = field(name="__cWid", default=0)
    custom_data: list[CustomData] = []
    enum_tags: list[EnumTag] = []


class IntGridValue(Record):
    value: int | None = None
    """Before 0.8, a value was its place in the list."""
    identifier: str | None = None
    color: str | int = "#808080"
    tile: TileRect | None = None
    group_uid: int = 0


class ValueGroup(Record):
    uid: int
    identifier: str | None = None


class LayerDef(Record):
    uid: int
    identifier: str
    grid_size: Grid
    type: str = field(name="__type")
    display_opacity: Number = 1
    parallax_factor_x: Number = 0
    parallax_factor_y: Number = 0
    tile_pivot_x: Number = 0
    tile_pivot_y: Number = 0
    int_grid_values: list[IntGridValue] = []
    int_grid_values_groups: list[ValueGroup] = []
    auto_rule_groups: list[Raw] = []
    auto_source_layer_def_uid: int | None = None
    auto_tiles_killed_by_other_layer_uid: int | None = None
    biome_field_uid: int | None = None
    tileset_def_uid: int | None = None
    auto_tileset_def_uid: int | None = None


class EditorValue(Record):
    params: list[Any] = []


class FieldDef(Record):
    identifier: Name
    shown_type: str = field(name="__type")
    type: Any = None
    doc: str | None = None
    can_be_null: bool = True
    array_min_length: Count | None = None
    min: Bound | None = None
    max: Bound | None = None
    default_override: EditorValue | None = None
    tileset_uid: int | None = None
    allowed_refs: str = "Any"
    allowed_refs_entity_uid: int | None = None
    allowed_ref_tags: list[str] = []


class EntityDef(Record):
    uid: int
    identifier: Name
    width: Count = 16
    height: Count = 16
    pivot_x: Number = 0
    pivot_y: Number = 0
    color: str | int = "#808080"
    render_mode: str = "Rectangle"
    tile_render_mode: str = "Stretch"
    tile_rect: TileRect | None = None
    max_count: Count = 0
    limit_scope: str = "PerLevel"
    tags: list[str] = []
    doc: str | None = None
    field_defs: list[FieldDef] = []


class EnumValue(Record):
    id: Name
    color: str | int | None = None
    tile_rect: TileRect | None = None


class EnumDef(Record):
    identifier: Name
    values: list[EnumValue] = []


class Definitions(Record):
    entities: list[EntityDef] = []
    enums: list[EnumDef] = []
    external_enums: list[EnumDef] = []
    level_fields: list[FieldDef] = []
    layers: list[LayerDef] = []
    tilesets: list[TilesetDef] = []


class Tile(Record, gc=False):
    px: tuple[Pixels, Pixels]
    src: tuple[Count, Count]
    f: Annotated[int, Meta(ge=0, le=3)] = 0
    a: Number = 1


class Field(Record):
    identifier: str = field(name="__identifier", default="")
    value: Any = field(name="__value", default=None)
    def_uid: int = 0


class EntityInstance(Record):
    px: tuple[Number, Number]
    identifier: str = field(name="__identifier")
    pivot: tuple[Number, Number] = field(name="__pivot", default=(0, 0))
    iid: str = ""
    width: Count = 0
    height: Count = 0
    field_instances: list[Field] = []
    shown: Any = field(name="__tile", default=None)

    @property
    def tile(self) -> TileRect | None:
        """Before 1.0 it had another form, which is passed over."""
        try:
            return convert(self.shown, TileRect | None) if "w" in (self.shown or ()) else None
        except (ValidationError, TypeError):
            return None


class OldCell(Record):
    coord_id: Count
    v: Pixels


class LayerInstance(Record):
    layer_def_uid: int
    columns: Count = field(name="__cWid")
    rows: Count = field(name="__cHei")
    grid_size: Grid = field(name="__gridSize")
    offset_x: Pixels = field(name="__pxTotalOffsetX", default=0)
    offset_y: Pixels = field(name="__pxTotalOffsetY", default=0)
    tileset_uid: int | None = field(name="__tilesetDefUid", default=None)
    visible: bool = True
    seed: int = 0
    optional_rules: list[int] = []
    int_grid_csv: list[Pixels] | None = None
    int_grid: list[OldCell] | None = None
    auto_layer_tiles: list[Tile] = []
    grid_tiles: list[Tile] = []
    entity_instances: list[EntityInstance] = []

    def tileset_of(self, layer: LayerDef) -> int | None:
        uids = (self.tileset_uid, layer.auto_tileset_def_uid, layer.tileset_def_uid)
        return next((uid for uid in uids if uid is not None), None)


class BackgroundPlace(Record):
    top_left_px: tuple[Number, Number] = (0, 0)
    scale: tuple[Number, Number] = (1, 1)
    crop_rect: tuple[Number, Number, Number, Number] = (0, 0, 0, 0)


class Level(Record):
    px_wid: Count
    px_hei: Count
    identifier: str = ""
    world_x: Pixels = 0
    world_y: Pixels = 0
    world_depth: int = 0
    bg_color: str | None = None
    bg_rel_path: str | None = None
    bg_pos: str | None = None
    bg_place: BackgroundPlace | None = field(name="__bgPos", default=None)
    bg_pivot_x: Number = 0.5
    bg_pivot_y: Number = 0.5
    iid: str = ""
    external_rel_path: str | None = None
    field_instances: list[Field] = []
    layer_instances: list[LayerInstance] | None = None


class World(Record):
    identifier: str = ""
    world_layout: str | None = None
    levels: list[Level] = []


class Project(World, kw_only=True):
    defs: Definitions
    worlds: list[World] = []
    default_grid_size: Grid = 16
    default_level_bg_color: str = ""

    def instances(self) -> Iterator[LayerInstance]:
        levels = (level for world in (self, *self.worlds) for level in world.levels)
        return (instance for level in levels for instance in level.layer_instances or ())


class WholeDefinitions(Record):
    """The same lists as in `Definitions`, with every key."""

    entities: list[dict[str, Any]] = []
    enums: list[dict[str, Any]] = []
    external_enums: list[dict[str, Any]] = []
    level_fields: list[dict[str, Any]] = []


class WholeProject(Record):
    defs: WholeDefinitions
