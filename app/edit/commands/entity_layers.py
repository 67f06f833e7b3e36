"""The named layers that entities lie on."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ...entities.kinds import found, new_id
from ...entities.records import rewrite
from ...errors import CenoteError
from ...world.fields import Name
from ...world.kinds import MAIN_LAYER, MAX_ENTITY_LAYERS, EntityLayer
from ...world.spec import Spec
from .. import results
from ..command import Edit, command, trimmed
from ..editor import Editor

Position = Annotated[int, Meta(ge=0, le=MAX_ENTITY_LAYERS)]


@command
class AddEntityLayer(Edit, tag="add_entity_layer"):
    """Add a layer for entities in front of the others, and answer with its id as `layer`."""

    name: Name

    def apply(self, editor: Editor) -> results.LayerId:
        spec = editor.world.spec
        layer = EntityLayer(new_id(editor.world), _free_name(spec, self.name))
        editor.world.set_spec(replace(spec, entity_layers=(*spec.entity_layers, layer)))
        return {"layer": layer.id}


@command
class SetEntityLayer(Edit, tag="set_entity_layer"):
    """Rename, hide or lock an entity layer, or move it to a `position` among them, where 0 is the back."""

    layer: int | Name
    name: Name | None = None
    position: Position | None = None
    visible: bool | None = None
    locked: bool | None = None

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        old = found("entity layer", spec.entity_layers, self.layer)
        given = {
            "name": self.name and _free_name(spec, self.name),
            "visible": self.visible,
            "locked": self.locked,
        }
        layers = [layer for layer in spec.entity_layers if layer is not old]
        layers.insert(
            spec.entity_layers.index(old) if self.position is None else self.position,
            replace(old, **{name: value for name, value in given.items() if value is not None}),
        )
        editor.world.set_spec(replace(spec, entity_layers=tuple(layers)))

    def label(self) -> str:
        if self.visible is not None:
            return f"{'Show' if self.visible else 'Hide'} entity layer"
        if self.locked is not None:
            return f"{'Lock' if self.locked else 'Unlock'} entity layer"
        return f"{'Rename' if self.name else 'Reorder'} entity layer"


@command
class RemoveEntityLayer(Edit, tag="remove_entity_layer"):
    """Remove an entity layer. Its entities go to the one that the world began with."""

    layer: int | Name

    def apply(self, editor: Editor) -> None:
        world = editor.world
        gone = found("entity layer", world.spec.entity_layers, self.layer)
        if gone.locked:
            raise CenoteError(f"the entity layer {gone.name!r} is locked")
        layers = tuple(layer for layer in world.spec.entity_layers if layer is not gone)
        world.set_spec(replace(world.spec, entity_layers=layers))
        own = [entity for entity in world.all_entities() if entity.layer == gone.id]
        rewrite(world, ((entity, replace(entity, layer=MAIN_LAYER.id)) for entity in own))


def _free_name(spec: Spec, name: str) -> str:
    name = trimmed(name, "layer")
    if name.casefold() in map(str.casefold, (*spec.planes, "colliders")):
        raise CenoteError(f"there is already a layer called {name!r}")
    return name
