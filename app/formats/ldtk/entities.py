"""LDtk's entities and levels as a world's entities, with their kinds, layers and typed values."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from ...errors import CenoteError
from ...world.entity import Entity
from ...world.kinds import LEVEL_KIND, MAIN_LAYER, EntityLayer, Field, Kind
from ...world.values import checked_value, filled
from ...world.world import World
from ..naming import Names
from ..parsing import check_depth
from ..placing import place_entities
from ..reading import Import
from . import model
from .definitions import Definitions, colour_of
from .layout import PlacedLevel
from .levels import COLOUR, DEPTH, is_cut_by_us
from .pictures import Pictures

Frame = tuple[float, float, float]
"""Where in the world a grid's corner is, and the side of its squares, all in cells."""


class Population:
    def __init__(
        self, world: World, project: model.Project, levels: Sequence[PlacedLevel], grid: int, job: Import
    ) -> None:
        self._world, self._project, self._grid, self._job = world, project, grid, job
        self._report = job.report
        self._ids = itertools.count(1)
        self.pictures = Pictures(project, world, job, self._ids)
        self._named = [placed for placed in levels if not is_cut_by_us(placed.level)]
        self._found = [
            (rect, layer, instance)
            for level, rect in levels
            for layer in level.layer_instances or ()
            for instance in layer.entity_instances
        ]
        self._numbers = {instance.iid: number for number, (_, _, instance) in enumerate(self._found, 1)}
        self._layers: dict[int | None, int] = {}
        """By the uid of LDtk's. None is that of the levels."""

    def place(self) -> None:
        self._define()
        entities = [*self._entities(), *self._level_areas()]
        self._world.set_spec(replace(self._world.spec, images=tuple(self.pictures.images)))
        place_entities(self._world, entities, self._report)

    def _define(self) -> None:
        spec = self._world.spec
        made = Definitions(self._project, spec, self._grid, self.pictures, self._ids, self._job)
        kinds = (*made.kinds, *[self._level_kind(made)] * bool(self._named))
        tables = {"enums": made.enums, "kinds": kinds, "entity_layers": self._entity_layers()}
        try:
            self._world.set_spec(replace(spec, images=tuple(self.pictures.images), **tables))
        except CenoteError as error:
            self._layers = {}
            self._report.note(f"Its definitions are not kept, so its entities are untyped: {error}.")

    def _level_kind(self, made: Definitions) -> Kind:
        own = [Field(COLOUR, "colour", default=self._world.spec.background)]
        own += [Field(DEPTH, "int")] * any(level.world_depth for level, _ in self._named)
        return Kind(
            next(self._ids),
            LEVEL_KIND,
            16,
            16,
            (0, 0),
            colour="#9fb4d0",
            fields=(*made.level_fields, *own),
            carried=made.carried_by_levels,
        )

    def _entity_layers(self) -> tuple[EntityLayer, ...]:
        names, hidden = Names(), {layer.layer_def_uid for _, layer, _ in self._found if not layer.visible}
        layers: list[EntityLayer] = []
        for own in reversed([layer for layer in self._project.defs.layers if layer.type == "Entities"]):
            self._layers[own.uid] = next(self._ids) if layers else MAIN_LAYER.id
            layers.append(
                EntityLayer(self._layers[own.uid], names.claim(own.identifier), own.uid not in hidden)
            )
        layers = layers or [MAIN_LAYER]
        if self._named:
            self._layers[None] = next(self._ids)
            layers.insert(0, EntityLayer(self._layers[None], names.claim("levels"), locked=True))
        return tuple(layers)

    def _entities(self) -> Iterator[Entity]:
        grid, kinds = self._grid, self._world.spec.all_kinds
        for number, (rect, layer, instance) in enumerate(self._found, 1):
            width, height = instance.width or layer.grid_size, instance.height or layer.grid_size
            left, top = rect.x + layer.offset_x / grid, rect.y + layer.offset_y / grid
            values = self._values(
                instance.identifier, instance.field_instances, (left, top, layer.grid_size / grid)
            )
            name = next((value for key, value in values.items() if key.casefold() == "name"), "")
            sprite, kind = self.pictures(instance.tile), kinds.get(instance.identifier)
            yield Entity(
                id=number,
                kind=instance.identifier or "marker",
                x=left + (instance.px[0] + (0.5 - instance.pivot[0]) * width) / grid,
                y=top + (instance.px[1] + (0.5 - instance.pivot[1]) * height) / grid,
                width=width / grid,
                height=height / grid,
                name=name if isinstance(name, str) else "",
                properties=values,
                layer=self._layers.get(layer.layer_def_uid, MAIN_LAYER.id),
                sprite=None if kind and kind.sprite == sprite else sprite,
            )

    def _level_areas(self) -> Iterator[Entity]:
        for number, (level, rect) in enumerate(self._named, len(self._found) + 1):
            values = self._values(LEVEL_KIND, level.field_instances, (rect.x, rect.y, 1))
            values |= {COLOUR: colour_of(level.bg_color)} if level.bg_color else {}
            values |= {DEPTH: level.world_depth} if level.world_depth else {}
            centre = rect.x + rect.width / 2, rect.y + rect.height / 2
            layer = self._layers.get(None, MAIN_LAYER.id)
            yield Entity(
                number, LEVEL_KIND, *centre, rect.width, rect.height, level.identifier, values, layer=layer
            )

    def _values(self, kind_name: str, fields: Sequence[model.Field], frame: Frame) -> dict[str, Any]:
        """One that does not fit its field stays as it is, and the list of problems shows it."""
        spec, given = self._world.spec, {field.identifier: field.value for field in fields}
        check_depth(given)
        values = {name: self._plain(value, frame) for name, value in given.items()}
        typed = kind.fields if (kind := spec.all_kinds.get(kind_name)) else ()
        for field in (field for field in typed if field.name in values):
            if field.type == "list" and isinstance(items := values[field.name], list) and None in items:
                self._report.note(f"The empty items of the list {field.name!r} were left out.")
                values[field.name] = [item for item in items if item is not None]
            with suppress(CenoteError):
                values[field.name] = checked_value(field, values[field.name], spec)
        return filled(typed, values, spec)

    def _plain(self, value: Any, frame: Frame) -> Any:
        """A reference becomes its entity's id, a point a cell of the world, and a tile a picture."""
        match value:
            case list():
                return [self._plain(item, frame) for item in value]
            case {"entityIid": str(iid)}:
                if iid not in self._numbers:
                    self._report.note("A reference to an entity that is not in the project was cleared.")
                return self._numbers.get(iid)
            case {"cx": int(x), "cy": int(y)} if max(abs(x), abs(y)) < 2**31:
                left, top, side = frame
                return [int(left + (x + 0.5) * side), int(top + (y + 0.5) * side)]
            case {"tilesetUid": int()}:
                with suppress(msgspec.ValidationError):
                    picture = self.pictures(msgspec.convert(value, model.TileRect))
                    return picture and {"image": picture.image}
        return value
