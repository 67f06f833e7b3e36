"""Working the edits of tile and image layers into a map's document."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from ....world.kinds import EntityLayer
from ....world.looks import UNTINTED, LayerImage
from ....world.spec import Layer
from ...writing import Export
from ..layers import FlatLayer
from .baseline import Since
from .cells import LayerCells
from .companions import Companions
from .frame import Frame
from .layer_tree import LayerTree
from .markup import child, put, remove_all


class TileLayers:
    def __init__(
        self,
        job: Export,
        since: Since,
        frame: Frame,
        tree: LayerTree,
        cells: LayerCells,
        companions: Companions,
    ) -> None:
        self._job, self._since, self._frame = job, since, frame
        self._tree, self._cells, self._companions = tree, cells, companions

    def edit(self, flats: Sequence[FlatLayer]) -> None:
        since, tree = self._since, self._tree
        was, surviving = {layer.id: layer for layer in since.was.layers}, since.surviving("layer")
        sources: dict[int, FlatLayer] = {}
        elements: dict[int, Element] = {}
        for source, element in zip(flats, tree.leaves, strict=True):
            if (plane := since.baseline.planes.get(source.path)) in surviving:
                sources[plane], elements[plane] = source, element
            elif plane is not None:
                tree.remove(element)
            elif element.tag == "imagelayer":
                tree.set_offset(element, tree.offset_of(element) + self._frame.moved)
        layers = [
            layer
            for layer in self._job.layers
            if layer.id in sources or layer.image or self._cells.count(layer.id)
        ]
        for layer in layers:
            if layer.id not in elements:
                elements[layer.id] = tree.new("imagelayer" if layer.image else "layer", layer.name)
        moved = tree.arrange([elements[layer.id] for layer in layers])
        for layer in layers:
            element, flat = elements[layer.id], sources.get(layer.id)
            old = was[layer.id] if flat else Layer(layer.id, layer.name)
            edit_head(tree, element, old, layer, is_moved=element in moved)
            self._edit_look(element, old, layer, is_moved=element in moved)
            tree.set_offset(element, self._offset(old, layer, flat))
            if element.tag == "layer":
                self._edit_cells(element, layer.id, flat)
            elif layer.image and layer.image != old.image:
                self._edit_image(element, old.image, layer.image, layer.id)

    def _edit_look(self, element: Element, was: Layer, now: Layer, *, is_moved: bool) -> None:
        names = ("opacity", "parallaxx", "parallaxy")
        for name, old, new in zip(
            names, (was.opacity, *was.parallax), (now.opacity, *now.parallax), strict=True
        ):
            if is_moved or old != new:
                self._tree.set_factor(element, name, new)
        if was.tint != now.tint:
            put(element, "tintcolor", now.tint, UNTINTED)

    def _offset(self, was: Layer, now: Layer, flat: FlatLayer | None) -> complex:
        """In the world, an image's offset counts from the corner, and a tile layer's from its cells."""
        frame = self._frame
        if not flat:
            return complex(*now.offset) + (frame.pixels(*frame.corner) if now.image else 0)
        change = complex(*now.offset) - complex(*was.offset)
        if now.image:
            change += frame.moved - frame.pixels(*self._since.moved)
        return complex(flat.layer.offsetx, flat.layer.offsety) + change

    def _edit_cells(self, element: Element, plane: int, flat: FlatLayer | None) -> None:
        frame = self._frame
        across, down = self._since.baseline.shifts.get(flat.path, (0, 0)) if flat else (0, 0)
        corner = (across - frame.corner[0], down - frame.corner[1])
        if not flat:
            put(element, "width", frame.size[0])
            put(element, "height", frame.size[1])
        if not flat or frame.is_resized or not self._cells.are_as_in(flat.layer, plane, corner):
            self._cells.write(element, plane, corner, frame.size_of(flat.layer) if flat else frame.size)

    def _edit_image(self, element: Element, was: LayerImage | None, now: LayerImage, layer: int) -> None:
        put(element, "repeatx", now.repeat_x, False)
        put(element, "repeaty", now.repeat_y, False)
        if not was or was.asset != now.asset:
            source = self._companions.add(f"layer-{layer}-image", self._job.world.asset(now.asset))
            remove_all(element, "image")
            child(element, "image", source=source, width=now.width, height=now.height)


def edit_head(
    tree: LayerTree, element: Element, was: Layer | EntityLayer, now: Layer | EntityLayer, *, is_moved: bool
) -> None:
    """What layers of every kind have. One that has moved may be in other groups now."""
    if was.name != now.name:
        put(element, "name", now.name)
    if is_moved or was.visible != now.visible:
        tree.set_factor(element, "visible", now.visible)
    if is_moved or was.locked != now.locked:
        tree.set_factor(element, "locked", not now.locked)
