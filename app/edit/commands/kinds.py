"""Defining kinds of entity, and storing images for them."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict, replace

from ...entities import references
from ...entities.carrying import Carrier, Succession
from ...entities.geometry import resized, with_shape
from ...entities.images import add_image, pictures_of
from ...entities.kinds import found, named, new_id, title
from ...errors import CenoteError
from ...tiles.sheets import read_image
from ...world.entity import Entity
from ...world.fields import Colour, Name, Record, Share
from ...world.kinds import BUILT_IN, Behaviour, Extent, Field, FieldType, Help, ItemType, Kind, Picture, Shape
from ...world.spec import Spec, check_spec
from ...world.values import all_fields, checked_value
from .. import results
from ..command import Edit, Query, command, trimmed
from ..editor import Editor
from ..redefining import redefine


class NewField(Record, frozen=True):
    """A list says what it is a list `of`. `min` and `max` are for numbers, `enum` for an enum, `fields` for a
    record, and `kinds` limits where a link may lead. It takes the values of the field that it `was`."""

    name: Name
    type: FieldType
    of: ItemType | None = None
    was: Name | None = None
    default: Any = None
    required: bool = False
    help: Help = ""
    min: float | None = None
    max: float | None = None
    multiline: bool = False
    enum: int | Name = 0
    kinds: tuple[int | Name, ...] = ()
    fields: "tuple[NewField, ...]" = ()


@command
class SetKind(Edit, tag="set_kind"):
    """Make the kind called `name` or change it, and answer with its id as `kind`. To rename one, give the old
    name as `kind`. What is left out stays as it is; `fields` replaces all of its fields. Its entities' values
    are carried over. If any would be lost it says which, and is refused unless told to `discard` them."""

    name: Name
    kind: int | Name | None = None
    size: tuple[Extent, Extent] | None = None
    pivot: tuple[Share, Share] | None = None
    shape: Shape | None = None
    behaviour: Behaviour | None = None
    colour: Colour | None = None
    sprite: Picture | UnsetType | None = UNSET
    max_count: Annotated[int, Meta(ge=1, le=10**9)] | UnsetType | None = UNSET
    help: Help | None = None
    fields: tuple[NewField, ...] | None = None
    discard: bool = False

    def apply(self, editor: Editor) -> results.KindSet:
        world, before = editor.world, editor.world.spec
        kinds, name = before.all_kinds.values(), trimmed(self.name, "kind")
        old = named(kinds, name) if self.kind is None else found("kind", kinds, self.kind)
        new = self._applied_to(old or Kind(new_id(world), name), name)
        heirs = _unchanged(new.fields)
        if self.fields is not None:
            heirs = _successions(self.fields, new.fields, _with(before, new))
            new = replace(new, fields=tuple(each.new for each in heirs))
        after = _with(before, new)
        check_spec(after)
        carrier = Carrier(before, after)
        # What had its name as a plain marker becomes one of it.
        adopted = _fresh(heirs)

        def change(entity: Entity) -> Entity:
            if old and entity.kind == old.name:
                values = carrier.carry(old.fields, heirs, entity.properties)
                entity = _following(entity, old, new, after)
            elif entity.kind.casefold() == new.name.casefold():
                values = carrier.carry((), adopted, entity.properties)
            else:
                return entity
            return with_shape(replace(entity, kind=new.name, properties=values), entity.shape or new.shape)

        return {"kind": new.id, **redefine(world, after, change, carrier.lost, self.discard)}

    def _applied_to(self, kind: Kind, name: str) -> Kind:
        names = ("pivot", "shape", "behaviour", "colour", "help")
        given = {key: value for key in names if (value := getattr(self, key)) is not None}
        given |= {key: value for key in ("sprite", "max_count") if (value := getattr(self, key)) is not UNSET}
        if self.size:
            given |= {"width": self.size[0], "height": self.size[1]}
        return replace(kind, name=kind.name if self.kind is None else name, **given)

    def label(self) -> str:
        return f"Set kind {self.name}"


@command
class RemoveKind(Edit, tag="remove_kind"):
    """Remove a kind, or make a built-in one as it was. If it is in use, say whether to `keep` its `entities`,
    as markers with plain properties, or to `delete` them."""

    kind: int | Name
    entities: Literal["keep", "delete"] | None = None

    def apply(self, editor: Editor) -> None:
        world, spec = editor.world, editor.world.spec
        kind = found("kind", spec.all_kinds.values(), self.kind)
        if kind not in spec.kinds:
            raise CenoteError(f"{kind.name} is a built-in kind, which cannot be removed")
        others = tuple(other for other in spec.kinds if other is not kind)
        for other in others if kind.name not in BUILT_IN else ():
            for field in all_fields(other.fields):
                if kind.id in field.kinds:
                    raise CenoteError(f"{other.name}.{field.name} links to a {kind.name}; change it first")
        own = [entity for entity in world.all_entities() if entity.kind == kind.name]
        if own and not self.entities:
            raise CenoteError(
                f'the world has {len(own):,} of the kind {kind.name!r}; add "entities": "keep" or "delete"'
            )
        if self.entities == "delete":
            references.delete(world, own)
        world.set_spec(replace(spec, kinds=others))


@command
class ListKinds(Query, tag="list_kinds"):
    """Answer with the world's `kinds`, `enums`, `images` and `entity_layers`."""

    def apply(self, editor: Editor) -> results.KindTables:
        spec = editor.world.spec
        return {
            "kinds": list(map(asdict, spec.all_kinds.values())),
            "enums": list(map(asdict, spec.enums)),
            "images": list(map(asdict, spec.images)),
            "entity_layers": list(map(asdict, spec.entity_layers)),
        }


