"""What LDtk's definitions say that a world has no use for. A kind or enum carries it, for the way back."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from ...world.kinds import Enum, Field, Kind
from .write_defaults import Json

ENTITY_KEYS = (
    "tags exportToToc allowOutOfBounds resizableX resizableY minWidth maxWidth minHeight maxHeight "
    "keepAspectRatio tileOpacity fillOpacity lineOpacity hollow showName tileRenderMode nineSliceBorders "
    "limitBehavior"
)
FIELD_KEYS = (
    "editorDisplayMode editorDisplayScale editorDisplayPos editorDisplayColor editorLinkStyle searchable "
    "editorShowInWorld editorCutLongValues editorTextPrefix editorTextSuffix useForSmartColor exportToToc "
    "editorAlwaysShow autoChainRef symmetricalRef textLanguageMode regex acceptFileTypes arrayMaxLength"
)
ENUM_KEYS = "tags externalRelPath externalFileChecksum"


class _OfField(msgspec.Struct):
    fits: str
    """It holds only while the field is of this type, and may lead to the same kinds."""
    keys: Json


class Carried(msgspec.Struct, omit_defaults=True):
    ldtk: Json = {}
    ldtk_fields: dict[str, _OfField] = {}

    @classmethod
    def by(cls, row: Kind | Enum | None) -> "Carried":
        try:
            return msgspec.json.decode(row.carried if row else "", type=cls)
        except (msgspec.DecodeError, RecursionError):
            return cls()

    def for_field(self, field: Field) -> Json:
        own = self.ldtk_fields.get(field.name)
        return own.keys if own and own.fits == _type_of(field) else {}


def carry(
    own: Mapping[str, Any], keys: str, fields: Iterable[Field] = (), field_defs: Iterable[Json] = ()
) -> str:
    carried, by_name = Carried(_picked(own, keys)), {each["identifier"]: each for each in field_defs}
    for field in fields:
        its = by_name[field.name]
        more = " canBeNull arrayMinLength defaultOverride" * (field.type == "list" and field.of != "tile")
        more += " allowedRefs allowedRefTags" * (its.get("allowedRefs") in ("OnlyTags", "OnlySame"))
        carried.ldtk_fields[field.name] = _OfField(_type_of(field), _picked(its, FIELD_KEYS + more))
    return msgspec.json.encode(carried).decode()


def _picked(own: Mapping[str, Any], keys: str) -> Json:
    return {key: own[key] for key in keys.split() if own.get(key) is not None}


def _type_of(field: Field) -> str:
    return repr((field.type, field.of, field.enum, field.kinds))
