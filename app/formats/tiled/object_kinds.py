"""A map's objects in a world: their layers, their sprites, and a kind for each class."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ...entities.kinds import new_id
from ...tiles.sheets import to_png
from ...world.entity import Entity
from ...world.kinds import (
    BUILT_IN,
    MAIN_LAYER,
    MAX_ENTITY_LAYERS,
    MAX_IMAGES,
    MAX_KINDS,
    EntityLayer,
    Image,
    Kind,
    Picture,
)
from ...world.values import holds
from ...world.world import World
from ..naming import Names
from ..placing import place_entities
from ..reading import Report
from .layers import FlatLayer
from .objects import Found, Objects, Placed, Tile
from .typed import as_in_world, fields_for

_MAX_NAME, _MAX_SIZE = 120, 1024


class Populated(NamedTuple):
    layers: dict[str, int]
    """The entity layer of each object layer, by its path."""
    objects: list[Placed]


def populate(world: World, objects: Objects, flats: Sequence[FlatLayer], report: Report) -> Populated:
    groups = [flat for flat in flats if flat.layer.type == "objectgroup"]
    layers, sprites = _add_layers(world, groups, report), Sprites(world, report)
    found, entities, has_several = [], [], sum(bool(flat.layer.objects) for flat in groups) > 1
    for path, layer in groups:
        for tiled_object in layer.objects:
            found.append(each := objects.read(tiled_object, layer, path if has_several else ""))
            entities.append(replace(each.placed.entity, layer=layers[path], sprite=sprites.of(each.tile)))
    sprites.save()
    _add_kinds(world, entities, found)
    fields = {name: kind.fields for name, kind in world.spec.all_kinds.items()}
    typed = (
        replace(each, properties=as_in_world(fields.get(each.kind, ()), each.properties)) for each in entities
    )
    placed = zip(found, place_entities(world, typed, report), strict=True)
    return Populated(layers, [replace(each.placed, entity=entity) for each, entity in placed])


def _add_layers(world: World, groups: Sequence[FlatLayer], report: Report) -> dict[str, int]:
    """The first layer, where new entities go, is one of the map's only if that has its name."""
    main = next((flat for flat in groups if flat.layer.name.strip().casefold() == MAIN_LAYER.name), None)
    names, layers, ids = Names([MAIN_LAYER.name]), [], {}
    for flat in groups:
        own = flat.layer
        if flat is main:
            layers.append(EntityLayer(MAIN_LAYER.id, own.name.strip(), own.visible, own.locked))
        elif len(layers) >= MAX_ENTITY_LAYERS - 1:
            report.note(f"Layer {flat.path!r} is one too many, so its objects share the layer below.")
        else:
            layers.append(EntityLayer(new_id(world), names.claim(own.name), own.visible, own.locked))
        ids[flat.path] = layers[-1].id
    world.set_spec(replace(world.spec, entity_layers=(*layers, *([] if main else [MAIN_LAYER]))))
    return ids


class Sprites:
    """An image for each tile that objects show. Nothing is in the spec until `save`."""

    def __init__(self, world: World, report: Report) -> None:
        self._world, self._report = world, report
        self._images: dict[object, Image] = {}

    def of(self, tile: Tile | None) -> Picture | None:
        if tile is None:
            return None
        if (key := (tile.art, tile.id)) not in self._images:
            if len(self._images) + len(self._world.spec.images) >= MAX_IMAGES:
                self._report.note(f"Past {MAX_IMAGES:,} different tiles, a tile object is drawn as a box.")
                return None
            pixels = tile.art.picture(tile.id)
            asset, name = self._world.add_asset(to_png(pixels)), f"{tile.art.name} {tile.id}"
            self._images[key] = Image(new_id(self._world), name, asset, *pixels.shape[1::-1])
        return Picture(image=self._images[key].id)

    def save(self) -> None:
        spec = self._world.spec
        self._world.set_spec(replace(spec, images=(*spec.images, *self._images.values())))


def _add_kinds(world: World, entities: Sequence[Entity], found: Sequence[Found]) -> None:
    members: dict[str, list[int]] = {}
    for place, entity in enumerate(entities):
        members.setdefault(entity.kind, []).append(place)
    kinds, taken = [], set(BUILT_IN)
    for name, places in list(members.items())[:MAX_KINDS]:
        fields = fields_for((found[place].values, found[place].types) for place in places)
        if name in BUILT_IN:
            # Objects with no class have little in common, so only what JSON cannot tell becomes a field.
            if fields := tuple(each for each in fields if holds([each], "entity", "colour", "file")):
                kinds.append(replace(BUILT_IN[name], fields=fields))
        elif name.casefold() not in taken and len(name) <= _MAX_NAME and name == name.strip():
            taken.add(name.casefold())
            first, *others = (entities[place] for place in places)
            width, height = (min(side, _MAX_SIZE) for side in (first.width, first.height))
            kind = Kind(new_id(world), name, width, height, fields=fields)
            if all((each.shape, each.sprite) == (first.shape, first.sprite) for each in others):
                kind = replace(kind, shape=first.shape or "box", sprite=first.sprite)
            kinds.append(kind)
    world.set_spec(replace(world.spec, kinds=tuple(kinds)))
