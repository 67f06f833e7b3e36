"""Typed fields, enums and pictures in LDtk's terms."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import msgspec
import numpy as np

from ...tiles.sheets import to_png
from ...world.grid import Rect
from ...world.kinds import Enum, Field, Picture
from ..entity_art import packed, used_pictures
from ..writing import Export, distinct
from .carried import Carried
from .write_defaults import FIELD, TILESET, Json, identifier

# For each type: its name, its name within LDtk's editor, and that of its values there. A record is JSON text.
_TYPES = {
    "int": ("Int", "F_Int", "V_Int"),
    "float": ("Float", "F_Float", "V_Float"),
    "bool": ("Bool", "F_Bool", "V_Bool"),
    "text": ("String", "F_String", "V_String"),
    "colour": ("Color", "F_Color", "V_Int"),
    "file": ("FilePath", "F_Path", "V_String"),
    "point": ("Point", "F_Point", "V_String"),
    "entity": ("EntityRef", "F_EntityRef", "V_String"),
    "tile": ("Tile", "F_Tile", "V_String"),
    "record": ("Multilines", "F_Text", "V_String"),
    "enum": ("LocalEnum", "F_Enum", "V_String"),
}
_DISPLAY = {"point": "PointPath", "entity": "RefLinkBetweenCenters"}
_NOWHERE = Rect(0, 0, 0, 0)


class Icons:
    """A second tileset, of the pictures that kinds, enums and values use."""

    def __init__(self, job: Export, uids: Iterator[int]) -> None:
        self.tilesets: list[Json] = []
        self.uid: int | None = None
        self._rects: dict[Picture, Json] = {}
        if not (used := used_pictures(job)):
            return
        self.uid, size, name = next(uids), job.spec.cell_size, f"{job.out.name}.icons.png"
        # With the pixel that `packed` leaves between them, each then starts on the grid.
        padded = [
            np.pad(each, [*((0, ~side % size) for side in each.shape[:2]), (0, 0)]) for each in used.values()
        ]
        image, places = packed(padded)
        image = np.pad(image, [*((0, -side % size) for side in image.shape[:2]), (0, 0)])
        with job.open(name) as file:
            file.write(to_png(image))
        for (picture, pixels), (x, y, _, _) in zip(used.items(), places, strict=True):
            self._rects[picture] = {
                "tilesetUid": self.uid,
                "x": x,
                "y": y,
                "w": pixels.shape[1],
                "h": len(pixels),
            }
        height, width, _ = image.shape
        sizes = {"pxWid": width, "pxHei": height, "__cWid": width // size, "__cHei": height // size}
        own = {
            "identifier": "icons",
            "uid": self.uid,
            "relPath": name,
            "tileGridSize": size,
            "customData": [],
        }
        self.tilesets.append(TILESET | own | sizes)

    def rect(self, picture: Picture | None) -> Json | None:
        return self._rects.get(picture) if picture else None


class Fields:
    """`kinds` has the uid of each kind by its id, and `link` gives the reference to an entity by its id."""

    def __init__(
        self, job: Export, uids: Iterator[int], kinds: Mapping[int, int], link: Callable[[int], Json | None]
    ) -> None:
        self._uids, self._kinds, self._link = uids, kinds, link
        self.icons, enums = Icons(job, uids), job.spec.enums
        names = distinct((enum.name for enum in enums), identifier)
        self._choices = {enum.id: _identifiers(enum) for enum in enums}
        self.enums = {enum.id: self._enum(enum, name) for enum, name in zip(enums, names, strict=True)}
        self.tags: dict[int, list[str]] = {}
        """By kind. LDtk lets a reference lead to several kinds only if they share a tag."""

    def _enum(self, enum: Enum, name: str) -> Json:
        values = [
            {
                "id": self._choices[enum.id][each.name],
                "tileRect": self.icons.rect(each.icon),
                "color": _number(each.colour),
            }
            for each in enum.values
        ]
        icons = self.icons.uid if any(each["tileRect"] for each in values) else None
        return {
            "identifier": name,
            "uid": next(self._uids),
            "values": values,
            "iconTilesetUid": icons,
            "tags": [],
        } | Carried.by(enum).ldtk

    def definition(self, field: Field, name: str, carried: Json) -> Json:
        shown, own, _ = _TYPES["record" if field.multiline and field.item == "text" else field.item]
        if field.item == "enum":
            enum = self.enums[field.enum]
            shown = "ExternEnum" if "externalRelPath" in enum else shown
            shown, own = f"{shown}.{enum['identifier']}", f"{own}({enum['uid']})"
        is_list, uid = field.type == "list", next(self._uids)
        default = None if is_list else self._item(field, field.default, _NOWHERE)[1]
        return (
            FIELD
            | ({} if "allowedRefs" in carried else self._targets(field, f"link_{uid}"))
            | {
                "identifier": name,
                "uid": uid,
                "doc": field.help or None,
                "__type": f"Array<{shown}>" if is_list else shown,
                "type": own,
                "isArray": is_list,
                "canBeNull": not (field.required or is_list or field.item in ("bool", "colour")),
                "arrayMinLength": 1 if is_list and field.required else None,
                "min": field.min,
                "max": field.max,
                "defaultOverride": default,
                "tilesetUid": self.icons.uid if field.item == "tile" else None,
                "editorDisplayMode": _DISPLAY.get(field.item, FIELD["editorDisplayMode"]),
            }
            | carried
        )

    def _targets(self, field: Field, tag: str) -> Json:
        if len(field.kinds) == 1 and field.kinds[0] in self._kinds:
            return {"allowedRefs": "OnlySpecificEntity", "allowedRefsEntityUid": self._kinds[field.kinds[0]]}
        for kind in field.kinds:
            self.tags.setdefault(kind, []).append(tag)
        return {"allowedRefs": "OnlyTags", "allowedRefTags": [tag]} if field.kinds else {}

    def instance(self, field: Field, definition: Json, value: Any, level: Rect) -> Json:
        """`value` fits the field, or is None."""
        is_list = field.type == "list"
        items = (self._item(field, item, level) for item in ((value or ()) if is_list else [value]))
        kept = [pair for pair in items if pair[0] is not None]
        return {
            "__identifier": definition["identifier"],
            "__type": definition["__type"],
            "__value": [shown for shown, _ in kept] if is_list else kept[0][0] if kept else None,
            "__tile": None,
            "defUid": definition["uid"],
            "realEditorValues": [own for _, own in kept],
        }

    def _item(self, field: Field, item: Any, level: Rect) -> tuple[Any, Json | None]:
        """As a game reads it, and as LDtk's editor does."""
        shown = own = item
        match None if item is None else field.item:
            case "colour":
                shown, own = item[:7].upper(), _number(item)
            case "enum":
                shown = own = self._choices[field.enum].get(item, item)
            case "point":
                shown = {"cx": item[0] - level.x, "cy": item[1] - level.y}
                own = "{cx},{cy}".format(**shown)
            case "entity":
                own = (shown := self._link(item)) and shown["entityIid"]
            case "tile":
                shown = self.icons.rect(msgspec.convert(item, Picture))
                own = shown and "{x},{y},{w},{h}".format(**shown)
            case "record" | "text" if not isinstance(item, str):
                shown = own = msgspec.json.encode(item).decode()
        return shown, None if shown is None else {"id": _TYPES[field.item][2], "params": [own]}


def _identifiers(enum: Enum) -> dict[str, str]:
    names = [choice.name for choice in enum.values]
    return dict(zip(names, distinct(names, identifier), strict=True))


def _number(colour: str | None) -> int:
    return int(colour[1:7], 16) if colour else 0
