"""Giving rows other ids, with everything that refers to them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from msgspec.structs import replace

from ..world.blocks import Block, Sprite
from ..world.entity import Entity
from ..world.fields import MAX_BLOCK_ID
from ..world.grid import Cells
from ..world.kinds import Field, Kind, Picture
from ..world.rule_layers import LayerRule, LayerRules
from ..world.spec import LIQUIDS, Spec
from ..world.values import mapped

Ids = dict[str, dict[int, int]]
"""By table, the new id for each old one. The tables are those of `Spec`, and `entities`."""


class Renumbering:
    def __init__(self, new_id: Callable[[str, int], int]) -> None:
        self._new_id = new_id

    @classmethod
    def by(cls, ids: Ids) -> "Renumbering":
        return cls(lambda table, old: ids[table].get(old, old) if table in ids else old)

    @classmethod
    def noting(cls, used: set[tuple[str, int]]) -> "Renumbering":
        """It changes no id, and adds each that it meets to `used`, with its table."""

        def note(table: str, id_: int) -> int:
            used.add((table, id_))
            return id_

        return cls(note)

    def spec(self, spec: Spec) -> Spec:
        """Its lineage is left as it was."""
        tables = ("layers", "sheets", "blocks", "liquids", "reactions", "springs")
        tables_of_entities = ("kinds", "enums", "images", "entity_layers")
        return replace(
            spec,
            **{
                name: tuple(self.row(name, row) for row in getattr(spec, name))
                for name in tables + tables_of_entities
            },
        )

    def row(self, table: str, row: Any) -> Any:
        match table:
            case "layers":
                row = replace(row, rules=row.rules and self._rules(row.rules))
            case "blocks":
                row = self._block(row)
            case "liquids":
                row = self._fields_of(row, "liquids", "fades_to")
            case "reactions":
                row = self._fields_of(row, "liquids", "liquid", "touching", "gives_liquid")
                return self._fields_of(row, "blocks", "block", "touching_block", "gives_block")
            case "springs":
                row = self._fields_of(row, "liquids", "liquid")
            case "kinds":
                row = replace(
                    row, sprite=self._picture(row.sprite), fields=tuple(map(self._field, row.fields))
                )
            case "enums":
                row = replace(row, values=tuple(replace(v, icon=self._picture(v.icon)) for v in row.values))
        return self._fields_of(row, table, "id")

    def entity(self, entity: Entity, kinds: Mapping[str, Kind]) -> Entity:
        kind = kinds.get(entity.kind)
        return replace(
            entity,
            id=self._id("entities", entity.id),
            layer=self._id("entity_layers", entity.layer),
            sprite=self._picture(entity.sprite),
            properties=self._values(kind.fields, entity.properties) if kind else entity.properties,
        )

    def cells(self, plane: int, cells: Cells) -> Cells:
        table = "liquids" if plane == LIQUIDS else "blocks"
        new = np.zeros(MAX_BLOCK_ID + 1, cells.dtype)
        for old in np.flatnonzero(np.bincount(cells.ravel())).tolist():
            new[old] = self._id(table, old)
        return new[cells]

    def plane(self, plane: int) -> int:
        return int(self._id("layers", plane))

    def _id(self, table: str, old: Any) -> Any:
        return self._new_id(table, old) if isinstance(old, int) and old > 0 else old

    def _each(self, table: str, ids: Iterable[int]) -> tuple[int, ...]:
        return tuple(self._id(table, old) for old in ids)

    def _fields_of(self, record: Any, table: str, *names: str) -> Any:
        return replace(record, **{name: self._id(table, getattr(record, name)) for name in names})

    def _block(self, block: Block) -> Block:
        def sprites(listed: tuple[Sprite, ...]) -> tuple[Sprite, ...]:
            return tuple(self._fields_of(sprite, "sheets", "sheet") for sprite in listed)

        return replace(
            block,
            sprites=sprites(block.sprites),
            rules=tuple(replace(rule, sprites=sprites(rule.sprites)) for rule in block.rules),
            connects=self._each("blocks", block.connects),
            turned=block.turned and (self._id("blocks", block.turned[0]), block.turned[1]),
        )

    def _rules(self, rules: LayerRules) -> LayerRules:
        def rule(old: LayerRule) -> LayerRule:
            pattern = tuple(self._fields_of(test, "blocks", "block") for test in old.pattern)
            return replace(old, pattern=pattern, outside=self._id("blocks", old.outside))

        return replace(
            rules,
            source=self.plane(rules.source),
            groups=tuple(replace(group, rules=tuple(map(rule, group.rules))) for group in rules.groups),
            sets=tuple(replace(each, blocks=self._each("blocks", each.blocks)) for each in rules.sets),
        ).with_tiles(lambda tile: self._fields_of(tile, "sheets", "sheet"))

    def _picture(self, picture: Picture | None) -> Picture | None:
        return picture and self._fields_of(self._fields_of(picture, "sheets", "sheet"), "images", "image")

    def _field(self, field: Field) -> Field:
        return replace(
            field,
            default=self._values([field], {field.name: field.default})[field.name],
            enum=self._id("enums", field.enum),
            kinds=self._each("kinds", field.kinds),
            fields=tuple(map(self._field, field.fields)),
        )

    def _values(self, fields: Iterable[Field], values: dict[str, Any]) -> dict[str, Any]:
        def tile(_: Field, value: Any) -> Any:
            names = {"sheet", "image"} & value.keys() if isinstance(value, dict) else set()
            return value | {name: self._id(f"{name}s", value[name]) for name in names} if names else value

        return mapped(fields, values, {"tile": tile, "entity": lambda _, link: self._id("entities", link)})
