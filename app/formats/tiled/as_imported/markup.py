"""Small steps on a Tiled XML tree."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement

LAYER_TAGS = {
    "tilelayer": "layer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
"""By a layer's type in JSON."""
OTHER_LAYER = "otherlayer"
SHAPE_TAGS = ("point", "ellipse", "capsule", "polygon", "polyline", "text")

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def spelled(value: object) -> str:
    """As an attribute."""
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, float):
        return repr(value + 0.0).removesuffix(".0")
    return _NOT_XML.sub("\ufffd", str(value))


def put(element: Element, name: str, value: object, usual: object = None) -> None:
    """Tiled leaves out an attribute that has its usual value. What was worked out loses its float noise."""
    value = round(value, 6) if isinstance(value, float) else value
    if value == usual:
        element.attrib.pop(name, None)
    else:
        element.set(name, spelled(value))


def number(element: Element, name: str, usual: float = 0) -> float:
    return float(element.get(name) or usual)


def add_to(element: Element, name: str, amount: float, usual: float | None = 0) -> None:
    if amount:
        put(element, name, number(element, name) + amount, usual)


def child(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: spelled(value) for name, value in attributes.items()})


def remove_all(parent: Element, *tags: str) -> None:
    parent[:] = [each for each in parent if each.tag not in tags]


def layers_in(parent: Element) -> Iterator[Element]:
    return (each for each in parent if each.tag in (*LAYER_TAGS.values(), OTHER_LAYER))
