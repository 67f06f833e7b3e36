"""Adding, changing and removing layers."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from ...errors import CenoteError
from ...progress import tracked
from ...tiles.sheets import to_png
from ...world.fields import Colour, Name, Share
from ...world.looks import LayerImage, Offset, Parallax
from ...world.spec import MAX_LAYERS, Layer, Spec, check_spec
from ...world.world import World
from ..art import read_picture
from ..command import Edit, command
from ..editor import Editor

Position = Annotated[int, Meta(ge=0, le=MAX_LAYERS)]


@command
class AddLayer(Edit, tag="add_layer"):
    """Add an empty decoration layer at a `position`, where 0 is the back. By default it goes in front.
    With an `image`, a file in base64, it shows that and has no cells."""

    name: Name
    position: Position = MAX_LAYERS
    image: bytes | None = None

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        image = None if self.image is None else _stored(editor.world, self.image)
        layer = Layer(max(layer.id for layer in spec.layers) + 1, _trimmed(self.name), image=image)
        editor.world.set_spec(_placed(spec, layer, self.position))


@command
class SetLayer(Edit, tag="set_layer"):
    """Rename, hide, lock or fade a layer, or move it to a `position`, where 0 is the back. `tint` multiplies
    its colours, `offset` (x, y) moves its picture by pixels, and `parallax` (x, y) is how fast it passes the
    camera, where 1 is as the world does. An image layer also takes `image`, `repeat_x` and `repeat_y`."""

    layer: Name
    name: Name | None = None
    position: Position | None = None
    visible: bool | None = None
    locked: bool | None = None
    opacity: Share | None = None
    tint: Colour | None = None
    offset: Offset | None = None
    parallax: Parallax | None = None
    image: bytes | None = None
    repeat_x: bool | None = None
    repeat_y: bool | None = None

    def apply(self, editor: Editor) -> None:
        spec = editor.world.spec
        layer = _tile_layer(spec, self.layer)
        position = spec.layers.index(layer) if self.position is None else self.position
        name = self.name and _trimmed(self.name)
        changed = replace(
            layer,
            name=name or layer.name,
            tint=(self.tint or layer.tint).lower(),
            image=self._image(editor.world, layer),
            **self._given("visible", "locked", "opacity", "offset", "parallax"),
        )
        editor.world.set_spec(_placed(spec, changed, position))

    def _given(self, *fields: str) -> dict[str, Any]:
        return {field: value for field in fields if (value := getattr(self, field)) is not None}

    def _image(self, world: World, layer: Layer) -> LayerImage | None:
        if not (old := layer.image):
            if self._given("image", "repeat_x", "repeat_y"):
                raise CenoteError(f"{layer.name!r} is a tile layer; add_layer makes one with an image")
            return None
        image = old if self.image is None else _stored(world, self.image)
        repeats = {"repeat_x": old.repeat_x, "repeat_y": old.repeat_y} | self._given("repeat_x", "repeat_y")
        return replace(image, **repeats)

    def label(self) -> str:
        if self.visible is not None:
            return f"{'Show' if self.visible else 'Hide'} {self.layer}"
        if self.locked is not None:
            return f"{'Lock' if self.locked else 'Unlock'} {self.layer}"
        if self._given("tint", "offset", "parallax", "image", "repeat_x", "repeat_y"):
            return f"Restyle {self.layer}"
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


def _stored(world: World, data: bytes) -> LayerImage:
    pixels = read_picture(data, "the image")
    return LayerImage(world.add_asset(to_png(pixels)), pixels.shape[1], pixels.shape[0])


def _trimmed(name: str) -> str:
    if not name.strip() or not name.strip().isprintable():
        raise CenoteError("a layer's name cannot be blank or hold control characters")
    return name.strip()
