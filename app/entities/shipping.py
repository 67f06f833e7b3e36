"""Packing entities into a clip's cargo, and unpacking one into a world."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from ..errors import CenoteError
from ..tiles.sheets import read_image, to_png
from ..world.cargo import Cargo
from ..world.entity import Entity
from ..world.kinds import BUILT_IN, MAIN_LAYER, EntityLayer, Enum, Field, Kind, Picture
from ..world.spec import Spec
from ..world.values import all_fields, filled, mapped
from ..world.world import World
from .digests import kinds_by_id
from .images import Pictures, add_image, as_picture, pictures_of, tiles_in
from .kinds import kind_of, named, new_id
from .placement import Placement
from .records import rewrite
from .references import Retargeting

MAX_CARGO = 100_000


def pack(world: World, entities: Sequence[Entity], corner: tuple[int, int] = (0, 0)) -> Cargo:
    """With the kinds that they are of or may link to, and the enums, layers and pictures of those."""
    if len(entities) > MAX_CARGO:
        raise CenoteError(f"at most {MAX_CARGO:,} entities can be copied at once")
    spec, (left, top), names = world.spec, corner, {entity.kind for entity in entities}
    by_id = {kind.id: kind for kind in spec.kinds}
    kinds = [kind for kind in spec.kinds if kind.name in names]
    for kind in kinds:  # It grows meanwhile.
        linked = {other for field in all_fields(kind.fields) for other in field.kinds} & by_id.keys()
        kinds += [by_id[other] for other in sorted(linked) if by_id[other] not in kinds]
    enums = {field.enum for kind in kinds for field in all_fields(kind.fields)}
    layers, shift = {e.layer for e in entities}, Retargeting(kinds, point=lambda x, y: (x - left, y - top))
    cargo = Cargo(
        tuple(shift(replace(entity, x=entity.x - left, y=entity.y - top)) for entity in entities),
        tuple(kinds),
        tuple(enum for enum in spec.enums if enum.id in enums),
        tuple(layer for layer in spec.entity_layers if layer.id in layers),
    )
    pixels, pictures = Pictures(world), dict.fromkeys(filter(None, _pictures_in(cargo)))
    pngs = ((picture, to_png(found)) for picture in pictures if (found := pixels(picture)) is not None)
    return replace(cargo, pictures=tuple(pngs))


def _pictures_in(cargo: Cargo) -> Iterator[Picture | None]:
    kinds = {kind.name: kind for kind in cargo.kinds}
    yield from (choice.icon for enum in cargo.enums for choice in enum.values)
    for kind in cargo.kinds:
        yield kind.sprite
        for field in all_fields(kind.fields):
            yield from tiles_in([field], {field.name: field.default})
    for entity in cargo.entities:
        yield from pictures_of(entity, kinds)


def followed(cargo: Cargo, spec: Spec) -> Cargo:
    """In the world that it came from, under the names that its kinds and layers have today."""
    today = {kind.id: kind.name for kind in spec.kinds}
    names = {kind.name: today.get(kind.id, kind.name) for kind in cargo.kinds}
    layers = {layer.id for layer in spec.entity_layers}
    entities = (
        replace(e, kind=names.get(e.kind, e.kind), layer=e.layer if e.layer in layers else MAIN_LAYER.id)
        for e in cargo.entities
    )
    kinds = tuple(replace(kind, name=names[kind.name]) for kind in cargo.kinds)
    wanted = {MAIN_LAYER.id, *(layer.id for layer in cargo.layers)}
    used = tuple(layer for layer in spec.entity_layers if layer.id in wanted)
    return replace(cargo, entities=tuple(entities), kinds=kinds, layers=used)


class _Arrival:
    """Gives a world the kinds, enums, layers and pictures of a cargo that it has none of by that name."""

    def __init__(self, world: World, cargo: Cargo) -> None:
        self._world, self._pngs = world, dict(cargo.pictures)
        self._pictures: dict[Picture | None, Picture | None] = {None: None}
        self._enums = {enum.id: self._enum(enum) for enum in cargo.enums}
        self._layers = {layer.id: self._layer(layer) for layer in cargo.layers}
        own = {kind.id: named(world.spec.kinds, kind.name) for kind in cargo.kinds}
        self._kinds = {kind.id: kind.id for kind in BUILT_IN.values()} | {
            theirs: kind.id if kind else theirs if theirs < 0 else new_id(world)
            for theirs, kind in own.items()
        }
        added = tuple(self._kind(kind) for kind in cargo.kinds if not own[kind.id])
        world.set_spec(replace(world.spec, kinds=world.spec.kinds + added))
        self._theirs = {kind.name: kind for kind in cargo.kinds}

    def entity(self, entity: Entity) -> Entity:
        kind, ours = self._theirs.get(entity.kind), named(self._world.spec.kinds, entity.kind)
        return replace(
            entity,
            kind=ours.name if ours else entity.kind,
            layer=self._layers.get(entity.layer, MAIN_LAYER.id),
            sprite=self._picture(entity.sprite),
            properties=self._values(kind.fields if kind else (), entity.properties),
        )

    def _picture(self, picture: Picture | None) -> Picture | None:
        if picture and picture not in self._pictures:
            png = self._pngs.get(picture)
            image = add_image(self._world, "pasted", read_image(png, "a picture")) if png else None
            self._pictures[picture] = Picture(image=image.id) if image else None
        return self._pictures[picture]

    def _values(self, fields: Iterable[Field], values: dict[str, Any]) -> dict[str, Any]:
        return mapped(
            fields, values, {"tile": lambda _, tile: msgspec.to_builtins(self._picture(as_picture(tile)))}
        )

    def _enum(self, enum: Enum) -> int:
        """One of that name gains the values that it lacks."""
        world = self._world
        ours = named(world.spec.enums, enum.name) or Enum(new_id(world), enum.name)
        known = {choice.name.casefold() for choice in ours.values}
        new = (replace(c, icon=self._picture(c.icon)) for c in enum.values if c.name.casefold() not in known)
        ours = replace(ours, values=(*ours.values, *new))
        enums = {other.id: other for other in world.spec.enums} | {ours.id: ours}
        world.set_spec(replace(world.spec, enums=tuple(enums.values())))
        return ours.id

    def _layer(self, layer: EntityLayer) -> int:
        world = self._world
        if ours := named(world.spec.entity_layers, layer.name):
            return ours.id
        if layer.id == MAIN_LAYER.id or layer.name.casefold() in map(str.casefold, world.spec.planes):
            return MAIN_LAYER.id
        ours = EntityLayer(new_id(world), layer.name)
        world.set_spec(replace(world.spec, entity_layers=(*world.spec.entity_layers, ours)))
        return ours.id

    def _kind(self, kind: Kind) -> Kind:
        fields = tuple(map(self._field, kind.fields))
        return replace(kind, id=self._kinds[kind.id], sprite=self._picture(kind.sprite), fields=fields)

    def _field(self, field: Field) -> Field:
        return replace(
            field,
            default=self._values([field], {field.name: field.default})[field.name],
            enum=self._enums.get(field.enum, 0),
            kinds=tuple(self._kinds[kind] for kind in field.kinds if kind in self._kinds),
            fields=tuple(map(self._field, field.fields)),
        )


def taken_in(cargo: Cargo, world: World) -> Cargo:
    """From another world, in the terms of this one, which gains what it lacks."""
    if not cargo.entities:
        return cargo
    entities = tuple(map(_Arrival(world, cargo).entity, cargo.entities))
    names = {kind.name: (named(world.spec.kinds, kind.name) or kind).name for kind in cargo.kinds}
    return Cargo(entities, tuple(replace(kind, name=names[kind.name]) for kind in cargo.kinds))


def placed(cargo: Cargo, placement: Placement, spec: Spec) -> list[Entity]:
    """Those that come to lie in the world, still under their old ids."""
    shift = Retargeting(cargo.kinds, point=placement.cell)
    moved = (shift(placement.entity(entity, kind_of(entity.kind, spec))) for entity in cargo.entities)
    return [entity for entity in moved if spec.bounds.contains(entity.x, entity.y)]


def unpack(world: World, cargo: Cargo, placement: Placement, *, keeps_links: bool = False) -> list[Entity]:
    """Add them under new ids, linked among themselves. Links to others go, unless it `keeps_links`."""
    spec, arrivals = world.spec, placed(cargo, placement, world.spec)
    if not arrivals:
        return []
    added = world.add_entities(replace(entity, id=0) for entity in arrivals)
    ids = {old.id: new.id for old, new in zip(arrivals, added, strict=True)}
    relink = Retargeting(cargo.kinds, lambda target: ids.get(target))
    if keeps_links and relink.fields:
        ids = {known: known for known in kinds_by_id(world)} | ids
    whole = []
    for entity in map(relink, added):
        fields = kind.fields if (kind := spec.all_kinds.get(entity.kind)) else ()
        whole.append(replace(entity, properties=filled(fields, entity.properties, spec)))
    rewrite(world, zip(added, whole, strict=True))
    return whole