@command
class AddImage(Edit, tag="add_image"):
    """Store a picture of any size for a sprite or an icon, and answer with its id as `image`, and with its
    `width` and `height` in pixels."""

    name: Name
    data: bytes

    def apply(self, editor: Editor) -> results.ImageAdded:
        image = add_image(editor.world, trimmed(self.name, "picture"), read_image(self.data, self.name))
        return {"image": image.id, "width": image.width, "height": image.height}


@command
class RemoveImage(Edit, tag="remove_image"):
    """Remove an image that no kind, enum or entity uses."""

    image: int | Name

    def apply(self, editor: Editor) -> None:
        world, spec = editor.world, editor.world.spec
        gone = found("image", spec.images, self.image)
        for entity in world.all_entities():
            if any(picture.image == gone.id for picture in pictures_of(entity, spec.all_kinds)):
                raise CenoteError(f"{title(entity)} uses the image {gone.name!r}")
        world.set_spec(replace(spec, images=tuple(image for image in spec.images if image is not gone)))


def _with(spec: Spec, kind: Kind) -> Spec:
    return replace(spec, kinds=tuple(({other.id: other for other in spec.kinds} | {kind.id: kind}).values()))


def _successions(wanted: Sequence[NewField], before: Sequence[Field], spec: Spec) -> list[Succession]:
    old, renamed = {field.name: field for field in before}, {each.was for each in wanted}
    heirs = []
    for each in wanted:
        name = trimmed(each.name, "field")
        former = old.get(each.was or name) if each.was or name not in renamed else None
        if each.was and not former and not (former := old.get(name)) and before:
            raise CenoteError(f"{name}: there is no field {each.was!r} for it to have been")
        inner = _successions(each.fields, former.fields if former else (), spec)
        given: dict[str, Any] = {key: value for key, value in asdict(each).items() if key != "was"} | {
            "name": name,
            "enum": each.enum and found("enum", spec.enums, each.enum).id,
            "kinds": tuple(found("kind", spec.all_kinds.values(), kind).id for kind in each.kinds),
            "fields": tuple(one.new for one in inner),
        }
        heirs.append(Succession(_tidied(Field(**given), spec), former, inner))
    return heirs


def _tidied(field: Field, spec: Spec) -> Field:
    """With its default as values are stored. `check_spec` says what is wrong with one that cannot be."""
    try:
        is_whole = all(one.enum or one.item != "enum" for one in all_fields([field]))
        return replace(field, default=checked_value(field, field.default, spec)) if is_whole else field
    except CenoteError:
        return field


def _fresh(heirs: Sequence[Succession]) -> list[Succession]:
    return [Succession(each.new, None, _fresh(each.inner)) for each in heirs]


def _following(entity: Entity, old: Kind, new: Kind, spec: Spec) -> Entity:
    """One that has its kind's size keeps having it."""
    if (entity.width, entity.height) != (old.width, old.height):
        return entity
    grown = resized(entity, new.width, new.height, new.pivot)
    return grown if spec.bounds.contains(grown.x, grown.y) else replace(grown, x=entity.x, y=entity.y)


def _unchanged(fields: Sequence[Field]) -> list[Succession]:
    return [Succession(field, field, _unchanged(field.fields)) for field in fields]
