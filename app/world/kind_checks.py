"""Refusing kinds, enums and entity layers that do not fit together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ..errors import CenoteError
from . import kinds
from .kinds import BUILT_IN, MAIN_LAYER, Field, Picture
from .lineage import Row
from .values import check_picture, checked_value, items

if TYPE_CHECKING:
    from .spec import Spec


def check_kinds(spec: "Spec") -> None:
    _check_table("kind", spec.kinds, kinds.MAX_KINDS)
    _check_table("enum", spec.enums, kinds.MAX_ENUMS)
    _check_table("entity layer", spec.entity_layers, kinds.MAX_ENTITY_LAYERS)
    if len(spec.images) > kinds.MAX_IMAGES:
        raise CenoteError(f"a world has at most {kinds.MAX_IMAGES:,} images")
    if all(layer.id != MAIN_LAYER.id for layer in spec.entity_layers):
        raise CenoteError("the first entity layer cannot be removed")
    for enum in spec.enums:
        _check_names(f"value of {enum.name}", [choice.name for choice in enum.values], kinds.MAX_CHOICES)
        for choice in enum.values:
            _check_art(choice.icon, spec, f"the icon of {choice.name!r} in {enum.name}")
    for kind in spec.kinds:
        usual = BUILT_IN.get(kind.name)
        if (kind.id, kind.name) != (usual.id, usual.name) if usual else kind.id <= 0:
            raise CenoteError(f"{', '.join(BUILT_IN)} are built-in kinds, which keep their names")
        _check_art(kind.sprite, spec, f"the sprite of the kind {kind.name!r}")
        _check_fields(kind.fields, spec, f"{kind.name}.", 1)


def _check_table(noun: str, rows: Sequence[Row], most: int) -> None:
    _check_names(noun, [row.name for row in rows], most)
    if len({row.id for row in rows}) < len(rows):
        raise CenoteError(f"every {noun} needs an id of its own")


def _check_names(noun: str, names: Sequence[str], most: int) -> None:
    if len(names) > most:
        raise CenoteError(f"one {noun} too many: there can be at most {most:,}")
    for name in _doubled(name.casefold() for name in names):
        raise CenoteError(f"there is already a{'n' * (noun[0] == 'e')} {noun} called {name!r}")


def _doubled(names: Iterable[str]) -> list[str]:
    return [name for name, uses in Counter(names).items() if uses > 1]


def _check_art(picture: Picture | None, spec: "Spec", whose: str) -> None:
    try:
        if picture:
            check_picture(picture, spec)
    except CenoteError as error:
        raise CenoteError(f"{whose} would be missing: {error}") from error


def _check_fields(fields: Sequence[Field], spec: "Spec", path: str, depth: int) -> None:
    if depth > kinds.MAX_FIELD_DEPTH and fields:
        raise CenoteError(f"records are nested at most {kinds.MAX_FIELD_DEPTH} deep")
    if len(fields) > kinds.MAX_FIELDS:
        raise CenoteError(f"{path[:-1]} has more than {kinds.MAX_FIELDS} fields")
    for name in _doubled(field.name for field in fields):
        raise CenoteError(f"{path[:-1]} has two fields called {name!r}")
    for field in fields:
        where = path + field.name
        if fault := _fault_of(field, spec):
            raise CenoteError(f"{where}: {fault}")
        _check_fields(field.fields, spec, f"{where}.", depth + 1)
        checked_value(field, field.default, spec, f"the default of {where}")
        if any(its.item in ("entity", "point") for _, its, _ in items([field], {field.name: field.default})):
            raise CenoteError(f"{where}: a link or a point cannot have a default")


def _fault_of(field: Field, spec: "Spec") -> str | None:
    bounds = [bound for bound in (field.min, field.max) if bound is not None]
    if (field.type == "list") != bool(field.of):
        return '"of" is for a list' if field.of else 'a list needs "of", the type of its items'
    if bounds and field.item not in ("int", "float"):
        return "only a number has a range"
    if bounds != sorted(bounds):
        return "its least is more than its greatest"
    if field.item == "int" and any(bound % 1 for bound in bounds):
        return "the range of an int is in whole numbers"
    if field.item == "enum" and all(enum.id != field.enum for enum in spec.enums):
        return 'it needs an "enum" of this world'
    if field.enum and field.item != "enum":
        return '"enum" is for an enum'
    if field.fields and field.item != "record":
        return '"fields" is for a record'
    if field.kinds and field.item != "entity":
        return '"kinds" is for a link to an entity'
    if field.kinds and not set(field.kinds) <= {kind.id for kind in spec.all_kinds.values()}:
        return "it links to a kind that does not exist"
    return None
