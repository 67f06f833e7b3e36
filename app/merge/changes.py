"""What differs between two versions of a world, and where."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import asdict

from ..entities.kinds import title
from ..formats.reading import counted
from ..world.grid import Cells, Key, Rect
from ..world.snapshots import snapshots
from ..world.spec import Spec
from ..world.world import World
from .conflicts import tables_of
from .entities import box_of
from .naming import row_title
from .places import places, where
from .three_way import keyed
from .version import Version, differing_slots

_LISTED = 5
"""Of each sort. The rest are counted."""


@dataclass
class Changes:
    lines: list[str] = field(default_factory=list)
    boxes: list[Rect] = field(default_factory=list)
    masks: dict[int, dict[Key, Cells]] = field(default_factory=dict)
    """By plane, the cells that differ."""
    entity_boxes: list[Rect] = field(default_factory=list)


def compare(old: World, new: World) -> Changes:
    """Cells are compared in the same places, so a resize that moves them changes most."""
    changes = Changes()
    for plane, key in differing_slots(old, new):
        if (mask := old.cells(plane, key) != new.cells(plane, key)).any():
            changes.masks.setdefault(plane, {})[key] = mask
    names = {plane: name for spec in (old.spec, new.spec) for name, plane in spec.planes.items()}
    for plane in filter(changes.masks.__contains__, names):
        boxes = [place.box for place in places(changes.masks[plane])]
        cells = counted(sum(int(mask.sum()) for mask in changes.masks[plane].values()), "cell")
        more = f", and in {counted(len(boxes) - 3, 'more place')}" * (len(boxes) > 3)
        changes.lines.append(f"{names[plane]}: {cells} changed {', '.join(map(where, boxes[:3]))}{more}")
        changes.boxes += boxes
    entities = list(_differences(Version(old).entities, Version(new).entities))
    lines = [f"{verb} {title(entity)} at ({entity.x:g}, {entity.y:g}){how}" for verb, entity, how in entities]
    changes.entity_boxes = [box_of(entity) for _, entity, _ in entities]
    changes.boxes += changes.entity_boxes
    changes.lines += [*_first_few(lines, "entities"), *_spec_lines(old.spec, new.spec)]
    changes.lines += [f"step: {old.step:,} to {new.step:,}"] * (old.step != new.step)
    kept = ({snapshot.name: snapshot for snapshot in snapshots(world)} for world in (old, new))
    lines = [f"{verb} the snapshot {snapshot.name!r}" for verb, snapshot, _ in _differences(*kept)]
    changes.lines += _first_few(lines, "snapshots")
    return changes


def _differences(old: dict[Any, Any], new: dict[Any, Any]) -> Iterator[tuple[str, Any, str]]:
    """What became of each row that differs, the row, and in which fields."""
    for key, row in (old | new).items():
        if key not in old or key not in new:
            yield "added" if key in new else "removed", row, ""
        elif row != old[key]:
            fields = getattr(row, "__struct_fields__", ())
            names = [name for name in fields if getattr(row, name) != getattr(old[key], name)]
            yield "changed", row, f": {', '.join(names)}".replace("asset", "content")


def _spec_lines(old: Spec, new: Spec) -> Iterator[str]:
    tables = tables_of(new)
    for name, now in asdict(new).items():
        if (was := getattr(old, name)) == now or name == "lineage":
            continue
        if name in tables:
            rows = _differences(keyed(was), keyed(now))
            lines = [f"{verb} {row_title(name, row, new, old)}{how}" for verb, row, how in rows]
            yield from _first_few(lines, name) or [f"changed the order of the {name}"]
        else:
            yield f"{name}: {str(was)[:40]} to {str(now)[:40]}"


def _first_few(lines: list[str], sort: str) -> list[str]:
    more = len(lines) - _LISTED
    return [*lines[:_LISTED], f"and {more:,} more {sort}"] if more > 1 else lines
