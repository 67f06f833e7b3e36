"""Layers that draw themselves by rules."""

from typing import Any

from msgspec.structs import replace

from ...errors import CenoteError
from ...formats.baking import bake
from ...world.fields import Name
from ...world.rule_layers import Areas, DiceSeed, Groups, LayerRules, Sets
from ...world.spec import MAX_LAYERS, Layer, Spec
from ..command import Edit, command
from ..editor import Editor
from .layers import AddLayer, Position


class _Fields(Edit, kw_only=True):
    groups: Groups | None = None
    sets: Sets | None = None
    seed: DiceSeed | None = None
    areas: Areas | None = None

    def store(self, editor: Editor, layer: Layer, rules: LayerRules) -> None:
        spec = editor.world.spec
        given: dict[str, Any] = {name: getattr(self, name) for name in ("groups", "sets", "seed", "areas")}
        rules = replace(rules, **{name: value for name, value in given.items() if value is not None})
        layers = (replace(layer, rules=rules) if other is layer else other for other in spec.layers)
        editor.world.set_spec(replace(spec, layers=tuple(layers)))


@command
class AddRuleLayer(_Fields, tag="add_rule_layer"):
    """Add a layer that draws itself from the cells of `source`. [Rule layers](rule-layers.md) has the form of
    its `groups` of rules, its `sets` of blocks and its `areas`. By default it goes in front."""

    name: Name
    source: Name = "blocks"
    position: Position = MAX_LAYERS

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        rules = LayerRules(spec.plane(self.source), spec.cell_size)
        AddLayer(name=self.name, position=self.position).apply(editor)
        self.store(editor, max(editor.world.spec.layers, key=lambda layer: layer.id), rules)


@command
class SetRules(_Fields, tag="set_rules"):
    """Change a rule layer's `source`, `groups`, `sets`, `seed` or `areas`. What is left out stays."""

    layer: Name
    source: Name | None = None

    def label(self) -> str:
        return f"Edit the rules of {self.layer}"

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        layer, rules = _rule_layer(spec, self.layer)
        self.store(editor, layer, replace(rules, source=spec.plane(self.source)) if self.source else rules)


@command
class BakeLayer(Edit, tag="bake_layer"):
    """Turn a rule layer into plain tiles that look the same, to be touched up by hand."""

    layer: Name

    def label(self) -> str:
        return f"Bake {self.layer}"

    def apply(self, editor: Editor) -> None:
        layer, _ = _rule_layer(editor.world.spec, self.layer)
        bake(editor.world, [layer], editor.world.spec.bounds, editor.progress)


def _rule_layer(spec: Spec, name: str) -> tuple[Layer, LayerRules]:
    plane = spec.plane(name)
    for layer in spec.layers:
        if layer.id == plane and layer.rules:
            if layer.locked:
                raise CenoteError(f"the layer {name!r} is locked")
            return layer, layer.rules
    raise CenoteError(f"{name!r} is not a rule layer; add_rule_layer makes one")
