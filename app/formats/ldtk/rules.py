"""LDtk's auto layers as rule layers, so that they go on drawing themselves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ...checking import checked
from ...errors import CenoteError
from ...world import rule_layers as ours
from ...world.spec import Layer, Spec
from ..naming import Names
from ..reading import Import, counted
from . import model, rules_model
from .int_grid import cells_rect
from .layout import PlacedLevel
from .painter import Painter, Target
from .tiles import TileArt

_ANYTHING, _GROUPS = 1_000_001, 1000
_SEEDS = 2**31


class _Level(NamedTuple):
    """One auto layer in one level."""

    level: model.Level
    area: ours.Area
    instance: model.LayerInstance
    shift: tuple[int, int]
    """Of its picture from its source's cells, in pixels."""


class LiveRules:
    """A layer whose rules cannot live stays baked, and the report says why."""

    def __init__(self, painter: Painter, levels: Sequence[PlacedLevel], spec: Spec, job: Import) -> None:
        self._painter, self._levels, self._spec, self._report = painter, levels, spec, job.report
        self._layers: dict[int, tuple[ours.LayerRules, tuple[int, int]]] = {}
        for target in painter.targets.values():
            name = f"Layer {target.layer.identifier!r}"
            if target.layer.auto_rule_groups and job.options.live_rules:
                self._try(target, name)
            elif target.layer.auto_rule_groups:
                job.report.note(f"{name}: its auto tiles are kept, but its rules are not.")
        alive = {rules.source for rules, _ in self._layers.values()}
        for target in painter.targets.values():
            if target.layer.int_grid_values_groups and target.values not in alive:
                job.report.note(f"Layer {target.layer.identifier!r}: the groups of its values are not kept.")

    def applied(self, spec: Spec) -> Spec:
        def alive(layer: Layer) -> Layer:
            rules, (x, y) = self._layers.get(layer.id, (None, (0, 0)))
            return replace(layer, rules=rules, offset=(layer.offset[0] + x, layer.offset[1] + y))

        return replace(spec, layers=tuple(map(alive, spec.layers)))

    def _try(self, target: Target, name: str) -> None:
        try:
            rules, _ = self._layers[target.tiles] = self._converted(target.layer)
        except (CenoteError, msgspec.ValidationError) as error:
            self._report.note(f"{name}: its auto tiles are kept, but its rules are not, since {error}.")
            return
        self._painter.drawn_by_rules.add(target.layer.uid)
        source = next(layer.name for layer in self._spec.layers if layer.id == rules.source)
        count = counted(len(list(rules.rules())), "rule")
        self._report.facts.append(f"{name} draws itself from {source!r}, by {count}.")
        if any(rule.noise for rule in rules.rules()):
            self._report.note(f"{name}: Cenote's noise is not LDtk's, so what it scatters lies elsewhere.")

    def _converted(self, layer: model.LayerDef) -> tuple[ours.LayerRules, tuple[int, int]]:
        grid = self._spec.cell_size
        uid = layer.uid if layer.type == "IntGrid" else layer.auto_source_layer_def_uid
        source = None if uid is None else self._painter.targets.get(uid)
        if not (source and source.values):
            raise CenoteError("it has no IntGrid to draw from")
        if {layer.grid_size, source.layer.grid_size} != {grid}:
            raise CenoteError(f"its grid is not that of the solid layer, {grid} px")
        if layer.auto_tiles_killed_by_other_layer_uid is not None:
            raise CenoteError("another layer's tiles discard its own")
        levels = list(self._levels_of(layer, source.layer))
        if len(shifts := {each.shift for each in levels}) != 1:
            raise CenoteError("its offset differs from level to level" if shifts else "no level has it")
        converter = _Converter(layer, source.layer, self._painter.value_blocks[source.layer.uid])
        groups = tuple(self._groups(layer, levels, converter))
        rules = ours.LayerRules(source.values, grid, groups, tuple(converter.sets.values()))
        if [each.area.box for each in levels] == [self._spec.bounds]:
            rules = replace(rules, seed=levels[0].area.seed)
            rules = replace(rules, groups=tuple(replace(group, only_in=None) for group in groups))
        else:
            rules = replace(rules, areas=tuple(each.area for each in levels))
        rules = checked(msgspec.to_builtins(rules), ours.LayerRules)
        ours.check_rules(layer.identifier, rules, set(converter.blocks.values()), converter.sheets)
        return rules, shifts.pop()

    def _levels_of(self, layer: model.LayerDef, source: model.LayerDef) -> Iterator[_Level]:
        grid = self._spec.cell_size
        for level, rect in self._levels:
            instances = {each.layer_def_uid: each for each in level.layer_instances or ()}
            if (own := instances.get(layer.uid)) and (cells := instances.get(source.uid)):
                if cells.offset_x % grid or cells.offset_y % grid:
                    raise CenoteError("its IntGrid lies between the world's cells")
                box = cells_rect(cells, rect, grid)
                if box.size:
                    area = ours.Area(level.identifier[:120] or "level", box, own.seed % _SEEDS)
                    yield _Level(
                        level, area, own, (own.offset_x - cells.offset_x, own.offset_y - cells.offset_y)
                    )

    def _groups(
        self, layer: model.LayerDef, levels: list[_Level], converter: "_Converter"
    ) -> Iterator[ours.RuleGroup]:
        """A level that has a tileset of its own gets its own copy of each group."""
        tilesets = list(dict.fromkeys(each.instance.tileset_of(layer) for each in levels))
        for raw in layer.auto_rule_groups:
            group = msgspec.json.decode(raw, type=rules_model.Group)
            for uid in tilesets:
                art = self._painter.art(uid)
                if not (art and art.sheet):
                    raise CenoteError("its tileset has no image, or its tiles are not the size of a cell")
                places = [n for n, each in enumerate(levels) if each.instance.tileset_of(layer) == uid]
                used = [n for n in places if _is_on(group, layer, levels[n])]
                if used or uid == tilesets[0]:
                    name = (group.name.strip()[:30] or "Rules") + f" ({art.name})" * (uid != tilesets[0])
                    rules = tuple(converter.rule(rule, art) for rule in group.rules)
                    only_in = None if len(used or places) == len(levels) else tuple(used or places)
                    yield ours.RuleGroup(name, rules, bool(used), only_in)


