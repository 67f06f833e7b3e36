"""The layers that a command on a selection may change, and owning up to those that it leaves out."""

from collections.abc import Callable, Iterable

from ..entities.kinds import named
from ..entities.typed import layer_of
from ..errors import CenoteError
from ..world.entity import Entity
from ..world.kinds import EntityLayer
from ..world.region import Region
from ..world.spec import Spec
from ..world.world import World
from .editor import Editor
from .results import Skipped


class Reach:
    """The named layers, none of which may be barred; or else the liquids and every layer that is not."""

    def __init__(self, editor: Editor, layers: list[str] | None, skip_hidden: bool) -> None:
        self._spec = spec = editor.world.spec
        self._strict = skip_hidden
        self._barred = {
            layer.id: (layer.name, "locked" if layer.locked else "hidden")
            for layer in spec.layers
            if layer.locked or (skip_hidden and not spec.is_seen(layer))
        }
        cell_less = {layer.id: (layer.name, layer.stand_in) for layer in spec.layers if layer.stand_in}
        self._barred_entities = {
            layer: "locked" if layer.locked else "hidden"
            for layer in spec.entity_layers
            if layer.locked or (skip_hidden and not layer.visible)
        }
        self._left_behind: dict[str, str] = {}
        self._has_entities = False
        if layers is None:
            self._entity_layers = set(spec.entity_layers)
            self.planes = set(spec.planes.values()) - self._barred.keys() - cell_less.keys()
        else:
            self.planes, self._entity_layers = split_layers(spec, layers)
            for layer in self._entity_layers & self._barred_entities.keys():
                raise CenoteError(f"the entity layer {layer.name!r} is {self._barred_entities[layer]}")
            self._barred |= cell_less
            self._refuse(self.planes & self._barred.keys())
            self._barred = {}

    def admit(self, entities: Iterable[Entity]) -> list[Entity]:
        """Those that may change. Ask before `check` and `skipped`, which take them into account."""
        admitted = []
        for entity in entities:
            if (layer := layer_of(self._spec, entity.layer)) not in self._entity_layers:
                continue
            if layer in self._barred_entities:
                self._left_behind[layer.name] = self._barred_entities[layer]
            else:
                admitted.append(entity)
        self._has_entities = bool(admitted)
        return admitted

    def check(self, holds: Callable[[int], bool]) -> None:
        """With `skip_hidden`, refuse a piece that lies wholly on barred layers: it could only erase."""
        if self._strict and self._barred and not (self._has_entities or any(map(holds, self.planes))):
            self._refuse(filter(holds, self._barred))

    def skipped(self, matters: Callable[[int], bool]) -> Skipped:
        """The answer's `skipped`, if any barred plane matters to the command."""
        skipped = dict(cause for plane, cause in self._barred.items() if matters(plane)) | self._left_behind
        return {"skipped": skipped} if skipped else {}

    def _refuse(self, planes: Iterable[int]) -> None:
        if causes := ["the layer {!r} is {}".format(*self._barred[plane]) for plane in planes]:
            raise CenoteError(", and ".join(causes))


def split_layers(spec: Spec, names: Iterable[str]) -> tuple[set[int], set[EntityLayer]]:
    """The planes and the entity layers of these names. Where two share a name, it means the plane."""
    planes, tiled, entity_layers = set(), set(map(str.casefold, spec.planes)), set()
    for name in names:
        if name.strip().casefold() not in tiled and (layer := named(spec.entity_layers, name)):
            entity_layers.add(layer)
        else:
            planes.add(spec.plane(name))
    return planes, entity_layers


def holds_any(world: World, region: Region, plane: int) -> bool:
    keys = world.keys(plane, region.bounds().chunks()) & region.parts.keys() if region.parts else ()
    return any((world.cells(plane, key) * region.mask(key)).any() for key in keys)
