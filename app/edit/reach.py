"""The layers that a command on a selection may change, and owning up to those that it leaves out."""

from collections.abc import Callable, Iterable

from ..errors import CenoteError
from ..world.region import Region
from ..world.world import World
from .editor import Editor


class Reach:
    """The named layers, none of which may be barred; or else the liquids and every layer that is not."""

    def __init__(self, editor: Editor, layers: list[str] | None, skip_hidden: bool) -> None:
        spec = editor.world.spec
        self._strict = skip_hidden
        self._barred = {
            layer.id: (layer.name, "locked" if layer.locked else "hidden")
            for layer in spec.layers
            if layer.locked or (skip_hidden and not spec.is_seen(layer))
        }
        cell_less = {layer.id: (layer.name, layer.stand_in) for layer in spec.layers if layer.stand_in}
        if layers is None:
            self.planes = set(spec.planes.values()) - self._barred.keys() - cell_less.keys()
        else:
            self.planes = set(map(spec.plane, layers))
            self._barred |= cell_less
            self._refuse(self.planes & self._barred.keys())
            self._barred = {}

    def check(self, holds: Callable[[int], bool]) -> None:
        """With `skip_hidden`, refuse a piece that lies wholly on barred layers: it could only erase."""
        if self._strict and self._barred and not any(map(holds, self.planes)):
            self._refuse(filter(holds, self._barred))

    def skipped(self, matters: Callable[[int], bool]) -> dict[str, dict[str, str]]:
        """The answer's `skipped`, if any barred plane matters to the command."""
        skipped = dict(cause for plane, cause in self._barred.items() if matters(plane))
        return {"skipped": skipped} if skipped else {}

    def _refuse(self, planes: Iterable[int]) -> None:
        if causes := ["the layer {!r} is {}".format(*self._barred[plane]) for plane in planes]:
            raise CenoteError(", and ".join(causes))


def holds_any(world: World, region: Region, plane: int) -> bool:
    keys = world.keys(plane, region.bounds().chunks()) & region.parts.keys() if region.parts else ()
    return any((world.cells(plane, key) * region.mask(key)).any() for key in keys)
