"""Custom properties in a Tiled XML tree. One that is there keeps its type, as long as its value fits that."""

from collections.abc import Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

import msgspec

from ....world.kinds import Field
from ..typed import TILED_TYPES
from .markup import child, remove_all, spelled

_HOLDS: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "bool": (bool,),
    "int": (int,),
    "float": (float, int),
    "class": (dict,),
    "list": (list,),
    "object": (int,),
    "color": (str,),
    "file": (str,),
}
"""The first that holds a value is its type, if nothing else says."""
_UNSET = {"object": 0, "color": "", "file": "", "string": "", "int": 0, "float": 0, "bool": False}


def edit_properties(
    owner: Element, was: Mapping[str, Any], now: Mapping[str, Any], fields: Sequence[Field] = ()
) -> None:
    """Write the values that differ. `fields` gives the types of those that are new."""
    changed = [
        name for name in {**was, **now} if name not in was or name not in now or differ(was[name], now[name])
    ]
    if not changed:
        return
    if (holder := owner.find("properties")) is None:
        owner.insert(0, holder := Element("properties"))
    elements = {each.get("name", ""): each for each in holder.iterfind("property")}
    by_name = {field.name: field for field in fields}
    for name in changed:
        element = elements.get(name)
        if name not in now:
            holder[:] = [each for each in holder if each is not element]
        elif element is not None:
            _edit(element, was.get(name), now[name], by_name.get(name))
        elif now[name] is not None or name in was:
            _edit(child(holder, "property", name=name), None, now[name], by_name.get(name))
    if not len(holder):
        owner.remove(holder)


def differ(one: Any, other: Any) -> bool:
    return bool(one != other) or isinstance(one, bool) != isinstance(other, bool)


def _edit(element: Element, was: Any, now: Any, field: Field | None) -> None:
    own = element.get("type", "string") if "value" in element.attrib or element.text or len(element) else None
    kind = (field and field.type != "text" and TILED_TYPES.get(field.type)) or own or element.get("type")
    if own == "class" and isinstance(now, dict):
        edit_properties(element, was if isinstance(was, dict) else {}, now, field.fields if field else ())
    elif own == "list" and isinstance(now, list):
        kinds = [item.get("type", "string") for item in element.iterfind("item")]
        kinds += (kinds[-1:] or [""]) * len(now)
        write_value(element, [{"type": of, "value": item} for of, item in zip(kinds, now, strict=False)], own)
    elif isinstance(now, dict | list):
        # Tiled drops a class that its project does not define, and has lists only from 1.12 on.
        write_value(element, msgspec.json.encode(now).decode(), "string")
    elif now is not None or kind != "class":
        write_value(element, now, kind)


def write_value(element: Element, value: Any, kind: str | None) -> None:
    """Give a property or an item a value in the form that Tiled's JSON has."""
    value = _UNSET.get(kind or "", "") if value is None else value
    is_as_text = (
        isinstance(value, str) and kind in ("int", "float", "bool", "object") and not element.get("value")
    )
    if kind not in _HOLDS or not (type(value) in _HOLDS[kind] or is_as_text):
        kind = next(name for name, types in _HOLDS.items() if type(value) in types)
        kind = "string" if kind == "int" and abs(value) >= 2**31 else kind
    if kind != element.get("type", "string"):
        element.attrib.pop("propertytype", None)
    remove_all(element, "properties", "item")
    element.text, others = None, {key: text for key, text in element.items() if key not in ("type", "value")}
    name = {"name": others.pop("name")} if "name" in others else {}
    element.attrib = name | ({} if kind == "string" else {"type": kind}) | others
    if isinstance(value, dict):
        holder = child(element, "properties") if value else element
        for key, member in value.items():
            write_value(child(holder, "property", name=key), member, None)
    elif isinstance(value, list):
        for item in value:
            typed = item if isinstance(item, dict) and "value" in item else {"value": item}
            made = child(element, "item")
            write_value(made, typed["value"], typed.get("type"))
            if "propertytype" in typed:
                made.set("propertytype", spelled(typed["propertytype"]))
    else:
        element.set("value", str(value).lower() if isinstance(value, bool) else spelled(value))
