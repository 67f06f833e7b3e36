"""LDtk's definitions of entities, enums and level fields as a world's kinds and enums."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from ...errors import CenoteError
from ...world.fields import REACH
from ...world.kinds import BUILT_IN, Choice, Enum, Field, ItemType, Kind, Shape
from ...world.spec import Spec
from ...world.values import checked_value, default_of
from ..parsing import load_json
from ..reading import Import
from . import model
from .carried import ENTITY_KEYS, ENUM_KEYS, carry
from .int_grid import rgb_of
from .pictures import Pictures
from .write_defaults import Json

ITEM_TYPES: dict[str, ItemType] = {
    "Int": "int",
    "Float": "float",
    "Bool": "bool",
    "String": "text",
    "Multilines": "text",
    "Color": "colour",
    "FilePath": "file",
    "Point": "point",
    "EntityRef": "entity",
    "Tile": "tile",
    "LocalEnum": "enum",
    "ExternEnum": "enum",
}
_SHAPES: dict[str, Shape] = {"Ellipse": "ellipse", "Cross": "point"}
_HELP_ROOM = 1000


def colour_of(colour: str | int) -> str:
    return "#" + bytes(rgb_of(colour)).hex()


class Definitions:
    """`grid` is a cell's side, in pixels."""

    def __init__(
        self,
        project: model.Project,
        spec: Spec,
        grid: int,
        pictures: Pictures,
        ids: Iterator[int],
        job: Import,
    ) -> None:
        self._defs, self._grid, self._pictures, self._report = project.defs, grid, pictures, job.report
        whole = load_json(job.source, model.WholeProject).defs
        self._level_count = sum(len(world.levels) for world in (project, *project.worlds))
        enums = zip(
            self._defs.enums + self._defs.external_enums, whole.enums + whole.external_enums, strict=True
        )
        self.enums = tuple(self._enum(*each, next(ids)) for each in enums)
        self._tables = replace(spec, enums=self.enums)
        self._kind_ids = {
            each.uid: BUILT_IN[each.identifier].id if each.identifier in BUILT_IN else next(ids)
            for each in self._defs.entities
        }
        self.kinds = tuple(map(self._kind, self._defs.entities, whole.entities))
        self.level_fields = self._fields(self._defs.level_fields, None)
        self.carried_by_levels = carry({}, "", self.level_fields, whole.level_fields)

    def _enum(self, enum: model.EnumDef, whole: Json, enum_id: int) -> Enum:
        choices = (
            Choice(each.id, self._pictures(each.tile_rect), colour_of(each.color) if each.color else None)
            for each in enum.values
        )
        return Enum(enum_id, enum.identifier, tuple(choices), carry(whole, ENUM_KEYS))

    def _kind(self, entity: model.EntityDef, whole: Json) -> Kind:
        is_for_all = entity.limit_scope == "PerWorld" or self._level_count == 1
        keys = ENTITY_KEYS + (" limitScope" if is_for_all else " limitScope maxCount")
        fields = self._fields(entity.field_defs, entity)
        if entity.tile_rect and entity.tile_render_mode in ("Repeat", "NineSlice"):
            self._report.note(
                f"{entity.identifier!r}: its sprite is shown stretched, where LDtk repeats or slices it."
            )
        return Kind(
            self._kind_ids[entity.uid],
            entity.identifier,
            min(entity.width / self._grid, REACH),
            min(entity.height / self._grid, REACH),
            pivot=(min(max(entity.pivot_x, 0), 1), min(max(entity.pivot_y, 0), 1)),
            shape=_SHAPES.get(entity.render_mode, "box"),
            behaviour=BUILT_IN.get(entity.identifier, BUILT_IN["marker"]).behaviour,
            colour=colour_of(entity.color),
            sprite=self._pictures(entity.tile_rect),
            max_count=entity.max_count if entity.max_count and is_for_all else None,
            fields=fields,
            carried=carry(whole, keys, fields, whole.get("fieldDefs", ())),
            help=(entity.doc or "")[:_HELP_ROOM],
        )

    def _fields(self, fields: Sequence[model.FieldDef], owner: model.EntityDef | None) -> tuple[Field, ...]:
        return tuple(filter(None, (self._field(each, owner) for each in fields)))

    def _field(self, own: model.FieldDef, owner: model.EntityDef | None) -> Field | None:
        inner = listed[1] if (listed := re.fullmatch(r"Array<(.*)>", own.shown_type)) else own.shown_type
        word, _, enum_name = inner.partition(".")
        item, enum = ITEM_TYPES.get(word), next((e.id for e in self.enums if e.name == enum_name), 0)
        if not item or (item == "enum" and not enum):
            self._report.note(
                f"The field {own.identifier!r} has the unknown type {inner[:60]!r}, and is untyped."
            )
            return None
        least, most = (
            bound if bound is None or item == "float" else int(bound) if item == "int" else None
            for bound in (own.min, own.max)
        )
        field = Field(
            own.identifier,
            item,
            help=(own.doc or "")[:_HELP_ROOM],
            min=least,
            max=most,
            multiline=word == "Multilines" or own.type == "F_Text",
            enum=enum,
            kinds=self._targets(own, owner) if item == "entity" else (),
        )
        if listed:
            return replace(field, type="list", of=item, required=bool(own.array_min_length))
        default = self._default(own, field)
        if default is None and not own.can_be_null and item in ("int", "float"):
            default = default_of(field, self._tables)
        return replace(
            field, default=default, required=not own.can_be_null and item not in ("bool", "colour")
        )

    def _default(self, own: model.FieldDef, field: Field) -> Any:
        if not (own.default_override and own.default_override.params):
            return None
        value = own.default_override.params[0]
        try:
            if field.type == "colour" and isinstance(value, int):
                return colour_of(value)
            if field.type == "tile":
                rect = {
                    "tilesetUid": own.tileset_uid,
                    **dict(zip("xywh", str(value).split(","), strict=False)),
                }
                picture = self._pictures(msgspec.convert(rect, model.TileRect, strict=False))
                return picture and {"image": picture.image}
            return checked_value(field, value, self._tables)
        except (CenoteError, msgspec.ValidationError):
            self._report.note(
                f"The default of the field {own.identifier!r} does not fit it, and was left out."
            )
            return None

    def _targets(self, own: model.FieldDef, owner: model.EntityDef | None) -> tuple[int, ...]:
        uids: dict[str, Sequence[int | None]] = {
            "OnlySame": [owner.uid] if owner else [],
            "OnlySpecificEntity": [own.allowed_refs_entity_uid],
            "OnlyTags": [e.uid for e in self._defs.entities if set(e.tags) & set(own.allowed_ref_tags)],
        }
        return tuple(kind for uid, kind in self._kind_ids.items() if uid in uids.get(own.allowed_refs, ()))
