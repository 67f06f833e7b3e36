"""A scene's entities as nodes, with their typed fields in Godot's own types."""

from collections.abc import Iterator, Sequence
from math import radians
from typing import Any

import msgspec

from ...entities.kinds import kind_of
from ...entities.typed import layer_of
from ...tiles.sheets import to_png
from ...world.entity import Entity
from ...world.kinds import MAIN_LAYER, Field, Picture
from ..entity_art import fitting_values, packed, used_pictures
from ..writing import Export, distinct
from .values import value_of

Section = Sequence[str]


class EntityNodes:
    """Those of the main layer are children of `entities`, as is a node for each other layer."""

    def __init__(self, job: Export) -> None:
        self._job, self._size = job, job.spec.cell_size
        self._pictures = used_pictures(job)
        self._numbers = {picture: number for number, picture in enumerate(self._pictures)}
        layers = [layer for layer in job.spec.entity_layers if layer.id != MAIN_LAYER.id]
        names = distinct(
            [*(layer.name for layer in layers), *(e.name or f"{e.kind}{e.id}" for e in job.entities)]
        )
        self._layers = dict(zip(layers, names, strict=False))
        self._paths: dict[int, tuple[str, ...]] = {}
        """By id, from the node `entities`."""
        for entity, name in zip(job.entities, names[len(layers) :], strict=True):
            group = self._layers.get(layer_of(job.spec, entity.layer))
            self._paths[entity.id] = (group, name) if group else (name,)

    def resources(self) -> Iterator[Section]:
        """Writes the image of their pictures beside the scene."""
        if not self._pictures:
            return
        image, places = packed(list(self._pictures.values()))
        with self._job.open(name := f"{self._job.out.name}.entities.png") as file:
            file.write(to_png(image))
        yield [f'[ext_resource type="Texture2D" path={value_of(name)} id="2"]']
        for number, place in enumerate(places):
            yield [
                f'[sub_resource type="AtlasTexture" id="picture{number}"]',
                'atlas = ExtResource("2")',
                "region = Rect2({}, {}, {}, {})".format(*place),
            ]

    def nodes(self) -> Iterator[Section]:
        yield ['[node name="entities" type="Node2D" parent="."]']
        for layer, name in self._layers.items():
            yield [
                f'[node name={value_of(name)} type="Node2D" parent="entities"]',
                f"visible = {value_of(layer.visible)}",
            ]
        for entity in self._job.entities:
            yield list(self._marker(entity))
            sprite = entity.sprite or kind_of(entity.kind, self._job.spec).sprite
            if sprite in self._pictures and not entity.points:
                yield self._sprite(entity, sprite)

    def _marker(self, entity: Entity) -> Iterator[str]:
        spec, size, (*group, name) = self._job.spec, self._size, self._paths[entity.id]
        parent = value_of("/".join(["entities", *group]))
        yield f'[node name={value_of(name)} type="Marker2D" parent={parent} groups=[{value_of(entity.kind)}]]'
        yield f"position = Vector2({entity.x * size}, {entity.y * size})"
        if entity.turn:
            yield f"rotation = {radians(entity.turn)}"
        if entity.facing < 0 or entity.flip_y:
            yield f"scale = Vector2({-1 if entity.facing < 0 else 1}, {-1 if entity.flip_y else 1})"
        yield f"metadata/size = Vector2({entity.width * size}, {entity.height * size})"
        yield f"metadata/shape = {value_of(entity.shape or kind_of(entity.kind, spec).shape)}"
        if entity.points:
            numbers = ", ".join(str(part * size) for point in entity.points for part in point)
            yield f"metadata/points = PackedVector2Array({numbers})"
        for fact in ("id", "kind", "name"):
            yield f"metadata/{fact} = {value_of(getattr(entity, fact))}"
        fields = kind.fields if (kind := spec.all_kinds.get(entity.kind)) else ()
        yield f"metadata/properties = {self._record(fields, fitting_values(entity, spec), entity)}"

    def _sprite(self, entity: Entity, picture: Picture) -> Section:
        height, width, _ = self._pictures[picture].shape
        parent = "/".join(["entities", *self._paths[entity.id]])
        return [
            f'[node name="sprite" type="Sprite2D" parent={value_of(parent)}]',
            f"scale = Vector2({entity.width * self._size / width}, {entity.height * self._size / height})",
            f'texture = SubResource("picture{self._numbers[picture]}")',
        ]

    def _record(self, fields: Sequence[Field], values: dict[str, Any], owner: Entity) -> str:
        typed = {field.name: field for field in fields}

        def written(name: str, value: Any) -> str:
            if name not in typed or value is None:
                return value_of(value)
            if typed[name].type == "list":
                return f"[{', '.join(self._item(typed[name], item, owner) for item in value)}]"
            return self._item(typed[name], value, owner)

        return (
            "{"
            + ", ".join(f"{value_of(name)}: {written(name, value)}" for name, value in values.items())
            + "}"
        )

    def _item(self, field: Field, value: Any, owner: Entity) -> str:
        match field.item:
            case "colour":
                return "Color({}, {}, {}, {})".format(
                    *(part / 255 for part in bytes.fromhex(f"{value[1:]}ff"))
                )
            case "point":
                return "Vector2i({}, {})".format(*value)
            case "entity" if value in self._paths:
                steps = [*[".."] * len(self._paths[owner.id]), *self._paths[value]]
                return f"NodePath({value_of('/'.join(steps))})"
            case "entity":
                return "null"
            case "tile":
                return f'SubResource("picture{self._numbers[msgspec.convert(value, Picture)]}")'
            case "record":
                return self._record(field.fields, value, owner)
        return value_of(value)
