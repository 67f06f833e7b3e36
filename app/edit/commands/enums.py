"""Defining the enums that fields choose from."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from ...entities.kinds import found, named, new_id
from ...errors import CenoteError
from ...world.entity import Entity
from ...world.fields import Colour, Name, Record
from ...world.kinds import Choice, Enum, Field, Picture
from ...world.spec import check_spec
from ...world.values import all_fields, mapped
from .. import results
from ..command import Edit, command, trimmed
from ..editor import Editor
from ..redefining import Losses, redefine


class NewChoice(Record, frozen=True):
    """A value of an enum. Entities that hold the value that it `was` get this one."""

    name: Name
    was: Name | None = None
    icon: Picture | None = None
    colour: Colour | None = None


@command
class SetEnum(Edit, tag="set_enum"):
    """Make the enum called `name` or change it, and answer with its id as `enum`. To rename one, give the old
    name as `enum`. `values` replaces all of its values. Dropping one that is in use needs `discard`."""

    name: Name
    enum: int | Name | None = None
    values: tuple[Name | NewChoice, ...] | None = None
    discard: bool = False

    def apply(self, editor: Editor) -> results.EnumSet:
        world, spec, name = editor.world, editor.world.spec, trimmed(self.name, "list of values")
        old = named(spec.enums, name) if self.enum is None else found("enum", spec.enums, self.enum)
        new = replace(old, name=old.name if self.enum is None else name) if old else Enum(new_id(world), name)
        renamed = {choice.name: choice.name for choice in new.values}
        if self.values is not None:
            wanted = [NewChoice(each) if isinstance(each, str) else each for each in self.values]
            new = replace(
                new, values=tuple(Choice(trimmed(c.name, "value"), c.icon, c.colour) for c in wanted)
            )
            renamed = {c.name.strip(): c.name.strip() for c in wanted}
            renamed |= {c.was: c.name.strip() for c in wanted if c.was}
        lost: Losses = []

        def chosen(field: Field, value: Any) -> Any:
            if field.enum != new.id or not isinstance(value, str):
                return value
            if value not in renamed:
                lost.append((field.name, value))
            return renamed.get(value)

        def change(entity: Entity) -> Entity:
            values = mapped(users.get(entity.kind, ()), entity.properties, {"enum": chosen})
            return entity if values == entity.properties else replace(entity, properties=values)

        users = {k.name: k.fields for k in spec.kinds if any(f.enum == new.id for f in all_fields(k.fields))}
        after = replace(
            spec,
            enums=tuple(({enum.id: enum for enum in spec.enums} | {new.id: new}).values()),
            kinds=tuple(replace(kind, fields=_with_defaults(kind.fields, chosen)) for kind in spec.kinds),
        )
        lost.clear()  # A default that is dropped gives way to the enum's first value.
        check_spec(after)
        return {"enum": new.id, **redefine(world, after, change, lost, self.discard)}

    def label(self) -> str:
        return f"Set enum {self.name}"


@command
class RemoveEnum(Edit, tag="remove_enum"):
    """Remove an enum that no field uses."""

    enum: int | Name

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        gone = found("enum", spec.enums, self.enum)
        for kind in spec.kinds:
            for field in all_fields(kind.fields):
                if field.enum == gone.id:
                    raise CenoteError(f"{kind.name}.{field.name} uses the enum {gone.name}; change it first")
        editor.world.set_spec(replace(spec, enums=tuple(enum for enum in spec.enums if enum is not gone)))


def _with_defaults(fields: Iterable[Field], chosen: Callable[[Field, Any], Any]) -> tuple[Field, ...]:
    return tuple(
        replace(
            field,
            default=mapped([field], {field.name: field.default}, {"enum": chosen})[field.name],
            fields=_with_defaults(field.fields, chosen),
        )
        for field in fields
    )
