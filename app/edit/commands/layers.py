"""Adding, changing and removing tile layers."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ...errors import CenoteError
from ...progress import tracked
from ...world.fields import Name, Share
from ...world.spec import MAX_LAYERS, Layer, Spec, check_spec
from ..command import Edit, command
from ..editor import Editor

Position = Annotated[int, Meta(ge=0, le=MAX_LAYERS)]


@command
class AddLayer(Edit, tag="add_layer"):
    """Add an empty decoration layer at a `position`, where 0 is the back. By default it goes in front."""

    name: Name
    position: Position = MAX_LAYERS

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        layer = Layer(max(layer.id for layer in spec.layers) + 1, _trimmed(self.name))
        editor.world.set_spec(_placed(spec, layer, self.position))


@command
class SetLayer(Edit, tag="set_layer"):
    """Rename, hide, lock or fade a layer, or move it to a `position`, where 0 is the back."""

    layer: Name
    name: Name | None = None
    position: Position | None = None
    visible: bool | None = None
    locked: bool | None = None
    opacity: Share | None = None

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        layer = _tile_layer(spec, self.layer)
        position = spec.layers.index(layer) if self.position is None else self.position
        name = self.name and _trimmed(self.name)
        fields = {"name": name, "visible": self.visible, "locked": self.locked, "opacity": self.opacity}
        changed = replace(layer, **{field: value for field, value in fields.items() if value is not None})
        editor.world.set_spec(_placed(spec, changed, position))

    def label(self) -> str:
        if self.visible is not None:
            return f"{'Show' if self.visible else 'Hide'} {self.layer}"
        if self.locked is not None:
            return f"{'Lock' if self.locked else 'Unlock'} {self.layer}"
        return f"{'Rename' if self.name else 'Reorder' if self.opacity is None else 'Fade'} {self.layer}"


@command
class RemoveLayer(Edit, tag="remove_layer"):
    """Remove a decoration layer and its cells."""

    layer: Name

    def apply(self, editor: Editor) -> None:
        world = editor.world
        layer = _tile_layer(world.spec, self.layer)
        spec = replace(world.spec, layers=tuple(other for other in world.spec.layers if other is not layer))
        check_spec(spec)
        for key in tracked(world.keys(editor.writable_plane(self.layer)), "Removing", editor.progress):
            world.replace(layer.id, key, None)
        world.set_spec(spec)


def _tile_layer(spec: Spec, name: str) -> Layer:
    plane = spec.plane(name)
    for layer in spec.layers:
        if layer.id == plane:
            return layer
    raise CenoteError("'liquids' is not a tile layer: it always lies just behind 'blocks'")


def _placed(spec: Spec, layer: Layer, position: int) -> Spec:
    others = [other for other in spec.layers if other.id != layer.id]
    return replace(spec, layers=(*others[:position], layer, *others[position:]))


def _trimmed(name: str) -> str:
    if not name.strip() or not name.strip().isprintable():
        raise CenoteError("a layer's name cannot be blank or hold control characters")
    return name.strip()