def _is_on(group: rules_model.Group, layer: model.LayerDef, level: _Level) -> bool:
    if group.required_biome_values:
        fields = level.level.field_instances
        value = next((each.value for each in fields if each.def_uid == layer.biome_field_uid), None)
        held = [
            wanted in (value if isinstance(value, list) else [value])
            for wanted in group.required_biome_values
        ]
        return group.active and (all(held) if group.biome_requirement_mode else any(held))
    return group.uid in level.instance.optional_rules if group.is_optional else group.active


class _Converter:
    """It gathers the sets and the sheets that the rules turn out to need."""

    def __init__(self, layer: model.LayerDef, source: model.LayerDef, blocks: dict[int, int]) -> None:
        self._layer, self._source, self.blocks = layer, source, blocks
        self._names = Names(())
        self.sets: dict[int, ours.BlockSet] = {}
        self.sheets: dict[int, int] = {}

    def rule(self, rule: rules_model.Rule, art: TileArt) -> ours.LayerRule:
        if len(rule.pattern) != rule.size**2:
            raise CenoteError(f"the pattern of rule {rule.uid} is not {rule.size} x {rule.size}")
        self.sheets[art.sheet] = len(art.opaque)
        across = rule.tile_x_offset + rule.tile_random_x_min, rule.tile_x_offset + rule.tile_random_x_max
        down = rule.tile_y_offset + rule.tile_random_y_min, rule.tile_y_offset + rule.tile_random_y_max
        # An opaque tile hides what later rules would draw, so LDtk does not try them.
        hides = not (rule.break_on_match or any(across + down)) and rule.alpha >= 1
        middle, size = rule.size // 2, round(1 / max(rule.perlin_scale, 1 / 256))
        beyond = rule.out_of_bounds_value
        every = max(1, rule.x_modulo), max(1, rule.y_modulo)
        return ours.LayerRule(
            pattern=tuple(
                self._test(place % rule.size - middle, place // rule.size - middle, value)
                for place, value in enumerate(rule.pattern)
                if value
            ),
            variants=tuple(self._variant(rule, art, ids, hides) for ids in rule.stamps),
            on=rule.active,
            stops=rule.break_on_match,
            flip_x=rule.flip_x,
            flip_y=rule.flip_y,
            chance=min(max(rule.chance, 0), 1),
            seed=rule.uid % _SEEDS,
            every=every,
            start=(rule.x_offset % every[0], rule.y_offset % every[1]),
            checker="none"
            if rule.checker == "None"
            else "rows"
            if rule.checker == "Horizontal"
            else "columns",
            noise=ours.Noise(max(1, size), seed=int(rule.perlin_seed) % _SEEDS)
            if rule.perlin_active
            else None,
            offset_x=(min(across), max(across)),
            offset_y=(min(down), max(down)),
            opacity=min(max(rule.alpha, 0), 1),
            outside=self.blocks[beyond] if beyond is not None and beyond in self.blocks else "fail",
        )

    def _test(self, x: int, y: int, value: int) -> ours.Test:
        if abs(value) == _ANYTHING:
            return ours.Test(x, y, negated=value > 0)
        if abs(value) < _GROUPS and abs(value) in self.blocks:
            return ours.Test(x, y, self.blocks[abs(value)], negated=value < 0)
        return ours.Test(x, y, set=self._set(abs(value) // _GROUPS - 1).name, negated=value < 0)

    def _set(self, uid: int) -> ours.BlockSet:
        """A value that the IntGrid no longer has gives the group -1, which is empty."""
        if uid not in self.sets:
            name = next(
                (each.identifier for each in self._source.int_grid_values_groups if each.uid == uid), None
            )
            values = (each.value or 0 for each in self._source.int_grid_values if each.group_uid == uid)
            name = self._names.claim(name or (f"group {uid}" if uid >= 0 else "lost values"))
            self.sets[uid] = ours.BlockSet(name, tuple(self.blocks.get(value, 0) for value in values))
        return self.sets[uid]

    def _variant(self, rule: rules_model.Rule, art: TileArt, ids: list[int], hides: bool) -> ours.Variant:
        def spread(places: list[int], pivot: float, shift: float) -> list[int]:
            if rule.tile_mode == "Single" or not places:
                return [0] * len(places)
            corner = min(places) + pivot * (max(places) - min(places))
            return [int((place - corner + shift) * art.size) for place in places]

        xs = spread([index % art.columns for index in ids], rule.pivot_x, self._layer.tile_pivot_x)
        ys = spread([index // art.columns for index in ids], rule.pivot_y, self._layer.tile_pivot_y)
        tiles = tuple(ours.Tile(art.sheet, *tile) for tile in zip(ids, xs, ys, strict=True))
        return ours.Variant(tiles, hides and any(art.opaque[index : index + 1].any() for index in ids))
