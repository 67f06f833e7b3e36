"""LDtk's entities, with their fields as properties."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...world.entity import Entity
from ..parsing import check_depth
from .layout import PlacedLevel


def entities_of(levels: Sequence[PlacedLevel], grid: int) -> Iterator[Entity]:
    """A reference to an entity becomes that entity's id, and a point becomes a cell of the world."""
    found = [
        (rect, layer, instance)
        for level, rect in levels
        for layer in level.layer_instances or ()
        for instance in layer.entity_instances
    ]
    ids = {instance.iid: number for number, (_, _, instance) in enumerate(found, 1)}
    for number, (rect, layer, instance) in enumerate(found, 1):
        width, height = instance.width or layer.grid_size, instance.height or layer.grid_size
        corner = (rect.x + layer.offset_x / grid, rect.y + layer.offset_y / grid)
        fields = {field.identifier: field.value for field in instance.field_instances}
        check_depth(fields)
        name = next((value for key, value in fields.items() if key.casefold() == "name"), "")
        yield Entity(
            id=number,
            kind=instance.identifier or "marker",
            x=corner[0] + (instance.px[0] + (0.5 - instance.pivot[0]) * width) / grid,
            y=corner[1] + (instance.px[1] + (0.5 - instance.pivot[1]) * height) / grid,
            width=width / grid,
            height=height / grid,
            name=name if isinstance(name, str) else "",
            properties={
                key: _plain(value, ids, corner, layer.grid_size / grid) for key, value in fields.items()
            },
        )


def _plain(value: Any, ids: dict[str, int], corner: tuple[float, float], scale: float) -> Any:
    match value:
        case list():
            return [_plain(item, ids, corner, scale) for item in value]
        case {"entityIid": str(iid)} if iid in ids:
            return ids[iid]
        case {"cx": int(x), "cy": int(y)} if max(abs(x), abs(y)) < 2**31:
            return [int(corner[0] + (x + 0.5) * scale), int(corner[1] + (y + 0.5) * scale)]
    return value
