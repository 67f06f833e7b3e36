"""Keeping the version that a conflict does not show, and putting it in place if it is chosen."""

from collections.abc import Iterable
from typing import Any, get_type_hints

import msgspec
import numpy as np
from msgspec.structs import replace

from ..entities.records import rewrite
from ..errors import CenoteError
from ..world.codec import pack, unpack
from ..world.conflict import Branch, Conflict
from ..world.entity import Entity
from ..world.grid import Rect
from ..world.patch import cells_of
from ..world.spec import LIQUIDS, Spec
from ..world.world import World
from .three_way import ABSENT, key_of, keyed


class Other(msgspec.Struct):
    """Some cells; or a setting; or a row of a table, which `entities` is too."""

    cells: list[tuple[int, int, int, bytes | None, bytes | None]] = []
    """A plane, a chunk's x and y, and the mask and the cells, each packed as that plane's chunks are."""
    field: str = ""
    """Of `Spec`."""
    value: Any = None
    """For a table, a list of the one row."""
    removes: bool = False


def kept(world: World, label: str, box: Rect | None, other: Other, shows: Branch = "ours") -> Conflict:
    """The caller numbers it, and adds it to the spec."""
    asset = world.add_asset(pack(msgspec.json.encode(other)))
    return Conflict(0, label, asset, shows, box, tuple(sorted(_assets_in(msgspec.to_builtins(other.value)))))


def row_conflict(world: World, label: str, box: Rect | None, table: str, ours: Any, theirs: Any) -> Conflict:
    """A row that one side has removed is shown, since cells and links may need it."""
    if ours is ABSENT or theirs is ABSENT:
        shown = theirs if ours is ABSENT else ours
        other = Other(field=table, value=[shown], removes=True)
        return kept(world, label, box, other, "theirs" if ours is ABSENT else "ours")
    return kept(world, label, box, Other(field=table, value=[theirs]))


def _assets_in(value: Any) -> set[str]:
    if isinstance(value, dict):
        own = {value["asset"]} if isinstance(value.get("asset"), str) else set()
        return own.union(*(_assets_in(part) for name, part in value.items() if name != "properties"))
    return set().union(*map(_assets_in, value)) if isinstance(value, list | tuple) else set()


def resolve(world: World, conflicts: Iterable[Conflict], branch: Branch) -> None:
    others = []
    for conflict in conflicts:
        if conflict.shows != branch:
            try:
                others.append(msgspec.json.decode(unpack(world.asset(conflict.asset)), type=Other))
            except ValueError as error:
                raise CenoteError(f"the other version of conflict {conflict.id} is damaged") from error
        world.set_spec(replace(world.spec, conflicts=tuple(c for c in world.spec.conflicts if c != conflict)))
    spec = world.spec
    for other in others:
        spec = _spec_with(spec, other) if other.field not in ("", "entities") else spec
    _clear_removed(world, spec)
    world.set_spec(spec)
    for other in others:
        _put_cells(world, other)
    entities = [(msgspec.convert(o.value[0], Entity), o.removes) for o in others if o.field == "entities"]
    if entities:
        now = {entity.id: entity for entity in world.all_entities()}
        rewrite(
            world, [(now[new.id], None if removes else new) for new, removes in entities if new.id in now]
        )


def _spec_with(spec: Spec, other: Other) -> Spec:
    value = msgspec.convert(other.value, get_type_hints(Spec)[other.field])
    if other.field in tables_of(spec):
        rows = keyed(getattr(spec, other.field)) | keyed(value)
        value = tuple(row for key, row in rows.items() if not (other.removes and key == key_of(value[0])))
    return replace(spec, **{other.field: value})


def tables_of(spec: Spec) -> list[str]:
    """The fields that are lists of rows."""
    return [
        name
        for name, value in msgspec.structs.asdict(spec).items()
        if isinstance(value, tuple) and all(isinstance(row, msgspec.Struct) for row in value)
    ]


def _clear_removed(world: World, spec: Spec) -> None:
    for plane in world.spec.planes.values():
        table = "liquids" if plane == LIQUIDS else "blocks"
        gone = list(keyed(getattr(world.spec, table)).keys() - keyed(getattr(spec, table)).keys())
        stays = plane in spec.planes.values()
        for key in world.keys(plane) if gone or not stays else ():
            cells = world.cells(plane, key)
            world.replace(plane, key, cells * ~np.isin(cells, gone) if stays else None)


def _put_cells(world: World, other: Other) -> None:
    spec = world.spec
    # Liquids come last, once the blocks have made room for them.
    for plane, x, y, mask, blob in sorted(other.cells, key=lambda part: -part[0]):
        if plane in spec.planes.values():
            cells = cells_of(plane, blob)
            exists = np.isin(cells, spec.values(plane))
            chosen = (cells_of(plane, mask) != 0) & exists
            world.put(plane, (x, y), np.where(chosen, cells, world.cells(plane, (x, y))))
