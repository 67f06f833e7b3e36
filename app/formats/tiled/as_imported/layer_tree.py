"""The layers of a map's document, in their groups: their order, and looks that a group passes down."""

import difflib
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from ..origin import OUR_COLLIDERS, PROPERTY
from .markup import layers_in, number, put

_COLLIDERS = f"properties/property[@name='{PROPERTY}'][@value='{OUR_COLLIDERS}']"


class LayerTree:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._parents: dict[Element, Element] = {}
        self.leaves = [each for each in self._walk(root) if each.find(_COLLIDERS) is None]
        """As `flatten` lists them."""

    def _walk(self, group: Element) -> Iterator[Element]:
        for layer in layers_in(group):
            self._parents[layer] = group
            yield from self._walk(layer) if layer.tag == "group" else [layer]

    def new(self, tag: str, name: str) -> Element:
        """A layer that has no place until it is arranged."""
        ids = (int(number(each, "id")) + 1 for each in self._parents)
        free = max(1, int(number(self._root, "nextlayerid")), *ids)
        put(self._root, "nextlayerid", free + 1)
        put(layer := Element(tag, id=str(free)), "name", name)
        return layer

    def holds(self, layer: Element) -> bool:
        return layer in self._parents

    def remove(self, layer: Element) -> None:
        if self.holds(layer):
            self._parents.pop(layer).remove(layer)

    def arrange(self, order: Sequence[Element]) -> set[Element]:
        """Move as few of these layers as it takes to have them in this order, and return those."""
        wanted = set(order)
        present = [each for each in self.leaves if each in wanted]
        runs = difflib.SequenceMatcher(None, present, order, autojunk=False).get_matching_blocks()
        staying = [each for run in runs for each in present[run.a : run.a + run.size]]
        for place, layer in enumerate(order):
            if layer not in staying:
                self.remove(layer)
                if place:
                    self._put_beside(layer, order[place - 1], 1)
                elif staying:
                    self._put_beside(layer, staying[0], 0)
                else:
                    self._root.append(layer)
                    self._parents[layer] = self._root
        return wanted.difference(staying)

    def _put_beside(self, layer: Element, neighbour: Element, after: int) -> None:
        """Outside the neighbour's groups, as far as that keeps the order."""
        while (parent := self._parents[neighbour]) is not self._root and [*layers_in(parent)][
            -after
        ] is neighbour:
            neighbour = parent
        parent.insert(list(parent).index(neighbour) + after, layer)
        self._parents[layer] = parent

    def groups_of(self, layer: Element) -> list[Element]:
        """The outermost first."""
        parent = self._parents[layer]
        return [] if parent is self._root else [*self.groups_of(parent), parent]

    def offset_of(self, layer: Element) -> complex:
        """In pixels, with that of its groups."""
        chain = (*self.groups_of(layer), layer)
        return sum((complex(number(each, "offsetx"), number(each, "offsety")) for each in chain), 0j)

    def set_offset(self, layer: Element, wanted: complex) -> None:
        if abs(change := wanted - self.offset_of(layer)) > 1e-9:
            # Tiled reads an image layer's offsety only if it has an offsetx.
            put(layer, "offsetx", number(layer, "offsetx") + change.real)
            put(layer, "offsety", number(layer, "offsety") + change.imag)

    def set_factor(self, layer: Element, name: str, wanted: float) -> None:
        """Of a look that groups multiply. One that is in the way hands its own to each of its members."""
        shared = 1.0
        for group in self.groups_of(layer):
            shared *= (factor := _factor(group, name))
            if wanted and (not shared or (name == "opacity" and wanted > shared)):
                for member in layers_in(group):
                    _put_factor(member, name, _factor(member, name) * factor)
                _put_factor(group, name, 1)
                return self.set_factor(layer, name, wanted)
        _put_factor(layer, name, wanted and wanted / shared)


def _factor(layer: Element, name: str) -> float:
    """For `locked` it is 1 while the layer is not."""
    return 1 - number(layer, name) if name == "locked" else number(layer, name, 1)


def _put_factor(layer: Element, name: str, factor: float) -> None:
    put(layer, name, 1 - factor if name == "locked" else factor, int(name != "locked"))
