"""The kinds of entity as the runtimes read them, and the image of the entities' pictures."""

from typing import Any

import numpy as np
from msgspec.structs import asdict

from ...entities.art import frames
from ...tiles.sheets import to_png
from ...world.kinds import LEVEL_KIND, Field, Kind
from ...world.spec import Spec
from ...world.values import enum_of
from ..entity_art import packed, used_pictures
from ..writing import Export


def entity_tables(job: Export) -> tuple[bytes, dict[str, Any]]:
    """The PNG, and the fields of the head."""
    spec, pictures = job.spec, used_pictures(job)
    built_in = [(kind, frame) for kind, strides in frames().items() for frame in strides]
    built_in.append((LEVEL_KIND, np.zeros((1, 1, 4), np.uint8)))
    image, places = packed([*pictures.values(), *(frame for _, frame in built_in)])
    rects = dict(zip(pictures, places, strict=False))
    figures: dict[str, list[Any]] = {}
    for (name, _), place in zip(built_in, places[len(pictures) :], strict=True):
        figures.setdefault(name, []).append(place)
    return to_png(image), {
        "figures": figures | {kind.name: [rects[kind.sprite]] for kind in spec.kinds if kind.sprite},
        "pictures": [{**asdict(picture), "rect": rect} for picture, rect in rects.items()],
        "kinds": [_kind(kind, spec) for kind in spec.all_kinds.values()],
        "enums": [
            {
                "name": enum.name,
                "values": [
                    {"name": each.name, "colour": each.colour, "icon": each.icon and rects[each.icon]}
                    for each in enum.values
                ],
            }
            for enum in spec.enums
        ],
        "entity_layers": [
            {"id": one.id, "name": one.name, "visible": one.visible} for one in spec.entity_layers
        ],
    }


def _kind(kind: Kind, spec: Spec) -> dict[str, Any]:
    facts = ("name", "width", "height", "pivot", "shape", "behaviour", "colour")
    return {name: getattr(kind, name) for name in facts} | {"fields": [_field(f, spec) for f in kind.fields]}


def _field(field: Field, spec: Spec) -> dict[str, Any]:
    return {
        "name": field.name,
        "type": field.item,
        "list": field.type == "list",
        "enum": enum_of(field, spec).name if field.item == "enum" else None,
        "fields": [_field(inner, spec) for inner in field.fields],
    }
